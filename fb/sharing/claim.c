/* The calls that take entries, and that make room for them if they must. */
#include "fb/sharing/claim.h"

#include "core/error.h"
#include "core/memory.h"
#include "fb/color/table.h"
#include "fb/sharing/reclaim.h"

static bool make_room(fbk_palette *palette, int count)
{
    return fbk_palette_make_room(palette, (struct fbk_room_request){ count, FBK_ART_FLAT, FBK_SLIGHT_CHANGE, NULL });
}

int fbk_palette_claim(fbk_palette *palette, uint32_t rgb)
{
    if (!palette) return 0;
    rgb &= FBK_RGB_MASK;
    int index = fbk_palette_find(palette, rgb, false);
    if (!index && make_room(palette, 1)) index = fbk_palette_add(palette, rgb, FBK_ENTRY_SHARED, FBK_ART_FLAT, false);
    if (!index) index = fbk_palette_closest(palette, rgb, false);
    if (index) palette->use[index] = FBK_ENTRY_SHARED;
    fbk_palette_update_tables(palette);
    return index ? index : fbk_palette_nearest(palette, rgb);
}

static int find_free_run(const fbk_palette *palette, int count)
{
    for (int i = 0, run = 0; i < FBK_COLORS; i++) {
        run = palette->use[i] == FBK_ENTRY_FREE ? run + 1 : 0;
        if (run == count) return i + 1 - count;
    }
    return 0;
}

int fbk_palette_reserve(fbk_palette *palette, int count)
{
    if (!palette) return FBK_FAIL_GIVEN_NULL();
    if (count < 1) return FBK_FAIL(EINVAL, "cannot reserve %d palette entries: ask for 1 or more", count);
    int first = find_free_run(palette, count);
    const int most = fbk_palette_count(palette, FBK_ENTRY_FREE) + fbk_palette_count(palette, FBK_ENTRY_LOADED) +
                     fbk_palette_count(palette, FBK_ENTRY_MIXED);
    if (!first && count <= most && make_room(palette, count)) first = fbk_palette_clear_run(palette, count);
    fbk_palette_update_tables(palette);
    if (!first)
        return FBK_FAIL(ENOSPC, "the palette has no run of %d free entries; reserve them before loading images", count);
    memset(&palette->use[first], FBK_ENTRY_PRIVATE, (size_t)count);
    return first;
}

/* The world's art may share the named colours until there is a tint. Then it needs entries of its own for them. */
static void separate_world_from_hud(fbk_palette *palette)
{
    struct fbk_survey survey;
    fbk_art_survey(palette, false, &survey);
    palette->has_tinted = true;
    palette->reclaims++;
    int count = 0;
    for (int i = 1; i < FBK_COLORS; i++)
        count += palette->untinted[i] && survey.tinted[i] && fbk_palette_shares(palette, i, true);
    make_room(palette, count);
    fbk_remap renumbered = fbk_remap_identity();
    for (int i = 1; i < FBK_COLORS; i++) {
        if (palette->untinted[i]) fbk_palette_changed(palette, i);
        if (!palette->untinted[i] || !survey.tinted[i] || !fbk_palette_shares(palette, i, true)) continue;
        int twin = fbk_palette_find(palette, palette->rgb[i], false);
        if (!twin) twin = fbk_palette_add(palette, palette->rgb[i], FBK_ENTRY_LOADED, FBK_ART_FLAT, false);
        if (twin) renumbered.to[i] = (uint8_t)twin;
    }
    if (count) fbk_art_renumber(palette, renumbered.to, true);
    fbk_palette_update_tables(palette);
}

void fbk_palette_tint(fbk_palette *palette, uint32_t rgb, float amount, int ticks)
{
    if (!palette) return;
    if (!palette->has_tinted) separate_world_from_hud(palette);
    fbk_fade_start(&palette->tint, rgb, amount, ticks);
    palette->version++;
}

void fbk_palette_begin_load(struct fbk_palette_load *load, fbk_palette *palette)
{
    load->palette = palette;
    if (!palette) return;
    load->reclaims = palette->reclaims;
    load->distance = palette->distance;
    load->worst_distance = palette->worst_distance;
    memcpy(load->entries, (const uint8_t *)palette, sizeof load->entries);
    if (!palette->loads_open++) palette->distance = 0;
}

void fbk_palette_end_load(const struct fbk_palette_load *load, bool succeeded)
{
    fbk_palette *palette = load->palette;
    if (!palette) return;
    palette->loads_open--;
    palette->soft.has_room = false;
    palette->worst_distance = FBK_MAX(palette->worst_distance, palette->distance);
    if (!succeeded) {
        palette->distance = load->distance;
        palette->worst_distance = load->worst_distance;
    }
    if (!succeeded && palette->reclaims == load->reclaims) {
        const uint8_t *uses = load->entries + offsetof(fbk_palette, use);
        for (int i = 0; i < FBK_COLORS; i++)
            if (palette->use[i] != uses[i]) fbk_palette_changed(palette, i);
        memcpy((uint8_t *)palette, load->entries, sizeof load->entries);
    }
    fbk_palette_update_tables(palette);
}

float fbk_palette_load_distance(const fbk_palette *palette)
{
    return palette ? palette->distance : 0;
}
