/* Fades, tints and cycling, which change what a palette shows and leave its entries alone. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/palette.h"

enum { DRAWS_A_TICK = 16 }; /* how much a tick shortens the soft cache's wait */

void fbk_fade_start(struct fbk_fade *fade, uint32_t rgb, float amount, int ticks)
{
    fade->to = (struct fbk_fade_state){ rgb & FBK_RGB_MASK, fbk_mix_weight(amount) };
    fade->from = fade->now;
    /* A fade of amount 0 has a colour that nobody sees, and it must not show on the way there or back. */
    if (!fade->from.amount) fade->from.rgb = fade->to.rgb;
    if (!fade->to.amount) fade->to.rgb = fade->from.rgb;
    fade->ticks = FBK_MAX(ticks, 0);
    fade->elapsed = 0;
    if (ticks <= 0) fade->now = fade->to;
}

/* Returns whether it was still moving. */
static bool advance_fade(struct fbk_fade *fade)
{
    if (fade->elapsed >= fade->ticks) return false;
    const int64_t elapsed = ++fade->elapsed;
    fade->now.rgb = fbk_rgb_mix(fade->from.rgb, fade->to.rgb, (int)(elapsed * 256 / fade->ticks));
    fade->now.amount = fade->from.amount + (int)((fade->to.amount - fade->from.amount) * elapsed / fade->ticks);
    return true;
}

void fbk_palette_fade(fbk_palette *palette, uint32_t rgb, float amount, int ticks)
{
    if (palette) fbk_fade_start(&palette->fade, rgb, amount, ticks);
}

bool fbk_palette_fading(const fbk_palette *palette)
{
    return palette && palette->fade.elapsed < palette->fade.ticks;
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
    palette->version += kept != palette->cycle_count || ticks;
    palette->cycle_count = kept;
    if (!ticks || end - first < 2) return;
    palette->cycles[palette->cycle_count++] =
        (struct fbk_cycle){ .first = first, .count = end - first, .ticks = ticks };
    memset(&palette->use[first], FBK_ENTRY_PRIVATE, (size_t)(end - first));
}

void fbk_palette_advance(fbk_palette *palette)
{
    if (!palette) return;
    advance_fade(&palette->fade);
    palette->version += advance_fade(&palette->tint);
    palette->soft.wait = FBK_MAX(palette->soft.wait - DRAWS_A_TICK, 0);
    for (int i = 0; i < palette->cycle_count; i++) {
        struct fbk_cycle *cycle = &palette->cycles[i];
        if (++cycle->elapsed < llabs(cycle->ticks)) continue;
        cycle->elapsed = 0;
        palette->version++;
        cycle->offset = (cycle->offset + (cycle->ticks > 0 ? 1 : cycle->count - 1)) % cycle->count;
    }
}

uint32_t fbk_palette_tinted(const fbk_palette *palette, int index, uint32_t rgb)
{
    return palette->untinted[index] ? rgb : fbk_rgb_mix(rgb, palette->tint.now.rgb, palette->tint.now.amount);
}

uint32_t fbk_palette_faded(const fbk_palette *palette, int index, uint32_t rgb)
{
    return fbk_rgb_mix(fbk_palette_tinted(palette, index, rgb), palette->fade.now.rgb, palette->fade.now.amount);
}

void fbk_palette_cycled(const fbk_palette *palette, uint32_t rgb[FBK_COLORS])
{
    memcpy(rgb, palette->rgb, sizeof palette->rgb);
    for (int i = 0; i < palette->cycle_count; i++) {
        const struct fbk_cycle *cycle = &palette->cycles[i];
        const uint32_t *from = &palette->rgb[cycle->first];
        const int staying = cycle->count - cycle->offset;
        memcpy(&rgb[cycle->first + cycle->offset], from, (size_t)staying * sizeof *rgb);
        memcpy(&rgb[cycle->first], from + staying, (size_t)cycle->offset * sizeof *rgb);
    }
}

void fbk_palette_shown(const fbk_palette *palette, uint32_t rgb[FBK_COLORS])
{
    fbk_palette_cycled(palette, rgb);
    if (!palette->fade.now.amount && !palette->tint.now.amount) return;
    for (int i = 0; i < FBK_COLORS; i++) rgb[i] = fbk_palette_faded(palette, i, rgb[i]);
}
