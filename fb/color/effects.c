/* Fades and cycling, which change what a palette shows and leave its entries alone. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/palette.h"

void fbk_palette_fade(fbk_palette *palette, uint32_t rgb, float amount, int ticks)
{
    if (!palette) return;
    palette->fade_to = (struct fbk_fade_state){ rgb & FBK_RGB_MASK, fbk_mix_weight(amount) };
    palette->fade_from = palette->fade;
    /* The colour of no fade is unseen, so it must not tint the way there or back. */
    if (!palette->fade_from.amount) palette->fade_from.rgb = palette->fade_to.rgb;
    if (!palette->fade_to.amount) palette->fade_to.rgb = palette->fade_from.rgb;
    palette->fade_ticks = FBK_MAX(ticks, 0);
    palette->fade_elapsed = 0;
    if (ticks <= 0) palette->fade = palette->fade_to;
}

bool fbk_palette_fading(const fbk_palette *palette)
{
    return palette && palette->fade_elapsed < palette->fade_ticks;
}

void fbk_palette_cycle(fbk_palette *palette, int first, int count, int ticks)
{
    if (!palette) return;
    const int end = (int)FBK_CLAMP((int64_t)first + count, 0, FBK_COLORS);
    first = FBK_MAX(first, 0);
    if (first >= end) return;
    int kept = 0;
    for (int i = 0; i < palette->cycle_count; i++) {
        const struct fbk_cycle old = palette->cycles[i];
        /* Asking again for a cycle that runs, as a game might in every frame, must not hold it still. */
        if (old.first == first && old.count == end - first && ticks) {
            palette->cycles[i].ticks = ticks;
            return;
        }
        if (old.first >= end || old.first + old.count <= first) palette->cycles[kept++] = old;
    }
    palette->cycle_count = kept;
    if (!ticks || end - first < 2) return;
    palette->cycles[palette->cycle_count++] =
        (struct fbk_cycle){ .first = first, .count = end - first, .ticks = ticks };
    memset(&palette->use[first], FBK_ENTRY_PRIVATE, (size_t)(end - first));
}

void fbk_palette_advance(fbk_palette *palette)
{
    if (!palette) return;
    if (fbk_palette_fading(palette)) {
        const struct fbk_fade_state from = palette->fade_from, to = palette->fade_to;
        const int64_t elapsed = ++palette->fade_elapsed;
        palette->fade.rgb = fbk_rgb_mix(from.rgb, to.rgb, (int)(elapsed * 256 / palette->fade_ticks));
        palette->fade.amount = from.amount + (int)((to.amount - from.amount) * elapsed / palette->fade_ticks);
    }
    for (int i = 0; i < palette->cycle_count; i++) {
        struct fbk_cycle *cycle = &palette->cycles[i];
        if (++cycle->elapsed < llabs(cycle->ticks)) continue;
        cycle->elapsed = 0;
        cycle->offset = (cycle->offset + (cycle->ticks > 0 ? 1 : cycle->count - 1)) % cycle->count;
    }
}

uint32_t fbk_palette_faded(const fbk_palette *palette, uint32_t rgb)
{
    return fbk_rgb_mix(rgb, palette->fade.rgb, palette->fade.amount);
}

void fbk_palette_shown(const fbk_palette *palette, uint32_t rgb[FBK_COLORS])
{
    memcpy(rgb, palette->rgb, sizeof palette->rgb);
    for (int i = 0; i < palette->cycle_count; i++) {
        const struct fbk_cycle *cycle = &palette->cycles[i];
        const uint32_t *from = &palette->rgb[cycle->first];
        const int staying = cycle->count - cycle->offset;
        memcpy(&rgb[cycle->first + cycle->offset], from, (size_t)staying * sizeof *rgb);
        memcpy(&rgb[cycle->first], from + staying, (size_t)cycle->offset * sizeof *rgb);
    }
    const struct fbk_fade_state fade = palette->fade;
    if (!fade.amount) return;
    for (int i = 0; i < FBK_COLORS; i++) rgb[i] = fbk_rgb_mix(rgb[i], fade.rgb, fade.amount);
}
