#include "sprite/map/layout.h"

static bool is_staggered(const fbk_map *map)
{
    return map->orientation == FBK_STAGGERED || map->orientation == FBK_HEXAGONAL;
}

static bool staggers_columns(const fbk_map *map)
{
    return is_staggered(map) && map->stagger & FBK_STAGGER_COLUMNS;
}

/* 0 or 1: what a cell's step and line add up to, modulo 2. */
static int parity(const fbk_map *map)
{
    return is_staggered(map) && map->stagger & FBK_STAGGER_EVEN;
}

fbk_point fbk_cell_size(const fbk_map *map)
{
    if (!is_staggered(map)) return (fbk_point){ map->cell_width, map->cell_height };
    return (fbk_point){ FBK_MAX(map->cell_width & ~1, 2), FBK_MAX(map->cell_height & ~1, 2) };
}

/* Twice the distance between steps, and between lines. */
static fbk_point double_pitch(const fbk_map *map)
{
    fbk_point pitch = fbk_cell_size(map);
    int *along = staggers_columns(map) ? &pitch.x : &pitch.y;
    if (map->orientation == FBK_HEXAGONAL) *along = (*along + FBK_CLAMP(map->hex_side, 0, *along)) & ~1;
    return pitch;
}

/* From a column and row to a step and line, and back. */
static fbk_point to_board(const fbk_map *map, int64_t column, int64_t row)
{
    int64_t step = column - row, line = column + row;
    if (staggers_columns(map))
        step = column, line = 2 * row + ((column + parity(map)) & 1);
    else if (is_staggered(map))
        step = 2 * column + ((row + parity(map)) & 1), line = row;
    return (fbk_point){ fbk_clamp_coordinate(step), fbk_clamp_coordinate(line) };
}

static fbk_point from_board(const fbk_map *map, int64_t step, int64_t line)
{
    if (!is_staggered(map))
        return (fbk_point){ fbk_clamp_coordinate((line + step) / 2), fbk_clamp_coordinate((line - step) / 2) };
    return (fbk_point){ fbk_clamp_coordinate(staggers_columns(map) ? step : step >> 1),
                        fbk_clamp_coordinate(staggers_columns(map) ? line >> 1 : line) };
}

static fbk_point corner_at(const fbk_map *map, int64_t step, int64_t line)
{
    const fbk_point pitch = double_pitch(map);
    return (fbk_point){ fbk_clamp_coordinate(map->origin.x + (step * pitch.x >> 1)),
                        fbk_clamp_coordinate(map->origin.y + (line * pitch.y >> 1)) };
}

/* The last step or line whose box starts at or before a pixel. */
static int64_t index_at(int64_t pixel, int origin, int pitch)
{
    const int64_t doubled = 2 * (pixel - origin) + 1;
    return doubled / pitch - (doubled % pitch < 0);
}

fbk_rect fbk_map_cell_rect(const fbk_map *map, int column, int row)
{
    if (!map) return (fbk_rect){ 0 };
    const fbk_point size = fbk_cell_size(map), board = to_board(map, column, row),
                    corner = corner_at(map, board.x, board.y);
    if (map->orientation != FBK_ORTHOGONAL) return (fbk_rect){ corner.x, corner.y, size.x, size.y };
    return fbk_clamp_rect((int64_t)column * size.x, (int64_t)row * size.y, size.x, size.y);
}

/* Within a band of lines, the boxes of two lines overlap only where the later one's cells are pointed. */
static void find_in_bands(int64_t across, int64_t along, fbk_point size, fbk_point pitch, int odd, int64_t *step,
                          int64_t *line)
{
    *line = index_at(along, 0, pitch.y);
    const int64_t column = index_at(across, 0, pitch.x);
    *step = column - ((column + *line + odd) & 1);
    /* These are doubled, to measure from the middle of the pixel. */
    const int64_t down = 2 * along + 1 - *line * pitch.y, aside = 2 * across + 1 - *step * pitch.x - size.x;
    if (down * size.x >= llabs(aside) * (2 * size.y - pitch.y)) return;
    *step += aside < 0 ? -1 : 1;
    --*line;
}

fbk_point fbk_map_cell_at(const fbk_map *map, int x, int y)
{
    if (!fbk_map_state(map)) return (fbk_point){ 0 };
    const fbk_point size = fbk_cell_size(map), pitch = double_pitch(map);
    if (map->orientation == FBK_ORTHOGONAL)
        return (fbk_point){ fbk_divide_down(x, size.x), fbk_divide_down(y, size.y) };
    const int64_t across = (int64_t)x - map->origin.x, down = (int64_t)y - map->origin.y;
    int64_t step, line;
    /* Staggered columns are staggered rows with x and y exchanged. */
    if (staggers_columns(map)) /* NOLINTNEXTLINE(readability-suspicious-call-argument) */
        find_in_bands(down, across, (fbk_point){ size.y, size.x }, (fbk_point){ pitch.y, pitch.x }, parity(map), &line,
                      &step);
    else
        find_in_bands(across, down, size, pitch, parity(map), &step, &line);
    return from_board(map, step, line);
}

void fbk_cell_corners(const fbk_map *map, fbk_point corners[6])
{
    const fbk_point size = fbk_cell_size(map), pitch = double_pitch(map);
    const bool turned = staggers_columns(map);
    const int width = turned ? size.y : size.x, length = turned ? size.x : size.y;
    const int tip = length - (turned ? pitch.x : pitch.y) / 2;
    const fbk_point upright[] = { { width / 2, 0 },      { width, tip },      { width, length - tip },
                                  { width / 2, length }, { 0, length - tip }, { 0, tip } };
    for (int i = 0; i < 6; i++) corners[i] = turned ? (fbk_point){ upright[i].y, upright[i].x } : upright[i];
}

/* The steps and lines that an area's cells span. The extremes are in its two outer rows or columns. */
static void span_of(const fbk_map *map, fbk_rect area, fbk_point *low, fbk_point *high)
{
    *low = *high = to_board(map, area.x, area.y);
    const int columns[] = { 0, area.w > 1, area.w - 1 }, rows[] = { 0, area.h > 1, area.h - 1 };
    for (int i = 0; i < 9; i++) {
        const fbk_point board = to_board(map, (int64_t)area.x + columns[i % 3], (int64_t)area.y + rows[i / 3]);
        *low = (fbk_point){ FBK_MIN(low->x, board.x), FBK_MIN(low->y, board.y) };
        *high = (fbk_point){ FBK_MAX(high->x, board.x), FBK_MAX(high->y, board.y) };
    }
}

fbk_rect fbk_area_bounds(const fbk_map *map, fbk_rect area)
{
    const fbk_point size = fbk_cell_size(map);
    if (map->orientation == FBK_ORTHOGONAL)
        return fbk_clamp_rect((int64_t)area.x * size.x, (int64_t)area.y * size.y,
                              fbk_clamp_coordinate((int64_t)area.w * size.x),
                              fbk_clamp_coordinate((int64_t)area.h * size.y));
    fbk_point low, high;
    span_of(map, area, &low, &high);
    low = corner_at(map, low.x, low.y);
    high = corner_at(map, high.x, high.y);
    /* Where a hexagon's two tips cannot be equally long, Tiled leaves out the last pixel. */
    if (map->orientation == FBK_HEXAGONAL) *(staggers_columns(map) ? &high.x : &high.y) -= map->hex_side & 1;
    return (fbk_rect){ low.x, low.y, fbk_clamp_coordinate((int64_t)high.x - low.x + size.x),
                       fbk_clamp_coordinate((int64_t)high.y - low.y + size.y) };
}

struct fbk_cell_walk fbk_cell_walk(const fbk_map *map, const fbk_layer *layer, fbk_rect rect)
{
    const fbk_point size = fbk_cell_size(map), pitch = double_pitch(map), origin = map->origin;
    fbk_point low, high;
    span_of(map, layer->area, &low, &high);
    const int64_t left = index_at((int64_t)rect.x - size.x, origin.x, pitch.x) + 1;
    const int64_t top = index_at((int64_t)rect.y - size.y, origin.y, pitch.y) + 1;
    const int64_t right = index_at((int64_t)rect.x + rect.w - 1, origin.x, pitch.x);
    const int64_t bottom = index_at((int64_t)rect.y + rect.h - 1, origin.y, pitch.y);
    struct fbk_cell_walk walk = {
        .map = map,
        .layer = layer,
        .first_step = fbk_clamp_coordinate(FBK_MAX(left, low.x)),
        .last_step = fbk_clamp_coordinate(FBK_MIN(right, high.x)),
        .line = fbk_clamp_coordinate(FBK_MAX(top, low.y)) - 1,
        .last_line = fbk_clamp_coordinate(FBK_MIN(bottom, high.y)),
        .stride = { staggers_columns(map) ? 2 : 1, is_staggered(map) ? 0 : -1 },
        .spacing = pitch.x,
    };
    walk.step = walk.last_step;
    return walk;
}

bool fbk_cell_walk_down(struct fbk_cell_walk *walk)
{
    do {
        if (++walk->line > walk->last_line) return false;
        walk->step = walk->first_step + ((walk->first_step ^ walk->line ^ parity(walk->map)) & 1);
    } while (walk->step > walk->last_step);
    walk->place = from_board(walk->map, walk->step, walk->line);
    walk->corner = corner_at(walk->map, walk->step, walk->line);
    return true;
}
