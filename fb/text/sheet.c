/* Fonts from a grid of cells. */
#include "core/error.h"
#include "core/sized.h"
#include "core/text/utf8.h"
#include "fb/surface.h"
#include "fb/text/font.h"

static bool column_is_empty(const uint8_t *pixel, int pitch, int height, uint8_t key)
{
    for (int row = 0; row < height; row++)
        if (pixel[row * pitch] && pixel[row * pitch] != key) return false;
    return true;
}

/* Returns the glyph's width. */
static int copy_cell(fbk_font *font, int first, const uint8_t *cell, int pitch, int width, bool proportional,
                     uint8_t key)
{
    int left = 0, right = width;
    while (proportional && left < right && column_is_empty(cell + left, pitch, font->height, key)) left++;
    while (proportional && left < right && column_is_empty(cell + right - 1, pitch, font->height, key)) right--;
    for (int row = 0; row < font->height; row++) {
        for (int x = left; x < right; x++) {
            if (cell[row * pitch + x] == key) continue;
            font->pixels[row * font->stride + first + x - left] = cell[row * pitch + x];
            fbk_font_set_dot(font, first + x - left, row, cell[row * pitch + x]);
        }
    }
    if (!proportional) return width;
    return left < right ? right - left + 1 : (width + 1) / 2;
}

static int count_characters(const char *text)
{
    int count = 0;
    for (const char *end = strchr(text, 0); text < end && count <= FBK_MAX_GLYPHS; count++) fbk_utf8_next(&text, end);
    return count;
}

fbk_font *fbk_font_new_sized(const fbk_surface *sheet, int cell_width, int cell_height, const fbk_font_options *options,
                             size_t size)
{
    fbk_font_options chosen;
    if (fbk_take_sized(&chosen, sizeof chosen, options, size) < 0) return NULL;
    if (!sheet) return FBK_FAIL_NULL(EINVAL, "cannot make a font without a sheet: %s", fbk_error());
    if (cell_width < 1 || cell_height < 1 || cell_width > FBK_MIN(FBK_MAX_CELL, sheet->width) ||
        cell_height > FBK_MIN(FBK_MAX_CELL, sheet->height))
        return FBK_FAIL_NULL(
            EINVAL, "cannot make a font of %d×%d cells: each side must be from 1 to %d, and fit the %d×%d sheet",
            cell_width, cell_height, FBK_MAX_CELL, sheet->width, sheet->height);
    const int across = sheet->width / cell_width;
    const int cells = FBK_MIN(across * (sheet->height / cell_height), FBK_MAX_GLYPHS);
    const char *at = chosen.characters, *end = at ? strchr(at, 0) : NULL;
    const int count = at ? count_characters(at) : cells;
    if (count > cells)
        return FBK_FAIL_NULL(EINVAL, "cannot make a font of %d characters from a sheet of %d cells", count, cells);

    fbk_font *font = fbk_font_allocate(cell_height, FBK_BLANK_COLUMNS + count * (cell_width + 1), count, true);
    if (!font) return NULL;
    for (int i = 0, first = FBK_BLANK_COLUMNS; i < count; i++) {
        const uint8_t *cell = fbk_pixel_at(sheet, i % across * cell_width, i / across * cell_height);
        const int width =
            copy_cell(font, first, cell, sheet->pitch, cell_width, chosen.proportional, sheet->art->magenta);
        fbk_font_add(font, at ? fbk_utf8_next(&at, end) : (uint32_t)(' ' + i), first, width);
        first += width;
    }
    fbk_art_add(&font->art, font->pixels, (size_t)font->stride * (size_t)font->height, sheet->art);
    fbk_font_finish(font, chosen.proportional ? (cell_width + 1) / 2 : cell_width);
    return font;
}
