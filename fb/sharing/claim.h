/* The start and end of a load, which may be of several images. */
#ifndef FB_SHARING_CLAIM_H
#define FB_SHARING_CLAIM_H

#include "fb/palette.h"

struct fbk_palette_load {
    fbk_palette *palette; /* may be NULL */
    unsigned reclaims;
    float distance, worst_distance;
    uint8_t entries[FBK_ENTRY_BYTES];
};

/* Loads may nest. */
void fbk_palette_begin_load(struct fbk_palette_load *load, fbk_palette *palette);

/* After a failure, this undoes the load. If other art has given way meanwhile, the entries are left to be reclaimed. */
void fbk_palette_end_load(const struct fbk_palette_load *load, bool succeeded);

#endif
