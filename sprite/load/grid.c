/* The plain map: rows of integers. */
#include "core/error.h"
#include "sprite/load/files.h"
#include "sprite/map/map.h"

enum { USUAL_CELL = 16 };

struct grid {
    const char *path;
    struct fbk_lines lines;
    int lowest; /* the number of an empty cell */
    fbk_cell *cells;
    size_t count, capacity;
    int columns, rows;
    fbk_cell highest;
    int title_numbers, title_line;
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_filler(char character)
{
    return character == ' ' || character == '\t' || character == '"';
}

static bool is_separator(char character)
{
    return character == ',' || character == ';';
}

/* A spreadsheet's #REF! or #N/A, which is no comment. */
static bool is_sheet_error(const char *at, const char *end)
{
    const char *after = at + 1;
    while (after < end && *after >= 'A' && *after <= 'Z') after++;
    return after > at + 1 && after < end && strchr("!?/", *after);
}

/* Notes how many numbers end a line that starts with a word: it may be a row with a slip in it, and no title. */
static int pass_title(struct grid *grid)
{
    int numbers = 0;
    const char *start = grid->lines.text;
    for (const char *at = start + grid->lines.length - 1; at > start; at--) {
        if (!is_digit(*at) && !is_filler(*at) && !is_separator(*at) && *at != '-') break;
        numbers += is_digit(*at) && (is_filler(at[-1]) || is_separator(at[-1]) || at[-1] == '-');
    }
    if (numbers > grid->title_numbers) grid->title_numbers = numbers, grid->title_line = grid->lines.number;
    return 0;
}

static int fail_at(const struct grid *grid, int column, const char *why)
{
    return FBK_FAIL(EINVAL, "%s, line %d, value %d: %s", grid->path, grid->lines.number, column + 1, why);
}

static int add_cell(struct grid *grid, int column, int64_t number)
{
    /* Tiled's CSV keeps a tile's flips in the top bits of a signed word. */
    const fbk_cell all_flips = FBK_CELL_FLIP_X | FBK_CELL_FLIP_Y | FBK_CELL_FLIP_DIAGONAL;
    const bool flipped =
        number >= INT32_MIN && number <= UINT32_MAX && ((fbk_cell)number & ~all_flips) < FBK_MAP_MAX_TILES;
    const fbk_cell flips = flipped ? (fbk_cell)number & all_flips : 0;
    if (flips && !grid->lowest) return fail_at(grid, column, "a flipped tile; if this is Tiled's CSV, set from_zero");
    if (flips) number = (fbk_cell)number & ~all_flips;
    if (number < grid->lowest)
        return fail_at(grid, column, "a negative number; if -1 is empty and tiles count from 0, set from_zero");
    if (number - grid->lowest > FBK_MAP_MAX_TILES) return fail_at(grid, column, "past the limit of 1048576 tiles");
    if (grid->count == FBK_LAYER_MAX_CELLS)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d cells", grid->path, FBK_LAYER_MAX_CELLS);
    if (grid->count == grid->capacity) {
        fbk_cell *cells = fbk_grow(grid->cells, &grid->capacity, grid->count + 1, sizeof *cells);
        if (!cells) return fbk_failure();
        grid->cells = cells;
    }
    const fbk_cell cell = (fbk_cell)(number - grid->lowest);
    grid->cells[grid->count++] = cell | flips;
    grid->highest = FBK_MAX(grid->highest, cell);
    return 0;
}

/* Returns how many values the line has. */
static int read_row(struct grid *grid)
{
    const char *at = grid->lines.text, *end = at + grid->lines.length;
    for (int column = 0;; column++) {
        int separators = 0;
        for (; at < end && (is_filler(*at) || is_separator(*at)); at++) separators += is_separator(*at);
        if (at == end || (*at == '#' && !is_sheet_error(at, end))) return column;
        const bool negative = *at == '-';
        at += negative;
        const char *start = at;
        int64_t number = 0;
        for (; at < end && is_digit(*at); at++) number = FBK_MIN(number * 10 + (*at - '0'), INT64_C(1) << 32);
        if (at > start && at < end && *at == '.')
            for (at++; at < end && *at == '0';) at++;
        const bool word = at == start || (at < end && (*at | 0x20) >= 'a');
        if (word && !column && !grid->rows) return pass_title(grid);
        if (at == start || (at < end && !is_filler(*at) && !is_separator(*at)))
            return fail_at(grid, column, "expected a whole number");
        if (separators > (column > 0)) return fail_at(grid, column, "it is missing; write 0 for an empty cell");
        if (add_cell(grid, column, negative ? -number : number) < 0) return fbk_failure();
    }
}

static int read_rows(struct grid *grid)
{
    for (int first_line = 0; fbk_lines_next(&grid->lines);) {
        const int columns = read_row(grid);
        if (columns < 0) return columns;
        if (!columns) continue;
        if (!grid->rows++) grid->columns = columns, first_line = grid->lines.number;
        if (columns != grid->columns)
            return FBK_FAIL(EINVAL, "%s: line %d has %d values, but line %d has %d", grid->path, grid->lines.number,
                            columns, first_line, grid->columns);
    }
    if (grid->rows && grid->title_numbers >= FBK_MAX(grid->columns / 2, 2))
        return FBK_FAIL(EINVAL, "%s, line %d: expected a whole number; if the line is a title, start it with #",
                        grid->path, grid->title_line);
    return grid->rows ? 0 : FBK_FAIL(EINVAL, "%s is no map: neither Tiled's, nor rows of integers", grid->path);
}

static fbk_map *build(const struct grid *grid, const fbk_map_options *options)
{
    const fbk_sprite *model = options->tiles && options->tiles->count ? options->tiles->sprites[0] : NULL;
    const int width = model ? model->width : USUAL_CELL, height = model ? model->height : USUAL_CELL;
    fbk_map *map = fbk_map_new(options->cell_width ? options->cell_width : width,
                               options->cell_height ? options->cell_height : height);
    fbk_layer *layer = fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, grid->columns, grid->rows });
    if (layer && (!model || fbk_map_add_tiles(map, options->tiles) > 0) &&
        fbk_map_set_flags(map, (int)grid->highest + 1, 0, 0) == 0) {
        memcpy(layer->cells, grid->cells, grid->count * sizeof *grid->cells);
        return map;
    }
    fbk_map_free(map);
    return FBK_FAIL_NULL(-fbk_failure(), "%s: %s", grid->path, fbk_error());
}

fbk_map *fbk_grid_read(const struct fbk_asset *file, const fbk_map_options *options)
{
    struct grid grid = { .path = file->path, .lowest = -options->from_zero };
    const bool read = fbk_asset_lines(&grid.lines, file) == 0 && read_rows(&grid) == 0 && grid.cells;
    fbk_map *map = read ? build(&grid, options) : NULL;
    free(grid.cells);
    return map;
}
