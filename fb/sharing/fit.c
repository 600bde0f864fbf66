#include "fb/sharing/fit.h"

#include "core/error.h"
#include "core/memory.h"
#include "fb/sharing/reclaim.h"

enum { FEW = 16, SOME = 64, MANY = 128, PIXELS_A_DRAWN_COLOR = 8 };

/* How many cells of the colour cube the colours fall in, where a cell keeps the top `bits` of each channel. */
static int count_cells(const struct fbk_histogram *histogram, int bits)
{
    uint64_t seen[4096 / 64] = { 0 };
    int count = 0;
    for (int i = 0; i < histogram->count; i++) {
        int cell = 0;
        FBK_EACH_CHANNEL (c) cell = cell << bits | fbk_channel(histogram->bins[i].rgb, c) >> (8 - bits);
        count += !(seen[cell / 64] >> cell % 64 & 1);
        seen[cell / 64] |= UINT64_C(1) << cell % 64;
    }
    return count;
}

/* Whether a colour lies on the line between two others, as near as rounding allows. */
static bool lies_between(uint32_t rgb, uint32_t from, uint32_t to)
{
    const int64_t length = fbk_rgb_distance(from, to), near = fbk_rgb_distance(from, rgb);
    const int64_t along = (length + near - fbk_rgb_distance(to, rgb)) / 2;
    return along > 0 && along < length && near * length - along * along <= 4 * length;
}

/* Anti-aliased art has a few main colours. Most of the others are rare mixes of two of those. */
static bool is_antialiased(const struct fbk_histogram *histogram, uint64_t pixels)
{
    enum { MOST_MAIN = 16, MAIN_SHARE = 100 };
    uint32_t main_colors[MOST_MAIN];
    int main_count = 0, mixes = 0;
    for (int i = 0; i < histogram->count; i++) {
        if ((uint64_t)histogram->bins[i].count * MAIN_SHARE < pixels) continue;
        if (main_count == MOST_MAIN) return false;
        main_colors[main_count++] = histogram->bins[i].rgb;
    }
    for (int i = 0; i < histogram->count; i++) {
        bool is_mix = false;
        for (int a = 1; a < main_count && !is_mix && (uint64_t)histogram->bins[i].count * MAIN_SHARE < pixels; a++)
            for (int b = 0; b < a && !is_mix; b++)
                is_mix = lies_between(histogram->bins[i].rgb, main_colors[a], main_colors[b]);
        mixes += is_mix;
    }
    return 2 * mixes > histogram->count;
}

/* Smooth art has colours that lie close together, so that several share a cell. docs/palette.md gives the rule. */
static enum fbk_art_kind kind_of(const struct fbk_histogram *histogram, bool soft)
{
    const int count = histogram->count;
    if (count <= FEW) return FBK_ART_FLAT;
    if (count > FBK_COLORS - FBK_NAMED_COLORS) return FBK_ART_SMOOTH;
    uint64_t pixels = 0;
    for (int i = 0; i < count; i++) pixels += histogram->bins[i].count;
    if ((soft || count > SOME) && is_antialiased(histogram, pixels))
        return count > SOME ? FBK_ART_SMOOTH : FBK_ART_SHADED;
    const bool drawn = pixels >= (uint64_t)count * PIXELS_A_DRAWN_COLOR;
    if (drawn && count <= SOME) return FBK_ART_FLAT;
    if (2 * count < 3 * count_cells(histogram, 4) && count < 2 * count_cells(histogram, 3) &&
        (drawn || count < 5 * count_cells(histogram, 2)))
        return FBK_ART_FLAT;
    return count <= (drawn ? MANY : SOME) ? FBK_ART_SHADED : FBK_ART_SMOOTH;
}

/* Gives every colour an entry of its own, if room can be found. */
static bool fit_exactly(fbk_palette *palette, const struct fbk_histogram *histogram, int limit, bool hud,
                        struct fbk_fit *fit)
{
    if (histogram->count >= FBK_COLORS) return false;
    bool keep[FBK_COLORS] = { 0 };
    int missing = 0;
    for (int i = 0; i < histogram->count; i++) {
        fit->indices[i] = (uint8_t)fbk_palette_find(palette, histogram->bins[i].rgb, hud);
        keep[fit->indices[i]] = true;
        missing += !fit->indices[i];
    }
    const int change = histogram->count > MANY ? FBK_SLIGHT_CHANGE : FBK_LARGE_CHANGE;
    if (missing > limit ||
        (missing && !fbk_palette_make_room(palette, (struct fbk_room_request){ missing, fit->kind, change, keep })))
        return false;
    for (int i = 0; i < histogram->count; i++) {
        if (!fit->indices[i])
            fit->indices[i] =
                (uint8_t)fbk_palette_add(palette, histogram->bins[i].rgb, FBK_ENTRY_LOADED, fit->kind, hud);
        palette->kind[fit->indices[i]] = FBK_MIN(palette->kind[fit->indices[i]], (uint8_t)fit->kind);
    }
    return true;
}

static int fit_shared(fbk_palette *palette, const struct fbk_histogram *histogram, int limit, bool hud,
                      struct fbk_fit *fit)
{
    fit->kind = kind_of(histogram, fit->soft);
    if (fit_exactly(palette, histogram, limit, hud, fit)) return 0;
    if (fit->kind == FBK_ART_SHADED) fit->kind = FBK_ART_SMOOTH;
    fit->matcher = fbk_matcher_new();
    if (!fit->matcher || fbk_palette_add_smooth(palette, histogram, limit, hud, fit->matcher) < 0) return fbk_failure();
    fbk_matcher_use_shared(fit->matcher, palette, hud);
    return 0;
}

/* The named colours stay only if there is room for them. The others are the game's, as a palette file's would be. */
static int fit_own(fbk_palette *palette, const struct fbk_histogram *histogram, int limit, bool may_use_zero,
                   struct fbk_fit *fit)
{
    fbk_palette_reset_entries(palette);
    if (histogram->count == FBK_COLORS && may_use_zero && limit >= FBK_COLORS) {
        for (int i = 0; i < FBK_COLORS; i++) {
            fbk_palette_take_over(palette, i, &histogram->bins[i].rgb, 1);
            fit->indices[i] = (uint8_t)i;
        }
        return 0;
    }
    for (int i = 1; i < FBK_NAMED_COLORS && histogram->count > FBK_COLORS - FBK_NAMED_COLORS; i++)
        fbk_palette_release_entry(palette, i);
    const int result = fit_shared(palette, histogram, limit, false, fit);
    for (int i = 1; i < FBK_COLORS; i++)
        if (palette->use[i] == FBK_ENTRY_LOADED) palette->use[i] = FBK_ENTRY_SHARED;
    return result;
}

int fbk_palette_fit(fbk_palette *palette, const struct fbk_histogram *histogram, const fbk_image_options *options,
                    bool may_use_zero, struct fbk_fit *fit)
{
    const int limit = options->max_colors ? FBK_MIN(options->max_colors, FBK_COLORS) : FBK_COLORS;
    fit->kind = FBK_ART_FLAT;
    fit->matcher = NULL;
    return options->own_palette ? fit_own(palette, histogram, limit, may_use_zero, fit)
                                : fit_shared(palette, histogram, limit, options->hud, fit);
}
