/*
 * The path-finder: A* over a lattice of the places where the walker's box may be. The lattice has the cells' pitch, or
 * half that if anything in the map is finer than a cell. A move is allowed if all that the box sweeps over is clear.
 */
#include "sprite/map/probe.h"

enum { SIDE = 512, NODES = SIDE * SIDE, START = 8, OPEN_LIMIT = 1 << 16 };
enum { BLOCK = 4 /* nodes each way */, BLOCKS = 8 /* that are kept, each way */ };

struct node {
    uint32_t cost;
    uint16_t visit; /* the node is unset unless this is the router's */
    uint8_t way;    /* the direction in which it was reached, or START */
    bool closed;
};

/* What can stop the moves from a square of nodes. */
struct block {
    uint16_t visit;
    int first; /* its first node */
    struct fbk_patch patch;
};

/* The heap holds each node's estimate in the high half, and its number in the low. */
struct fbk_router {
    uint16_t visit;
    int open_count;
    uint64_t open[OPEN_LIMIT];
    struct node nodes[NODES];
    struct block blocks[BLOCKS][BLOCKS];
};

struct search {
    const fbk_map *map;
    struct fbk_router *router;
    fbk_rect box;
    fbk_point from, to;
    fbk_point corner, pitch; /* the position of node 0, and the distances between nodes */
};

static const fbk_point ways[] = {
    { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 }
};

static fbk_point position_of(const struct search *search, int node)
{
    return (fbk_point){ search->corner.x + node % SIDE * search->pitch.x,
                        search->corner.y + node / SIDE * search->pitch.y };
}

/* The length of the shortest way by straight and diagonal moves, in quarters of a pixel. */
static uint32_t distance(fbk_point a, fbk_point b)
{
    const uint32_t across = (uint32_t)abs(a.x - b.x), down = (uint32_t)abs(a.y - b.y);
    return 4 * FBK_MAX(across, down) + 5 * FBK_MIN(across, down) / 3;
}

static struct fbk_probe sweep(const struct search *search, fbk_point a, fbk_point b)
{
    const fbk_rect box = search->box;
    const fbk_rect swept = { FBK_MIN(a.x, b.x) + box.x, FBK_MIN(a.y, b.y) + box.y, box.w + abs(a.x - b.x),
                             box.h + abs(a.y - b.y) };
    return (struct fbk_probe){ swept, FBK_BLOCKING, true, FBK_EVERY_SIDE, NULL };
}

static bool is_clear(const struct search *search, fbk_point a, fbk_point b)
{
    const struct fbk_probe probe = sweep(search, a, b);
    return !fbk_map_probe(search->map, &probe).found;
}

/* Tiles with shapes make each look at the map slow, so one look serves all the moves from a block. */
static const struct fbk_patch *patch_round(const struct search *search, int number)
{
    const int column = number % SIDE / BLOCK, row = number / SIDE / BLOCK, first = (row * SIDE + column) * BLOCK;
    struct block *block = &search->router->blocks[row % BLOCKS][column % BLOCKS];
    if (block->visit == search->router->visit && block->first == first) return &block->patch;
    const fbk_point at = position_of(search, first), pitch = search->pitch;
    const fbk_point before = { at.x - pitch.x, at.y - pitch.y },
                    after = { at.x + BLOCK * pitch.x, at.y + BLOCK * pitch.y };
    block->visit = search->router->visit;
    block->first = first;
    fbk_patch_gather(&block->patch, search->map, sweep(search, before, after).rect);
    return &block->patch;
}

/* Joins two nearby points directly, or else along one axis and then the other. `bend` gets the point between. */
static bool join_points(const struct search *search, fbk_point a, fbk_point b, fbk_point *bend)
{
    const fbk_point bends[] = { a, { a.x, b.y }, { b.x, a.y } };
    for (int i = 0; i < FBK_COUNT(bends); i++) {
        *bend = bends[i];
        if (is_clear(search, a, *bend) && is_clear(search, *bend, b)) return true;
    }
    *bend = a;
    return false;
}

static struct node *node_at(struct fbk_router *router, int number)
{
    struct node *node = &router->nodes[number];
    if (node->visit != router->visit) *node = (struct node){ UINT32_MAX, router->visit, START, false };
    return node;
}

static void reach(const struct search *search, int number, uint32_t cost, int way)
{
    struct fbk_router *router = search->router;
    if (router->open_count == OPEN_LIMIT) return;
    *node_at(router, number) = (struct node){ cost, router->visit, (uint8_t)way, false };
    /* Among equally good nodes, weighting what is left a little prefers those nearer the goal. */
    const uint32_t left = distance(position_of(search, number), search->to);
    const uint64_t entry = (uint64_t)(cost + left + left / 64) << 32 | (uint32_t)number;
    int place = router->open_count++;
    for (; place > 0 && router->open[(place - 1) / 2] > entry; place = (place - 1) / 2)
        router->open[place] = router->open[(place - 1) / 2];
    router->open[place] = entry;
}

static int take_best(struct fbk_router *router)
{
    const uint64_t best = router->open[0], last = router->open[--router->open_count];
    int place = 0;
    for (int child; (child = 2 * place + 1) < router->open_count; place = child) {
        child += child + 1 < router->open_count && router->open[child + 1] < router->open[child];
        if (router->open[child] >= last) break;
        router->open[place] = router->open[child];
    }
    router->open[place] = last;
    return (int)(uint32_t)best;
}

static void expand(const struct search *search, int number)
{
    const fbk_point at = position_of(search, number);
    const fbk_rect world = search->map->bounds, box = search->box;
    const struct fbk_patch *patch = fbk_map_state(search->map)->shape_reach ? patch_round(search, number) : NULL;
    for (int way = 0; way < FBK_COUNT(ways); way++) {
        const int column = number % SIDE + ways[way].x, row = number / SIDE + ways[way].y, next = row * SIDE + column;
        if (!fbk_within((fbk_rect){ 0, 0, SIDE, SIDE }, column, row)) continue;
        const fbk_point there = position_of(search, next);
        const uint32_t cost = search->router->nodes[number].cost + distance(at, there);
        const struct node *node = node_at(search->router, next);
        if (node->closed || cost >= node->cost ||
            !fbk_within(world, there.x + box.x + box.w / 2, there.y + box.y + box.h / 2))
            continue;
        const struct fbk_probe probe = sweep(search, at, there);
        if (!(patch ? fbk_patch_probe(patch, search->map, &probe) : fbk_map_probe(search->map, &probe)).found)
            reach(search, next, cost, way);
    }
}

/* It may start for any of the four nodes round it. If it is stuck in a wall, it need not have a clear way there. */
static void start(const struct search *search)
{
    const int column = (search->from.x - search->corner.x) / search->pitch.x;
    const int row = (search->from.y - search->corner.y) / search->pitch.y;
    const bool stuck = !is_clear(search, search->from, search->from);
    for (int i = 0; i < 4; i++) {
        const int number = (row + i / 2) * SIDE + column + i % 2;
        const fbk_point there = position_of(search, number);
        fbk_point bend = search->from;
        if (stuck ? is_clear(search, there, there) : join_points(search, search->from, there, &bend))
            reach(search, number, distance(search->from, bend) + distance(bend, there), START);
    }
}

static bool is_beside_goal(const struct search *search, fbk_point at)
{
    return abs(at.x - search->to.x) < search->pitch.x && abs(at.y - search->to.y) < search->pitch.y;
}

/* Returns the node nearest to the goal, or -1 if the walker cannot move. A goal that the box does not fit ends it
 * early. */
static int explore(const struct search *search, bool *arrived)
{
    const bool fits = is_clear(search, search->to, search->to);
    int nearest = -1;
    for (uint32_t least = UINT32_MAX; search->router->open_count > 0;) {
        const int number = take_best(search->router);
        if (search->router->nodes[number].closed) continue;
        search->router->nodes[number].closed = true;
        const fbk_point at = position_of(search, number);
        fbk_point bend;
        *arrived = is_beside_goal(search, at) && fits && join_points(search, at, search->to, &bend);
        if (*arrived || (is_beside_goal(search, at) && !fits)) return number;
        if (distance(at, search->to) < least) least = distance(at, search->to), nearest = number;
        expand(search, number);
    }
    return nearest;
}

/* Builds the path backwards, with a point only where it turns. */
static int trace(const struct search *search, int number, bool arrived, fbk_path *path)
{
    fbk_point bend;
    if (arrived) {
        join_points(search, position_of(search, number), search->to, &bend);
        if (fbk_path_add(path, search->to.x, search->to.y) < 0 || fbk_path_add(path, bend.x, bend.y) < 0)
            return fbk_failure();
    }
    for (int previous = -1; number >= 0;) {
        const int way = search->router->nodes[number].way;
        const fbk_point at = position_of(search, number);
        if (way != previous && fbk_path_add(path, at.x, at.y) < 0) return fbk_failure();
        if (way == START) {
            join_points(search, search->from, at, &bend);
            if (fbk_path_add(path, bend.x, bend.y) < 0) return fbk_failure();
            break;
        }
        number -= ways[way].y * SIDE + ways[way].x;
        previous = way;
    }
    if (fbk_path_add(path, search->from.x, search->from.y) < 0) return fbk_failure();
    fbk_path_reverse(path);
    return arrived;
}

/* Along one axis: the first node, such that the box sits in the middle of the fewest cells, and the walker is inside.
 */
static int first_node(int from, int to, int offset, int size, int cell, int pitch)
{
    const int centered = (fbk_divide_up(size, cell) * cell - size) / 2 - offset;
    const int towards_goal = FBK_CLAMP((to - from) / 2 / pitch, 2 - SIDE / 2, SIDE / 2 - 2);
    return centered + (fbk_divide_down(from - centered, pitch) + towards_goal - SIDE / 2) * pitch;
}

static bool is_in_range(fbk_point point)
{
    const fbk_rect range = { -FBK_PATH_MAX_COORDINATE, -FBK_PATH_MAX_COORDINATE, 2 * FBK_PATH_MAX_COORDINATE,
                             2 * FBK_PATH_MAX_COORDINATE };
    return fbk_within(range, point.x, point.y);
}

int fbk_map_route(fbk_map *map, fbk_path *path, fbk_point from, fbk_point to, fbk_rect box)
{
    struct fbk_map_state *state = fbk_map_state(map);
    if (!state || !FBK_MADE_BY(path, "fbk_path_new")) return fbk_failure();
    if (!is_in_range(from) || !is_in_range(to) || !is_in_range((fbk_point){ box.x, box.y }) ||
        FBK_MAX(box.w, box.h) > FBK_MAX_SIZE)
        return FBK_FAIL(ERANGE, "a route stays within %d of 0, for a box of up to %d", FBK_PATH_MAX_COORDINATE,
                        FBK_MAX_SIZE);
    if (!state->router) state->router = fbk_alloc(1, sizeof *state->router);
    struct fbk_router *router = state->router;
    if (!router) return fbk_failure();
    if (++router->visit == 0) memset(router, 0, sizeof *router), router->visit = 1;
    router->open_count = 0;

    box.w = FBK_MAX(box.w, 1), box.h = FBK_MAX(box.h, 1);
    const int parts = map->orientation != FBK_ORTHOGONAL                    ? 4
                      : state->shape_count || fbk_map_objects_may_stop(map) ? 2
                                                                            : 1;
    const fbk_point pitch = { FBK_MAX(map->cell_width / parts, 1), FBK_MAX(map->cell_height / parts, 1) };
    const fbk_point corner = { first_node(from.x, to.x, box.x, box.w, map->cell_width, pitch.x),
                               first_node(from.y, to.y, box.y, box.h, map->cell_height, pitch.y) };
    const struct search search = { map, router, box, from, to, corner, pitch };
    bool arrived = false;
    start(&search);
    const int last = explore(&search, &arrived);
    fbk_path_remove(path, 0, path->count);
    return trace(&search, last, arrived, path);
}
