#include "core/error.h"
#include "core/memory.h"
#include "fb/color/match.h"
#include "fb/palette.h"

#include <fbkit/table.h>

/* Lists the entries that a table may lead to: those in use, but for 0 and the cycling ones. */
static int list_targets(const fbk_palette *palette, uint32_t targets[FBK_COLORS + FBK_MATCH_GROUP])
{
    uint8_t use[FBK_COLORS];
    memcpy(use, palette->use, sizeof use);
    for (int i = 0; i < palette->cycle_count; i++)
        memset(&use[palette->cycles[i].first], FBK_ENTRY_FREE, (size_t)palette->cycles[i].count);
    int count = 0;
    for (int i = 1; i < FBK_COLORS; i++)
        if (use[i] != FBK_ENTRY_FREE) targets[count++] = (uint32_t)i << 24 | palette->rgb[i];
    if (!count) targets[count++] = (uint32_t)FBK_BLACK << 24 | palette->rgb[FBK_BLACK];
    for (int i = 0; i < FBK_MATCH_GROUP; i++) targets[count + i] = targets[0];
    return count;
}

static fbk_remap remap_to(const fbk_palette *palette, const uint32_t wanted[FBK_COLORS])
{
    uint32_t targets[FBK_COLORS + FBK_MATCH_GROUP];
    const int count = list_targets(palette, targets);
    fbk_remap remap;
    FBK_KERNELS(fbk_match_kernels)->find_among(targets, count, wanted, FBK_COLORS, remap.to);
    for (int i = 0; i < FBK_COLORS; i++)
        if (!i || wanted[i] == palette->rgb[i]) remap.to[i] = (uint8_t)i;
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
    if (!palette) return (fbk_remap){ 0 };
    uint32_t wanted[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) wanted[i] = fbk_rgb_mix(palette->rgb[i], rgb, fbk_mix_weight(amount));
    return remap_to(palette, wanted);
}

fbk_remap fbk_remap_tint(const fbk_palette *palette, uint32_t rgb)
{
    if (!palette) return (fbk_remap){ 0 };
    uint32_t wanted[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) {
        const uint32_t color = palette->rgb[i];
        const int luma = 299 * fbk_channel(color, 0) + 587 * fbk_channel(color, 1) + 114 * fbk_channel(color, 2);
        wanted[i] = fbk_rgb_mix(0, rgb, (luma * 256 + 127500) / 255000);
    }
    return remap_to(palette, wanted);
}

/* What adding or multiplying makes of the destination at full opacity. */
static uint32_t combine(fbk_blend_mode mode, uint32_t source, uint32_t destination)
{
    int out[3];
    FBK_EACH_CHANNEL (c) {
        const int a = fbk_channel(source, c), b = fbk_channel(destination, c);
        out[c] = mode == FBK_BLEND_ADD ? FBK_MIN(a + b, 255) : (a * b + 127) / 255;
    }
    return fbk_rgb(out[0], out[1], out[2]);
}

/* Where source and destination count alike, half of the table mirrors the other. */
static void fill_blend(fbk_blend *blend, const fbk_palette *palette, struct fbk_matcher *matcher, fbk_blend_mode mode,
                       int weight)
{
    const bool symmetric = weight == (mode == FBK_BLEND_MIX ? 128 : 256);
    for (int source = 0; source < FBK_COLORS; source++) {
        const uint32_t over = palette->rgb[source];
        const int first = symmetric ? source : 0;
        uint32_t mixed[FBK_COLORS];
        uint8_t *row = blend->to[source];
        for (int i = 0; i < FBK_COLORS && mode == FBK_BLEND_MIX; i++)
            mixed[i] = fbk_rgb_mix(palette->rgb[i], over, weight);
        for (int i = 0; i < FBK_COLORS && mode != FBK_BLEND_MIX; i++)
            mixed[i] = fbk_rgb_mix(palette->rgb[i], combine(mode, over, palette->rgb[i]), weight);
        fbk_matcher_find(matcher, mixed + first, FBK_COLORS - first, row + first);
        for (int i = source + 1; i < FBK_COLORS && symmetric; i++) blend->to[i][source] = row[i];
        for (int i = 1; i < FBK_COLORS; i++)
            if (mixed[i] == palette->rgb[i] && palette->use[i] != FBK_ENTRY_FREE) row[i] = (uint8_t)i;
    }
    memcpy(blend->to[0], fbk_remap_identity().to, FBK_COLORS);
}

fbk_blend *fbk_blend_new(const fbk_palette *palette, fbk_blend_mode mode, float opacity)
{
    if (!palette) return FBK_FAIL_GIVEN_NULL(), NULL;
    if ((unsigned)mode > FBK_BLEND_MULTIPLY)
        return FBK_FAIL_NULL(EINVAL, "%d is no blend mode: use FBK_BLEND_MIX, _ADD or _MULTIPLY", (int)mode);
    struct fbk_matcher *matcher = fbk_matcher_new();
    fbk_blend *blend = matcher ? fbk_alloc_aligned(1, sizeof *blend) : NULL;
    if (blend) {
        uint32_t targets[FBK_COLORS + FBK_MATCH_GROUP];
        const int count = list_targets(palette, targets);
        fbk_matcher_reset(matcher);
        for (int i = 0; i < count; i++) fbk_matcher_add(matcher, (int)(targets[i] >> 24), targets[i] & FBK_RGB_MASK);
        fill_blend(blend, palette, matcher, mode, fbk_mix_weight(opacity));
    }
    free(matcher);
    return blend;
}

void fbk_blend_free(fbk_blend *blend)
{
    free(blend);
}
