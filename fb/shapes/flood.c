/* Flood fill, a run of pixels at a time. */
#include "core/error.h"
#include "fb/clip.h"

#include <fbkit/draw.h>

enum { STACK_SEEDS = 2048 };

/* Pixels from `left` up to `right` of row y, to search because those in row y - dy were filled. */
struct seed {
    int16_t left, right, y, dy;
};

struct flood {
    fbk_surface *target;
    uint8_t old, color;
    size_t count, capacity;
    struct seed *more; /* those past the first STACK_SEEDS */
    struct seed first[STACK_SEEDS];
    bool failed;
};

static void push(struct flood *flood, int left, int right, int y, int dy)
{
    if (left >= right || !fbk_within(flood->target->clip, left, y)) return;
    const struct seed seed = { (int16_t)left, (int16_t)right, (int16_t)y, (int16_t)dy };
    if (flood->count < STACK_SEEDS) {
        flood->first[flood->count++] = seed;
        return;
    }
    struct seed *more = fbk_grow(flood->more, &flood->capacity, flood->count - STACK_SEEDS + 1, sizeof *more);
    flood->failed |= !more;
    if (!more) return;
    flood->more = more;
    more[flood->count++ - STACK_SEEDS] = seed;
}

static inline bool is_word_of(const uint8_t *pixels, uint8_t color)
{
    uintptr_t word;
    memcpy(&word, pixels, sizeof word);
    return word == UINTPTR_MAX / 255 * color;
}

static void search(struct flood *flood, struct seed seed)
{
    const int low = flood->target->clip.x, high = low + flood->target->clip.w, word = sizeof(uintptr_t);
    const uint8_t old = flood->old;
    uint8_t *row = fbk_pixel_at(flood->target, 0, seed.y);
    for (int right = seed.left; right < seed.right;) {
        const uint8_t *found = row[right] == old ? row + right : memchr(row + right, old, (size_t)(seed.right - right));
        if (!found) return;
        int left = right = (int)(found - row);
        while (left > low && row[left - 1] == old) left--;
        while (right + word <= high && is_word_of(row + right, old)) right += word;
        while (right < high && row[right] == old) right++;
        memset(row + left, flood->color, (size_t)(right - left));
        push(flood, left, right, seed.y + seed.dy, seed.dy);
        push(flood, left, seed.left, seed.y - seed.dy, -seed.dy);
        push(flood, seed.right, right, seed.y - seed.dy, -seed.dy);
    }
}

int fbk_flood_fill(fbk_surface *target, int x, int y, int color)
{
    if (!target) return FBK_FAIL_GIVEN_NULL();
    if (!fbk_within(target->clip, x, y) || *fbk_pixel_at(target, x, y) == (uint8_t)color) return 0;
    struct flood flood; /* no initialiser, which would clear the seeds */
    memset(&flood, 0, offsetof(struct flood, first));
    flood.target = target;
    flood.old = *fbk_pixel_at(target, x, y);
    flood.color = (uint8_t)color;
    flood.failed = false;
    push(&flood, x, x + 1, y - 1, -1);
    push(&flood, x, x + 1, y, 1);
    while (flood.count && !flood.failed) {
        const size_t top = --flood.count;
        search(&flood, top < STACK_SEEDS ? flood.first[top] : flood.more[top - STACK_SEEDS]);
    }
    free(flood.more);
    return flood.failed ? fbk_failure() : 0;
}
