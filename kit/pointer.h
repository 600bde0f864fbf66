#ifndef KIT_POINTER_H
#define KIT_POINTER_H

#include <fbkit.h>

/* Draws the mouse's arrow, if a mouse is in use. */
static inline void fbk_draw_pointer(const fbk_kit *kit)
{
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    if (!pointer->visible) return;
    const fbk_point arrow[] = { { pointer->x, pointer->y },
                                { pointer->x, pointer->y + 9 },
                                { pointer->x + 6, pointer->y + 6 } };
    fbk_fill_polygon(kit->screen, arrow, 3, FBK_WHITE);
    fbk_draw_polygon(kit->screen, arrow, 3, FBK_BLACK);
}

#endif
