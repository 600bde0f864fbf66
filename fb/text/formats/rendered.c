#include "fb/text/formats/rendered.h"

#include "core/memory.h"
#include "fb/text/formats/formats.h"

#include <limits.h>

/* Takes bytes from the front of `rest`. False if there are too few. */
static bool take(struct fbk_source *rest, void *to, size_t size)
{
    if (size > rest->size) return false;
    if (to) memcpy(to, rest->data, size);
    rest->data += size;
    rest->size -= size;
    return true;
}

static int read_glyph(struct fbk_source *rest, fbk_font *font, int number)
{
    struct fbk_rendered_glyph glyph;
    if (!take(rest, &glyph, sizeof glyph)) return fbk_fail_truncated(*rest);
    if (FBK_MIN(FBK_MIN(glyph.width, glyph.height), glyph.advance) < 0 ||
        FBK_MAX(FBK_MAX(glyph.width, glyph.height), glyph.advance) > FBK_MAX_BITMAP)
        return fbk_fail_corrupt(*rest, "a glyph's size is out of range");
    const uint8_t *pixels = rest->data;
    if (!take(rest, NULL, ((size_t)glyph.width * (size_t)glyph.height + 1) / 2)) return fbk_fail_truncated(*rest);
    struct fbk_bitmap *bitmap = fbk_font_add_bitmap(
        font, number, (fbk_rect){ glyph.left, glyph.top, glyph.width, glyph.height }, glyph.advance);
    if (!bitmap) return fbk_failure();
    for (int y = 0, at = 0; y < glyph.height; y++)
        for (int x = 0; x < glyph.width; x++, at++)
            bitmap->opacities[y * bitmap->pitch + x] =
                (uint8_t)FBK_MIN(pixels[at / 2] >> at % 2 * 4 & 15, FBK_OPACITY_FULL);
    return 0;
}

static int fill_font(fbk_font *font, const struct fbk_rendering *header, struct fbk_source rest)
{
    struct fbk_source characters = rest;
    take(&rest, NULL, header->character_count * sizeof(struct fbk_rendered_character));
    for (uint32_t i = 0; i < header->pair_count; i++) {
        struct fbk_kerning_pair pair;
        if (!take(&rest, &pair, sizeof pair)) return fbk_fail_truncated(rest);
        if (fbk_font_add_pair(font, pair.left, pair.right, pair.amount) < 0) return fbk_failure();
    }
    for (int number = 1; number <= header->glyph_count; number++)
        if (read_glyph(&rest, font, number) < 0) return fbk_failure();
    for (uint32_t i = 0; i < header->character_count; i++) {
        struct fbk_rendered_character character = { 0 };
        take(&characters, &character, sizeof character);
        if (character.glyph < 1 || character.glyph > header->glyph_count)
            return fbk_fail_corrupt(rest, "a character has no glyph");
        fbk_font_add(font, character.code, (int)character.glyph, font->bitmaps[character.glyph]->advance);
    }
    font->height = header->height;
    font->ascent = header->ascent;
    font->soft = header->flags & FBK_RENDERED_SOFT;
    if (header->missing) font->missing = (struct fbk_glyph){ header->missing, font->bitmaps[header->missing]->advance };
    fbk_font_finish(font, (header->size + 2) / 3);
    return 0;
}

static fbk_font *decode_rendering(const struct fbk_rendering *header, struct fbk_source rest)
{
    if (header->character_count > FBK_MIN(rest.size / sizeof(struct fbk_rendered_character), FBK_MAX_CHARACTERS) ||
        header->missing > header->glyph_count || !header->height || header->height > 2 * FBK_MAX_BITMAP ||
        header->ascent > header->height || header->size > FBK_MAX_BITMAP) {
        fbk_fail_corrupt(rest, "its sizes do not add up");
        return NULL;
    }
    fbk_font *font = fbk_font_allocate_bitmaps(header->glyph_count, (int)header->character_count, 0, NULL);
    if (font && fill_font(font, header, rest) == 0) return font;
    fbk_font_free(font);
    return NULL;
}

/* How far a rendering is from what was asked for, or INT_MAX if it will not do. */
static int distance_of(const struct fbk_rendering *header, int size, bool sharp)
{
    if (header->flags & FBK_RENDERED_ANY_SIZE) return abs(header->size - size);
    return header->size == size && sharp == !(header->flags & FBK_RENDERED_SOFT) ? 0 : INT_MAX;
}

fbk_font *fbk_rendered_decode(struct fbk_source source, const fbk_font_options *options)
{
    struct fbk_rendered_file file = { 0 };
    if (take(&source, &file, sizeof file) && file.version != FBK_RENDERED_VERSION)
        return FBK_FAIL_NULL(EINVAL, "%s is a rendered font of version %u; this fbkit reads version %d", source.name,
                             file.version, FBK_RENDERED_VERSION);
    const int size = options->size ? options->size : FBK_DEFAULT_FONT_SIZE;
    struct fbk_rendering header, best = { 0 };
    struct fbk_source content = source;
    int least = INT_MAX;
    for (uint32_t i = 0; i < FBK_MAX(file.count, 1); i++) {
        if (!take(&source, &header, sizeof header) || header.bytes > source.size) {
            fbk_fail_truncated(source);
            return NULL;
        }
        if (distance_of(&header, size, options->sharp) < least) {
            least = distance_of(&header, size, options->sharp);
            best = header;
            content = (struct fbk_source){ source.data, header.bytes, source.name };
        }
        take(&source, NULL, header.bytes);
    }
    if (least < INT_MAX) return decode_rendering(&best, content);
    return FBK_FAIL_NULL(EINVAL, "%s is not in its pack at this size; make the pack again with --font %d%s",
                         source.name, size, options->sharp ? ":sharp" : "");
}
