/* A zoomed window on a document, with a cursor that the pointer and the arrow keys both move. */
#ifndef TOOLS_EDITORS_COMMON_VIEW_H
#define TOOLS_EDITORS_COMMON_VIEW_H

#include "tools/editors/common/ui/ui.h"

enum { VIEW_ONE = 32 }; /* the scale of one screen pixel a pixel */

enum stroke { STROKE_NONE, STROKE_BEGIN, STROKE_MOVE, STROKE_END };

struct view {
    fbk_rect area;
    fbk_rect limits;  /* where the keys can take the cursor, and the middle of the window can go */
    fbk_point origin; /* the document's (0, 0) on the screen */
    int scale;
    fbk_point cursor, start; /* in the document: now, and when the stroke began */
    bool stroking, by_keys;
    bool latches; /* a tap of Space begins a stroke and the next ends it, so that no key need be held */
    bool pans;    /* the left button drags the window, as the middle one always does */
    bool panning;
    fbk_point grip;
};

fbk_point view_to_screen(const struct view *view, fbk_point at);
fbk_point view_to_document(const struct view *view, fbk_point at);

/* The middle of a document's pixel, on the screen. */
fbk_point view_middle_of(const struct view *view, fbk_point at);

void view_fit(struct view *view, fbk_rect part);
void view_zoom(struct view *view, int steps);

/* Puts the cursor there, and scrolls if it is out of sight. */
void view_go_to(struct view *view, fbk_point at);
enum stroke view_handle(struct view *view, const struct ui *ui);

/* Whether the user is aiming at the document. */
static inline bool view_shows_cursor(const struct view *view, const struct ui *ui)
{
    return view->stroking || !ui->pointing || (!view->pans && ui_inside(view->area, ui->pointer));
}

/* The way that an arrow key points, whatever its modifiers. */
fbk_point arrow_direction(int key);

#endif
