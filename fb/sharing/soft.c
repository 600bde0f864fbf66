#include "fb/sharing/soft_kernels.h"

#include "core/memory.h"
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

uint8_t fbk_soft_find_mix(fbk_palette *palette, int source, int under, int opacity, bool broad)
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
    const int row = fbk_soft_row(source, opacity, broad);
    cache->row_used[row] = true;
    return cache->to[row][under] = (uint8_t)best;
}

/* Any job, a pixel at a time. */
static __attribute__((noinline)) void draw_pixels(fbk_palette *palette, const struct fbk_soft_job *job, int first)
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
                to[x] = fbk_soft_mix(palette, color, to[x], opacity, job->broad);
            else if (2 * opacity >= FBK_OPACITY_FULL)
                to[x] = color;
        }
    }
}

void fbk_soft_draw(fbk_palette *palette, const struct fbk_soft_job *job)
{
    const bool usual = !job->remap && !job->blend && (!job->mirrored || (job->colors && palette));
    const int whole = usual ? job->width & -FBK_SOFT_STEP : 0;
    /* Unclipped glyphs are whole steps, and so small that it pays to end with the call. */
    if (whole == job->width) {
        FBK_KERNELS(fbk_soft_kernels)->draw(palette, job);
        return;
    }
    if (whole) FBK_KERNELS(fbk_soft_kernels)->draw(palette, job);
    draw_pixels(palette, job, whole);
}
