/* The display fonts, and the panels and gauges that go with them. All draw on the screen. */
#ifndef GAMES_COMMON_LETTERING_H
#define GAMES_COMMON_LETTERING_H

#include "assets.h"

/* Capitals, digits and .,:!?-+/'%<>* (a times sign). The first three are 10 pixels high, and the heading 21. */
enum face { FACE_WHITE, FACE_GOLD, FACE_DIM, FACE_HEADING, FACES };

/* y is the top. */
void arcade_text(int x, int y, enum face face, fbk_align align, const char *format, ...) FBK_PRINTF(5);

/* A dark translucent panel with a border. */
void arcade_panel(int x, int y, int w, int h);

/* Darkens a rectangle, with no border. */
void arcade_dim(int x, int y, int w, int h);

/* A shaded bar that is `full` from 0 to 1, from the left; or, from 0 to -1, from the right. */
void arcade_gauge(fbk_rect bar, float full, enum ramp ramp);

#endif
