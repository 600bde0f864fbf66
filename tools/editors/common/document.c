/* Opening, saving and leaving, with every question that keeps work from being lost. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/editors/common/editor.h"

#include <stdio.h>
#include <unistd.h>

static void belongs_to(struct editor *editor, const char *path)
{
    if (path != editor->path) snprintf(editor->path, sizeof editor->path, "%s", path);
    if (stat(path, &editor->on_disk) < 0) editor->on_disk = (struct stat){ 0 };
    recovery_drop(editor);
}

static int begin(struct editor *editor, const char *path)
{
    belongs_to(editor, path);
    editor->place = 0;
    editor->kind->fit(editor);
    struct fbk_bytes state;
    if (editor->kind->snapshot(editor, &state) < 0) return fbk_failure();
    history_reset(&editor->history, state);
    return 0;
}

int document_load(struct editor *editor, const char *path)
{
    struct stat status;
    const bool is_new = !*basename(path) || (stat(path, &status) < 0 && errno == ENOENT);
    if (!is_new && (stat(path, &status) < 0 || !S_ISREG(status.st_mode)))
        return FBK_FAIL(EINVAL, "%s is not a file that can be opened", path);
    char losses[NOTE_SIZE];
    memcpy(losses, editor->losses, sizeof losses);
    *editor->losses = 0;
    if ((is_new ? editor->kind->start_new(editor, path, false) : editor->kind->load(editor, path)) == 0)
        return begin(editor, path);
    memcpy(editor->losses, losses, sizeof losses);
    return fbk_failure();
}

void document_report_losses(struct editor *editor)
{
    if (!*editor->losses) return;
    char text[2 * NOTE_SIZE];
    snprintf(text, sizeof text,
             "The editor cannot hold all of this file:%s\n\nThe file stays as it is, unless you agree to replace it.",
             editor->losses);
    dialog_tell(&editor->ui, document_name(editor), text);
}

bool document_choose_target(struct editor *editor, const char *title, const char *extensions, char path[PATH_MAX])
{
    while (choose_file(&editor->ui, &(struct chooser){ title, "Save", extensions, true }, path))
        if (access(path, F_OK) < 0 ||
            dialog_confirm(&editor->ui, basename(path), "That file exists already.", "Replace it"))
            return true;
    return false;
}

static bool changed_on_disk(const struct editor *editor)
{
    struct stat now;
    const struct stat *then = &editor->on_disk;
    return stat(editor->path, &now) == 0 &&
           (now.st_size != then->st_size || now.st_mtim.tv_sec != then->st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != then->st_mtim.tv_nsec);
}

static enum saved save_to(struct editor *editor, const char *path)
{
    const bool same = strcmp(path, editor->path) == 0, changed = same && changed_on_disk(editor);
    if (changed || (same && *editor->losses)) {
        char text[2 * NOTE_SIZE] = "Another program has written this file since it was opened here.";
        if (!changed) snprintf(text, sizeof text, "Saving over this file loses some of it:%s", editor->losses);
        struct dialog dialog = { .title = basename(path),
                                 .text = text,
                                 .buttons = { "Save a copy…", "Replace it", "Cancel" } };
        const int answer = dialog_run(&editor->ui, &dialog);
        if (answer != 1) return answer == 0 ? SAVE_ELSEWHERE : NOT_SAVED;
    }
    const enum saved saved = editor->kind->save(editor, path);
    if (saved == SAVED_WHOLE) {
        belongs_to(editor, path);
        *editor->losses = 0;
        editor->history.saved = editor->history.done;
        editor_say(editor, "Saved %s", path);
    } else if (saved == SAVED_IN_PART) {
        if (same && stat(path, &editor->on_disk) == 0) editor->history.saved = -1;
        editor_say(editor, "Wrote %s. What it cannot hold is still unsaved.", basename(path));
    }
    return saved;
}

/* The document's name. With `own_format`, that of another file, which can hold all of it. */
static void suggest(const struct editor *editor, char path[PATH_MAX], bool own_format)
{
    const char *name = basename(editor->path), *dot = own_format ? strrchr(name, '.') : NULL;
    const char *ending = !*name ? editor->kind->untitled : own_format ? strrchr(editor->kind->untitled, '.') : "";
    const size_t kept = dot ? (size_t)(dot - editor->path) : strlen(editor->path);
    const char *copy = dot && strcmp(dot, ending) == 0 ? "-copy" : "";
    snprintf(path, PATH_MAX, "%.*s%s%s", (int)FBK_MIN(kept, PATH_MAX - 32), editor->path, copy, ending);
}

void document_save(struct editor *editor, int rename)
{
    enum saved saved = rename || !*basename(editor->path) ? SAVE_ELSEWHERE : save_to(editor, editor->path);
    for (bool own_format = !rename; saved == SAVE_ELSEWHERE; own_format = true) {
        char path[PATH_MAX];
        suggest(editor, path, own_format);
        saved =
            document_choose_target(editor, "Save as", editor->kind->saves, path) ? save_to(editor, path) : NOT_SAVED;
    }
}

static bool may_let_go(struct editor *editor)
{
    if (!history_unsaved(&editor->history)) return true;
    struct dialog dialog = { .title = document_name(editor),
                             .text = "There are changes that have not been saved.",
                             .buttons = { "Save", "Discard them", "Cancel" } };
    const int answer = dialog_run(&editor->ui, &dialog);
    if (answer == 0) document_save(editor, false);
    return answer == 1 || !history_unsaved(&editor->history);
}

void document_new(struct editor *editor, int unused)
{
    (void)unused;
    if (!may_let_go(editor)) return;
    char folder[PATH_MAX];
    editor_path_beside(editor, "", folder);
    if (!editor_check(editor, editor->kind->start_new(editor, folder, true))) return;
    *editor->losses = 0;
    editor_check(editor, begin(editor, folder));
}

void document_open(struct editor *editor, int unused)
{
    (void)unused;
    if (!may_let_go(editor)) return;
    char path[PATH_MAX];
    memcpy(path, editor->path, sizeof path);
    if (!choose_file(&editor->ui, &(struct chooser){ "Open", "Open", editor->kind->opens, false }, path) ||
        !editor_check(editor, document_load(editor, path)))
        return;
    document_report_losses(editor);
    recovery_offer(editor, document_load);
}

void document_quit(struct editor *editor, int unused)
{
    (void)unused;
    editor->finished = may_let_go(editor);
}
