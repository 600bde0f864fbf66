/* What every command may do to an editor: show a message, make an undo step, and so on. */
#include "core/error.h"
#include "tools/editors/common/editor.h"

#include <stdio.h>
#include <string.h>

enum { MESSAGE_TICKS = 240, RECOVERY_TICKS = 20 * 60 };

void editor_say(struct editor *editor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editor->message, sizeof editor->message, format, arguments);
    va_end(arguments);
    editor->message_until = editor->ui.kit->ticks + MESSAGE_TICKS;
}

void editor_note_loss(struct editor *editor, const char *format, ...)
{
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const size_t used = strlen(editor->losses);
    snprintf(editor->losses + used, sizeof editor->losses - used, "\n• %s", line);
}

bool editor_check(struct editor *editor, int result)
{
    if (result < 0 && result != -ECANCELED) dialog_tell(&editor->ui, "That did not work", fbk_error());
    return result >= 0;
}

void editor_path_beside(const struct editor *editor, const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%.*s%s", (int)(basename(editor->path) - editor->path), editor->path, name);
}

void editor_commit(struct editor *editor)
{
    struct fbk_bytes state;
    if (editor->kind->snapshot(editor, &state) < 0 || history_commit(&editor->history, state, editor->place) < 0) {
        editor->history.saved = -1;
        editor_say(editor, "This cannot be undone: %s", fbk_error());
    }
    if (!editor->recovery.due) editor->recovery.due = editor->ui.kit->ticks + RECOVERY_TICKS;
}

void editor_draw_status(struct editor *editor, const char *format, ...)
{
    char size[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(size, sizeof size, format, arguments);
    va_end(arguments);
    const struct view *view = &editor->view;
    fbk_text(editor->ui.screen, 5, 291, UI_DIM, "Zoom");
    ui_label(&editor->ui, (fbk_rect){ 380, STATUS_TOP, 255, UI_HEIGHT - STATUS_TOP }, FBK_ALIGN_RIGHT, UI_DIM,
             "%d, %d   %s   %d%%", view->cursor.x, view->cursor.y, size, view->scale * 100 / VIEW_ONE);
}

void editor_zoom(struct editor *editor, int steps)
{
    if (steps)
        view_zoom(&editor->view, steps);
    else
        editor->kind->fit(editor);
}

const char *document_name(const struct editor *editor)
{
    return *basename(editor->path) ? basename(editor->path) : "untitled";
}
