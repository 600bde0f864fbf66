/* Fonts from a grid of cells. */
#include "core/error.h"
#include "core/sized.h"
#include "core/text/utf8.h"
#include "fb/surface.h"
#include "fb/text/font.h"

struct cell {
    uint8_t colors[FBK_MAX_CELL][FBK_MAX_CELL], opacities[FBK_MAX_CELL][FBK_MAX_CELL];
    int width, height;
};

static void read_cell(struct cell *cell, const fbk_surface *sheet, int left, int top)
{
    const uint8_t key = sheet->art ? sheet->art->magenta : 0;
    for (int y = 0; y < cell->height; y++) {
        fbk_surface_read_soft(sheet, left, top + y, cell->width, cell->colors[y], cell->opacities[y]);
        for (int x = 0; key && x < cell->width; x++)
            if (cell->colors[y][x] == key) cell->colors[y][x] = cell->opacities[y][x] = 0;
    }
}

static bool column_is_empty(const struct cell *cell, int x)
{
    for (int y = 0; y < cell->height; y++)
        if (cell->opacities[y][x]) return false;
    return true;
}

static bool row_is_empty(const struct cell *cell, int y)
{
    for (int x = 0; x < cell->width; x++)
        if (cell->opacities[y][x]) return false;
    return true;
}

/* Returns the glyph's advance. */
static int add_cell(fbk_font *font, int number, const struct cell *cell, bool proportional)
{
    int left = 0, right = cell->width;
    while (left < right && column_is_empty(cell, left)) left++;
    while (left < right && column_is_empty(cell, right - 1)) right--;
    int top = 0, bottom = cell->height;
    while (top < bottom && row_is_empty(cell, top)) top++;
    while (top < bottom && row_is_empty(cell, bottom - 1)) bottom--;
    const int advance = !proportional ? cell->width : left < right ? right - left + 1 : (cell->width + 1) / 2;
    const fbk_rect rect = { proportional ? 0 : left, top, right - left, bottom - top };
    struct fbk_bitmap *bitmap = fbk_font_add_bitmap(font, number, rect, advance);
    if (!bitmap) return fbk_failure();
    for (int y = 0; y < rect.h; y++) {
        memcpy(bitmap->colors + y * bitmap->pitch, &cell->colors[top + y][left], (size_t)rect.w);
        memcpy(bitmap->opacities + y * bitmap->pitch, &cell->opacities[top + y][left], (size_t)rect.w);
    }
    return advance;
}

static fbk_font *make_cells(const fbk_font *font, int cell_width, int space_width)
{
    const int count = font->character_count;
    fbk_font *cells = fbk_font_allocate_cells(font->height, FBK_BLANK_COLUMNS + count * (cell_width + 1), count);
    if (!cells) return NULL;
    for (int i = 0, column = FBK_BLANK_COLUMNS; i < count; i++) {
        const struct fbk_bitmap *bitmap = font->bitmaps[font->characters[i].glyph.place];
        for (int y = 0; y < bitmap->height; y++)
            for (int x = 0; x < bitmap->width; x++)
                fbk_font_set_dot(cells, column + bitmap->left + x, bitmap->top + y,
                                 bitmap->opacities[y * bitmap->pitch + x]);
        fbk_font_add(cells, font->characters[i].code, column, bitmap->advance);
        column += bitmap->advance;
    }
    cells->fallback = font->fallback;
    fbk_font_finish(cells, space_width);
    return cells;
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

    fbk_font *font =
        fbk_font_allocate_bitmaps(count, count, (size_t)count * fbk_bitmap_bytes(cell_width, cell_height), sheet->art);
    if (!font) return NULL;
    font->height = cell_height;
    font->soft = fbk_surface_is_soft(sheet);
    font->fallback = chosen.fallback;
    struct cell cell;
    cell.width = cell_width, cell.height = cell_height;
    for (int i = 0; i < count; i++) {
        read_cell(&cell, sheet, i % across * cell_width, i / across * cell_height);
        const int advance = add_cell(font, i + 1, &cell, chosen.proportional);
        if (advance < 0) {
            fbk_font_free(font);
            return NULL;
        }
        fbk_font_add(font, at ? fbk_utf8_next(&at, end) : (uint32_t)(' ' + i), i + 1, advance);
    }
    const int space_width = chosen.proportional ? (cell_width + 1) / 2 : cell_width;
    fbk_font_finish(font, space_width);
    if (font->soft || (font->as_cells = make_cells(font, cell_width, space_width))) return font;
    fbk_font_free(font);
    return NULL;
}
