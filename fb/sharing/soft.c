#include "fb/sharing/soft.h"

#include "core/memory.h"
#include "core/simd/inline.h"
#include "fb/color/table.h"
#include "fb/sharing/reclaim.h"

#include <limits.h>

enum {
    MIX_ENTRIES = 48,     /* smooth art gives way until mixes have this many */
    PLENTY = 64,          /* with so many free, even thin edges get close colours */
    RUNNING_LOW = 24,     /* with fewer free entries, unused mixes are recycled */
    WORTH_RECYCLING = 8,  /* after a search that frees fewer, the next one waits */
    RECYCLING_WAIT = 1024 /* draws, of which a tick counts as 16 */
};

void fbk_soft_begin(fbk_palette *palette)
{
    if (!palette) return;
    struct fbk_soft_cache *cache = &palette->soft;
    cache->wait -= cache->wait > 0;
    cache->taken = 0;
    if (cache->has_room && cache->version == palette->version && !(cache->starved && !cache->wait)) return;
    if (!cache->has_room) {
        const int count = MIX_ENTRIES - fbk_palette_count(palette, FBK_ENTRY_MIXED);
        fbk_palette_make_room(palette, (struct fbk_room_request){ count, FBK_ART_UNKNOWN, FBK_SLIGHT_CHANGE, NULL });
        cache->has_room = true;
    }
    if (!cache->wait && fbk_palette_count(palette, FBK_ENTRY_FREE) < RUNNING_LOW) {
        const bool enough = fbk_palette_count(palette, FBK_ENTRY_MIXED) >= WORTH_RECYCLING &&
                            fbk_palette_recycle_mixes(palette) >= WORTH_RECYCLING;
        if (!enough) cache->wait = RECYCLING_WAIT;
    }
    cache->starved = false;
    fbk_palette_update_tables(palette);
    if (cache->version == palette->version) return;
    for (int row = 0; row < FBK_COUNT(cache->row_used); row++)
        if (cache->row_used[row]) memset(cache->to[row], 0, FBK_COLORS);
    memset(cache->row_used, 0, sizeof cache->row_used);
    fbk_palette_cycled(palette, cache->rgb);
    cache->version = palette->version;
}

/*
 * How far from a mix an entry may be and still stand for it. It widens as the free entries run out. An error hardly
 * shows in a thin edge, so edges leave the last entries to shadows and glows.
 */
static int tolerance(int free_entries, int taken, bool broad)
{
    if (!broad && free_entries < PLENTY) return free_entries >= RUNNING_LOW ? 28 : 64;
    const int usual = free_entries >= RUNNING_LOW       ? 6
                      : free_entries >= RUNNING_LOW / 2 ? 12
                      : free_entries > 4                ? 20
                                                        : 32;
    /* A veil over the whole screen needs hundreds of mixes, so its first rows must not take all the entries. */
    return free_entries < PLENTY ? FBK_MAX(usual, FBK_MIN(taken, 20)) : usual;
}

static inline int row_of(int source, int opacity, bool broad)
{
    return (broad * (FBK_OPACITY_FULL - 1) + opacity - 1) * FBK_COLORS + source;
}

static __attribute__((noinline)) uint8_t find_mix(fbk_palette *palette, int source, int under, int opacity, bool broad)
{
    struct fbk_soft_cache *cache = &palette->soft;
    uint32_t over = cache->rgb[source], below = cache->rgb[under];
    bool hud = palette->untinted[under && 2 * opacity < FBK_OPACITY_FULL ? under : source];
    /* Where the HUD meets the tinted world, the mix is of the colours as they show, and is not tinted again. */
    if (palette->tint.now.amount && palette->untinted[source] != palette->untinted[under]) {
        over = fbk_palette_tinted(palette, source, over);
        below = fbk_palette_tinted(palette, under, below);
        hud = true;
    }
    const uint32_t rgb = fbk_rgb_mix(below, over, opacity * 256 / FBK_OPACITY_FULL);
    int best = source, least = INT_MAX, free_entries = 0;
    for (int i = 1; i < FBK_COLORS; i++) {
        const enum fbk_entry_use use = palette->use[i];
        free_entries += use == FBK_ENTRY_FREE;
        const int distance = fbk_rgb_distance(cache->rgb[i], rgb);
        if (distance >= least || (palette->has_tinted && palette->untinted[i] != hud)) continue;
        if ((use == FBK_ENTRY_FREE || use == FBK_ENTRY_PRIVATE) && i != source && i != under) continue;
        least = distance;
        best = i;
    }
    const int allowed = tolerance(free_entries, cache->taken, broad);
    if (least > allowed * allowed) {
        cache->starved |= !free_entries;
        if (free_entries) {
            best = fbk_palette_add(palette, rgb, FBK_ENTRY_MIXED, FBK_ART_SMOOTH, hud);
            cache->taken++;
            cache->rgb[best] = rgb;
            cache->version = palette->version; /* a new entry makes no answer wrong */
            fbk_palette_update_tables(palette);
        }
    }
    const int row = row_of(source, opacity, broad);
    cache->row_used[row] = true;
    return cache->to[row][under] = (uint8_t)best;
}

ALWAYS_INLINE uint8_t mixed(fbk_palette *palette, int source, int under, int opacity, bool broad)
{
    const uint8_t known = palette->soft.to[row_of(source, opacity, broad)][under];
    return __builtin_expect(known != 0, 1) ? known : find_mix(palette, source, under, opacity, broad);
}

/* Any job, a pixel at a time. */
static void draw_pixels(fbk_palette *palette, const struct fbk_soft_job *job, int first)
{
    const ptrdiff_t step = job->mirrored ? -1 : 1;
    for (ptrdiff_t y = 0; y < job->height; y++) {
        uint8_t *to = job->to + y * job->to_pitch;
        for (ptrdiff_t x = first, at = y * job->from_pitch + x * step; x < job->width; x++, at += step) {
            const int opacity = job->opacities[at];
            if (!opacity) continue;
            uint8_t color = job->colors ? job->colors[at] : job->color;
            if (job->remap && !(color = job->remap->to[color])) continue;
            if (job->blend) color = job->blend->to[color][to[x]];
            if (palette && opacity < FBK_OPACITY_FULL)
                to[x] = mixed(palette, color, to[x], opacity, job->broad);
            else if (2 * opacity >= FBK_OPACITY_FULL)
                to[x] = color;
        }
    }
}

enum { STEP = 16 };
typedef uint8_t bytes __attribute__((vector_size(STEP)));
typedef int8_t signed_bytes __attribute__((vector_size(STEP)));
typedef uint64_t words __attribute__((vector_size(STEP)));

ALWAYS_INLINE bytes load(const uint8_t *from, ptrdiff_t x, bool mirrored)
{
    words pixels;
    memcpy(&pixels, mirrored ? from - x - (STEP - 1) : from + x, STEP);
    return (bytes)(mirrored ? (words){ __builtin_bswap64(pixels[1]), __builtin_bswap64(pixels[0]) } : pixels);
}

ALWAYS_INLINE void mix_pixel(fbk_palette *palette, const struct fbk_soft_job *job, ptrdiff_t x, bool mirrored,
                             bool one_color)
{
    const ptrdiff_t from = mirrored ? -x : x;
    job->to[x] =
        mixed(palette, one_color ? job->color : job->colors[from], job->to[x], job->opacities[from], job->broad);
}

/* The opaque pixels go a vector at a time. Then the few that are partly transparent are mixed one by one. */
ALWAYS_INLINE void draw_vectors(fbk_palette *palette, struct fbk_soft_job job, bool mirrored, bool one_color,
                                bool mixes)
{
    _Static_assert(FBK_OPACITY_FULL == 8, "a partial opacity is one with any of its three low bits set");
    for (; job.height; job.height--, job.to += job.to_pitch, job.opacities += job.from_pitch) {
        for (ptrdiff_t x = 0; x + STEP <= job.width; x += STEP) {
            const bytes opacities = load(job.opacities, x, mirrored),
                        solid = (bytes)((signed_bytes)opacities >
                                        (int8_t)(mixes ? FBK_OPACITY_FULL - 1 : FBK_OPACITY_FULL / 2 - 1));
            const bytes colors = one_color ? (bytes){ 0 } + job.color : load(job.colors, x, mirrored);
            const bytes result = (colors & solid) | (load(job.to, x, false) & ~solid);
            memcpy(job.to + x, &result, STEP);
            if (!mixes) continue;
            const words partial = (words)((opacities & 7) != 0) & UINT64_MAX / 255;
            /* Bit 8n stands for pixel n, and bit 8n + 1 for pixel n + 8. */
            uint64_t bits = partial[0] | partial[1] << 1;
            if (bits == 3 * (UINT64_MAX / 255)) {
#pragma GCC unroll 4
                for (ptrdiff_t at = x; at < x + STEP; at++) mix_pixel(palette, &job, at, mirrored, one_color);
                continue;
            }
            for (; bits; bits &= bits - 1) {
                const int bit = __builtin_ctzll(bits);
                mix_pixel(palette, &job, x + (bit >> 3) + (bit & 1) * 8, mirrored, one_color);
            }
        }
        if (!one_color) job.colors += job.from_pitch;
    }
}

void fbk_soft_draw(fbk_palette *palette, const struct fbk_soft_job *job)
{
    if (job->remap || job->blend || (job->mirrored && (!job->colors || !palette))) {
        draw_pixels(palette, job, 0);
        return;
    }
    if (!palette && !job->colors)
        draw_vectors(NULL, *job, false, true, false);
    else if (!palette)
        draw_vectors(NULL, *job, false, false, false);
    else if (!job->colors)
        draw_vectors(palette, *job, false, true, true);
    else if (job->mirrored)
        draw_vectors(palette, *job, true, false, true);
    else
        draw_vectors(palette, *job, false, false, true);
    if (job->width % STEP) draw_pixels(palette, job, job->width - job->width % STEP);
}
