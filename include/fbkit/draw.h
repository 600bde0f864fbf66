/* Shapes. Every call clips, takes any int, and costs no more than what is visible. */
#ifndef FBKIT_DRAW_H
#define FBKIT_DRAW_H

#include "base.h"

FBK_BEGIN_API

/* Fills the clip rectangle. */
void fbk_clear(fbk_surface *target, int color);

void fbk_fill_rect(fbk_surface *target, int x, int y, int w, int h, int color);

FBK_END_API

#endif
