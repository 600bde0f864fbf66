/* The inner loops between a surface and a page. */
#ifndef FB_DISPLAY_PAINT_KERNELS_H
#define FB_DISPLAY_PAINT_KERNELS_H

#include "core/cpu.h"
#include "fb/display/paint/cells.h"

#include <fbkit/palette.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are packed into words low byte first");

enum { FBK_BLOCK_BYTES = 64, FBK_LANE_BYTES = 16, FBK_TURN_TILE = 16 };

/* Each index as a screen's pixel: whole, and cut into bytes for CPUs that look up a vector of bytes at once. */
struct fbk_color_table {
    uint32_t pixels[FBK_COLORS]; /* one of two bytes is there twice */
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

struct fbk_paint_kernels {
    /* Copies what differs into `kept`, and marks its cells from row y on. True if anything did. */
    bool (*keep)(struct fbk_rows kept, struct fbk_rows fresh, const struct fbk_cells *cells, int y, int rows);
    /* Marks the cells that hold an index from `low` to `high`. Rows are padded to whole blocks. */
    void (*find)(struct fbk_rows picture, const struct fbk_cells *cells, uint8_t low, uint8_t high);
    /* Each column of `from` becomes a row of `to`. */
    void (*transpose)(struct fbk_rows to, struct fbk_rows from, int width, int height);
    void (*look_up)(uint8_t *to, const uint8_t *indices, int count, const struct fbk_color_table *table, int bytes);
    /* Makes at least these bytes of `wide`, which come from these pixels of `narrow`. */
    void (*stretch)(uint8_t *wide, struct fbk_span bytes, const uint8_t *narrow, struct fbk_span pixels,
                    const struct fbk_stretch *stretch);
    /*
     * Optional: look_up and stretch in one, where each index becomes `size` bytes, to a page's row and to `copy`. The
     * lookups then cost nothing while the page's memory is the limit. False if it has no form for this run.
     */
    bool (*expand)(uint8_t *to, uint8_t *copy, const uint8_t *indices, int count, const uint32_t *pixels, int size);
    /* Writes the same bytes to each row, in order, and never reads there. */
    void (*repeat)(struct fbk_rows to, int rows, const uint8_t *from, int bytes);
};

FBK_DECLARE_KERNELS(struct fbk_paint_kernels, fbk_paint_kernels);

/* The plain form of `keep`, for one row from pixel x on, which starts a cell. */
bool fbk_keep_row(uint8_t *kept, const uint8_t *fresh, int x, int width, uint64_t *marks);

#endif
