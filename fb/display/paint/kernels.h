/* The inner loops between a surface and a page. */
#ifndef FB_DISPLAY_PAINT_KERNELS_H
#define FB_DISPLAY_PAINT_KERNELS_H

#include "core/simd/cpu.h"
#include "core/simd/inline.h"
#include "fb/display/paint/cells.h"

#include <fbkit/palette.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are packed into words low byte first");

enum { FBK_BLOCK_BYTES = 64, FBK_LANE_BYTES = 16, FBK_TURN_TILE = 16, FBK_MAX_TARGETS = 6 };

/* Each index as a screen's pixel: whole, and cut into bytes for CPUs that look up a vector of bytes at once. */
struct fbk_color_table {
    uint32_t pixels[FBK_COLORS]; /* one of two bytes is there twice. Not last, since a load may take one more */
    uint8_t planes[4][FBK_COLORS];
};

/* For each piece of a wide row: where its narrow bytes start, and which of them each of its own bytes takes. */
struct fbk_shuffles {
    int32_t *origins;
    uint8_t *picks;
};

/* How a narrow row, of the picture's pixels, becomes a wide one. Both have a block to spare at the end. */
struct fbk_stretch {
    int pixel_bytes;
    int factor;      /* 0 unless all pixels grow alike */
    int32_t *starts; /* the byte at which each narrow pixel starts in the wide row; one more ends the last */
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

/* The bytes of a scaled pixel for which `expand` has a form: 2 to 6 times, at 16 and 32 bits. */
#define FBK_EACH_EXPANDED_SIZE(X) X(4) X(6) X(8) X(10) X(12) X(16) X(20) X(24)

/* Rows that are all to get the same bytes. */
struct fbk_targets {
    uint8_t *rows[FBK_MAX_TARGETS];
    int count;
};

/* Indices are loaded four at a time, since loads are what the lookups run out of. */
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
    /* Makes at least these bytes of `wide`, which come from these pixels of `narrow`. */
    void (*stretch)(uint8_t *wide, struct fbk_range bytes, const uint8_t *narrow, struct fbk_range pixels,
                    const struct fbk_stretch *stretch);
    /*
     * look_up and stretch in one, where each index of a padded row becomes `size` bytes. Makes these blocks
     * of the result. Lookups cost nothing while a page's memory is the limit. False if it has no form for the size.
     */
    bool (*expand)(const struct fbk_targets *to, struct fbk_range blocks, const uint8_t *indices,
                   const uint32_t *pixels, int size);
    int rows_at_once; /* the most targets for `expand`. With 0 it takes a wide row only, and may write around the blocks
                       */
    /* Writes the same bytes to each row, a whole cache line at a time, and never reads there. */
    void (*repeat)(struct fbk_rows to, int rows, const uint8_t *from, int bytes);
};

FBK_DECLARE_KERNELS(struct fbk_paint_kernels, fbk_paint_kernels);

/* The plain form of `keep`, for one row from pixel x on, which starts a block. */
bool fbk_keep_row(uint8_t *kept, const uint8_t *fresh, int x, int width, uint64_t *marks);

#endif
