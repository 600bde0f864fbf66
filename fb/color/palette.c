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
    if (!palette) return NULL;
    palette->references = 1;
    fbk_palette_reset(palette);
    return palette;
}

/* For the members that change even in a const palette. */
static fbk_palette *writable(const fbk_palette *palette)
{
    const union {
        const fbk_palette *given;
        fbk_palette *own;
    } pointer = { palette };
    return pointer.own;
}

fbk_palette *fbk_palette_retain(const fbk_palette *palette)
{
    if (palette) writable(palette)->references++;
    return writable(palette);
}

void fbk_palette_free(fbk_palette *palette)
{
    if (palette && --palette->references == 0) free(palette);
}

/* For when most entries have changed. */
static void start_afresh(fbk_palette *palette)
{
    memset(palette->failed_searches, 0, sizeof palette->failed_searches);
    palette->usual_error = 0;
    palette->soft.has_room = false;
    palette->version++;
}

void fbk_palette_reset_entries(fbk_palette *palette)
{
    memset((uint8_t *)palette, 0, FBK_ENTRY_BYTES);
    fbk_palette_take_over(palette, 0, named_colors, FBK_NAMED_COLORS);
    memset(palette->untinted, true, FBK_NAMED_COLORS);
    start_afresh(palette);
}

void fbk_palette_reset(fbk_palette *palette)
{
    fbk_cpu(); /* chooses the kernels */
    if (!palette) return;
    palette->fade = palette->tint = (struct fbk_fade){ 0 };
    palette->has_tinted = false;
    palette->distance = palette->worst_distance = 0;
    fbk_palette_reset_entries(palette);
}

/* The art that uses the entries belongs to the other palette, so this one cannot tell when they fall out of use. */
void fbk_palette_copy(fbk_palette *to, const fbk_palette *from)
{
    if (!to || !from || to == from) return;
    for (int i = 0; i < FBK_COLORS; i++) writable(from)->copied[i] = from->use[i] != FBK_ENTRY_FREE;
    memcpy((uint8_t *)to, (const uint8_t *)from, FBK_ENTRY_BYTES);
    for (int i = 0; i < FBK_COLORS; i++)
        if (to->use[i] == FBK_ENTRY_LOADED) to->use[i] = FBK_ENTRY_SHARED;
    start_afresh(to);
}

void fbk_palette_take_over(fbk_palette *palette, int first, const uint32_t *rgb, int count)
{
    fbk_palette_cycle(palette, first, count, 0);
    for (int i = first; i < first + count; i++) {
        palette->rgb[i] = rgb[i - first] & FBK_RGB_MASK;
        palette->use[i] = i ? FBK_ENTRY_SHARED : FBK_ENTRY_PRIVATE;
        palette->untinted[i] = !i;
    }
    palette->version++;
}

void fbk_palette_set(fbk_palette *palette, int index, uint32_t rgb)
{
    if (!palette || !is_index(index)) return;
    rgb &= FBK_RGB_MASK;
    if (palette->rgb[index] == rgb && palette->use[index] == FBK_ENTRY_PRIVATE) return;
    if (palette->use[index] == FBK_ENTRY_MIXED) palette->untinted[index] = false;
    palette->rgb[index] = rgb;
    palette->use[index] = FBK_ENTRY_PRIVATE;
    palette->version++;
}

void fbk_palette_set_tinted(fbk_palette *palette, int first, int count, bool tinted)
{
    if (!palette) return;
    for (int i = FBK_MAX(first, 0); i < FBK_COLORS && (int64_t)i - first < count; i++) palette->untinted[i] = !tinted;
    palette->version++;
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

int fbk_palette_find(const fbk_palette *palette, uint32_t rgb, bool hud)
{
    /* Loading spends much of its time here, and the C library searches a vector at a time. */
    _Static_assert(sizeof(wchar_t) == sizeof rgb, "wmemchr looks for a colour");
    const wchar_t *const all = (const wchar_t *)palette->rgb;
    for (const wchar_t *at = all + 1; (at = wmemchr(at, (wchar_t)rgb, (size_t)(all + FBK_COLORS - at))); at++)
        if (fbk_palette_shares(palette, (int)(at - all), hud)) return (int)(at - all);
    return 0;
}

/* Among the entries that an image may use, or if `any`, all that are in use and are not mixes. */
static int closest(const fbk_palette *palette, uint32_t rgb, bool hud, bool any)
{
    int best = 0, least = INT_MAX;
    for (int i = 1; i < FBK_COLORS; i++) {
        const bool in_use = palette->use[i] != FBK_ENTRY_FREE && palette->use[i] != FBK_ENTRY_MIXED;
        const int distance = fbk_rgb_distance(palette->rgb[i], rgb);
        if (distance >= least || !(any ? in_use : fbk_palette_shares(palette, i, hud))) continue;
        least = distance;
        best = i;
    }
    return best;
}

int fbk_palette_closest(const fbk_palette *palette, uint32_t rgb, bool hud)
{
    return closest(palette, rgb, hud, false);
}

int fbk_palette_nearest(const fbk_palette *palette, uint32_t rgb)
{
    if (!palette) return 0;
    const int index = closest(palette, rgb, false, true);
    __atomic_store_n(&writable(palette)->asked[index], true, __ATOMIC_RELAXED);
    return index;
}

int fbk_palette_add(fbk_palette *palette, uint32_t rgb, enum fbk_entry_use use, enum fbk_art_kind kind, bool hud)
{
    const uint8_t *free_entry = memrchr(palette->use, FBK_ENTRY_FREE, FBK_COLORS);
    if (!free_entry) return 0;
    const int index = (int)(free_entry - palette->use);
    palette->rgb[index] = rgb;
    palette->use[index] = (uint8_t)use;
    palette->kind[index] = (uint8_t)kind;
    palette->untinted[index] = hud;
    fbk_palette_changed(palette, index);
    return index;
}

void fbk_palette_release_entry(fbk_palette *palette, int index)
{
    palette->use[index] = FBK_ENTRY_FREE;
    palette->untinted[index] = palette->copied[index] = palette->asked[index] = false;
    fbk_palette_changed(palette, index);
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
    palette->version++;
}
