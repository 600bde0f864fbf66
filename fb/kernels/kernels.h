/* The inner loops of shapes and text. None touches a byte beside the pixels that it is given. */
#ifndef FB_KERNELS_KERNELS_H
#define FB_KERNELS_KERNELS_H

#include "core/simd/cpu.h"

enum { FBK_WIDEST_VECTOR = 64 };

/* Two whole words, which the compiler fills in registers. With bytes it goes through the stack, and stalls. */
struct fbk_stamp {
    int width, rows;
    int16_t bit;  /* of each column, for the first row */
    int16_t step; /* 1 if each row takes the next bit, 0 if all take the same */
    uint32_t color;
};

/* Pixels from `left` up to `right`; none if `right` is not greater. */
struct fbk_span {
    int16_t left, right;
};

struct fbk_draw_kernels {
    /* Sets the pixels whose bit is set in their column's byte. */
    void (*stamp)(uint8_t *to, ptrdiff_t pitch, const uint8_t *columns, struct fbk_stamp stamp);
    void (*fill)(uint8_t *to, ptrdiff_t pitch, int width, int rows, uint8_t color);
    /* One span a row. */
    void (*fill_spans)(uint8_t *to, ptrdiff_t pitch, const struct fbk_span *spans, int rows, uint8_t color);
    /* Rows i above and below the centre get reaches[i] pixels to either side of it. */
    void (*fill_around)(uint8_t *centre, ptrdiff_t pitch, const int *reaches, int rows, uint8_t color);
    /* Row after row. A row may overlap its own source, but none that is yet to be read. */
    void (*copy)(uint8_t *to, ptrdiff_t pitch, const uint8_t *from, ptrdiff_t from_pitch, int width, int rows);
    void (*remap)(uint8_t *to, ptrdiff_t pitch, int width, int rows, const uint8_t *table);
};

FBK_DECLARE_KERNELS(struct fbk_draw_kernels, fbk_draw_kernels);

#endif
