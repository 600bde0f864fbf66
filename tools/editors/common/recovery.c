/*
 * Unsaved work is kept as STEM.png or STEM.paths, an ordinary file. Beside it, STEM.for holds the document's own path,
 * and is locked while an editor runs on it.
 */
#include "core/error.h"
#include "core/memory.h"
#include "core/recording/recording.h"
#include "fb/source.h"
#include "tools/editors/common/editor.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { NAME_SIZE = PATH_MAX + 32 };

static int find_folder(const struct editor *editor, char folder[PATH_MAX])
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    const bool has_state = state && *state == '/';
    if (!has_state && (!home || !*home)) return FBK_FAIL(ENOENT, "HOME is not set");
    snprintf(folder, PATH_MAX, "%.3900s%s/fbkit/recovery/%s/", has_state ? state : home,
             has_state ? "" : "/.local/state", editor->kind->name);
    return 0;
}

static const char *work_file(const struct editor *editor, const char *stem, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "%s%s", stem, strrchr(editor->kind->untitled, '.'));
    return name;
}

static void let_go(struct recovery *recovery)
{
    if (*recovery->stem) close(recovery->lock);
    *recovery->stem = 0;
}

static void remove_files(const struct editor *editor, struct recovery *recovery)
{
    if (!*recovery->stem) return;
    char name[NAME_SIZE];
    unlink(work_file(editor, recovery->stem, name));
    snprintf(name, sizeof name, "%s.for", recovery->stem);
    unlink(name);
    let_go(recovery);
}

void recovery_drop(struct editor *editor)
{
    remove_files(editor, &editor->recovery);
}

/* Names start with the time, so that they sort by age. */
static int claim_files(struct editor *editor)
{
    struct recovery *recovery = &editor->recovery;
    char folder[PATH_MAX], name[NAME_SIZE];
    if (find_folder(editor, folder) < 0) return fbk_failure();
    snprintf(name, sizeof name, "%s%012lld-XXXXXX.for", folder, (long long)time(NULL));
    if (fbk_make_parents(name, 0700) < 0) return fbk_failure();
    recovery->lock = mkostemps(name, 4, O_CLOEXEC);
    if (recovery->lock < 0) return FBK_FAIL(errno, "cannot write in %s: %s", folder, strerror(errno));
    snprintf(recovery->stem, sizeof recovery->stem, "%.*s", (int)strlen(name) - 4, name);
    flock(recovery->lock, LOCK_EX);
    if (fbk_write_all(recovery->lock, editor->path, strlen(editor->path)) == 0 && fsync(recovery->lock) == 0) return 0;
    recovery_drop(editor);
    return FBK_FAIL(EIO, "cannot write in %s", folder);
}

int recovery_write(struct editor *editor)
{
    if (fbk_replaying()) return editor->recovery.result = 0;
    char name[NAME_SIZE];
    int result = *editor->recovery.stem ? 0 : claim_files(editor);
    if (result == 0) result = editor->kind->write(editor, work_file(editor, editor->recovery.stem, name));
    return editor->recovery.result = result;
}

int recovery_leave(struct editor *editor, const char *program)
{
    char name[NAME_SIZE], stem[NAME_SIZE];
    const bool kept = *editor->recovery.stem;
    work_file(editor, editor->recovery.stem, name);
    let_go(&editor->recovery);
    if (editor->recovery.result < 0) {
        snprintf(stem, sizeof stem, "%.4000s%s-recovered-%d", editor->path, *basename(editor->path) ? "" : "untitled",
                 (int)getpid());
        if (editor->kind->write(editor, work_file(editor, stem, name)) < 0)
            return FBK_FAIL(EIO, "the unsaved work could not be kept: %s", fbk_error());
    } else if (!kept) {
        return 0;
    }
    fbk_make_printable(name);
    fprintf(stderr, "%s: the unsaved work is in %s%s\n", program, name,
            editor->recovery.result < 0 ? "" : ", and the next start will offer it");
    return 0;
}

/* The recovered work becomes one undo step, so undo goes back to the file on disk. */
static void recover(struct editor *editor, struct recovery *found, const char *path, const char *work,
                    document_loader *load)
{
    if (strcmp(path, editor->path) != 0) load(editor, path);
    if (!editor_check(editor, editor->kind->load(editor, work))) return;
    editor->kind->fit(editor);
    editor_commit(editor);
    found->due = editor->recovery.due;
    editor->recovery = *found;
    *found->stem = 0;
    editor_say(editor, "Recovered, and not saved yet.");
}

/* False if the user wants no more offers. */
static bool offer(struct editor *editor, struct recovery *found, document_loader *load)
{
    char path[PATH_MAX] = "", work[NAME_SIZE], when[32], text[NAME_SIZE + 200];
    struct stat status, original;
    if (flock(found->lock, LOCK_EX | LOCK_NB) < 0 || read(found->lock, path, sizeof path - 1) <= 0 || *path != '/' ||
        (*basename(editor->path) && strcmp(path, editor->path) != 0) ||
        stat(work_file(editor, found->stem, work), &status) < 0)
        return true;
    struct tm local;
    strftime(when, sizeof when, "%F at %R", localtime_r(&status.st_mtime, &local));
    const bool overtaken = *basename(path) && stat(path, &original) == 0 && original.st_mtime > status.st_mtime;
    snprintf(text, sizeof text, "The editor ended on %s with unsaved changes to %s.%s", when,
             *basename(path) ? path : "a new file", overtaken ? "\n\nThat file has been written since." : "");
    struct dialog dialog = { .title = "Unsaved work",
                             .text = text,
                             .buttons = { "Recover it", "Discard it", "Not now" } };
    const int answer = dialog_run(&editor->ui, &dialog);
    if (answer == 0) recover(editor, found, path, work, load);
    if (answer == 1) remove_files(editor, found);
    return !*editor->recovery.stem;
}

static int is_note(const struct dirent *entry)
{
    return fbk_has_extension(entry->d_name, ".for");
}

void recovery_offer(struct editor *editor, document_loader *load)
{
    char folder[PATH_MAX], name[2 * PATH_MAX];
    struct dirent **notes = NULL;
    if (fbk_replaying() || find_folder(editor, folder) < 0) return;
    bool wanted = true;
    for (int i = scandir(folder, &notes, is_note, alphasort) - 1; i >= 0; free(notes[i--])) {
        snprintf(name, sizeof name, "%s%s", folder, notes[i]->d_name);
        struct recovery found = { .lock = wanted ? open(name, O_RDWR | O_CLOEXEC) : -1 };
        if (found.lock < 0) continue;
        snprintf(found.stem, sizeof found.stem, "%.*s", (int)strlen(name) - 4, name);
        wanted = offer(editor, &found, load);
        let_go(&found);
    }
    free(notes);
}
