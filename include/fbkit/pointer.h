/* The mouse and the touch screen, in the game's own pixels under any scale and rotation. */
#ifndef FBKIT_POINTER_H
#define FBKIT_POINTER_H

#include "base.h"

FBK_BEGIN_API

enum { FBK_TOUCHES = 10 };

/* All mice, touchpads and tablets move one pointer, and so does the first finger on a screen. You draw it. */
typedef struct fbk_pointer {
    int x, y;                     /* always inside the picture */
    int dx, dy;                   /* motion in this frame, which a mouse keeps up at the picture's edge */
    int wheel, wheel_x;           /* notches up, and right, in this frame */
    bool held, pressed, released; /* the left button or the finger. kit->key has BTN_RIGHT and the others */
    bool visible;                 /* it has moved, and not by a finger: time to draw a cursor */
} fbk_pointer;

typedef struct fbk_touch {
    int id;   /* stays with a finger until it lifts, from 0 to FBK_TOUCHES - 1 */
    int x, y; /* always inside the picture */
    bool pressed, released;
} fbk_touch;

/* Never NULL. It stays valid, and current, until the input is closed. */
const fbk_pointer *fbk_pointer_get(const fbk_input *input);

/* The fingers that are down, or lifted in this frame, then NULL. */
const fbk_touch *fbk_touch_get(const fbk_input *input, int index);

FBK_END_API

#endif
