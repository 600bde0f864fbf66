/* The main loop. */
#include "tools/editors/common/editor.h"

#include "core/error.h"

static void pass_stroke(struct editor *editor, enum stroke stroke)
{
    if (stroke != STROKE_NONE) editor->kind->stroke(editor, stroke);
    if (stroke == STROKE_END) editor_commit(editor);
}

static void end_stroke(struct editor *editor)
{
    if (!editor->view.stroking) return;
    editor->view.stroking = false;
    pass_stroke(editor, STROKE_END);
}

static void perform(struct editor *editor, const struct action *action)
{
    end_stroke(editor);
    if (editor->ui.held && editor->ui.event.type == UI_KEY) editor_commit(editor); /* a slider's drag */
    editor->view.panning = false;
    action->run(editor, action->argument);
    editor_commit(editor);
}

static void draw(struct editor *editor)
{
    fbk_clear(editor->ui.screen, UI_PANEL);
    ui_fill(&editor->ui, (fbk_rect){ 0, STATUS_TOP, UI_WIDTH, UI_HEIGHT - STATUS_TOP }, UI_INK);
    editor->kind->draw(editor);
    ui_outline(&editor->ui, ui_inset(editor->view.area, -1), UI_INK);
    menus_draw(editor);
}

/* So that a crash or a power cut costs little. A failure here is reported when it matters, at the end. */
static void keep_recovery_current(struct editor *editor)
{
    if (!editor->recovery.due || editor->ui.kit->ticks < editor->recovery.due || editor->view.stroking) return;
    editor->recovery.due = 0;
    if (history_unsaved(&editor->history))
        recovery_write(editor);
    else
        recovery_drop(editor);
}

static void handle(struct editor *editor)
{
    if (editor->view.stroking && ui_key(&editor->ui) == KEY_ESC) {
        editor->view.stroking = false;
        editor_check(editor, editor->kind->restore(editor, editor->history.state));
        return;
    }
    if (editor->kind->handle(editor)) return;
    const struct action *action = menus_handle(editor);
    if (action)
        perform(editor, action);
    else
        pass_stroke(editor, view_handle(&editor->view, &editor->ui));
}

int editor_start(struct editor *editor, const char *file)
{
    char path[PATH_MAX];
    if (absolute_path(file ? file : "", path) < 0) return fbk_failure();
    return document_load(editor, path);
}

int editor_run(struct editor *editor, const char *program)
{
    struct ui *ui = &editor->ui;
    if (ui_open(ui) < 0) return fbk_perror(program);
    fbk_input_keep(ui->kit->input, FBK_SHORTCUT_INTERRUPT, editor->kind->copies);
    editor_say(editor, "F1 shows the help, and Tab opens the menus.");
    draw(editor);
    document_report_losses(editor);
    recovery_offer(editor, document_load);
    while (!editor->finished && ui_next(ui)) {
        if (ui->event.type != UI_DRAW) {
            handle(editor);
            continue;
        }
        draw(editor);
        keep_recovery_current(editor);
    }
    end_stroke(editor);
    editor_commit(editor);
    const bool unsaved = !editor->finished && history_unsaved(&editor->history);
    /* Before the screen is given back, which a second signal or a lost console may cut short. */
    if (unsaved) recovery_write(editor);
    int status = ui_close(ui) < 0 ? fbk_perror(program) : 0;
    if (!unsaved) recovery_drop(editor);
    if (unsaved && recovery_leave(editor, program) < 0) status = fbk_perror(program);
    return status;
}
