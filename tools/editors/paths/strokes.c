/* What each tool does with a stroke. */
#include "core/memory.h"
#include "tools/editors/paths/paths.h"

/* In pixels of the screen. */
enum { REACH = 8, TRAIL_STEP = 10 };

static float squared_gap(fbk_point at, fbk_point from, fbk_point to)
{
    const float x = (float)(at.x - from.x), y = (float)(at.y - from.y);
    const float dx = (float)(to.x - from.x), dy = (float)(to.y - from.y), length = dx * dx + dy * dy;
    const float along = length > 0 ? FBK_CLAMP((x * dx + y * dy) / length, 0, 1) : 0;
    return (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
}

static float squared_in_document(const struct view *view, int on_screen)
{
    const float distance = (float)(on_screen * VIEW_ONE) / (float)view->scale;
    return distance * distance;
}

/* The point within reach, or with a `length` of 1 the point that such a line leads to; or -1. The chosen one wins a
 * tie. */
static int within_reach(const struct path_editor *edit, int length)
{
    const fbk_path *path = this_path(edit);
    float least = squared_in_document(&edit->editor.view, REACH);
    int found = -1;
    for (int i = length; i < path->count; i++) {
        const float gap = squared_gap(edit->editor.view.cursor, path->points[i - length], path->points[i]);
        if (gap < least || (gap == least && i == edit->point)) least = gap, found = i;
    }
    return found;
}

static int grab_point(struct path_editor *edit)
{
    const fbk_point at = edit->editor.view.cursor;
    const int point = within_reach(edit, 0), found = point >= 0 ? point : within_reach(edit, 1);
    const int result = point < 0 && found >= 0 ? fbk_path_insert(this_path(edit), found, at.x, at.y) : 0;
    edit->grabbed = found >= 0 && result >= 0;
    if (edit->grabbed) edit->point = found;
    return result;
}

static int apply(struct path_editor *edit, enum stroke stroke)
{
    const struct view *view = &edit->editor.view;
    fbk_path *path = this_path(edit);
    const fbk_point at = view->cursor, last = stroke == STROKE_BEGIN ? at : edit->last;
    if (edit->tool == DRAW && stroke != STROKE_BEGIN &&
        squared_gap(at, last, last) < squared_in_document(view, TRAIL_STEP))
        return 0;
    edit->last = at;
    if (edit->tool == MOVE_PATH) return fbk_path_shift(path, at.x - last.x, at.y - last.y);
    if (edit->tool == DRAW) {
        const int result = fbk_path_add(path, at.x, at.y);
        choose_point(edit, INT_MAX);
        return result;
    }
    if (edit->tool != MOVE_POINT) return 0;
    if (stroke == STROKE_BEGIN) return grab_point(edit);
    if (!edit->grabbed) return 0;
    const fbk_point old = path->points[edit->point];
    return fbk_path_set(path, edit->point, old.x + at.x - last.x, old.y + at.y - last.y);
}

void paths_stroke(struct editor *editor, enum stroke stroke)
{
    if (stroke != STROKE_END && apply(path_editor(editor), stroke) < 0) editor_say(editor, "%s", fbk_error());
}
