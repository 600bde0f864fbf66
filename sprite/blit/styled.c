/* Styled blits. The picture is sampled into a small patch, which is recoloured there and then masked or blended on. */
#include "sprite/blit/blit.h"
#include "sprite/blit/place.h"
#include "sprite/blit/sample.h"

enum { PATCH_WIDTH = 128, PATCH_HEIGHT = 32, ONE = 1 << 16 };

/* A source coordinate as a function of the target's, in 65,536ths. */
struct plane {
    int64_t at_corner, across, down;
    int64_t limit;
    double reciprocal; /* of |across| */
};

struct job {
    const struct fbk_compiled *compiled;
    struct fbk_place place;
    fbk_rect bounds;
    struct plane u, v;
};

/* The ink's pixel under the middle of each of `count` drawn pixels. The step is fine enough to be exact. */
static void map_axis(const struct fbk_extent *axis, int ink_start, int first, int count, uint16_t *map)
{
    const uint64_t half_step = (((uint64_t)axis->source << 39) + (uint64_t)axis->drawn - 1) / (uint64_t)axis->drawn;
    uint64_t position = half_step * (uint64_t)(2 * (first - axis->start) + 1);
    const int sign = axis->flipped ? -1 : 1, base = (axis->flipped ? axis->source - 1 : 0) - ink_start;
    for (int i = 0; i < count; i++, position += 2 * half_step) map[i] = (uint16_t)(base + sign * (int)(position >> 40));
}

static void sample_stretched(const struct job *job, fbk_rect area, const fbk_surface *patch)
{
    const struct fbk_compiled *compiled = job->compiled;
    uint16_t columns[PATCH_WIDTH + FBK_SAMPLE_OVERRUN], lines[PATCH_HEIGHT];
    const uint8_t *rows[PATCH_HEIGHT];
    map_axis(&job->place.x, compiled->ink.x, area.x, area.w, columns);
    map_axis(&job->place.y, compiled->ink.y, area.y, area.h, lines);
    const uint16_t last = columns[area.w - 1];
    for (int x = 0; x < FBK_SAMPLE_OVERRUN; x++) columns[area.w + x] = last;
    for (int y = 0; y < area.h; y++) rows[y] = compiled->pixels + (ptrdiff_t)lines[y] * compiled->ink.w;
    FBK_KERNELS(fbk_sample_kernels)->stretch(patch->pixels, patch->pitch, rows, columns, area.w, area.h);
}

static int64_t fixed(double value)
{
    return fbk_floor_wide(value * ONE + 0.5);
}

/* It starts from the corner of the bounds, never of the clip, so that clipping cannot change a pixel. */
static struct plane make_plane(const struct job *job, const struct fbk_extent *axis, double across, double down,
                               int ink_start, int ink_length)
{
    const struct fbk_place *place = &job->place;
    const double x = (double)(job->bounds.x - place->x.start) + 0.5 - place->x.pivot;
    const double y = (double)(job->bounds.y - place->y.start) + 0.5 - place->y.pivot;
    const double scale = (double)(axis->flipped ? -axis->source : axis->source) / axis->drawn;
    const double corner =
        (x * across + y * down + axis->pivot) * scale + (axis->flipped ? axis->source : 0) - ink_start;
    const int64_t step = fixed(across * scale);
    return (struct plane){ fixed(corner), step, fixed(down * scale), (int64_t)ink_length * ONE,
                           step ? 1 / (double)llabs(step) : 0 };
}

static void make_planes(struct job *job)
{
    const struct fbk_place *place = &job->place;
    const fbk_rect ink = job->compiled->ink;
    const struct fbk_extent *u = place->diagonal ? &place->y : &place->x, *v = place->diagonal ? &place->x : &place->y;
    const double turn[2][2] = { { place->cos, place->sin }, { -place->sin, place->cos } };
    job->u = make_plane(job, u, turn[place->diagonal][0], turn[place->diagonal][1], ink.x, ink.w);
    job->v = make_plane(job, v, turn[!place->diagonal][0], turn[!place->diagonal][1], ink.y, ink.h);
}

/* How many of the patch's steps it takes to cover a distance. The half keeps rounding from making it one too many. */
static inline int steps_to(const struct plane *plane, int64_t distance)
{
    const double steps = ((double)distance - 0.5) * plane->reciprocal + 1;
    return (int)FBK_CLAMP(steps, 0, PATCH_WIDTH);
}

/* Narrows a row's range to where the coordinate lies within the ink. */
static inline void narrow(const struct plane *plane, int64_t value, int *first, int *end)
{
    if (plane->across == 0) {
        if (value < 0 || value >= plane->limit) *end = 0;
        return;
    }
    if (plane->across < 0) value = plane->limit - 1 - value;
    const int enters = steps_to(plane, -value), leaves = steps_to(plane, plane->limit - value);
    *first = FBK_MAX(*first, enters);
    *end = FBK_MIN(*end, leaves);
}

static void sample_turned(const struct job *job, fbk_rect area, const fbk_surface *patch)
{
    const int x = area.x - job->bounds.x, y = area.y - job->bounds.y;
    int64_t u = job->u.at_corner + x * job->u.across + y * job->u.down;
    int64_t v = job->v.at_corner + x * job->v.across + y * job->v.down;
    struct fbk_walk_row rows[PATCH_HEIGHT];
    for (int i = 0; i < area.h; i++, u += job->u.down, v += job->v.down) {
        int first = 0, end = area.w;
        narrow(&job->u, u, &first, &end);
        narrow(&job->v, v, &first, &end);
        first = FBK_MIN(first, end);
        rows[i] = (struct fbk_walk_row){ fbk_pixel_at(patch, first, i), (uint32_t)(u + first * job->u.across),
                                         (uint32_t)(v + first * job->v.across), end - first };
    }
    const struct fbk_walk walk = { job->compiled->pixels, job->compiled->ink.w, job->compiled->ink.h,
                                   (int32_t)job->u.across, (int32_t)job->v.across };
    FBK_KERNELS(fbk_sample_kernels)->turn(&walk, rows, area.h);
}

static bool keeps_its_size(const struct fbk_place *place)
{
    return !place->turned && !place->diagonal && place->x.drawn == place->x.source && place->y.drawn == place->y.source;
}

/* The part of the ink that shows in an area of the target, for a picture that is at most flipped. */
static fbk_rect ink_under(const struct job *job, fbk_rect area)
{
    const int x = area.x - job->bounds.x, y = area.y - job->bounds.y;
    return (fbk_rect){ job->place.x.flipped ? job->bounds.w - x - area.w : x,
                       job->place.y.flipped ? job->bounds.h - y - area.h : y, area.w, area.h };
}

static void draw_patch(fbk_surface *target, const struct job *job, fbk_rect area, const fbk_style *style,
                       const uint8_t *recolor)
{
    _Alignas(FBK_CACHE_LINE) uint8_t pixels[(PATCH_WIDTH + FBK_SAMPLE_OVERRUN) * PATCH_HEIGHT];
    const int pitch = (area.w + FBK_SAMPLE_OVERRUN + 15) & ~15;
    fbk_surface patch = { .pixels = pixels, .width = area.w, .height = area.h, .pitch = pitch };
    patch.clip = fbk_surface_bounds(&patch);
    const bool turned = job->place.turned || job->place.diagonal, same_size = keeps_its_size(&job->place);
    if (turned || same_size) memset(pixels, 0, (size_t)pitch * (size_t)area.h);
    if (turned)
        sample_turned(job, area, &patch);
    else if (same_size)
        fbk_blit_part(pixels, pitch, job->compiled, ink_under(job, area), style->flip);
    else
        sample_stretched(job, area, &patch);

    if (recolor) fbk_remap_rect(&patch, 0, 0, area.w, area.h, recolor);
    uint8_t *to = fbk_pixel_at(target, area.x, area.y);
    if (style->blend)
        FBK_KERNELS(fbk_sample_kernels)->blend(to, target->pitch, pixels, pitch, area.w, area.h, style->blend);
    else
        FBK_KERNELS(fbk_blit_kernels)->move[FBK_MOVE_MASKED](to, target->pitch, pixels, pitch, area.w, area.h);
}

/* The silhouette and the remap as one table that leaves 0 clear, or NULL. */
static const uint8_t *recoloring(const fbk_style *style, fbk_remap *room)
{
    const uint8_t color = (uint8_t)style->silhouette;
    if (style->silhouette)
        memset(room->to, style->remap ? style->remap->to[color] : color, sizeof room->to);
    else if (style->remap)
        *room = *style->remap;
    else
        return NULL;
    room->to[0] = 0;
    return room->to;
}

void fbk_blit_styled(fbk_surface *target, const fbk_sprite *sprite, int x, int y, const fbk_style *style)
{
    if (!sprite || !style || (fbk_style_stays(style) && !fbk_style_recolors(style))) {
        fbk_blit(target, sprite, x, y);
        return;
    }
    struct job job;
    job.compiled = fbk_compiled(sprite);
    if (!fbk_place_sprite(sprite, x, y, style, &job.place)) return;
    job.bounds = fbk_place_rect(&job.place, job.compiled->ink);
    fbk_rect shown;
    if (!fbk_clip_to(target->clip, job.bounds.x, job.bounds.y, job.bounds.w, job.bounds.h, &shown)) return;
    fbk_surface_touch(target);
    if (keeps_its_size(&job.place) && !fbk_style_recolors(style)) {
        fbk_blit_part(fbk_pixel_at(target, shown.x, shown.y), target->pitch, job.compiled, ink_under(&job, shown),
                      style->flip);
        return;
    }
    if (job.place.turned || job.place.diagonal) make_planes(&job);
    fbk_remap room;
    const uint8_t *recolor = recoloring(style, &room);
    for (int top = 0; top < shown.h; top += PATCH_HEIGHT) {
        for (int left = 0; left < shown.w; left += PATCH_WIDTH) {
            const fbk_rect area = { shown.x + left, shown.y + top, FBK_MIN(PATCH_WIDTH, shown.w - left),
                                    FBK_MIN(PATCH_HEIGHT, shown.h - top) };
            draw_patch(target, &job, area, style, recolor);
        }
    }
}
