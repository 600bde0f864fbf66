/* Styled blits. Unless its rows will do as they are, the picture is sampled into small patches, and those are drawn. */
#include "core/error.h"
#include "sprite/blit/blit.h"
#include "sprite/blit/kernels/color.h"
#include "sprite/blit/kernels/sample.h"
#include "sprite/blit/place.h"
#include "sprite/blit/soft.h"

enum { PATCH_WIDTH = FBK_WIDEST_PATCH, PATCH_HEIGHT = 96, ONE = 1 << 16 };
_Static_assert(PATCH_HEIGHT % FBK_SAMPLE_ROWS == 0, "kernels fill whole groups of rows");

enum sampling { RIGID, STRETCHED, TURNED };

struct job {
    const struct fbk_compiled *compiled;
    const fbk_style *style;
    fbk_rect bounds;
    enum sampling sampling;
    struct fbk_place place;
    struct fbk_plane u, v;                              /* if it is turned */
    uint16_t columns[PATCH_WIDTH + FBK_SAMPLE_OVERRUN]; /* if it is stretched: those of the present patches */
};

/* In 32.32 fixed point. The value is not negative. */
static uint64_t with_fraction(double value)
{
    const uint32_t whole = (uint32_t)value;
    return (uint64_t)whole << 32 | (uint32_t)((value - whole) * 0x1p32);
}

/*
 * The ink's pixel under the middle of each of `count` drawn pixels. A middle is on an edge or 2^-17 or more from it, so
 * a nudge of less than that, but more than a patch's rounding, makes them exact.
 */
static void map_axis(const struct fbk_extent *axis, int ink_start, int first, int count, uint16_t *map)
{
    const double ratio = (double)axis->source / axis->drawn;
    uint64_t position = with_fraction(((int)(first - axis->start) + 0.5) * ratio + 0x1p-20),
             step = with_fraction(ratio);
    if (axis->flipped) position = ~position, step = -step;
    position += (uint64_t)((axis->flipped ? axis->source : 0) - ink_start) << 32;
    for (const uint16_t *end = map + count; map != end; position += step) *map++ = (uint16_t)(position >> 32);
}

static void map_columns(struct job *job, int first, int count)
{
    map_axis(&job->place.x, job->compiled->ink.x, first, count, job->columns);
    const uint16_t last = job->columns[count - 1];
    for (int x = 0; x < FBK_SAMPLE_OVERRUN; x++) job->columns[count + x] = last;
}

static void sample_stretched(const struct job *job, const uint8_t *plane, fbk_rect area, const fbk_surface *patch)
{
    const struct fbk_compiled *compiled = job->compiled;
    uint16_t lines[PATCH_HEIGHT];
    const uint8_t *rows[PATCH_HEIGHT];
    map_axis(&job->place.y, compiled->ink.y, area.y, area.h, lines);
    for (int y = 0; y < area.h; y++) rows[y] = plane + (ptrdiff_t)lines[y] * compiled->pitch;
    FBK_KERNELS(fbk_sample_kernels)->stretch(patch->pixels, patch->pitch, rows, job->columns, area.w, area.h);
}

static int64_t fixed(double value)
{
    return fbk_floor_wide(value * ONE + 0.5);
}

/* It starts from the corner of the bounds, never of the clip, so that clipping cannot change a pixel. */
static struct fbk_plane make_plane(const struct job *job, const struct fbk_extent *axis, double across, double down,
                                   int ink_start, int ink_length)
{
    const struct fbk_place *place = &job->place;
    const double x = fbk_wide_to_double(job->bounds.x - place->x.start) + 0.5 - place->x.pivot;
    const double y = fbk_wide_to_double(job->bounds.y - place->y.start) + 0.5 - place->y.pivot;
    const double scale = (double)(axis->flipped ? -axis->source : axis->source) / axis->drawn;
    const double corner =
        (x * across + y * down + axis->pivot) * scale + (axis->flipped ? axis->source : 0) - ink_start;
    return (struct fbk_plane){ fixed(corner), fixed(across * scale), fixed(down * scale), ink_length };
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

static void sample_turned(const struct job *job, const uint8_t *plane, fbk_rect area, const fbk_surface *patch)
{
    const int x = area.x - job->bounds.x, y = area.y - job->bounds.y;
    struct fbk_turn turn = { plane, job->compiled->pitch, job->u, job->v };
    turn.u.at_corner += x * turn.u.across + y * turn.u.down;
    turn.v.at_corner += x * turn.v.across + y * turn.v.down;
    FBK_KERNELS(fbk_sample_kernels)->turn(patch->pixels, patch->pitch, &turn, area.w, area.h);
}

/* The table, or a copy of it, in which 0 stays 0. */
static const uint8_t *keeping_clear(const fbk_remap *remap, fbk_remap *spare)
{
    if (!remap->to[0]) return remap->to;
    *spare = *remap;
    spare->to[0] = 0;
    return spare->to;
}

/* Draws the pixels in the style's colours. One that both recolours and blends has been recoloured already. */
static void draw_colored(fbk_surface *target, fbk_rect area, const uint8_t *from, ptrdiff_t pitch,
                         const fbk_style *style)
{
    struct fbk_color_job job = {
        fbk_pixel_at(target, area.x, area.y), from, NULL, target->pitch, pitch, area.w, area.h
    };
    const uint8_t color = style->remap ? style->remap->to[(uint8_t)style->silhouette] : (uint8_t)style->silhouette;
    enum fbk_coloring coloring;
    fbk_remap spare;
    if (style->silhouette) {
        if (!color) return;
        coloring = style->blend ? FBK_SHADE : FBK_FLAT;
        job.table = style->blend ? style->blend->to[color] : &color;
    } else if (style->blend) {
        coloring = FBK_BLEND;
        job.table = (const uint8_t *)style->blend;
    } else if (style->remap) {
        coloring = FBK_RECOLOR;
        job.table = keeping_clear(style->remap, &spare);
    } else {
        FBK_KERNELS(fbk_blit_kernels)->move[FBK_MOVE_MASKED](job.to, job.to_pitch, from, pitch, area.w, area.h);
        return;
    }
    FBK_KERNELS(fbk_color_kernels)->draw[coloring](&job);
}

static bool takes_two_tables(const fbk_style *style)
{
    return style->remap && style->blend && !style->silhouette;
}

/* Fills a patch from one of the sprite's planes. Only a sprite without soft edges can be rigid here. */
static fbk_surface sample(const struct job *job, const uint8_t *plane, fbk_rect area, uint8_t *pixels)
{
    const int pitch = (area.w + FBK_SAMPLE_OVERRUN - 1) & -FBK_SAMPLE_OVERRUN;
    fbk_surface patch = { pixels, area.w, area.h, pitch, .clip = { 0, 0, area.w, area.h } };
    if (job->sampling == TURNED) {
        sample_turned(job, plane, area, &patch);
    } else if (job->sampling == STRETCHED) {
        sample_stretched(job, plane, area, &patch);
    } else {
        memset(pixels, 0, (size_t)pitch * (size_t)area.h);
        fbk_blit_clipped(&patch, job->compiled, job->bounds.x - area.x, job->bounds.y - area.y, job->style->flip);
    }
    return patch;
}

__attribute__((noinline)) static void draw_soft_patch(fbk_surface *target, const struct job *job, fbk_rect area)
{
    _Alignas(FBK_CACHE_LINE) uint8_t colors[PATCH_WIDTH * PATCH_HEIGHT], opacities[PATCH_WIDTH * PATCH_HEIGHT];
    sample(job, fbk_soft_colors(job->compiled), area, colors);
    const int pitch = sample(job, fbk_soft_opacities(job->compiled), area, opacities).pitch;
    fbk_draw_soft_area(
        target, area,
        (struct fbk_soft_job){
            .colors = colors, .opacities = opacities, .from_pitch = pitch, .broad = job->compiled->broad },
        job->style);
}

static void draw_patch(fbk_surface *target, const struct job *job, fbk_rect area)
{
    _Alignas(FBK_CACHE_LINE) uint8_t pixels[PATCH_WIDTH * PATCH_HEIGHT];
    const fbk_style *style = job->style;
    fbk_surface patch = sample(job, job->compiled->pixels, area, pixels);
    if (takes_two_tables(style)) {
        fbk_remap spare;
        fbk_remap_rect(&patch, 0, 0, area.w, area.h, keeping_clear(style->remap, &spare));
    }
    draw_colored(target, area, pixels, patch.pitch, style);
}

static void draw_patches(fbk_surface *target, struct job *job)
{
    fbk_rect shown;
    if (!fbk_clip_to(target->clip, job->bounds.x, job->bounds.y, job->bounds.w, job->bounds.h, &shown)) return;
    const bool soft = fbk_draws_soft(target, job->compiled);
    if (soft) fbk_soft_begin(target->art->palette);
    if (job->sampling == TURNED) make_planes(job);
    for (int left = 0; left < shown.w; left += PATCH_WIDTH) {
        const int width = FBK_MIN(PATCH_WIDTH, shown.w - left);
        if (job->sampling == STRETCHED) map_columns(job, shown.x + left, width);
        for (int top = 0; top < shown.h; top += PATCH_HEIGHT)
            (soft ? draw_soft_patch : draw_patch)(
                target, job, (fbk_rect){ shown.x + left, shown.y + top, width, FBK_MIN(PATCH_HEIGHT, shown.h - top) });
    }
}

static enum sampling sampling_of(const struct fbk_place *place)
{
    if (place->turned || place->diagonal) return TURNED;
    return place->x.drawn == place->x.source && place->y.drawn == place->y.source ? RIGID : STRETCHED;
}

/* The picture is neither stretched nor turned, and the corner of its ink is that of `bounds`. */
static inline void draw_rigid(fbk_surface *target, const struct fbk_compiled *compiled, fbk_rect bounds,
                              const fbk_style *style)
{
    fbk_rect shown;
    if (!fbk_style_recolors(style)) {
        fbk_blit_clipped(target, compiled, bounds.x, bounds.y, style->flip);
    } else if (fbk_draws_soft(target, compiled)) {
        fbk_blit_soft(target, compiled, bounds.x, bounds.y, style);
    } else if (style->flip & FBK_FLIP_X || takes_two_tables(style)) {
        struct job job;
        job.compiled = compiled;
        job.style = style;
        job.bounds = bounds;
        job.sampling = RIGID;
        draw_patches(target, &job);
    } else if (fbk_clip_to(target->clip, bounds.x, bounds.y, compiled->pitch, bounds.h, &shown)) {
        const ptrdiff_t pitch = compiled->pitch, y = shown.y - bounds.y;
        const bool upside_down = style->flip & FBK_FLIP_Y;
        draw_colored(target, shown,
                     compiled->pixels + (upside_down ? bounds.h - 1 - y : y) * pitch + shown.x - bounds.x,
                     upside_down ? -pitch : pitch, style);
    }
}

/* Out of line, so that the common styles do not pay for its stack. */
__attribute__((noinline)) static void draw_sampled(fbk_surface *target, const fbk_sprite *sprite, int x, int y,
                                                   const fbk_style *style)
{
    struct job job;
    job.compiled = fbk_compiled(sprite);
    job.style = style;
    if (!fbk_place_sprite(sprite, x, y, style, &job.place)) return;
    job.sampling = sampling_of(&job.place);
    job.bounds = fbk_place_rect(&job.place, job.compiled->ink);
    if (job.sampling == RIGID) {
        fbk_style flipped = *style; /* a half turn has become flips */
        flipped.flip = (job.place.x.flipped ? FBK_FLIP_X : 0) | (job.place.y.flipped ? FBK_FLIP_Y : 0);
        draw_rigid(target, job.compiled, job.bounds, &flipped);
    } else {
        draw_patches(target, &job);
    }
}

void fbk_blit_styled(fbk_surface *target, const fbk_sprite *sprite, int x, int y, const fbk_style *style)
{
    if (!target || !fbk_is_sprite(sprite) || !style) {
        fbk_blit(target, sprite, x, y);
        return;
    }
    if (style->reserved[0] | style->reserved[1] | style->reserved[2]) {
        fbk_fail_newer_program();
        return;
    }
    if (fbk_passes_on_palette(fbk_compiled(sprite))) fbk_art_draw_on(target->art, &fbk_compiled(sprite)->art);
    if (!fbk_style_is_rigid(style)) {
        draw_sampled(target, sprite, x, y, style);
        return;
    }
    const fbk_rect ink = fbk_compiled(sprite)->ink, bounds = fbk_styled_rect(sprite, ink, x, y, style);
    if (style->flip || fbk_style_recolors(style))
        draw_rigid(target, fbk_compiled(sprite), bounds, style);
    else
        fbk_blit_inline(target, sprite, bounds.x - ink.x, bounds.y - ink.y);
}
