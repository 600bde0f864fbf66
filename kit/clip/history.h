/* The last seconds of pictures. Only the newest is kept whole; for each of the others, a ring holds what changed. */
#ifndef KIT_CLIP_HISTORY_H
#define KIT_CLIP_HISTORY_H

#include "fb/display/paint/frame.h"

struct fbk_history;

/* For up to `frames` pictures like this one. It keeps fewer if their changes would pass its limit of memory. */
struct fbk_history *fbk_history_new(int width, int height, int pixel_bytes, int frames);
void fbk_history_free(struct fbk_history *history);

bool fbk_history_suits(const struct fbk_history *history, int width, int height, int pixel_bytes);
fbk_point fbk_history_size(const struct fbk_history *history);
void fbk_history_add(struct fbk_history *history, struct fbk_rows picture, const fbk_palette *palette,
                     const fbk_raster *raster);

/* Goes back to the oldest picture, and returns how many there are. Take them all before adding another. */
int fbk_history_rewind(struct fbk_history *history);

/* The next picture, as rows of 0xRRGGBB. NULL skips it. */
void fbk_history_take(struct fbk_history *history, uint32_t *rgb);

#endif
