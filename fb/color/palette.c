/* A palette's entries, and who may use them. */
#include "fb/palette.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/simd/cpu.h"
#include "fb/color/rgb.h"

#include <limits.h>
#include <wchar.h>

static const uint32_t named_colors[FBK_NAMED_COLORS] = {
    [FBK_BLACK] = 0x000000,  [FBK_DARK_GRAY] = 0x404040, [FBK_GRAY] = 0x808080,   [FBK_LIGHT_GRAY] = 0xc0c0c0,
    [FBK_WHITE] = 0xffffff,  [FBK_RED] = 0xe03030,       [FBK_ORANGE] = 0xf89020, [FBK_YELLOW] = 0xffe040,
    [FBK_GREEN] = 0x38b848,  [FBK_CYAN] = 0x48d8e8,      [FBK_BLUE] = 0x3068e8,   [FBK_NAVY] = 0x182050,
    [FBK_PURPLE] = 0x8840c0, [FBK_PINK] = 0xf888b8,      [FBK_BROWN] = 0x885028,
};

static bool is_index(int index)
{
    return index >= 0 && index < FBK_COLORS;
}

fbk_palette *fbk_palette_new(void)
{
    fbk_palette *palette = fbk_alloc(1, sizeof *palette);
    if (palette) fbk_palette_reset(palette);
    return palette;
}

void fbk_palette_free(fbk_palette *palette)
{
    free(palette);
}

void fbk_palette_reset_entries(fbk_palette *palette)
{
    memset(palette->rgb, 0, sizeof palette->rgb);
    memset(palette->use, FBK_ENTRY_FREE, sizeof palette->use);
    palette->cycle_count = 0;
    fbk_palette_take_over(palette, 0, named_colors, FBK_NAMED_COLORS);
}

void fbk_palette_reset(fbk_palette *palette)
{
    fbk_cpu(); /* chooses the kernels */
    if (!palette) return;
    memset(palette, 0, sizeof *palette);
    fbk_palette_reset_entries(palette);
}

void fbk_palette_copy(fbk_palette *to, const fbk_palette *from)
{
    if (!to || !from || to == from) return;
    memcpy(to->rgb, from->rgb, sizeof to->rgb);
    memcpy(to->use, from->use, sizeof to->use);
    memcpy(to->cycles, from->cycles, sizeof to->cycles);
    to->cycle_count = from->cycle_count;
}

void fbk_palette_take_over(fbk_palette *palette, int first, const uint32_t *rgb, int count)
{
    fbk_palette_cycle(palette, first, count, 0);
    for (int i = first; i < first + count; i++) {
        palette->rgb[i] = rgb[i - first] & FBK_RGB_MASK;
        palette->use[i] = i ? FBK_ENTRY_SHARED : FBK_ENTRY_PRIVATE;
    }
}

void fbk_palette_set(fbk_palette *palette, int index, uint32_t rgb)
{
    if (!palette || !is_index(index)) return;
    palette->rgb[index] = rgb & FBK_RGB_MASK;
    palette->use[index] = FBK_ENTRY_PRIVATE;
}

uint32_t fbk_palette_color(const fbk_palette *palette, int index)
{
    return palette && is_index(index) ? palette->rgb[index] : 0;
}

int fbk_palette_count(const fbk_palette *palette, enum fbk_entry_use use)
{
    int count = 0;
    for (int i = 0; i < FBK_COLORS; i++) count += palette->use[i] == use;
    return count;
}

int fbk_palette_find(const fbk_palette *palette, uint32_t rgb)
{
    /* Loading spends much of its time here, and the C library searches a vector at a time. */
    _Static_assert(sizeof(wchar_t) == sizeof rgb, "wmemchr looks for a colour");
    const wchar_t *const all = (const wchar_t *)palette->rgb;
    for (const wchar_t *at = all + 1; (at = wmemchr(at, (wchar_t)rgb, (size_t)(all + FBK_COLORS - at))); at++)
        if (palette->use[at - all] == FBK_ENTRY_SHARED) return (int)(at - all);
    return 0;
}

/* 0 if no entry qualifies. */
static int closest(const fbk_palette *palette, uint32_t rgb, bool shared_only)
{
    int best = 0, least = INT_MAX;
    for (int i = 1; i < FBK_COLORS; i++) {
        if (shared_only ? palette->use[i] != FBK_ENTRY_SHARED : palette->use[i] == FBK_ENTRY_FREE) continue;
        const int distance = fbk_rgb_distance(palette->rgb[i], rgb);
        if (distance >= least) continue;
        least = distance;
        best = i;
    }
    return best;
}

int fbk_palette_nearest(const fbk_palette *palette, uint32_t rgb)
{
    return palette ? closest(palette, rgb, false) : 0;
}

int fbk_palette_claim(fbk_palette *palette, uint32_t rgb)
{
    if (!palette) return 0;
    rgb &= FBK_RGB_MASK;
    const int same = fbk_palette_find(palette, rgb);
    if (same) return same;
    /* From the top, since games pick low indices for themselves. */
    const uint8_t *free_entry = memrchr(palette->use, FBK_ENTRY_FREE, FBK_COLORS);
    if (!free_entry) {
        const int shared = closest(palette, rgb, true);
        return shared ? shared : closest(palette, rgb, false);
    }
    const int index = (int)(free_entry - palette->use);
    palette->rgb[index] = rgb;
    palette->use[index] = FBK_ENTRY_SHARED;
    return index;
}

int fbk_palette_reserve(fbk_palette *palette, int count)
{
    if (!palette) return FBK_FAIL_GIVEN_NULL();
    if (count < 1) return FBK_FAIL(EINVAL, "cannot reserve %d palette entries: ask for 1 or more", count);
    for (int i = 0, run = 0; i < FBK_COLORS; i++) {
        run = palette->use[i] == FBK_ENTRY_FREE ? run + 1 : 0;
        if (run < count) continue;
        memset(&palette->use[i + 1 - count], FBK_ENTRY_PRIVATE, (size_t)count);
        return i + 1 - count;
    }
    return FBK_FAIL(ENOSPC, "the palette has no run of %d free entries; reserve them before loading images", count);
}

void fbk_palette_gradient(fbk_palette *palette, int first, int count, uint32_t from_rgb, uint32_t to_rgb)
{
    const int64_t steps = count > 1 ? count - 1 : 1;
    for (int i = FBK_MAX(first, 0); i < FBK_COLORS && (int64_t)i - first < count; i++) {
        const int64_t step = (int64_t)i - first;
        int mixed[3];
        for (int c = 0; c < 3; c++)
            mixed[c] =
                (int)((fbk_channel(from_rgb, c) * (steps - step) + fbk_channel(to_rgb, c) * step + steps / 2) / steps);
        fbk_palette_set(palette, i, fbk_rgb(mixed[0], mixed[1], mixed[2]));
    }
}

/* The largest colour cube that fits, then greys for what is left. */
void fbk_palette_fill(fbk_palette *palette)
{
    if (!palette) return;
    const int room = fbk_palette_count(palette, FBK_ENTRY_FREE);
    int side = 6;
    while (side * side * side > room) side--;
    const int cube = side > 1 ? side * side * side : 0, greys = room - cube;
    const uint32_t full = (uint32_t)side - 1;
    for (int i = 0, made = 0; i < FBK_COLORS; i++) {
        if (palette->use[i] != FBK_ENTRY_FREE) continue;
        if (made < cube)
            palette->rgb[i] = fbk_rgb(fbk_channel_from(made / side / side, full),
                                      fbk_channel_from(made / side % side, full), fbk_channel_from(made % side, full));
        else
            palette->rgb[i] = 0x010101U * fbk_channel_from(made - cube + 1, greys + 1);
        palette->use[i] = FBK_ENTRY_SHARED;
        made++;
    }
}
