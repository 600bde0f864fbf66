/* Pair kerning from an OpenType font's GPOS table, which FreeType does not read. Most recent fonts have no other. */
#ifndef FB_TEXT_FORMATS_GPOS_H
#define FB_TEXT_FORMATS_GPOS_H

#include "fb/source.h"

enum { FBK_GPOS_MAX_SUBTABLES = 256 }; /* any more are ignored */

struct fbk_gpos {
    struct fbk_source table;
    uint32_t subtables[FBK_GPOS_MAX_SUBTABLES]; /* the offsets of the pair adjustments of every "kern" feature */
    int count;
};

/* It keeps a pointer to the table. Whatever is damaged in it reads as zeros. */
void fbk_gpos_open(struct fbk_gpos *gpos, struct fbk_source table);

/* What to add to the left glyph's advance, in the font's units. */
int fbk_gpos_kerning(const struct fbk_gpos *gpos, int left, int right);

#endif
