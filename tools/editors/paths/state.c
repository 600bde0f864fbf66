/* The paths that are being edited, and the chosen point. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/editors/paths/paths.h"

static int nearest_point(const fbk_path *path, int point)
{
    return FBK_MAX(0, FBK_MIN(point, path->count - 1));
}

void choose_point(struct path_editor *edit, int point)
{
    edit->point = nearest_point(this_path(edit), point);
}

struct span span_of(const fbk_path *path, enum path_part part)
{
    const int x = nearest_point(path, path->mark_x), y = nearest_point(path, path->mark_y);
    if (!path->count || part == WHOLE) return (struct span){ 0, path->count };
    if (part == X_TO_Y) return (struct span){ FBK_MIN(x, y), abs(y - x) + 1 };
    return part == START_TO_X ? (struct span){ 0, x + 1 } : (struct span){ x, path->count - x };
}

int paths_replace(struct path_editor *edit, fbk_paths *paths)
{
    if (!paths || (!paths->count && !fbk_paths_add(paths, NULL))) {
        fbk_paths_free(paths);
        return fbk_failure();
    }
    fbk_paths_free(edit->paths);
    edit->paths = paths;
    edit->editor.place = FBK_MIN(edit->editor.place, paths->count - 1);
    return 0;
}

/* The game's screen and this path. */
void paths_fit(struct editor *editor)
{
    const struct path_editor *edit = path_editor(editor);
    const fbk_path *path = this_path(edit);
    fbk_point low = { 0, 0 }, high = edit->scenery.size;
    for (int i = 0; i < path->count; i++) {
        low = (fbk_point){ FBK_MIN(low.x, path->points[i].x), FBK_MIN(low.y, path->points[i].y) };
        high = (fbk_point){ FBK_MAX(high.x, path->points[i].x), FBK_MAX(high.y, path->points[i].y) };
    }
    view_fit(&editor->view, (fbk_rect){ low.x, low.y, high.x - low.x, high.y - low.y });
}

void paths_reset_settings(struct path_editor *edit)
{
    edit->tool = DRAW;
    edit->settings = SHOW_BACKGROUND | PLOT;
    edit->speed = 20;
    scenery_reset(&edit->scenery);
}
