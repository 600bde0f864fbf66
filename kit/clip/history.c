#include "kit/clip/history.h"

#include "core/memory.h"

enum { BLOCK = FBK_BLOCK_BYTES, WORDS = BLOCK / sizeof(uint64_t), MOST_BYTES = 64 << 20 };

/* The exclusive or of a block's old and new bytes, which leads from either to the other. */
struct change {
    uint64_t difference[WORDS];
    size_t offset;
};

/* All that decides how a frame looks. Its lines follow it, and then its rows of pixels. */
struct snapshot {
    _Alignas(BLOCK) uint32_t rgb[FBK_COLORS];
    _Alignas(BLOCK) struct fbk_levels levels;
    _Alignas(BLOCK) bool has_levels;
    struct line {
        _Alignas(BLOCK) int color_count;
        uint32_t colors[FBK_COLORS];
    } lines[];
};

struct fbk_history {
    struct fbk_kept_frame frame; /* the display's own would show the overlay */
    struct snapshot *snapshot;
    uint8_t *pixels;

    /* Both are rings, indexed by counts that only grow. */
    struct change *changes;
    uint64_t *ends; /* for each picture, the count of changes that lead up to it */
    size_t change_capacity, frame_capacity;
    uint64_t change_count, oldest, frame_count, next_taken;
};

struct fbk_history *fbk_history_new(int width, int height, int pixel_bytes, int frames)
{
    struct fbk_history *history = fbk_alloc(1, sizeof *history);
    if (history && fbk_kept_frame_init(&history->frame, width, height, pixel_bytes) == 0) {
        const size_t head = sizeof(struct snapshot) + (size_t)height * sizeof(struct line);
        const size_t size = head + (size_t)height * (size_t)history->frame.rows.pitch;
        history->frame_capacity = (size_t)frames;
        history->change_capacity = (size_t)FBK_MIN(size / BLOCK * (uint64_t)frames, MOST_BYTES / sizeof(struct change));
        history->snapshot = fbk_alloc_aligned(1, size);
        history->changes = fbk_alloc_unzeroed(history->change_capacity, sizeof(struct change));
        history->ends = fbk_alloc(history->frame_capacity, sizeof *history->ends);
        if (history->snapshot && history->changes && history->ends) {
            history->pixels = (uint8_t *)history->snapshot + head;
            return history;
        }
    }
    fbk_history_free(history);
    return NULL;
}

void fbk_history_free(struct fbk_history *history)
{
    if (!history) return;
    fbk_kept_frame_release(&history->frame);
    free(history->snapshot);
    free(history->changes);
    free(history->ends);
    free(history);
}

bool fbk_history_suits(const struct fbk_history *history, int width, int height, int pixel_bytes)
{
    return history->frame.width == width && history->frame.height == height &&
           history->frame.pixel_bytes == pixel_bytes;
}

fbk_point fbk_history_size(const struct fbk_history *history)
{
    return (fbk_point){ history->frame.width, history->frame.height };
}

static uint64_t end_of(const struct fbk_history *history, uint64_t frame)
{
    return history->ends[frame % history->frame_capacity];
}

static void apply(struct fbk_history *history, const struct change *change)
{
    uint8_t *block = (uint8_t *)history->snapshot + change->offset;
    uint64_t words[WORDS];
    memcpy(words, block, BLOCK);
    for (int i = 0; i < WORDS; i++) words[i] ^= change->difference[i];
    memcpy(block, words, BLOCK);
}

/* Updates a part of the snapshot, which has room for a whole block from each step of `size`. */
static void keep(struct fbk_history *history, void *part, const void *fresh, size_t size)
{
    size_t slot = (size_t)(history->change_count % history->change_capacity);
    for (size_t at = 0; at < size; at += BLOCK) {
        uint8_t *block = (uint8_t *)part + at;
        uint64_t before[WORDS], after[WORDS], any = 0;
        memcpy(before, block, BLOCK);
        if (size - at >= BLOCK)
            memcpy(after, (const uint8_t *)fresh + at, BLOCK);
        else
            memcpy(memcpy(after, before, BLOCK), (const uint8_t *)fresh + at, size - at);
        for (int i = 0; i < WORDS; i++) any |= before[i] ^= after[i];
        if (!any) continue;
        memcpy(block, after, BLOCK);
        memcpy(history->changes[slot].difference, before, BLOCK);
        history->changes[slot].offset = (size_t)(block - (uint8_t *)history->snapshot);
        history->change_count++;
        if (++slot == history->change_capacity) slot = 0;
    }
}

void fbk_history_add(struct fbk_history *history, struct fbk_rows picture, const fbk_palette *palette,
                     const fbk_raster *raster)
{
    struct fbk_kept_frame *frame = &history->frame;
    struct snapshot *snapshot = history->snapshot;
    if (fbk_kept_frame_update(frame, picture, palette, raster, true)) {
        keep(history, snapshot->rgb, frame->rgb, sizeof frame->rgb);
        keep(history, &snapshot->levels, &frame->levels, sizeof frame->levels);
        keep(history, &snapshot->has_levels, &frame->has_levels, sizeof frame->has_levels);
        for (int y = 0; y < frame->height; y++) {
            struct line line;
            line.color_count = frame->raster->lines[y].color_count;
            if (!line.color_count && !snapshot->lines[y].color_count) continue;
            const size_t size = (size_t)line.color_count * sizeof *line.colors;
            memcpy(line.colors, frame->raster->colors[y], size);
            keep(history, &snapshot->lines[y], &line, offsetof(struct line, colors) + size);
        }
        keep(history, history->pixels, frame->rows.pixels, (size_t)frame->height * (size_t)frame->rows.pitch);
    }
    history->ends[history->frame_count++ % history->frame_capacity] = history->change_count;
    while (history->frame_count - history->oldest > history->frame_capacity ||
           history->change_count - end_of(history, history->oldest) > history->change_capacity)
        history->oldest++;
}

static void apply_between(struct fbk_history *history, uint64_t earlier, uint64_t later)
{
    for (uint64_t i = end_of(history, earlier); i < end_of(history, later); i++)
        apply(history, &history->changes[i % history->change_capacity]);
}

int fbk_history_rewind(struct fbk_history *history)
{
    if (history->frame_count) apply_between(history, history->oldest, history->frame_count - 1);
    history->next_taken = history->oldest;
    return (int)(history->frame_count - history->oldest);
}

/* It shows the snapshot through the kept frame, which is as it was again once the last picture has been taken. */
void fbk_history_take(struct fbk_history *history, uint32_t *rgb)
{
    const uint64_t taken = history->next_taken++;
    if (taken > history->oldest) apply_between(history, taken - 1, taken);
    if (!rgb && history->next_taken < history->frame_count) return;
    const struct snapshot *snapshot = history->snapshot;
    struct fbk_kept_frame frame = history->frame;
    frame.rows.pixels = history->pixels;
    frame.levels = snapshot->levels;
    frame.has_levels = snapshot->has_levels;
    memcpy(frame.rgb, snapshot->rgb, sizeof frame.rgb);
    for (int y = 0; y < frame.height; y++) {
        const struct line *line = &snapshot->lines[y];
        frame.raster->lines[y].color_count = line->color_count;
        memcpy(frame.raster->colors[y], line->colors, (size_t)line->color_count * sizeof *line->colors);
    }
    if (rgb) fbk_kept_frame_capture(&frame, rgb);
}
