/* Finding the closest of up to 256 colours, many times over. */
#ifndef FB_COLOR_MATCH_H
#define FB_COLOR_MATCH_H

#include "core/simd/cpu.h"
#include "fb/color/rgb.h"

#include <fbkit/palette.h>

enum {
    FBK_MATCH_SIDE = 16, /* of the cell that a search starts in */
    FBK_MATCH_CELLS = 4096,
    FBK_MATCH_POOL = 0xffff,
    FBK_MATCH_GROUP = 8 /* the candidates that a vector search takes at once */
};

/* One cell's candidates: a range of the pool. */
struct fbk_candidates {
    uint16_t first, count;
};

/*
 * The colour cube is halved on each side, up to five times over. The first search in a cell picks from its parent's
 * colours the few that can be closest to any point in it, and later searches try only those. The answer is exact, and
 * the lowest index wins a tie. A search may run up to a group past its list, since another true colour does no harm.
 */
struct fbk_matcher {
    int count, used;
    uint32_t rgb[FBK_COLORS];
    struct fbk_candidates larger[FBK_MATCH_CELLS], cells[FBK_MATCH_CELLS], eighths[FBK_MATCH_CELLS][8];
    uint32_t pool[FBK_MATCH_POOL + FBK_MATCH_GROUP]; /* each is index << 24 | rgb. It starts with all the colours */
};

/* Reset it before use, and release it with free(). */
struct fbk_matcher *fbk_matcher_new(void);

/* Add all the colours, one at least, between this and the first search. */
void fbk_matcher_reset(struct fbk_matcher *matcher);
void fbk_matcher_add(struct fbk_matcher *matcher, int index, uint32_t rgb);

/* The error that the row above passes to one pixel, in sixteenths. The fourth member is padding. */
struct fbk_dither_error {
    int16_t blue, green, red, spare;
};

enum { FBK_DITHER_ROWS = 4 };

/* Rows of Floyd and Steinberg's error diffusion, which all run the same way. */
struct fbk_dither_band {
    const uint32_t *argb; /* a pixel with no alpha at all is left out, and passes nothing on */
    uint8_t *indices;
    struct fbk_dither_error *errors; /* in: for the first row; out: for the next band. Each end has a spare */
    int width, rows;
    bool backwards;
};

struct fbk_match_kernels {
    /* A full search of colours in the pool's form, which are followed by a group more. */
    void (*find_among)(const uint32_t *colors, int color_count, const uint32_t *rgb, int count, uint8_t *indices);
    /* The top byte of each colour is ignored. */
    void (*find)(struct fbk_matcher *matcher, const uint32_t *rgb, int count, uint8_t *indices);
    void (*dither)(struct fbk_matcher *matcher, struct fbk_dither_band band);
};

FBK_DECLARE_KERNELS(struct fbk_match_kernels, fbk_match_kernels);

static inline void fbk_matcher_find(struct fbk_matcher *matcher, const uint32_t *rgb, int count, uint8_t *indices)
{
    FBK_KERNELS(fbk_match_kernels)->find(matcher, rgb, count, indices);
}

#endif
