#include "sprite/map/outline.h"

#include "sprite/map/layout.h"

#include <fbkit/math.h>
#include <math.h>

enum { LARGEST = 1 << 24, MOST_POINTS = 1 << 24 };

int fbk_shape_points(const fbk_object *object, struct fbk_vertex points[FBK_MOST_SHAPE_POINTS])
{
    const bool round = object->shape == FBK_OBJECT_ELLIPSE || object->shape == FBK_OBJECT_CAPSULE;
    const int per_corner = round ? FBK_MOST_SHAPE_POINTS / 4 : 1;
    struct fbk_vertex radius = { round * object->w / 2.0, round * object->h / 2.0 };
    if (object->shape == FBK_OBJECT_CAPSULE) radius.x = radius.y = FBK_MIN(radius.x, radius.y);
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner == 0 || corner == 3 ? object->w - radius.x : radius.x;
        const double y = corner < 2 ? object->h - radius.y : radius.y;
        for (int i = 0; i < per_corner; i++) {
            const float angle = (float)(90 * corner + 15 * i);
            *points++ = (struct fbk_vertex){ x + radius.x * fbk_cos(angle), y + radius.y * fbk_sin(angle) };
        }
    }
    return 4 * per_corner;
}

struct fbk_transform fbk_object_transform(const fbk_object *object, double scale_x, double scale_y)
{
    const double sine = fbk_sin(object->angle), cosine = fbk_cos(object->angle);
    return (struct fbk_transform){
        cosine * scale_x, -sine * scale_y, sine * scale_x, cosine * scale_y, { object->x, object->y }
    };
}

static bool has_slope(const struct fbk_outline *outline)
{
    for (int i = outline->open; i < outline->count; i++) {
        const fbk_point a = outline->points[i ? i - 1 : outline->count - 1], b = outline->points[i];
        if (a.x != b.x && a.y != b.y) return true;
    }
    return false;
}

/*
 * `model` gives the count, the flags and whether it is open. Corners go to whole pixels, so that shapes which were
 * drawn by eye meet their neighbours exactly. Those of a line go to the middles of pixels, where it cannot slip between
 * two.
 */
static int add(fbk_map *map, const struct fbk_outline **list, struct fbk_outline model, struct fbk_vertex *vertices,
               struct fbk_transform by, bool curved)
{
    struct fbk_vertex low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };
    const double grain = curved ? FBK_SUBPIXELS : 1, middle = model.open ? 0.5 : 0;
    for (struct fbk_vertex *at = vertices; at < vertices + model.count; at++) {
        const double x = by.xx * at->x + by.xy * at->y + by.to.x, y = by.yx * at->x + by.yy * at->y + by.to.y;
        at->x = (double)fbk_floor_wide(x * grain + 0.5) / grain + middle;
        at->y = (double)fbk_floor_wide(y * grain + 0.5) / grain + middle;
        low = (struct fbk_vertex){ FBK_MIN(low.x, at->x), FBK_MIN(low.y, at->y) };
        high = (struct fbk_vertex){ FBK_MAX(high.x, at->x), FBK_MAX(high.y, at->y) };
    }
    const int64_t left = fbk_floor_wide(low.x), top = fbk_floor_wide(low.y);
    const int64_t width = -fbk_floor_wide(-high.x) - left, height = -fbk_floor_wide(-high.y) - top;
    if (model.count < 2 || width < 1 || height < 1 || FBK_MAX(width, height) > LARGEST ||
        FBK_MAX(llabs(left), llabs(top)) > FBK_MAP_MAX_REACH)
        return 0;
    struct fbk_map_state *state = fbk_map_state(map);
    state->outline_points += model.count;
    if (state->outline_points > MOST_POINTS)
        return FBK_FAIL(EFBIG, "a map's shapes have at most %d points", MOST_POINTS);
    struct fbk_outline *outline = fbk_map_alloc(map, 1, sizeof *outline + (size_t)model.count * sizeof(fbk_point));
    if (!outline) return fbk_failure();
    fbk_point *points = (fbk_point *)(outline + 1);
    for (int i = 0; i < model.count; i++)
        points[i] = (fbk_point){ (int)((vertices[i].x - (double)left) * FBK_SUBPIXELS),
                                 (int)((vertices[i].y - (double)top) * FBK_SUBPIXELS) };
    *outline = (struct fbk_outline){ *list,       { (int)left, (int)top, (int)width, (int)height },
                                     model.open,  model.flags & FBK_ONE_WAY,
                                     model.count, points };
    if (has_slope(outline)) outline->flags |= FBK_SLOPED;
    *list = outline;
    return 0;
}

int fbk_outline_add_object(fbk_map *map, const struct fbk_outline **list, const fbk_object *object, unsigned flags)
{
    if (object->shape == FBK_OBJECT_POINT || object->shape == FBK_OBJECT_TEXT) return 0;
    struct fbk_outline model = { .open = object->shape == FBK_OBJECT_POLYLINE,
                                 .flags = flags,
                                 .count = object->point_count };
    struct fbk_vertex *vertices = fbk_alloc((size_t)FBK_MAX(model.count, FBK_MOST_SHAPE_POINTS), sizeof *vertices);
    if (!vertices) return fbk_failure();
    for (int i = 0; i < model.count; i++) vertices[i] = (struct fbk_vertex){ object->points[i].x, object->points[i].y };
    if (!object->points) model.count = fbk_shape_points(object, vertices);
    const int result =
        add(map, list, model, vertices, fbk_object_transform(object, 1, 1), !object->points && model.count > 4);
    free(vertices);
    return result;
}

int fbk_outline_add_copy(fbk_map *map, const struct fbk_outline **list, const struct fbk_outline *from,
                         struct fbk_transform transform)
{
    struct fbk_vertex *vertices = fbk_alloc((size_t)from->count, sizeof *vertices);
    if (!vertices) return fbk_failure();
    const int middle = from->open * FBK_SUBPIXELS / 2;
    bool curved = false;
    for (int i = 0; i < from->count; i++) {
        const fbk_point point = { from->points[i].x - middle, from->points[i].y - middle };
        curved |= point.x % FBK_SUBPIXELS != 0;
        vertices[i] = (struct fbk_vertex){ from->bounds.x + (double)point.x / FBK_SUBPIXELS,
                                           from->bounds.y + (double)point.y / FBK_SUBPIXELS };
    }
    const int result = add(map, list, *from, vertices, transform, curved);
    free(vertices);
    return result;
}

void fbk_outline_of_cell(const fbk_map *map, struct fbk_outline *outline, fbk_point points[6])
{
    const fbk_point size = fbk_cell_size(map);
    fbk_cell_corners(map, points);
    for (int i = 0; i < 6; i++) points[i] = (fbk_point){ points[i].x * FBK_SUBPIXELS, points[i].y * FBK_SUBPIXELS };
    *outline =
        (struct fbk_outline){ .bounds = { 0, 0, size.x, size.y }, .flags = FBK_SLOPED, .count = 6, .points = points };
}

fbk_rect fbk_outline_bounds(const struct fbk_outline *list)
{
    fbk_rect bounds = { 0 };
    for (; list; list = list->next) bounds = fbk_rect_union(bounds, list->bounds);
    return bounds;
}

/* Positive if (x, y) is on one side of the line from a to b, and negative on the other. */
static int64_t side_of(fbk_point a, fbk_point b, int x, int y)
{
    return (int64_t)(b.x - a.x) * (y - a.y) - (int64_t)(b.y - a.y) * (x - a.x);
}

static bool crosses(fbk_point a, fbk_point b, fbk_point low, fbk_point high)
{
    if (FBK_MAX(a.x, b.x) <= low.x || FBK_MIN(a.x, b.x) >= high.x || FBK_MAX(a.y, b.y) <= low.y ||
        FBK_MIN(a.y, b.y) >= high.y)
        return false;
    /* The two corners that are furthest from the line must lie on opposite sides of it. */
    const bool falling = (b.x > a.x) == (b.y > a.y);
    const int64_t first = side_of(a, b, low.x, falling ? high.y : low.y),
                  second = side_of(a, b, high.x, falling ? low.y : high.y);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

/* If no edge crosses the rectangle, it is wholly inside or outside, and the even-odd rule at its middle says which. */
bool fbk_outline_overlaps(const struct fbk_outline *outline, fbk_rect rect)
{
    const fbk_rect bounds = outline->bounds;
    if (!fbk_clip_to(bounds, rect.x, rect.y, rect.w, rect.h, &rect)) return false;
    const fbk_point low = { (rect.x - bounds.x) * FBK_SUBPIXELS, (rect.y - bounds.y) * FBK_SUBPIXELS };
    const fbk_point high = { low.x + rect.w * FBK_SUBPIXELS, low.y + rect.h * FBK_SUBPIXELS };
    const fbk_point middle = { (low.x + high.x) / 2, (low.y + high.y) / 2 };
    bool inside = false;
    for (int i = outline->open; i < outline->count; i++) {
        const fbk_point a = outline->points[i ? i - 1 : outline->count - 1], b = outline->points[i];
        if (crosses(a, b, low, high)) return true;
        if ((a.y > middle.y) != (b.y > middle.y)) inside ^= (side_of(a, b, middle.x, middle.y) > 0) == (b.y > a.y);
    }
    return inside && !outline->open;
}
