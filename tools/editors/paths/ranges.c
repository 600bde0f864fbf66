/* The commands on parts of paths. Each that destroys points asks first. */
#include "core/memory.h"
#include "tools/editors/paths/paths.h"

#include <stdio.h>

static bool find_span(struct editor *editor, int part, struct span *span)
{
    *span = span_of(this_path(path_editor(editor)), (enum path_part)part);
    if (!span->count) editor_say(editor, "This path has no points.");
    return span->count;
}

static bool confirm(struct editor *editor, const char *verb, const char *which, struct span span)
{
    char text[128];
    snprintf(text, sizeof text, "%s %s %d to %d of path %d?", verb, which, span.first, span.first + span.count - 1,
             editor->place + 1);
    return dialog_confirm(&editor->ui, verb, text, verb);
}

void delete_part(struct editor *editor, int part)
{
    struct span span;
    if (find_span(editor, part, &span) && confirm(editor, "Delete", part == WHOLE ? "all the points," : "points", span))
        fbk_path_remove(this_path(path_editor(editor)), span.first, span.count);
}

void keep_part(struct editor *editor, int part)
{
    struct span span;
    if (find_span(editor, part, &span) && confirm(editor, "Keep", "only points", span))
        fbk_path_keep(this_path(path_editor(editor)), span.first, span.count);
}

void smooth_part(struct editor *editor, int part)
{
    struct span span;
    if (!find_span(editor, part, &span)) return;
    if (span.count < 3) editor_say(editor, "Smoothing takes three points or more.");
    editor_check(editor, fbk_path_smooth(this_path(path_editor(editor)), span.first, span.count));
}

/* Returns the button, and puts the chosen path's number in dialog->chosen. */
static int choose_target(struct editor *editor, struct dialog *dialog)
{
    enum { LINE = 100 };
    const fbk_paths *paths = path_editor(editor)->paths;
    char **items = fbk_alloc((size_t)paths->count, sizeof *items + LINE);
    if (!items) return DIALOG_CANCELLED;
    for (int i = 0; i < paths->count; i++) {
        items[i] = (char *)(items + paths->count) + i * LINE;
        snprintf(items[i], LINE, "%2d  %-24s %7d points", i + 1, paths->paths[i]->name, paths->paths[i]->count);
    }
    dialog->items = items;
    dialog->count = paths->count;
    dialog->chosen = (editor->place + 1) % paths->count;
    const int answer = dialog_run(&editor->ui, dialog);
    free(items);
    return answer;
}

static void go_to_result(struct editor *editor, int target, int result)
{
    if (!editor_check(editor, result)) return;
    editor->place = target;
    choose_point(path_editor(editor), INT_MAX);
}

void copy_part(struct editor *editor, int part)
{
    const struct path_editor *edit = path_editor(editor);
    struct span span;
    struct dialog dialog = { .title = "Copy", .text = "Over which path?", .buttons = { "Copy", "Cancel" } };
    if (!find_span(editor, part, &span) || choose_target(editor, &dialog) < 0) return;
    fbk_path *target = edit->paths->paths[dialog.chosen];
    if (target->count &&
        !dialog_confirm(&editor->ui, "Copy", "That path has points, which the copy will replace.", "Replace them"))
        return;
    go_to_result(editor, dialog.chosen, fbk_path_copy(target, this_path(edit), span.first, span.count));
}

void append_part(struct editor *editor, int part)
{
    const struct path_editor *edit = path_editor(editor);
    struct span span;
    struct dialog dialog = { .title = "Append",
                             .text =
                                 "To which path? The steps can go on from its end, or the points can stay in place.",
                             .buttons = { "From its end", "In place", "Cancel" } };
    const int answer = find_span(editor, part, &span) ? choose_target(editor, &dialog) : DIALOG_CANCELLED;
    if (answer < 0) return;
    fbk_path *target = edit->paths->paths[dialog.chosen];
    go_to_result(editor, dialog.chosen,
                 (answer ? fbk_path_append : fbk_path_continue)(target, this_path(edit), span.first, span.count));
}

void delete_all(struct editor *editor, int and_settings)
{
    struct path_editor *edit = path_editor(editor);
    const char *verb = and_settings ? "Reset" : "Delete all";
    const char *text = and_settings ? "Delete every path, and put away the sprites, the background and the settings?"
                                    : "Delete every path?";
    if (!dialog_confirm(&editor->ui, verb, text, verb) ||
        !editor_check(editor, paths_replace(edit, fbk_paths_new(FIRST_PATHS))))
        return;
    editor->place = 0;
    if (!and_settings) return;
    paths_reset_settings(edit);
    paths_fit(editor);
}
