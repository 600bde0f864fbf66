/* The mouse and the touch screen, in the game's own pixels under any scale and rotation. */
#ifndef FBKIT_POINTER_H
#define FBKIT_POINTER_H

#include "base.h"

FBK_BEGIN_API

enum { FBK_TOUCHES = 10 };

/* All mice, touchpads and tablets move one pointer, and so does the first finger on a screen. The game draws the
 * cursor. */
typedef struct fbk_pointer {
    int x, y;                     /* always inside the picture */
    int dx, dy;                   /* motion in this frame. A mouse goes on reporting it at the picture's edge */
    int wheel, wheel_x;           /* notches up, and right, in this frame */
    bool held, pressed, released; /* the left button or the finger. kit->key has BTN_RIGHT and the others */
    bool visible; /* true once a mouse has moved it, and false after a touch: whether to draw a cursor */
} fbk_pointer;

typedef struct fbk_touch {
    int id;   /* stays with a finger until it lifts, from 0 to FBK_TOUCHES - 1 */
    int x, y; /* always inside the picture */
    bool pressed, released;
} fbk_touch;

/* Never NULL. The pointer stays valid until the input is closed, and each frame updates what it points to. */
const fbk_pointer *fbk_pointer_get(const fbk_input *input);

/* The fingers that are down, or were lifted in this frame, by index from 0. NULL after the last. */
const fbk_touch *fbk_touch_get(const fbk_input *input, int index);

FBK_END_API

#endif
