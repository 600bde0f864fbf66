/* The matcher's set-up, and its plain C kernels. */
#include "fb/color/match.h"

#include "core/memory.h"

#include <limits.h>

enum { ENOUGH = 2 };

typedef struct {
    int of[3];
} levels;

static inline levels levels_of(uint32_t rgb)
{
    return (levels){ { fbk_channel(rgb, 0), fbk_channel(rgb, 1), fbk_channel(rgb, 2) } };
}

static inline uint32_t rgb_of(levels color)
{
    return fbk_rgb(color.of[0], color.of[1], color.of[2]);
}

static inline levels plus(levels a, levels b, int times)
{
    FBK_EACH_CHANNEL (c) a.of[c] += b.of[c] * times;
    return a;
}

/* A colour with what it is owed, within range. */
static inline levels settled(levels color, levels sixteenths)
{
    FBK_EACH_CHANNEL (c) {
        const int value = color.of[c] + sixteenths.of[c] / 16;
        color.of[c] = FBK_CLAMP(value, 0, 255);
    }
    return color;
}

static inline levels load_owed(const struct fbk_owed *owed)
{
    return (levels){ { owed->red, owed->green, owed->blue } };
}

static inline void store_owed(struct fbk_owed *owed, levels value)
{
    *owed = (struct fbk_owed){ (int16_t)value.of[2], (int16_t)value.of[1], (int16_t)value.of[0], 0 };
}

/* The index rides below the distance, so that one minimum finds both without a branch. */
static inline int closest(const uint32_t *colors, int count, uint32_t rgb)
{
    int best = INT_MAX;
    for (int i = 0; i < count; i++) {
        const int here = fbk_rgb_distance(colors[i], rgb) << 8 | (int)(colors[i] >> 24);
        best = FBK_MIN(best, here);
    }
    return best & 255;
}

/* A colour's best chance against the central one is at a corner of the cell. */
static inline int keep_rivals(const uint32_t *colors, int count, uint32_t central, uint32_t corner, int side,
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
