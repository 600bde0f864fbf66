/*
 * A changed game may take another course through the same input, and then save what never happened. So it works on a
 * copy of the saves, and each replay begins from the copy that the recording began with.
 */
#include "tools/watch/session.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/saves/folder.h"
#include "core/settings.h"
#include "core/watched.h"

#include <fbkit/save.h>
#include <ftw.h>
#include <glob.h>
#include <unistd.h>

#define RECORDING "run.rec"
#define SAVES "saves"
#define FIRST_SAVES "first-saves"

enum { OPEN_FOLDERS = 8 };

static bool is_open, replaying;

struct path {
    char text[PATH_MAX];
};

static struct path path_of(const char *file)
{
    struct path path = { "" };
    fbk_watch_path(file, path.text);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_all(const char *file)
{
    nftw(path_of(file).text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* The names are found from within the folder, whose own path may hold a pattern's special characters. */
static int copy_saves(const char *from, const char *to)
{
    remove_all(to);
    char *here = getcwd(NULL, 0);
    if (!here) return FBK_FAIL(errno, "cannot find the current folder: %s", strerror(errno));
    int result = 0;
    glob_t found = { 0 };
    if (chdir(from) == 0) {
        glob("*/owner", 0, NULL, &found);
        glob("*/*.save", GLOB_APPEND, NULL, &found);
        glob("*/unclaimed/*.save", GLOB_APPEND, NULL, &found);
    }
    for (size_t i = 0; i < found.gl_pathc && result == 0; i++) {
        struct fbk_bytes bytes;
        char *copy = fbk_format("%s/%s", path_of(to).text, found.gl_pathv[i]);
        if (copy && fbk_file_read(found.gl_pathv[i], 2 * FBK_SAVE_MAX_BYTES, &bytes) == 0) {
            if (fbk_make_parents(copy, 0700) < 0 || fbk_file_replace(copy, bytes.data, bytes.size, 0600) < 0)
                result = fbk_failure();
            free(bytes.data);
        }
        free(copy);
    }
    globfree(&found);
    if (chdir(here) < 0) result = FBK_FAIL(errno, "cannot return to %s: %s", here, strerror(errno));
    free(here);
    return result;
}

int session_open(bool replays)
{
    if (replays && (fbk_setting("FBKIT_RECORD") || fbk_setting("FBKIT_REPLAY")))
        return FBK_FAIL(EINVAL, "--replay keeps a recording of its own: unset FBKIT_RECORD and FBKIT_REPLAY");
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    char *folder = fbk_format("%s/fbkit-watch-XXXXXX",
                              runtime && *runtime == '/' && access(runtime, W_OK) == 0 ? runtime : P_tmpdir);
    is_open = folder && mkdtemp(folder) && setenv(FBK_WATCH_VARIABLE, folder, 1) == 0;
    free(folder);
    if (!is_open) return FBK_FAIL(errno, "cannot make a temporary folder: %s", strerror(errno));
    replaying = replays;
    char *saves = replays ? fbk_saves_path(".") : NULL;
    const int result = saves ? copy_saves(saves, SAVES) : 0;
    free(saves);
    return result;
}

void session_close(void)
{
    if (is_open) remove_all("");
}

void session_enter(void)
{
    if (!replaying) return;
    setenv("FBKIT_RECORD", path_of(RECORDING).text, 1);
    setenv("STATE_DIRECTORY", path_of(SAVES).text, 1);
}

int session_prepare(bool resume)
{
    if (!replaying) return 0;
    const struct path earlier = path_of(FBK_WATCH_RESUME), latest = path_of(RECORDING);
    if (!resume) unlink(earlier.text);
    /* A run that never caught up has recorded less than it was given. */
    if (resume && access(earlier.text, F_OK) < 0) rename(latest.text, earlier.text);
    unlink(latest.text);
    return resume ? copy_saves(path_of(FIRST_SAVES).text, SAVES) : copy_saves(path_of(SAVES).text, FIRST_SAVES);
}

void session_show(const char *message)
{
    if (message)
        fbk_file_replace(path_of(FBK_WATCH_MESSAGE).text, message, strlen(message), 0600);
    else
        unlink(path_of(FBK_WATCH_MESSAGE).text);
}
