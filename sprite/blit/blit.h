/* Running a sprite's program. */
#ifndef SPRITE_BLIT_BLIT_H
#define SPRITE_BLIT_BLIT_H

#include "sprite/blit/kernels.h"
#include "sprite/sprite.h"

/* Draws `part` of the ink, which the caller has clipped, at `to`. It knows FBK_FLIP_X and FBK_FLIP_Y. */
void fbk_blit_part(uint8_t *to, ptrdiff_t pitch, const struct fbk_compiled *compiled, fbk_rect part, unsigned flip);

#endif
