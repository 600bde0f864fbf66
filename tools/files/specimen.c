#include "tools/files/specimen.h"

#include "core/text/utf8.h"
#include "fb/text/font.h"

int specimen_cell(const fbk_font *font)
{
    const int wide = font->ascii['W'].width;
    return (wide > font->height ? wide : font->height) + 2;
}

void draw_specimen(fbk_surface *target, const fbk_font *font, int first, int count, int columns)
{
    const int cell = specimen_cell(font);
    const fbk_text_options options = { .font = font, .align = FBK_ALIGN_CENTER };
    for (int i = 0; i < count && first + i < font->character_count; i++) {
        const uint32_t code = font->characters[first + i].code;
        char text[FBK_UTF8_MAX_BYTES + 1] = "";
        if (code <= 0x10ffff) fbk_utf8_encode(code, text);
        fbk_text_with(target, i % columns * cell + cell / 2, i / columns * cell + 1, &options, "%s", text);
    }
}
