#include "fb/color/table.h"

#include "core/error.h"
#include "core/memory.h"
#include "fb/color/match.h"

#include <pthread.h>

/* Lists the entries that a table may lead to: those in use, except 0, mixes, the cycling ones and a tint's HUD. */
static int list_targets(const fbk_palette *palette, uint32_t targets[FBK_COLORS + FBK_MATCH_GROUP])
{
    uint8_t use[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) {
        const bool unfit = palette->use[i] == FBK_ENTRY_MIXED || (palette->has_tinted && palette->untinted[i]);
        use[i] = unfit ? FBK_ENTRY_FREE : palette->use[i];
    }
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
        if (!i || wanted[i] == palette->rgb[i] || palette->use[i] == FBK_ENTRY_FREE) remap.to[i] = (uint8_t)i;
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
    /* An entry that is still free has no colour to mix with yet, so the stronger of the two shows. */
    const fbk_remap same = fbk_remap_identity();
    uint8_t is_free[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) is_free[i] = palette->use[i] == FBK_ENTRY_FREE ? 255 : 0;
    for (int over = 1; over < FBK_COLORS; over++) {
        uint8_t *row = blend->to[over];
        const uint8_t of_over = weight > 128 ? (uint8_t)over : 0, of_under = weight > 128 ? 0 : 255;
        for (int i = 0; i < FBK_COLORS; i++) row[i] ^= (row[i] ^ (of_over | (same.to[i] & of_under))) & is_free[i];
    }
    memcpy(blend->to[0], same.to, FBK_COLORS);
}

/* What precedes a table's rows in memory. */
struct fbk_live_table {
    struct fbk_live_table *next;
    fbk_palette *palette;
    uint64_t checksum; /* of the rows as the library left them */
    int rows;          /* 1 for a filter */
    fbk_blend_mode mode;
    int weight;
    float factors[3];
    _Alignas(FBK_CACHE_LINE) uint8_t to[][FBK_COLORS];
};

static uint64_t checksum_of(const struct fbk_live_table *table)
{
    uint64_t sum = 0, sum_of_sums = 0;
    for (size_t at = 0; at < (size_t)table->rows * FBK_COLORS; at += sizeof sum) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)table->to + at, sizeof word);
        sum_of_sums += sum += word;
    }
    return sum ^ sum_of_sums << 1;
}

/* Tables may be made from one const palette on several threads at once. */
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;

static void *add_table(struct fbk_live_table *table, const fbk_palette *palette)
{
    table->palette = fbk_palette_retain(palette);
    table->checksum = checksum_of(table);
    pthread_mutex_lock(&list_lock);
    table->next = table->palette->tables;
    table->palette->tables = table;
    pthread_mutex_unlock(&list_lock);
    return table->to;
}

void fbk_table_free(void *table)
{
    if (!table) return;
    struct fbk_live_table *own = (struct fbk_live_table *)((uint8_t *)table - offsetof(struct fbk_live_table, to));
    pthread_mutex_lock(&list_lock);
    struct fbk_live_table **link = &own->palette->tables;
    while (*link != own) link = &(*link)->next;
    *link = own->next;
    pthread_mutex_unlock(&list_lock);
    fbk_palette_free(own->palette);
    free(own);
}

fbk_blend *fbk_blend_new(const fbk_palette *palette, fbk_blend_mode mode, float opacity)
{
    if (!palette) return (FBK_FAIL_GIVEN_NULL(), NULL);
    if ((unsigned)mode > FBK_BLEND_MULTIPLY)
        return FBK_FAIL_NULL(EINVAL, "%d is no blend mode: use FBK_BLEND_MIX, _ADD or _MULTIPLY", (int)mode);
    struct fbk_matcher *matcher = fbk_matcher_new();
    struct fbk_live_table *table = matcher ? fbk_alloc_aligned(1, sizeof *table + sizeof(fbk_blend)) : NULL;
    if (table) {
        *table = (struct fbk_live_table){ .rows = FBK_COLORS, .mode = mode, .weight = fbk_mix_weight(opacity) };
        uint32_t targets[FBK_COLORS + FBK_MATCH_GROUP];
        const int count = list_targets(palette, targets);
        fbk_matcher_reset(matcher);
        for (int i = 0; i < count; i++) fbk_matcher_add(matcher, (int)(targets[i] >> 24), targets[i] & FBK_RGB_MASK);
        fill_blend((fbk_blend *)table->to, palette, matcher, mode, table->weight);
    }
    free(matcher);
    return table ? add_table(table, palette) : NULL;
}

void fbk_blend_free(fbk_blend *blend)
{
    fbk_table_free(blend);
}

uint32_t fbk_filtered(uint32_t rgb, const float factors[3])
{
    int filtered[3];
    FBK_EACH_CHANNEL (c) filtered[c] = (int)((float)fbk_channel(rgb, c) * factors[c] + 0.5F);
    return fbk_rgb(filtered[0], filtered[1], filtered[2]);
}

static void fill_filter(struct fbk_live_table *table, const fbk_palette *palette)
{
    uint32_t wanted[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) wanted[i] = fbk_filtered(palette->rgb[i], table->factors);
    memcpy(table->to, remap_to(palette, wanted).to, FBK_COLORS);
}

fbk_remap *fbk_filter_new(const fbk_palette *palette, const float factors[3])
{
    struct fbk_live_table *table = fbk_alloc_aligned(1, sizeof *table + sizeof(fbk_remap));
    if (!table) return NULL;
    table->rows = 1;
    memcpy(table->factors, factors, sizeof table->factors);
    fill_filter(table, palette);
    return add_table(table, palette);
}

/* Works out again each cell that comes from a stale entry or leads to one. */
static void update_blend(struct fbk_live_table *table, const fbk_palette *palette, bool any_result_stale)
{
    uint32_t targets[FBK_COLORS + FBK_MATCH_GROUP];
    const int target_count = list_targets(palette, targets);
    uint8_t stale[FBK_COLORS];
    int stale_count = 0;
    for (int i = 0; i < FBK_COLORS; i++)
        if (palette->stale[i]) stale[stale_count++] = (uint8_t)i;
    for (int source = 1; source < FBK_COLORS; source++) {
        const bool whole_row = any_result_stale || palette->stale[source];
        uint8_t *row = table->to[source], columns[FBK_COLORS], found[FBK_COLORS];
        uint32_t wanted[FBK_COLORS];
        int count = 0;
        for (int i = 0; i < (whole_row ? FBK_COLORS : stale_count); i++) {
            const int under = whole_row ? i : stale[i];
            if (!palette->stale[source] && !palette->stale[under] && !palette->stale[row[under]]) continue;
            const uint32_t over = palette->rgb[source], below = palette->rgb[under];
            const uint32_t full = table->mode == FBK_BLEND_MIX ? over : combine(table->mode, over, below);
            wanted[count] = fbk_rgb_mix(below, full, table->weight);
            if (under && wanted[count] == below && palette->use[under] != FBK_ENTRY_FREE)
                row[under] = (uint8_t)under;
            else
                columns[count++] = (uint8_t)under;
        }
        FBK_KERNELS(fbk_match_kernels)->find_among(targets, target_count, wanted, count, found);
        for (int i = 0; i < count; i++) row[columns[i]] = found[i];
    }
}

void fbk_palette_update_tables(fbk_palette *palette)
{
    if (!palette->any_stale) return;
    bool only_new_mixes = true;
    for (int i = 0; i < FBK_COLORS && palette->tables; i++)
        only_new_mixes &= !palette->stale[i] || palette->use[i] == FBK_ENTRY_MIXED;
    for (struct fbk_live_table *table = palette->tables; table; table = table->next) {
        if (table->checksum != checksum_of(table)) continue;
        if (table->rows == 1)
            fill_filter(table, palette);
        else
            update_blend(table, palette, !only_new_mixes);
        table->checksum = checksum_of(table);
    }
    memset(palette->stale, 0, sizeof palette->stale);
    palette->any_stale = false;
}
