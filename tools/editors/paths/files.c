/* The path editor's files. */
#include "core/error.h"
#include "core/memory.h"
#include "fb/source.h"
#include "sprite/path/path.h"
#include "tools/editors/paths/paths.h"

#include <strings.h>

enum { LARGEST_FILE = 1 << 30 };

static int take(struct path_editor *edit, fbk_paths *paths, char *comments)
{
    if (paths_replace(edit, paths) < 0) {
        free(comments);
        return fbk_failure();
    }
    free(edit->comments);
    edit->comments = comments;
    edit->point = INT_MAX;
    return 0;
}

int paths_start_new(struct editor *editor, const char *path, bool ask)
{
    (void)path, (void)ask;
    return take(path_editor(editor), fbk_paths_new(FIRST_PATHS), NULL);
}

/* A # in a path's name starts no comment. */
static char *gather_comments(const char *text, size_t size)
{
    char *comments = fbk_alloc(size + 2, 1), *end = comments;
    for (const char *line = text; comments && *(line += strspn(line, " \t\r\n"));) {
        const size_t length = strcspn(line, "\r\n");
        const char *mark = strncasecmp(line, "path", 4) != 0 ? memchr(line, '#', length) : NULL;
        line += length;
        if (!mark) continue;
        end = mempcpy(end, mark, (size_t)(line - mark));
        *end++ = '\n';
    }
    return comments;
}

int paths_load(struct editor *editor, const char *path)
{
    struct fbk_bytes file;
    if (fbk_file_read(path, LARGEST_FILE, &file) < 0) return fbk_failure();
    fbk_paths *paths = file.size ? fbk_paths_decode(file.data, file.size) : fbk_paths_new(FIRST_PATHS);
    if (!paths) fbk_set_error(-fbk_failure(), "%s: %s", path, fbk_error());
    const bool is_text = paths && !fbk_definer_recognise(file.data, file.size);
    char *comments = is_text ? gather_comments((const char *)file.data, file.size) : NULL;
    free(file.data);
    return take(path_editor(editor), paths, comments);
}

/* The comments go back in after the first line. */
int paths_write(struct editor *editor, const char *path)
{
    const struct path_editor *edit = path_editor(editor);
    if (!edit->comments || !*edit->comments) return fbk_paths_save(path, edit->paths, FBK_PATH_FBKIT);
    struct fbk_bytes bytes;
    if (fbk_paths_encode(edit->paths, FBK_PATH_FBKIT, &bytes) < 0) return fbk_failure();
    const char *plain = (const char *)bytes.data;
    const int head = (int)strcspn(plain, "\n") + 1;
    char *text = fbk_format("%.*s\n%s%s", head, plain, edit->comments, plain + head);
    const int result = text ? fbk_file_replace(path, text, strlen(text), 0666) : fbk_failure();
    free(text);
    free(bytes.data);
    return result;
}

/* The paths with no names or marks. *lossy says whether there were any. */
static int encode_for_definer(const fbk_paths *paths, struct fbk_bytes *bytes, bool *lossy)
{
    int count = paths->count;
    while (count > FIRST_PATHS && !paths->paths[count - 1]->count) count--;
    *lossy = count < paths->count;
    fbk_paths *bare = fbk_paths_new(count);
    int result = bare ? 0 : fbk_failure();
    for (int i = 0; i < count && result >= 0; i++) {
        const fbk_path *path = paths->paths[i];
        *lossy |= *path->name || path->mark_x || path->mark_y;
        result = fbk_path_copy(bare->paths[i], path, 0, path->count);
    }
    if (result >= 0) result = fbk_paths_encode(bare, FBK_PATH_DEFINER, bytes);
    fbk_paths_free(bare);
    return result;
}

static enum saved save_for_definer(struct editor *editor, const char *path)
{
    struct fbk_bytes bytes = { 0 };
    bool lossy;
    char text[2 * NOTE_SIZE] = "It has no place for the paths' names and marks, or for more than nine.";
    struct dialog dialog = { .title = "The Definer's format",
                             .text = text,
                             .buttons = { "Use fbkit's…", "Write it", "Cancel" } };
    if (encode_for_definer(path_editor(editor)->paths, &bytes, &lossy) < 0) {
        snprintf(text, sizeof text, "It cannot hold these paths: %s", fbk_error());
        dialog.buttons[1] = "Cancel", dialog.buttons[2] = NULL;
    }
    const int answer = bytes.data && !lossy ? 1 : dialog_run(&editor->ui, &dialog);
    const bool written = answer == 1 && editor_check(editor, fbk_file_replace(path, bytes.data, bytes.size, 0666));
    free(bytes.data);
    if (written) return lossy ? SAVED_IN_PART : SAVED_WHOLE;
    return answer == 0 ? SAVE_ELSEWHERE : NOT_SAVED;
}

/* A file of the Definer's stays one, unless its name says otherwise. */
enum saved paths_save(struct editor *editor, const char *path)
{
    struct fbk_bytes old = { 0 };
    const bool definer = !fbk_has_extension(path, ".paths") && fbk_file_read(path, LARGEST_FILE, &old) == 0 &&
                         fbk_definer_recognise(old.data, old.size);
    free(old.data);
    if (definer) return save_for_definer(editor, path);
    return editor_check(editor, paths_write(editor, path)) ? SAVED_WHOLE : NOT_SAVED;
}

void export_for_definer(struct editor *editor, int unused)
{
    (void)unused;
    char path[PATH_MAX];
    editor_path_beside(editor, "paths.pth", path);
    if (!document_choose_target(editor, "Save for the Definer", NULL, path)) return;
    const enum saved saved = save_for_definer(editor, path);
    if (saved == SAVE_ELSEWHERE) document_save(editor, true);
    if (saved != SAVED_WHOLE && saved != SAVED_IN_PART) return;
    if (strcmp(path, editor->path) == 0) editor->history.saved = saved == SAVED_WHOLE ? editor->history.done : -1;
    editor_say(editor, "Wrote %s", path);
}
