#include "cabinet.h"

enum { SPACING = -2 }; /* the letters have outlines, which neighbours share */

static const fbk_font *fonts[FACES];
static fbk_remap smoke;

void lettering_load(void)
{
    static const char *const files[FACES] = { "font_white.png", "font_gold.png", "font_dim.png", "font_heading.png" };
    for (int face = 0; face < FACES; face++)
        fonts[face] = arcade_font(files[face], " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!?-+/'%<>*", 10, 5);
    for (int i = 0; i < FBK_COLORS; i++) { /* each colour becomes a night shade, by its brightness */
        const uint32_t rgb = fbk_palette_color(arcade.kit->palette, i);
        const uint32_t brightness = (rgb >> 16) + 2 * (rgb >> 8 & 255) + (rgb & 255);
        smoke.to[i] = (uint8_t)arcade_color(RAMP_NIGHT, (int)(brightness + 150) / 290);
    }
}

void lettering_for_menu(fbk_menu *menu)
{
    menu->font = fonts[FACE_DIM];
    menu->chosen_font = fonts[FACE_GOLD];
    menu->spacing = SPACING;
}

void arcade_text(int x, int y, enum face face, fbk_align align, const char *format, ...)
{
    const fbk_text_options options = { .font = fonts[face], .align = align, .spacing = SPACING };
    va_list arguments;
    va_start(arguments, format);
    fbk_text_with_sized(arcade.screen, x, y, &options, sizeof options, format, arguments);
    va_end(arguments);
}

void arcade_dim(int x, int y, int w, int h)
{
    fbk_remap_rect(arcade.screen, x, y, w, h, smoke.to);
}

void arcade_panel(int x, int y, int w, int h)
{
    arcade_dim(x, y, w, h);
    fbk_draw_rect(arcade.screen, x, y, w, h, arcade_color(RAMP_STEEL, 3));
    fbk_fill_rect(arcade.screen, x + 1, y, w - 2, 1, arcade_color(RAMP_STEEL, 5));
    fbk_draw_rect(arcade.screen, x - 1, y - 1, w + 2, h + 2, arcade_color(RAMP_NIGHT, 0));
}

void arcade_gauge(fbk_rect bar, float full, enum ramp ramp)
{
    const int width = fbk_round(arcade_clamp(arcade_abs(full), 0, 1) * (float)bar.w);
    for (int row = 0; row < bar.h; row++)
        fbk_fill_rect(arcade.screen, full < 0 ? bar.x + bar.w - width : bar.x, bar.y + row, width, 1,
                      arcade_color(ramp, row == 1 ? 6 : 5 - 3 * row / bar.h));
}
