/*
 * Tables that turn indices into other indices: for translucency, light and recolouring.
 * They choose among the colours in use, so fbk_palette_fill before that gives them more to choose from. They never turn
 * an opaque colour into index 0, nor into one that cycles.
 *
 * Build a fbk_remap after loading your images, and again after loading more. A table from fbk_blend_new follows later
 * loads by itself, unless you have written to it.
 */
#ifndef FBKIT_TABLE_H
#define FBKIT_TABLE_H

#include "palette.h"

FBK_BEGIN_API

/* Index i becomes to[i]. Write it freely. */
typedef struct fbk_remap {
    uint8_t to[FBK_COLORS];
} fbk_remap;

/* Drawing `source` over `destination` gives to[source][destination]. Write it freely. */
typedef struct fbk_blend {
    uint8_t to[FBK_COLORS][FBK_COLORS];
} fbk_blend;

typedef enum fbk_blend_mode {
    FBK_BLEND_MIX,     /* glass and ghosts */
    FBK_BLEND_ADD,     /* fire and lamps */
    FBK_BLEND_MULTIPLY /* shadows and coloured filters */
} fbk_blend_mode;

/* A table that changes nothing. Start from it to swap single colours. */
fbk_remap fbk_remap_identity(void);

/* Light: each colour moves `amount` of the way, 0 to 1, towards `rgb`. Black dims and white brightens. 0 stays 0. */
fbk_remap fbk_remap_light(const fbk_palette *palette, uint32_t rgb, float amount);

/* Each colour becomes `rgb` at its own brightness: white gives greys. 0 stays 0. */
fbk_remap fbk_remap_tint(const fbk_palette *palette, uint32_t rgb);

/* Translucency, with an `opacity` from 0 to 1. A source of 0 leaves the destination as it is. */
fbk_blend *fbk_blend_new(const fbk_palette *palette, fbk_blend_mode mode, float opacity);
void fbk_blend_free(fbk_blend *blend);

/* Sends a rectangle's pixels through a table, such as a fbk_remap's `to`, or a fbk_blend's `to[color]`. */
void fbk_remap_rect(fbk_surface *target, int x, int y, int w, int h, const uint8_t table[FBK_COLORS]);

FBK_END_API

#endif
