/* Editing and following one path. */
#include "sprite/path/path.h"

#include "core/made.h"
#include "core/memory.h"

#include <fbkit/math.h>

struct path_state {
    fbk_path path;
    fbk_point *points;
    /*
     * A Fenwick tree of distances, so that moving one point does not measure all that follow. Entry i is the length of
     * the last lowest_bit(i) segments up to point i.
     */
    double *lengths;
    size_t point_capacity, length_capacity;
    float length;
};

static struct path_state *state_of(const fbk_path *path)
{
    return FBK_MADE_BY(path, "fbk_path_new") ? path->self : NULL;
}

struct range {
    int first, count;
};

static struct range existing(const fbk_path *path, int first, int count)
{
    const int start = FBK_CLAMP(first, 0, path->count);
    const int64_t end = FBK_CLAMP((int64_t)first + count, start, path->count);
    return (struct range){ start, (int)(end - start) };
}

static int check_point(int64_t x, int64_t y)
{
    if (llabs(x) <= FBK_PATH_MAX_COORDINATE && llabs(y) <= FBK_PATH_MAX_COORDINATE) return 0;
    return FBK_FAIL(ERANGE, "the point (%lld, %lld) is too far out: a path stays within %d of 0", (long long)x,
                    (long long)y, FBK_PATH_MAX_COORDINATE);
}

static int lowest_bit(int number)
{
    return number & -number;
}

static double distance_to(const struct path_state *state, int point)
{
    double distance = 0;
    for (; point > 0; point -= lowest_bit(point)) distance += state->lengths[point];
    return distance;
}

/* The entries that it is made of must be up to date. */
static void measure_entry(struct path_state *state, int entry)
{
    const fbk_point from = state->points[entry - 1], to = state->points[entry];
    const double dx = to.x - from.x, dy = to.y - from.y;
    state->lengths[entry] = fbk_sqrt((float)(dx * dx + dy * dy));
    for (int step = 1; step < lowest_bit(entry); step *= 2) state->lengths[entry] += state->lengths[entry - step];
}

/* Measures again after the points from `first` to before `end` have changed. */
static void measure(struct path_state *state, int first, int end)
{
    const int count = state->path.count;
    for (int entry = FBK_MAX(first, 1); entry < count; entry += entry < end ? 1 : lowest_bit(entry))
        measure_entry(state, entry);
    state->length = (float)distance_to(state, count - 1);
}

/* A mark inside the replaced range keeps its relative position in it. */
static int moved_mark(int mark, struct range old, int count, int total)
{
    int64_t moved = mark;
    if (mark >= old.first + old.count)
        moved += count - old.count;
    else if (mark > old.first)
        moved = old.first + (int64_t)(mark - old.first) * FBK_MAX(count - 1, 0) / (old.count - 1);
    return (int)FBK_CLAMP(moved, 0, FBK_MAX(total - 1, 0));
}

/* Replaces a range with other points, which must not be the path's own. Most edits come down to this. */
static int splice(fbk_path *path, struct range old, const fbk_point *points, int count)
{
    struct path_state *state = path->self;
    if (count > FBK_PATH_MAX_POINTS - (path->count - old.count))
        return FBK_FAIL(E2BIG, "a path holds at most %d points", FBK_PATH_MAX_POINTS);
    for (int i = 0; i < count; i++)
        if (check_point(points[i].x, points[i].y) < 0) return fbk_failure();
    const int total = path->count - old.count + count, tail = old.first + old.count;
    double *lengths = fbk_grow(state->lengths, &state->length_capacity, (size_t)total, sizeof *lengths);
    if (!lengths) return fbk_failure();
    state->lengths = lengths;
    fbk_point *all = fbk_grow(state->points, &state->point_capacity, (size_t)total, sizeof *all);
    if (!all) return fbk_failure();
    path->points = state->points = all;

    if (count != old.count) memmove(all + old.first + count, all + tail, (size_t)(path->count - tail) * sizeof *all);
    if (count > 0) memcpy(all + old.first, points, (size_t)count * sizeof *all);
    if (old.first < path->count) {
        path->mark_x = moved_mark(path->mark_x, old, count, total);
        path->mark_y = moved_mark(path->mark_y, old, count, total);
    }
    path->count = total;
    measure(state, old.first, count == old.count ? tail : total);
    return 0;
}

static int splice_moved(fbk_path *path, struct range old, const fbk_point *points, int count, fbk_point by)
{
    fbk_point *moved = fbk_alloc((size_t)count, sizeof *moved);
    int result = moved ? 0 : fbk_failure();
    for (int i = 0; i < count && result == 0; i++) {
        result = check_point((int64_t)points[i].x + by.x, (int64_t)points[i].y + by.y);
        if (result == 0) moved[i] = (fbk_point){ points[i].x + by.x, points[i].y + by.y };
    }
    if (result == 0) result = splice(path, old, moved, count);
    free(moved);
    return result;
}

fbk_path *fbk_path_new(const fbk_point *points, int count)
{
    struct path_state *state = fbk_alloc(1, sizeof *state);
    if (!state) return NULL;
    state->path.self = state;
    if (splice(&state->path, (struct range){ 0 }, points, points ? FBK_MAX(count, 0) : 0) == 0) return &state->path;
    fbk_path_free(&state->path);
    return NULL;
}

void fbk_path_free(fbk_path *path)
{
    struct path_state *state = state_of(path);
    if (!state) return;
    free(state->points);
    free(state->lengths);
    free(state);
}

static bool ends_at(const fbk_path *path, fbk_point point)
{
    return path->count && path->points[path->count - 1].x == point.x && path->points[path->count - 1].y == point.y;
}

int fbk_path_add(fbk_path *path, int x, int y)
{
    if (!state_of(path)) return fbk_failure();
    return ends_at(path, (fbk_point){ x, y }) ? 0 : fbk_path_insert(path, path->count, x, y);
}

int fbk_path_insert(fbk_path *path, int before, int x, int y)
{
    if (!state_of(path)) return fbk_failure();
    return splice(path, existing(path, before, 0), &(fbk_point){ x, y }, 1);
}

int fbk_path_set(fbk_path *path, int point, int x, int y)
{
    if (!state_of(path)) return fbk_failure();
    if (point < 0 || point >= path->count)
        return FBK_FAIL(EINVAL, "there is no point %d: the path has %d, numbered from 0", point, path->count);
    return splice(path, (struct range){ point, 1 }, &(fbk_point){ x, y }, 1);
}

void fbk_path_remove(fbk_path *path, int first, int count)
{
    if (state_of(path)) splice(path, existing(path, first, count), NULL, 0);
}

void fbk_path_keep(fbk_path *path, int first, int count)
{
    if (!state_of(path)) return;
    const struct range kept = existing(path, first, count);
    fbk_path_remove(path, kept.first + kept.count, path->count);
    fbk_path_remove(path, 0, kept.first);
}

int fbk_path_copy(fbk_path *path, const fbk_path *from, int first, int count)
{
    if (!state_of(path) || !from) return fbk_failure();
    const struct range range = existing(from, first, count);
    const int mark_x = moved_mark(from->mark_x, (struct range){ 0, range.first }, 0, range.count);
    const int mark_y = moved_mark(from->mark_y, (struct range){ 0, range.first }, 0, range.count);
    if (splice_moved(path, (struct range){ 0, path->count }, from->points + range.first, range.count,
                     (fbk_point){ 0 }) < 0)
        return fbk_failure();
    path->mark_x = mark_x;
    path->mark_y = mark_y;
    return 0;
}

static int join(fbk_path *path, const fbk_path *from, int first, int count, bool from_the_end)
{
    if (!state_of(path) || !from) return fbk_failure();
    const struct range range = existing(from, first, count);
    if (range.count == 0) return 0;
    const fbk_point *points = from->points + range.first;
    fbk_point by = { 0 };
    if (from_the_end && path->count)
        by = (fbk_point){ path->points[path->count - 1].x - points->x, path->points[path->count - 1].y - points->y };
    const int repeated = ends_at(path, (fbk_point){ points->x + by.x, points->y + by.y });
    return splice_moved(path, (struct range){ path->count, 0 }, points + repeated, range.count - repeated, by);
}

int fbk_path_append(fbk_path *path, const fbk_path *from, int first, int count)
{
    return join(path, from, first, count, false);
}

int fbk_path_continue(fbk_path *path, const fbk_path *from, int first, int count)
{
    return join(path, from, first, count, true);
}

void fbk_path_reverse(fbk_path *path)
{
    struct path_state *state = state_of(path);
    if (!state) return;
    const int last = FBK_MAX(path->count - 1, 0), mark_x = FBK_CLAMP(path->mark_x, 0, last);
    for (int i = 0; i < path->count / 2; i++) {
        const fbk_point point = state->points[i];
        state->points[i] = state->points[last - i];
        state->points[last - i] = point;
    }
    path->mark_x = last - FBK_CLAMP(path->mark_y, 0, last);
    path->mark_y = last - mark_x;
    measure(state, 0, path->count);
}

int fbk_path_shift(fbk_path *path, int dx, int dy)
{
    if (!state_of(path)) return fbk_failure();
    return splice_moved(path, (struct range){ 0, path->count }, path->points, path->count, (fbk_point){ dx, dy });
}

/* Halves round to even, so that smoothing again and again does not make a path drift. */
static int quarter_of(int sum)
{
    return (sum + 1 + (sum >> 2 & 1)) >> 2;
}

static void add_unless_repeated(fbk_point *points, int *count, fbk_point point)
{
    if (points[*count - 1].x != point.x || points[*count - 1].y != point.y) points[(*count)++] = point;
}

/* Chaikin's rule: the points a quarter and three quarters along each step. A short step gives only its middle. */
int fbk_path_smooth(fbk_path *path, int first, int count)
{
    enum { SHORT_STEP = 8 };
    if (!state_of(path)) return fbk_failure();
    const struct range range = existing(path, first, count);
    if (range.count < 3) return 0;
    const fbk_point *old = path->points + range.first;
    fbk_point *smooth = fbk_alloc(2 * (size_t)range.count, sizeof *smooth);
    if (!smooth) return fbk_failure();
    int made = 1;
    smooth[0] = old[0];
    for (int i = 1; i < range.count; i++) {
        const fbk_point a = old[i - 1], b = old[i];
        const int spread = FBK_MAX(abs(b.x - a.x), abs(b.y - a.y)) >= SHORT_STEP;
        for (int part = 2 - spread; part <= 2 + spread; part += 2) {
            if ((part == 1 && i == 1) || (part == 3 && i == range.count - 1)) continue;
            const fbk_point point = { quarter_of(a.x * (4 - part) + b.x * part),
                                      quarter_of(a.y * (4 - part) + b.y * part) };
            add_unless_repeated(smooth, &made, point);
        }
    }
    add_unless_repeated(smooth, &made, old[range.count - 1]);
    const int result = splice(path, range, smooth, made);
    free(smooth);
    return result;
}

float fbk_path_distance(const fbk_path *path, int point)
{
    const struct path_state *state = state_of(path);
    return state ? (float)distance_to(state, FBK_MIN(point, path->count - 1)) : 0;
}

float fbk_path_length(const fbk_path *path)
{
    const struct path_state *state = state_of(path);
    return state ? state->length : 0;
}

fbk_path_place fbk_path_position(const fbk_path *path, float distance)
{
    const struct path_state *state = state_of(path);
    if (!state || path->count == 0) return (fbk_path_place){ 0 };
    if (!(distance > 0)) distance = 0;
    int point = 0;
    double passed = 0, next = 0; /* the distances of that point, and of the one after it */
    for (int step = 1 << (31 - __builtin_clz((unsigned)path->count)); step > 0; step /= 2) {
        if (point + step >= path->count) continue;
        const double further = passed + state->lengths[point + step];
        if ((float)further <= distance)
            point += step, passed = further;
        else
            next = further;
    }
    const fbk_point from = path->points[point];
    if (point == path->count - 1 || (float)passed == distance)
        return (fbk_path_place){ (float)from.x, (float)from.y, 0, point };
    const fbk_point to = path->points[point + 1];
    const double share = (distance - passed) / (next - passed);
    return (fbk_path_place){ (float)(from.x + (to.x - from.x) * share), (float)(from.y + (to.y - from.y) * share), 0,
                             point };
}

fbk_path_place fbk_path_at(const fbk_path *path, float distance)
{
    fbk_path_place place = fbk_path_position(path, distance);
    if (!state_of(path) || path->count < 2) return place;
    int from = FBK_MIN(place.point, path->count - 2);
    const fbk_point to = path->points[from + 1];
    while (from > 0 && path->points[from].x == to.x && path->points[from].y == to.y) from--;
    place.angle = fbk_atan2((float)(to.y - path->points[from].y), (float)(to.x - path->points[from].x));
    return place;
}
