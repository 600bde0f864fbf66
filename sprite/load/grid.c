/* The plain map: rows of integers. */
#include "core/error.h"
#include "sprite/load/files.h"
#include "sprite/map/map.h"

enum { USUAL_CELL = 16 };

/* A line before the rows that starts with a word. It is a title, unless it looks too much like a row. */
struct title {
    int line, values;
    int numbers, final_numbers; /* among its values, and at their end */
};

struct grid {
    const char *path;
    struct fbk_lines lines;
    int lowest;  /* the number of an empty cell */
    bool digits; /* each digit is a cell */
    bool tabbed; /* the last row has tabs between its values */
    fbk_cell *cells;
    size_t count, capacity;
    int columns, rows;
    fbk_cell highest;
    struct title title; /* the one with the most numbers */
    const char *gap;    /* where the text since the last row or title starts */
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

/* A # starts a comment, unless it is a spreadsheet's #REF! or #N/A, or a value of its own before a number. */
static bool is_comment(const char *at, const char *end)
{
    if (*at != '#') return false;
    const char *after = at + 1;
    if (end - after > 1 && is_separator(*after) && is_digit(after[1])) return false;
    while (after < end && *after >= 'A' && *after <= 'Z') after++;
    return after == at + 1 || after == end || !strchr("!?/", *after);
}

static int pass_title(struct grid *grid)
{
    struct title title = { .line = grid->lines.number };
    for (const char *at = grid->lines.text, *end = at + grid->lines.length; at < end; at++) {
        const char *start = at;
        bool number = true;
        for (; at < end && !is_filler(*at) && !is_separator(*at); at++) number &= is_digit(*at) || strchr("-.", *at);
        if (at == start) continue;
        number &= is_digit(at[-1]);
        title.values++;
        title.numbers += number;
        title.final_numbers = number ? title.final_numbers + 1 : 0;
    }
    if (title.numbers >= grid->title.numbers) grid->title = title;
    grid->gap = grid->lines.rest;
    return 0;
}

static bool title_is_a_row(const struct grid *grid)
{
    const struct title title = grid->title;
    return title.final_numbers >= FBK_MAX(grid->columns / 2, 2) ||
           (title.values == grid->columns && title.values > 2 && title.numbers > 0);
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
    static const char missing[] = "it is missing; write 0 for an empty cell";
    const char *at = grid->lines.text, *end = at + grid->lines.length;
    for (int column = 0;; column++) {
        int separators = 0, tabs = 0;
        for (; at < end && (is_filler(*at) || is_separator(*at)); at++)
            separators += is_separator(*at), tabs += *at == '\t';
        if (at == end || is_comment(at, end)) return column;
        const bool negative = *at == '-';
        at += negative;
        const char *start = at;
        int64_t number = 0;
        if (grid->digits && !negative && at < end && is_digit(*at)) {
            if (add_cell(grid, column, *at++ - '0') < 0) return fbk_failure();
            continue;
        }
        for (; at < end && is_digit(*at); at++) number = FBK_MIN(number * 10 + (*at - '0'), INT64_C(1) << 32);
        if (at > start && at < end && *at == '.')
            for (at++; at < end && *at == '0';) at++;
        const bool word = at == start || (at < end && (*at | 0x20) >= 'a');
        if (word && !column && !grid->rows) return pass_title(grid);
        if (at == start || (at < end && !is_filler(*at) && !is_separator(*at)))
            return fail_at(grid, column, "expected a whole number");
        grid->tabbed = tabs > 0 && !separators;
        if (column == 1 && grid->tabbed && grid->lines.text > grid->gap && grid->lines.text[-1] == '\t')
            return fail_at(grid, 0, missing);
        if ((grid->tabbed ? tabs : separators) > (column > 0)) return fail_at(grid, column, missing);
        if (add_cell(grid, column, negative ? -number : number) < 0) return fbk_failure();
    }
}

/* How many of a spreadsheet's empty rows come between the last row and `end`: lines of nothing but separators. */
static int count_empty_rows(const struct grid *grid, const char *end)
{
    int rows = 0, separators = 0, tabs = 0;
    bool empty = true;
    for (const char *at = grid->gap; at <= end; at++) {
        if (at == grid->lines.end || *at == '\n' || *at == '\r') {
            rows += empty && (separators > 0 || (grid->tabbed && tabs == grid->columns - 1));
            separators = tabs = 0, empty = true;
        }
        if (at == end) break;
        separators += is_separator(*at);
        tabs += *at == '\t';
        empty &= (uint8_t)*at <= ' ' || (uint8_t)*at > 0x7f || is_filler(*at) || is_separator(*at);
    }
    return rows;
}

static int fail_empty_rows(const struct grid *grid, const char *where, int line)
{
    return FBK_FAIL(EINVAL, "%s: are the empty rows %s line %d part of the map? Delete them, or fill them with 0",
                    grid->path, where, line);
}

/* Puts the empty rows before the row that was just read. */
static int add_empty_rows(struct grid *grid)
{
    const int rows = count_empty_rows(grid, grid->lines.text);
    const bool after_title = grid->rows == 1 && grid->title.line;
    const size_t width = (size_t)grid->columns, start = grid->count - width;
    grid->gap = grid->lines.rest;
    if (rows == 0 || (rows == 1 && after_title)) return 0; /* one only sets the title apart */
    if (after_title) return fail_empty_rows(grid, "before", grid->lines.number);
    for (int64_t i = 0; i < (int64_t)rows * grid->columns; i++)
        if (add_cell(grid, 0, grid->lowest) < 0) return fbk_failure();
    memcpy(grid->cells + grid->count - width, grid->cells + start, width * sizeof *grid->cells);
    memset(grid->cells + start, 0, width * sizeof *grid->cells);
    grid->rows += rows;
    return 0;
}

/* The length of a line that is one run of digits, perhaps in quotes or with a comment. Otherwise 0. */
static int lone_digits(const struct fbk_lines *lines)
{
    const char *start = lines->text + (*lines->text == '"'), *at = start, *end = lines->text + lines->length;
    while (at < end && is_digit(*at)) at++;
    const int length = (int)(at - start);
    while (at < end && is_filler(*at)) at++;
    return at == end || is_comment(at, end) ? length : 0;
}

/* Each digit is a cell if the first of several rows is too long for a likely tile number, or starts with 0. */
static bool starts_digit_rows(struct fbk_lines lines)
{
    const int length = lone_digits(&lines);
    return (length > 3 || (length > 1 && lines.text[*lines.text == '"'] == '0')) && fbk_lines_next(&lines);
}

/* In a line that would be a row but for some letters or signs, the place of the first, from 1. Otherwise 0. */
static int first_sign_in_row(const struct grid *grid, const struct fbk_lines *line)
{
    int values = 0, first = 0;
    for (const char *at = line->text, *end = at + line->length; at < end; at++) {
        const char *start = at;
        int digits = 0;
        for (; at < end && !is_filler(*at) && !is_separator(*at); at++) {
            digits += is_digit(*at);
            values += grid->digits || at == start;
            if (!first && !is_digit(*at) && *at != '-') first = values;
        }
        if (grid->digits && at > start) return values == grid->columns && end - at <= 1 ? first : 0;
        if (at - start > 1 && digits + (*start == '-') < at - start) return 0;
    }
    return values == grid->columns && values > 1 ? first : 0;
}

/* Such rows were passed over as titles or comments. */
static int refuse_rows_with_signs(const struct grid *grid, struct fbk_lines lines)
{
    while (fbk_lines_next(&lines)) {
        const int value = first_sign_in_row(grid, &lines);
        if (value)
            return FBK_FAIL(EINVAL,
                            "%s, line %d, value %d: expected a whole number; if the line is no row, put # before it",
                            grid->path, lines.number, value);
    }
    return 0;
}

static int read_rows(struct grid *grid)
{
    const struct fbk_lines all = grid->lines;
    int first_line = 0, last_line = 0;
    for (grid->gap = grid->lines.rest; fbk_lines_next(&grid->lines);) {
        if (!grid->rows) grid->digits = starts_digit_rows(grid->lines);
        const int columns = read_row(grid);
        if (columns < 0) return columns;
        if (!columns) continue;
        last_line = grid->lines.number;
        if (!grid->rows++) grid->columns = columns, first_line = grid->lines.number;
        if (columns != grid->columns)
            return FBK_FAIL(EINVAL, "%s: line %d has %d values, but line %d has %d", grid->path, grid->lines.number,
                            columns, first_line, grid->columns);
        if (columns == 1 && lone_digits(&grid->lines) > 1)
            return fail_at(grid, 0,
                           "is this one cell or several? Put spaces between digits, or a comma after a number");
        if (add_empty_rows(grid) < 0) return fbk_failure();
    }
    if (!grid->rows) return FBK_FAIL(EINVAL, "%s is no map: neither Tiled's, nor rows of integers", grid->path);
    if (count_empty_rows(grid, grid->lines.end)) return fail_empty_rows(grid, "after", last_line);
    if (title_is_a_row(grid))
        return FBK_FAIL(EINVAL,
                        "%s, line %d, value 1: expected a whole number; if the line is a title, start it with #",
                        grid->path, grid->title.line);
    return refuse_rows_with_signs(grid, all);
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
