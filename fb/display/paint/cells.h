/* A bitmap that marks the changed parts of a picture. Each bit stands for a cell of 8×1 pixels. */
#ifndef FB_DISPLAY_PAINT_CELLS_H
#define FB_DISPLAY_PAINT_CELLS_H

#include "core/memory.h"

enum { FBK_CELL_PIXELS = 8, FBK_WORD_CELLS = 64 };

struct fbk_cells {
    uint64_t *words;
    int width, height; /* in pixels */
    int row_words;
};

/* A range of pixels or bytes. It includes `first` but not `end`. */
struct fbk_range {
    int first, end;
};

static inline bool fbk_cells_init(struct fbk_cells *cells, int width, int height)
{
    const int row_words = (width - 1) / (FBK_CELL_PIXELS * FBK_WORD_CELLS) + 1;
    *cells = (struct fbk_cells){ fbk_alloc((size_t)row_words * height, sizeof(uint64_t)), width, height, row_words };
    return cells->words;
}

static inline uint64_t *fbk_cells_row(const struct fbk_cells *cells, int y)
{
    return cells->words + (size_t)y * cells->row_words;
}

static inline bool fbk_cells_rows_equal(const struct fbk_cells *cells, int y, int other)
{
    uint64_t differing = 0;
    for (int i = 0; i < cells->row_words; i++) differing |= fbk_cells_row(cells, y)[i] ^ fbk_cells_row(cells, other)[i];
    return !differing;
}

static inline void fbk_cells_clear(const struct fbk_cells *cells)
{
    memset(cells->words, 0, (size_t)cells->row_words * cells->height * sizeof *cells->words);
}

static inline void fbk_cells_mark(const struct fbk_cells *cells, fbk_rect area)
{
    const int first = area.x / FBK_CELL_PIXELS, last = (area.x + area.w - 1) / FBK_CELL_PIXELS;
    for (int word = first / FBK_WORD_CELLS; word <= last / FBK_WORD_CELLS; word++) {
        const int low = FBK_MAX(first - word * FBK_WORD_CELLS, 0), high = FBK_MIN(last - word * FBK_WORD_CELLS, 63);
        const uint64_t bits = UINT64_MAX << low & UINT64_MAX >> (63 - high);
        for (int y = area.y; y < area.y + area.h; y++) fbk_cells_row(cells, y)[word] |= bits;
    }
}

static inline void fbk_cells_mark_all(const struct fbk_cells *cells)
{
    fbk_cells_mark(cells, (fbk_rect){ 0, 0, cells->width, cells->height });
}

/* Fills short gaps between runs of marks, by dilating and then eroding. It fills none longer than `gap` cells. */
static inline uint64_t fbk_cells_close_gaps(uint64_t bits, int gap)
{
    int step = 1;
    for (; 2 * step <= gap + 1 && step < FBK_WORD_CELLS / 2; step *= 2) bits |= bits << step;
    uint64_t clear = ~bits;
    while (step /= 2) clear |= clear >> step;
    return ~clear;
}

/* Removes the lowest run of marks from a row's word, which must have one, and returns its pixels. */
static inline struct fbk_range fbk_cells_take_run(const struct fbk_cells *cells, uint64_t *bits, int word)
{
    const int low = __builtin_ctzll(*bits);
    const uint64_t carried = *bits + (UINT64_C(1) << low);
    const int high = carried ? __builtin_ctzll(carried) : FBK_WORD_CELLS;
    *bits &= carried;
    const int base = word * FBK_WORD_CELLS;
    return (struct fbk_range){ (base + low) * FBK_CELL_PIXELS, FBK_MIN((base + high) * FBK_CELL_PIXELS, cells->width) };
}

#endif
