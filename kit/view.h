/* Telling input where the display has put the picture. */
#ifndef KIT_VIEW_H
#define KIT_VIEW_H

#include <fbkit/display.h>
#include <fbkit/input.h>

static inline void fbk_input_follow_display(fbk_input *input, const fbk_display_info *display)
{
    fbk_input_set_view(input, &(fbk_input_view){ display->width, display->height, display->screen_width,
                                                 display->screen_height, display->cell_width, display->cell_height,
                                                 display->area, display->rotate });
}

#endif
