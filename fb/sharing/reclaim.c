#include "fb/sharing/reclaim.h"

#include "core/error.h"
#include "core/memory.h"
#include "fb/sharing/merge.h"

#include <fbkit/math.h>
#include <fbkit/table.h>

enum {
    MOST_FAILED_SEARCHES = 48, /* after so many, searching stops until some art is freed */
    SMOOTH_FLOOR = 64,         /* smooth art keeps this many entries from shaded art and from soft edges */
    LAST_ENTRIES = 32,         /* and this many from flat art, but for changes that cannot be seen */
    UNSEEN_CHANGE = 6,
    SHADED_SHARE = 128,       /* shaded art that has more entries than this counts as smooth */
    LEAST_WORTH_SHARING = 32, /* smooth art with fewer entries keeps them from other smooth art */
    UNLIMITED_CHANGE = 1000
};

static int free_entries(const fbk_palette *palette)
{
    return fbk_palette_count(palette, FBK_ENTRY_FREE);
}

/* A search reads all the art, so a full palette must not cause one for each of a thousand sprites. */
static bool search_may_help(fbk_palette *palette, enum fbk_art_kind kind)
{
    if (palette->art_freed != fbk_art_freed_count()) {
        palette->art_freed = fbk_art_freed_count();
        memset(palette->failed_searches, 0, sizeof palette->failed_searches);
        palette->usual_error = 0;
    }
    return palette->failed_searches[kind] < MOST_FAILED_SEARCHES;
}

static bool has_reclaimable(const fbk_palette *palette)
{
    return fbk_palette_count(palette, FBK_ENTRY_LOADED) || fbk_palette_count(palette, FBK_ENTRY_MIXED);
}

/* A drawn-on surface does not say what kind its colours are, so an entry keeps the kind of the art that last used it.
 */
static void take_survey(fbk_palette *palette, const bool *keep, struct fbk_survey *survey)
{
    fbk_art_survey(palette, false, survey);
    for (int i = 0; i < FBK_COLORS; i++) {
        if (survey->kind[i] != FBK_ART_UNKNOWN) palette->kind[i] = survey->kind[i];
        survey->kind[i] = palette->kind[i];
        if (keep && keep[i]) survey->kind[i] = FBK_ART_FLAT, survey->weight[i] = 1;
    }
    palette->reclaims++;
}

/* Entries whose index the game may have kept go only if fewer than `needed` are free without them. */
static void release_unused(fbk_palette *palette, const struct fbk_survey *survey, int needed)
{
    for (int pass = 0; pass < 2 && (!pass || free_entries(palette) < needed); pass++)
        for (int i = 1; i < FBK_COLORS; i++)
            if (fbk_palette_may_reclaim(palette, i) && survey->weight[i] == 0 && (pass || !palette->asked[i]))
                fbk_palette_release_entry(palette, i);
}

/* Whether the entry is used only by art of this kind or smoother. */
static bool can_move(const fbk_palette *palette, const struct fbk_survey *survey, int index, enum fbk_art_kind kind)
{
    return fbk_palette_may_reclaim(palette, index) && survey->weight[index] > 0 && survey->kind[index] >= kind;
}

static int count_movable(const fbk_palette *palette, const struct fbk_survey *survey, enum fbk_art_kind kind)
{
    int count = 0;
    for (int i = 1; i < FBK_COLORS; i++) count += can_move(palette, survey, i, kind);
    return count;
}

/* The palette's entries as clusters, and then any colours that are to be added. */
struct merging {
    struct fbk_cluster clusters[FBK_MAX_CLUSTERS];
    uint8_t entries[FBK_COLORS]; /* the index of each of the first clusters */
    int entry_count, count;
};

static void list_entries(const fbk_palette *palette, const struct fbk_survey *survey, enum fbk_art_kind kind,
                         int change, struct merging *merging)
{
    /* Art that has been seen counts for more than art that is only now loading. */
    const float seen = 2, asked = 16;
    merging->count = 0;
    for (int i = 1; i < FBK_COLORS; i++) {
        const bool moves = can_move(palette, survey, i, kind);
        if (!moves && palette->use[i] != FBK_ENTRY_SHARED && palette->use[i] != FBK_ENTRY_LOADED) continue;
        struct fbk_cluster *cluster = &merging->clusters[merging->count];
        const float weight = moves ? survey->weight[i] * (palette->asked[i] ? asked : seen) : 1e9F;
        *cluster = fbk_cluster_of(merging->count, palette->rgb[i], weight, moves ? (float)change : 0);
        cluster->hud = !fbk_palette_shares(palette, i, false) && palette->untinted[i];
        cluster->copied = palette->copied[i];
        merging->entries[merging->count++] = (uint8_t)i;
    }
    merging->entry_count = merging->count;
}

/* Merges clusters, and gives the result to the palette and its art. */
static void merge_entries(fbk_palette *palette, struct merging *merging, int merges)
{
    fbk_merge_clusters(merging->clusters, merging->count, merges);
    fbk_remap renumbered = fbk_remap_identity();
    bool any = false;
    for (int i = 0; i < merging->entry_count; i++) {
        const struct fbk_cluster *cluster = &merging->clusters[i];
        const int index = merging->entries[i], into = merging->entries[cluster->into];
        if (into != index) {
            if (palette->use[into] == FBK_ENTRY_MIXED) palette->use[into] = palette->use[index];
            renumbered.to[index] = (uint8_t)into;
            fbk_palette_release_entry(palette, index);
            any = true;
        } else if (palette->rgb[index] != fbk_cluster_color(cluster)) {
            palette->rgb[index] = fbk_cluster_color(cluster);
            fbk_palette_changed(palette, index);
        }
    }
    if (any) fbk_art_renumber(palette, renumbered.to, false);
}

static void give_way(fbk_palette *palette, const struct fbk_survey *survey, enum fbk_art_kind kind, int change,
                     int count)
{
    struct merging merging;
    list_entries(palette, survey, kind, change, &merging);
    merge_entries(palette, &merging, count);
}

static void give_way_to_flat(fbk_palette *palette, struct fbk_survey *survey, struct fbk_room_request request)
{
    const int smooth = count_movable(palette, survey, FBK_ART_SMOOTH);
    const int shaded = count_movable(palette, survey, FBK_ART_SHADED) - smooth;
    const struct {
        enum fbk_art_kind kind;
        int change, kept;
    } steps[] = {
        { FBK_ART_SMOOTH, request.change, FBK_MAX(shaded / 2, LAST_ENTRIES) }, /* shaded art stays exact meanwhile */
        { FBK_ART_SHADED, request.change, LAST_ENTRIES },
        { FBK_ART_SHADED, UNSEEN_CHANGE, 0 },
    };
    for (int i = 0; i < FBK_COUNT(steps) && free_entries(palette) < request.count; i++) {
        const int spare = count_movable(palette, survey, steps[i].kind) - steps[i].kept, before = free_entries(palette);
        give_way(palette, survey, steps[i].kind, steps[i].change, FBK_MIN(request.count - before, spare));
        if (free_entries(palette) > before && free_entries(palette) < request.count)
            take_survey(palette, request.keep, survey);
    }
}

bool fbk_palette_make_room(fbk_palette *palette, struct fbk_room_request request)
{
    if (free_entries(palette) >= request.count) return true;
    if (!has_reclaimable(palette) || !search_may_help(palette, request.kind)) return false;
    struct fbk_survey survey;
    take_survey(palette, request.keep, &survey);
    release_unused(palette, &survey, request.count);
    const int smooth = count_movable(palette, &survey, FBK_ART_SMOOTH);
    const int shaded = count_movable(palette, &survey, FBK_ART_SHADED) - smooth;
    const int missing = request.count - free_entries(palette);
    if (request.kind == FBK_ART_SHADED && smooth - missing >= SMOOTH_FLOOR && shaded + missing <= SHADED_SHARE)
        give_way(palette, &survey, FBK_ART_SMOOTH, request.change, missing);
    if (request.kind == FBK_ART_UNKNOWN)
        give_way(palette, &survey, FBK_ART_SMOOTH, request.change, FBK_MIN(missing, smooth - SMOOTH_FLOOR));
    if (request.kind == FBK_ART_FLAT) give_way_to_flat(palette, &survey, request);
    const bool enough = free_entries(palette) >= request.count;
    palette->failed_searches[request.kind] += !enough;
    return enough;
}

void fbk_matcher_use_shared(struct fbk_matcher *matcher, const fbk_palette *palette, bool hud)
{
    fbk_matcher_reset(matcher);
    for (int i = 1; i < FBK_COLORS; i++)
        if (fbk_palette_shares(palette, i, hud)) fbk_matcher_add(matcher, i, palette->rgb[i]);
}

static void add_color(fbk_palette *palette, uint32_t rgb, bool hud)
{
    if (!fbk_palette_find(palette, rgb, hud)) fbk_palette_add(palette, rgb, FBK_ENTRY_LOADED, FBK_ART_SMOOTH, hud);
}

/* Chooses the image's colours as if the smooth art had gone, and then merges the two sets until they fit. */
static int share_out(fbk_palette *palette, const struct fbk_survey *survey, enum fbk_art_kind giver,
                     const struct fbk_histogram *histogram, int limit, bool hud, struct fbk_matcher *matcher)
{
    fbk_matcher_reset(matcher);
    for (int i = 1; i < FBK_COLORS; i++)
        if (fbk_palette_shares(palette, i, hud) && !can_move(palette, survey, i, giver))
            fbk_matcher_add(matcher, i, palette->rgb[i]);
    struct fbk_weighted_color chosen[FBK_COLORS];
    const int room = free_entries(palette) + count_movable(palette, survey, giver);
    const int count = fbk_quantize(histogram, matcher, FBK_MIN(limit, room), chosen);
    if (count < 0) return count;

    struct merging merging;
    list_entries(palette, survey, giver, FBK_SLIGHT_CHANGE, &merging);
    float pixels = 0;
    for (int i = 0; i < count; i++) pixels += (float)chosen[i].pixels;
    for (int i = 0; i < count; i++, merging.count++) {
        const float weight = (float)chosen[i].pixels / fbk_sqrt(pixels);
        merging.clusters[merging.count] = fbk_cluster_of(merging.count, chosen[i].rgb, weight, UNLIMITED_CHANGE);
        merging.clusters[merging.count].hud = hud;
    }
    merge_entries(palette, &merging, count - free_entries(palette));
    for (int i = merging.entry_count; i < merging.count; i++) {
        const int into = merging.clusters[i].into;
        if (into == i) add_color(palette, fbk_cluster_color(&merging.clusters[i]), hud);
        if (into < merging.entry_count && palette->use[merging.entries[into]] == FBK_ENTRY_MIXED)
            palette->use[merging.entries[into]] = FBK_ENTRY_LOADED;
    }
    return 0;
}

/* The mean of the squared distances from the histogram's pixels to the entries that they may use. */
static float error_of(const fbk_palette *palette, const struct fbk_histogram *histogram, bool hud,
                      struct fbk_matcher *matcher)
{
    fbk_matcher_use_shared(matcher, palette, hud);
    if (!matcher->count) return 3 * 255 * 255;
    uint64_t sum = 0, pixels = 1;
    for (const struct fbk_bin *bin = histogram->bins; bin < histogram->bins + histogram->count; bin++) {
        uint8_t index;
        fbk_matcher_find(matcher, &bin->rgb, 1, &index);
        sum += (uint64_t)fbk_rgb_distance(bin->rgb, palette->rgb[index]) * bin->count;
        pixels += bin->count;
    }
    return (float)sum / (float)pixels;
}

int fbk_palette_add_smooth(fbk_palette *palette, const struct fbk_histogram *histogram, int limit, bool hud,
                           struct fbk_matcher *matcher)
{
    /* After many smooth images, only one that is served far worse than the others is worth another search. */
    if (free_entries(palette) < limit && has_reclaimable(palette) &&
        (search_may_help(palette, FBK_ART_SMOOTH) ||
         error_of(palette, histogram, hud, matcher) > 2 * palette->usual_error + 1)) {
        struct fbk_survey survey;
        take_survey(palette, NULL, &survey);
        release_unused(palette, &survey, FBK_MIN(limit, FBK_COLORS / 2));
        const int smooth = count_movable(palette, &survey, FBK_ART_SMOOTH);
        const int all = count_movable(palette, &survey, FBK_ART_SHADED), room = free_entries(palette);
        const bool with_shaded = all - smooth > SHADED_SHARE;
        const bool shares = room < limit && (with_shaded ? all : smooth) >= FBK_MAX(LEAST_WORTH_SHARING, room / 3);
        const enum fbk_art_kind giver = with_shaded ? FBK_ART_SHADED : FBK_ART_SMOOTH;
        if (shares && share_out(palette, &survey, giver, histogram, limit, hud, matcher) < 0) return fbk_failure();
        if (++palette->failed_searches[FBK_ART_SMOOTH] >= MOST_FAILED_SEARCHES && (shares || !room))
            palette->usual_error = FBK_MAX(palette->usual_error, error_of(palette, histogram, hud, matcher));
        if (shares) return 0;
    }
    struct fbk_weighted_color chosen[FBK_COLORS];
    fbk_matcher_use_shared(matcher, palette, hud);
    const int count = fbk_quantize(histogram, matcher, FBK_MIN(limit, free_entries(palette)), chosen);
    for (int i = 0; i < count; i++) add_color(palette, chosen[i].rgb, hud);
    return FBK_MIN(count, 0);
}

int fbk_palette_recycle_mixes(fbk_palette *palette)
{
    struct fbk_survey survey;
    fbk_art_survey(palette, true, &survey);
    const int before = free_entries(palette);
    for (int i = 1; i < FBK_COLORS; i++)
        if (palette->use[i] == FBK_ENTRY_MIXED && survey.weight[i] == 0) fbk_palette_release_entry(palette, i);
    return free_entries(palette) - before;
}

int fbk_palette_clear_run(fbk_palette *palette, int count)
{
    struct fbk_survey survey;
    take_survey(palette, NULL, &survey);
    release_unused(palette, &survey, FBK_COLORS);
    int end = 0, run = 0;
    for (; end < FBK_COLORS && run < count; end++) {
        const bool moves = can_move(palette, &survey, end, FBK_ART_SHADED) && !palette->copied[end];
        run = moves || palette->use[end] == FBK_ENTRY_FREE ? run + 1 : 0;
    }
    if (run < count || free_entries(palette) < count) return 0;

    /* The run's own free entries are set aside, so that no colour moves into one. */
    uint8_t uses[FBK_COLORS];
    memcpy(uses, palette->use, sizeof uses);
    memset(&palette->use[end - count], FBK_ENTRY_PRIVATE, (size_t)count);
    fbk_remap renumbered = fbk_remap_identity();
    for (int i = end - count; i < end; i++)
        if (uses[i] != FBK_ENTRY_FREE)
            renumbered.to[i] =
                (uint8_t)fbk_palette_add(palette, palette->rgb[i], uses[i], palette->kind[i], palette->untinted[i]);
    for (int i = end - count; i < end; i++) fbk_palette_release_entry(palette, i);
    fbk_art_renumber(palette, renumbered.to, false);
    return end - count;
}

int fbk_palette_free_entries(const fbk_palette *palette)
{
    if (!palette) return 0;
    int count = free_entries(palette);
    if (!has_reclaimable(palette)) return count;
    struct fbk_survey survey;
    fbk_art_survey(palette, false, &survey);
    for (int i = 1; i < FBK_COLORS; i++) count += fbk_palette_may_reclaim(palette, i) && survey.weight[i] == 0;
    return count;
}
