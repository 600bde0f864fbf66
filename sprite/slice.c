/* A sheet's slices: named rectangles that may change from frame to frame. */
#include "core/memory.h"
#include "sprite/sheet.h"

struct fbk_slice_key {
    int frame; /* it holds from here until the next key */
    fbk_slice slice;
};

struct fbk_slice_keys {
    struct fbk_slice_keys *older; /* in the same sheet */
    struct fbk_slice_key *keys;   /* by frame */
    size_t count, capacity;
    char name[];
};

static struct fbk_slice_keys *find_or_add(struct fbk_sheet_state *state, const char *name)
{
    struct fbk_slice_keys *slice = fbk_names_get(&state->slice_names, name);
    if (slice) return slice;
    const size_t size = strlen(name) + 1;
    slice = fbk_alloc(1, sizeof *slice + size);
    if (!slice) return NULL;
    memcpy(slice->name, name, size);
    slice->older = state->newest_slice;
    state->newest_slice = slice;
    return fbk_names_add(&state->slice_names, slice->name, slice, false) < 0 ? NULL : slice;
}

int fbk_sheet_add_slice(fbk_sheet *sheet, const char *name, int frame, const fbk_slice *value)
{
    struct fbk_slice_keys *slice = find_or_add(fbk_sheet_state(sheet), name);
    if (!slice) return fbk_failure();
    if (slice->count && frame <= slice->keys[slice->count - 1].frame) return 0;
    struct fbk_slice_key *keys = fbk_grow(slice->keys, &slice->capacity, slice->count + 1, sizeof *keys);
    if (!keys) return fbk_failure();
    slice->keys = keys;
    keys[slice->count++] = (struct fbk_slice_key){ frame, *value };
    return 0;
}

fbk_slice fbk_sheet_slice(const fbk_sheet *sheet, const char *name, int frame)
{
    const struct fbk_sheet_state *state = fbk_sheet_state(sheet);
    const struct fbk_slice_keys *slice =
        state ? fbk_names_find(&state->slice_names, name, "the sheet has no slice") : NULL;
    size_t low = 0;
    for (size_t high = slice ? slice->count : 0; low < high;) {
        const size_t middle = (low + high) / 2;
        if (slice->keys[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? slice->keys[low - 1].slice : (fbk_slice){ 0 };
}

void fbk_sheet_free_slices(struct fbk_sheet_state *state)
{
    fbk_names_release(&state->slice_names);
    for (struct fbk_slice_keys *slice = state->newest_slice, *older; slice; slice = older) {
        older = slice->older;
        free(slice->keys);
        free(slice);
    }
}
