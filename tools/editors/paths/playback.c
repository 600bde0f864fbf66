/* Trying a path out. The whole of it goes round until it is stopped; a part plays once. */
#include "core/memory.h"
#include "tools/editors/paths/paths.h"

/* The points at which the play begins and ends. */
static void find_ends(const struct path_editor *edit, int *from, int *to)
{
    const struct span span = span_of(this_path(edit), edit->playback.part);
    const bool backwards = edit->settings & BACKWARDS;
    *from = span.first + (backwards ? span.count - 1 : 0);
    *to = span.first + (backwards ? 0 : span.count - 1);
}

void playback_start(struct editor *editor, int part)
{
    struct path_editor *edit = path_editor(editor);
    if (!this_path(edit)->count) {
        editor_say(editor, "This path has no points.");
        return;
    }
    int last;
    edit->playback = (struct playback){ true, (enum path_part)part, 0 };
    find_ends(edit, &edit->point, &last);
    edit->playback.distance = fbk_path_distance(this_path(edit), edit->point);
    editor_say(editor, "A click or a key stops it.");
}

void playback_stop(struct path_editor *edit)
{
    const fbk_point at = this_path(edit)->points[edit->point];
    edit->playback.running = false;
    editor_say(&edit->editor, "Stopped at point %d, which is at %d, %d.", edit->point, at.x, at.y);
}

void playback_step(struct path_editor *edit)
{
    struct playback *playback = &edit->playback;
    const fbk_path *path = this_path(edit);
    const float way = edit->settings & BACKWARDS ? -1 : 1;
    int from, to;
    find_ends(edit, &from, &to);
    /* Ten on the slider is a path_speed of 1, and 0 is a crawl. */
    playback->distance += way * FBK_MAX((float)edit->speed, 0.5F) / 10;
    const bool arrived = way * (playback->distance - fbk_path_distance(path, to)) >= 0;
    if (arrived) playback->distance = fbk_path_distance(path, playback->part == WHOLE ? from : to);
    choose_point(edit, fbk_path_at(path, playback->distance).point);
    if (!arrived || playback->part == WHOLE) return;
    edit->point = to;
    playback_stop(edit);
}
