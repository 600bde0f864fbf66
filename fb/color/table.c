#include "core/error.h"
#include "core/memory.h"
#include "fb/color/match.h"
#include "fb/palette.h"

#include <fbkit/table.h>

/* Lists the entries that a table may lead to: those in use, but for 0 and the cycling ones. */
static int list_steady(const fbk_palette *palette, uint8_t steady[FBK_COLORS])
{
    uint8_t use[FBK_COLORS];
    memcpy(use, palette->use, sizeof use);
    for (int i = 0; i < palette->cycle_count; i++)
        memset(&use[palette->cycles[i].first], FBK_ENTRY_FREE, (size_t)palette->cycles[i].count);
    int count = 0;
    for (int i = 1; i < FBK_COLORS; i++)
        if (use[i] != FBK_ENTRY_FREE) steady[count++] = (uint8_t)i;
    if (!count) steady[count++] = FBK_BLACK;
    return count;
}

static fbk_remap remap_to(const fbk_palette *palette, const uint32_t wanted[FBK_COLORS])
{
    uint8_t steady[FBK_COLORS];
    const int count = list_steady(palette, steady);
    fbk_remap remap = fbk_remap_identity();
    for (int i = 1; i < FBK_COLORS; i++) {
        if (wanted[i] == palette->rgb[i]) continue;
        int best = INT32_MAX;
        for (int j = 0; j < count; j++) {
            const int score = fbk_rgb_distance(palette->rgb[steady[j]], wanted[i]) << 8 | steady[j];
            best = FBK_MIN(best, score);
        }
        remap.to[i] = (uint8_t)best;
    }
    return remap;
}

fbk_remap fbk_remap_identity(void)
{
    fbk_remap remap;
    for (int i = 0; i < FBK_COLORS; i++) remap.to[i] = (uint8_t)i;
    return remap;
}

fbk_remap fbk_remap_light(const fbk_palette *palette, uint32_t rgb, float amount)
{
    uint32_t wanted[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) wanted[i] = fbk_rgb_mix(palette->rgb[i], rgb, fbk_mix_weight(amount));
    return remap_to(palette, wanted);
}

fbk_remap fbk_remap_tint(const fbk_palette *palette, uint32_t rgb)
{
    uint32_t wanted[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) {
        const uint32_t color = palette->rgb[i];
        const int luma = 299 * fbk_channel(color, 0) + 587 * fbk_channel(color, 1) + 114 * fbk_channel(color, 2);
        wanted[i] = fbk_rgb_mix(0, rgb, (luma * 256 + 127500) / 255000);
    }
    return remap_to(palette, wanted);
}

/* What the source makes of the destination at full opacity. */
static uint32_t combine(fbk_blend_mode mode, uint32_t source, uint32_t destination)
{
    if (mode == FBK_BLEND_MIX) return source;
    int out[3];
    FBK_EACH_CHANNEL (c) {
        const int a = fbk_channel(source, c), b = fbk_channel(destination, c);
        out[c] = mode == FBK_BLEND_ADD ? FBK_MIN(a + b, 255) : (a * b + 127) / 255;
    }
    return fbk_rgb(out[0], out[1], out[2]);
}

static void fill_blend(fbk_blend *blend, const fbk_palette *palette, struct fbk_matcher *matcher, fbk_blend_mode mode,
                       int weight)
{
    memcpy(blend->to[0], fbk_remap_identity().to, FBK_COLORS);
    for (int source = 1; source < FBK_COLORS; source++) {
        for (int destination = 0; destination < FBK_COLORS; destination++) {
            const uint32_t over = palette->rgb[source], under = palette->rgb[destination];
            const uint32_t rgb = fbk_rgb_mix(under, combine(mode, over, under), weight);
            const bool unchanged = rgb == under && destination && palette->use[destination] != FBK_ENTRY_FREE;
            blend->to[source][destination] = (uint8_t)(unchanged ? destination : fbk_matcher_find(matcher, rgb));
        }
    }
}

fbk_blend *fbk_blend_new(const fbk_palette *palette, fbk_blend_mode mode, float opacity)
{
    if ((unsigned)mode > FBK_BLEND_MULTIPLY)
        return FBK_FAIL_NULL(EINVAL, "%d is no blend mode: use FBK_BLEND_MIX, _ADD or _MULTIPLY", (int)mode);
    struct fbk_matcher *matcher = fbk_alloc(1, sizeof *matcher);
    fbk_blend *blend = matcher ? fbk_alloc_aligned(1, sizeof *blend) : NULL;
    if (blend) {
        uint8_t steady[FBK_COLORS];
        const int count = list_steady(palette, steady);
        for (int i = 0; i < count; i++) fbk_matcher_add(matcher, steady[i], palette->rgb[steady[i]]);
        fill_blend(blend, palette, matcher, mode, fbk_mix_weight(opacity));
    }
    free(matcher);
    return blend;
}

void fbk_blend_free(fbk_blend *blend)
{
    free(blend);
}
