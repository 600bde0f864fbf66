/* The tables that the library allocates. They follow their palette when loading adds, moves or frees entries. */
#ifndef FB_COLOR_TABLE_H
#define FB_COLOR_TABLE_H

#include "fb/palette.h"

#include <fbkit/table.h>

/* A table that multiplies each colour's red, green and blue by a factor from 0 to 1. */
fbk_remap *fbk_filter_new(const fbk_palette *palette, const float factors[3]);
uint32_t fbk_filtered(uint32_t rgb, const float factors[3]);

/* Frees a table from fbk_filter_new or fbk_blend_new. */
void fbk_table_free(void *table);

/* Corrects the palette's tables for its stale entries, except tables that the game has written to. */
void fbk_palette_update_tables(fbk_palette *palette);

#endif
