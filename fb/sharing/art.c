#include "fb/sharing/art.h"

#include "core/memory.h"

#include <fbkit/math.h>
#include <pthread.h>

/* The lock guards the list and each member's palette. No other lock is taken while it is held. */
static struct {
    pthread_mutex_t lock;
    struct fbk_art *first;
    atomic_uint freed;
} list = { .lock = PTHREAD_MUTEX_INITIALIZER };

void fbk_art_add(struct fbk_art *art, uint8_t *indices, size_t count, const struct fbk_art *source)
{
    *art = (struct fbk_art){ .kind = FBK_ART_FLAT, .count = count, .link = &list.first };
    art->indices = indices;
    if (source) {
        art->palette = fbk_palette_retain(source->palette);
        art->kind = source->kind;
        art->tinted = source->tinted;
    }
    pthread_mutex_lock(&list.lock);
    art->next = list.first;
    if (art->next) art->next->link = &art->next;
    list.first = art;
    pthread_mutex_unlock(&list.lock);
}

void fbk_art_remove(struct fbk_art *art)
{
    pthread_mutex_lock(&list.lock); /* a neighbour's removal changes our link */
    if (art->link) *art->link = art->next;
    if (art->next) art->next->link = art->link;
    if (art->surveyed) list.freed++;
    pthread_mutex_unlock(&list.lock);
    fbk_palette_free(art->palette);
}

void fbk_art_bind(struct fbk_art *art, const fbk_palette *palette, enum fbk_art_kind kind)
{
    pthread_mutex_lock(&list.lock);
    fbk_palette *old = art->palette;
    art->palette = fbk_palette_retain(palette);
    art->kind = (uint8_t)(palette ? kind : FBK_ART_FLAT);
    pthread_mutex_unlock(&list.lock);
    fbk_palette_free(old);
}

unsigned fbk_art_freed_count(void)
{
    return list.freed;
}

/*
 * Another thread may be drawing on art that has no known palette. Whichever pixels this then reads, the worst result is
 * that an entry is kept for longer.
 */
__attribute__((no_sanitize("thread"))) static void count_uses(const struct fbk_art *art, uint32_t uses[FBK_COLORS])
{
    typedef uint64_t __attribute__((aligned(1), may_alias)) eight_pixels;
    size_t at = 0;
    for (; at + 8 <= art->count; at += 8) {
        const uint64_t pixels = *(const eight_pixels *)(art->indices + at);
        if (pixels == (pixels & 255) * (UINT64_MAX / 255))
            uses[pixels & 255] += 8;
        else
            for (int shift = 0; shift < 64; shift += 8) uses[pixels >> shift & 255]++;
    }
    for (; at < art->count; at++) uses[art->indices[at]]++;
}

/* A height map or a buffer of fire runs through nearly all the values, or through free ones. A picture does not. */
static bool looks_like_data(const fbk_palette *palette, const uint32_t uses[FBK_COLORS])
{
    enum { MOST_NAMED = 12, MANY_FREE = 32 };
    int named = 0, free_entries = 0, all = 0;
    for (int i = 1; i < FBK_COLORS; i++) {
        if (!uses[i]) continue;
        all++;
        named += i < FBK_NAMED_COLORS;
        free_entries += palette->use[i] == FBK_ENTRY_FREE;
    }
    return (named >= MOST_NAMED && all > FBK_COLORS / 2) || free_entries >= MANY_FREE;
}

/* A picture's weight grows with its side and not its area, or a photograph would leave a small sprite nothing. */
static void add_to_survey(const fbk_palette *palette, const struct fbk_art *art, struct fbk_survey *survey)
{
    enum { COPY_DISCOUNT = 4, RARE_COLOR = 1024 };
    uint32_t uses[FBK_COLORS] = { 0 };
    count_uses(art, uses);
    if (!art->palette && looks_like_data(palette, uses)) return;
    const float pixels = (float)(art->count - uses[0]);
    const float scale = 1 / (fbk_sqrt(pixels + 1) * (art->kind == FBK_ART_UNKNOWN ? COPY_DISCOUNT : 1));
    for (int i = 1; i < FBK_COLORS; i++) {
        if (!uses[i]) continue;
        survey->weight[i] += ((float)uses[i] + pixels / RARE_COLOR) * scale;
        survey->kind[i] = FBK_MIN(survey->kind[i], art->kind);
        survey->tinted[i] |= art->tinted;
    }
}

void fbk_art_survey(const fbk_palette *palette, bool drawn_only, struct fbk_survey *survey)
{
    *survey = (struct fbk_survey){ 0 };
    memset(survey->kind, FBK_ART_UNKNOWN, sizeof survey->kind);
    pthread_mutex_lock(&list.lock);
    for (struct fbk_art *art = list.first; art; art = art->next) {
        if (art->palette && (art->palette != palette || (drawn_only && art->kind != FBK_ART_UNKNOWN))) continue;
        if (!art->palette && art->palette_is_set) continue;
        art->surveyed = true;
        add_to_survey(palette, art, survey);
    }
    pthread_mutex_unlock(&list.lock);
}

void fbk_art_renumber(const fbk_palette *palette, const uint8_t to[FBK_COLORS], bool tinted_only)
{
    pthread_mutex_lock(&list.lock);
    for (struct fbk_art *art = list.first; art; art = art->next) {
        if (art->palette != palette || (tinted_only ? !art->tinted : art->kind == FBK_ART_FLAT)) continue;
        uint8_t *const end = art->indices + art->count;
        for (uint8_t *index = art->indices; index < end; index++) *index = to[*index];
        art->magenta = to[art->magenta];
    }
    pthread_mutex_unlock(&list.lock);
}
