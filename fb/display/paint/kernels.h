/*
 * The inner loops between a surface and a page. A narrow row is a row of the picture in the screen's pixel format, and
 * a wide row is the same after scaling. A block is 64 bytes, the size of a cache line.
 */
#ifndef FB_DISPLAY_PAINT_KERNELS_H
#define FB_DISPLAY_PAINT_KERNELS_H

#include "core/simd/cpu.h"
#include "core/simd/inline.h"
#include "fb/display/paint/cells.h"

#include <fbkit/palette.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are packed into words low byte first");

enum { FBK_BLOCK_BYTES = 64, FBK_LANE_BYTES = 16, FBK_ROTATE_TILE = 16, FBK_MAX_TARGETS = 6 };

/* The screen's pixel for each index. `planes` holds the same, split into bytes, for AVX-512's byte permutes. */
struct fbk_color_table {
    uint32_t pixels[FBK_COLORS]; /* a 16-bit pixel fills both halves. Loads may read one entry past the end */
    uint8_t planes[4][FBK_COLORS];
};

/* For each vector of a wide row: where in the narrow row to load from, and the byte shuffle to apply. */
struct fbk_shuffles {
    int32_t *origins;
    uint8_t *picks;
};

/* How a narrow row becomes a wide one. Both rows have a spare block at the end. */
struct fbk_stretch {
    int pixel_bytes;
    int factor;      /* the whole scale factor, or 0 if there is none */
    int32_t *starts; /* the byte at which each pixel starts in the wide row, and where the last ends */
    struct fbk_shuffles lanes, blocks;
};

/* Pixels, and the distance from a row to the next, which may be negative. */
struct fbk_rows {
    uint8_t *pixels;
    ptrdiff_t pitch;
};

static inline struct fbk_rows fbk_rows_at(struct fbk_rows rows, int x, int y)
{
    return (struct fbk_rows){ rows.pixels + y * rows.pitch + x, rows.pitch };
}

/* The sizes of a scaled pixel, in bytes, that `expand` supports: scales of 2 to 6, at 16 and 32 bits. */
#define FBK_EACH_EXPANDED_SIZE(X) X(4) X(6) X(8) X(10) X(12) X(16) X(20) X(24)

/* Rows that are all to get the same bytes. */
struct fbk_targets {
    uint8_t *rows[FBK_MAX_TARGETS];
    int count;
};

/* Indices are loaded four at a time, since the number of loads limits the lookups' speed. */
ALWAYS_INLINE size_t fbk_index_in_word(const uint8_t *indices, int at)
{
    uint32_t word;
    memcpy(&word, indices + at / 4 * 4, sizeof word);
    return (size_t)word >> at % 4 * 8 & 255;
}

struct fbk_paint_kernels {
    /* Copies what differs into `kept`, and marks its cells from row y on. True if anything did. */
    bool (*keep)(struct fbk_rows kept, struct fbk_rows fresh, const struct fbk_cells *cells, int y, int rows);
    /* Marks the cells that hold an index from `low` to `high`. Rows are padded to whole blocks. */
    void (*find)(struct fbk_rows picture, const struct fbk_cells *cells, uint8_t low, uint8_t high);
    /* Each column of `from` becomes a row of `to`. */
    void (*transpose)(struct fbk_rows to, struct fbk_rows from, int width, int height);
    void (*look_up)(uint8_t *to, const uint8_t *indices, int count, const struct fbk_color_table *table, int bytes);
    /* Makes the blocks that hold these bytes of a wide row, which come from these pixels of `narrow`. */
    void (*stretch)(const struct fbk_targets *to, struct fbk_range bytes, const uint8_t *narrow,
                    struct fbk_range pixels, const struct fbk_stretch *stretch);
    /*
     * Does look_up and stretch in one pass, and writes these blocks of the result. Each index of the padded row becomes
     * `size` bytes. Returns false if it does not support that size.
     */
    bool (*expand)(const struct fbk_targets *to, struct fbk_range blocks, const uint8_t *indices,
                   const uint32_t *pixels, int size);
    /* The most targets that each takes. If 0, it writes only to a wide row, and may write outside the blocks. */
    int stretch_targets, expand_targets;
    /* The rounded mean of two or more rows of XRGB8888, padded to whole blocks. `to` may be the first of them. */
    void (*average)(uint8_t *to, struct fbk_rows from, int count, int bytes);
    /* Writes the same bytes to each row, a whole cache line at a time, and never reads there. */
    void (*repeat)(struct fbk_rows to, int rows, const uint8_t *from, int bytes);
};

FBK_DECLARE_KERNELS(struct fbk_paint_kernels, fbk_paint_kernels);

/* The plain form of `keep`, for one row from pixel x on, which starts a block. */
bool fbk_keep_row(uint8_t *kept, const uint8_t *fresh, int x, int width, uint64_t *marks);

#endif
