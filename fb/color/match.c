/* The matcher's set-up, and its plain C kernels. */
#include "fb/color/match.h"

#include "core/memory.h"

#include <limits.h>

enum { SHORT_LIST = 2 };

typedef struct {
    int of[3];
} wide_color;

static inline wide_color color_of(uint32_t rgb)
{
    return (wide_color){ { fbk_channel(rgb, 0), fbk_channel(rgb, 1), fbk_channel(rgb, 2) } };
}

static inline uint32_t rgb_of(wide_color color)
{
    return fbk_rgb(color.of[0], color.of[1], color.of[2]);
}

static inline wide_color plus(wide_color a, wide_color b, int times)
{
    FBK_EACH_CHANNEL (c) a.of[c] += b.of[c] * times;
    return a;
}

/* A colour plus the error that its neighbours have passed on, clamped. */
static inline wide_color with_error(wide_color color, wide_color sixteenths)
{
    FBK_EACH_CHANNEL (c) {
        const int value = color.of[c] + sixteenths.of[c] / 16;
        color.of[c] = FBK_CLAMP(value, 0, 255);
    }
    return color;
}

static inline wide_color load_error(const struct fbk_dither_error *errors)
{
    return (wide_color){ { errors->red, errors->green, errors->blue } };
}

static inline void store_error(struct fbk_dither_error *errors, wide_color value)
{
    *errors = (struct fbk_dither_error){ (int16_t)value.of[2], (int16_t)value.of[1], (int16_t)value.of[0], 0 };
}

/* The index goes in the low byte under the distance, so that one minimum finds both without a branch. */
static inline int closest(const uint32_t *colors, int count, uint32_t rgb)
{
    int best = INT_MAX;
    for (int i = 0; i < count; i++) {
        const int here = fbk_rgb_distance(colors[i], rgb) << 8 | (int)(colors[i] >> 24);
        best = FBK_MIN(best, here);
    }
    return best & 255;
}

/* If a colour is closer than the central one anywhere in the cell, it is so at the corner on its side. */
static inline int keep_candidates(const uint32_t *colors, int count, uint32_t central, uint32_t corner, int side,
                                  uint32_t *list)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int lag = 0;
        FBK_EACH_CHANNEL (c) {
            const int ours = fbk_channel(colors[i], c), theirs = fbk_channel(central, c);
            const int at = fbk_channel(corner, c) + (-(ours > theirs) & (side - 1));
            lag += (ours - theirs) * (ours + theirs - 2 * at);
        }
        list[kept] = colors[i];
        kept += lag <= 0;
    }
    return kept;
}

#include "fb/color/search.h"

const struct fbk_match_kernels fbk_match_kernels_c = { .find_among = find_among, .find = find, .dither = dither };
FBK_DEFINE_KERNELS(struct fbk_match_kernels, fbk_match_kernels);

struct fbk_matcher *fbk_matcher_new(void)
{
    return fbk_alloc_unzeroed(1, sizeof(struct fbk_matcher));
}

void fbk_matcher_reset(struct fbk_matcher *matcher)
{
    matcher->count = matcher->used = 0;
    memset(matcher->larger, 0, sizeof matcher->larger);
    memset(matcher->cells, 0, sizeof matcher->cells);
}

void fbk_matcher_add(struct fbk_matcher *matcher, int index, uint32_t rgb)
{
    for (int i = 0; i <= FBK_MATCH_GROUP; i++) matcher->pool[matcher->count + i] = (uint32_t)index << 24 | rgb;
    matcher->rgb[index] = rgb;
    matcher->used = ++matcher->count;
}
