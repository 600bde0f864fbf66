/*
 * Many programs are called `game`. Each gets a folder of its own: game, game.2 and so on. A file in the folder holds
 * the path of the program that owns it, and a stamp by which the program is known after a move.
 */
#include "core/saves/folder.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/files/program.h"
#include "core/memory.h"
#include "core/settings.h"

#include <dirent.h>
#include <fbkit/save.h>
#include <fnmatch.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NAMESAKES = 64, FOLDER_SIZE = PATH_MAX + 16, FILE_SIZE = FOLDER_SIZE + NAME_MAX + 2 };
#define OWNER_FILE "owner"
#define OWNER_HEADING "fbkit owner 1: "
#define PATH_START sizeof OWNER_HEADING "0123456789abcdef" /* its NUL counts for the space after the stamp */
/* Saves from before a folder had an owner. They may be any namesake's, so each starts with a copy. */
#define UNCLAIMED "unclaimed"

/* Folders are numbered from 1, and 0 is none. */
struct survey {
    int own, moved, first_vacant, last_orphan;
    bool is_current; /* the owner's line in `own` needs no change */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

char *fbk_saves_path(const char *game)
{
    const char *state = secure_getenv("STATE_DIRECTORY");
    /* systemd may list several folders. */
    if (state && *state && *state != ':') return fbk_format("%.*s/%s", (int)strcspn(state, ":"), state, game);
    char *folder = fbk_user_data_path(game);
    if (folder || fbk_last_code() != -ENOENT) return folder;
    return FBK_FAIL_NULL(ENOENT, "there is no folder for saves: set HOME, XDG_DATA_HOME or STATE_DIRECTORY");
}

static void name_folder(char folder[FOLDER_SIZE], const char *base, int number)
{
    if (number > 1)
        snprintf(folder, FOLDER_SIZE, "%s.%d", base, number);
    else
        snprintf(folder, FOLDER_SIZE, "%s", base);
}

static struct survey survey_folders(const char *base, const char *own_line)
{
    struct survey survey = { 0 };
    for (int number = 1; number <= MAX_NAMESAKES && !survey.own; number++) {
        char folder[FOLDER_SIZE], path[FILE_SIZE], line[FILE_SIZE];
        name_folder(folder, base, number);
        snprintf(path, sizeof path, "%s/" OWNER_FILE, folder);
        const bool owned = fbk_file_read_line(path, line, sizeof line) && strlen(line) > PATH_START &&
                           strncmp(line, OWNER_HEADING, strlen(OWNER_HEADING)) == 0;
        if (!owned && !survey.first_vacant) survey.first_vacant = number;
        if (!owned) continue;
        const bool same_stamp = strncmp(line, own_line, PATH_START) == 0;
        if (strcmp(line + PATH_START, own_line + PATH_START) == 0) {
            survey.own = number;
            survey.is_current = same_stamp;
        } else if (access(line + PATH_START, F_OK) < 0 && errno == ENOENT) {
            survey.last_orphan = number;
            if (same_stamp) survey.moved = number;
        }
    }
    if (!survey.own) survey.own = survey.moved;
    return survey;
}

static int write_in(const char *folder, const char *name, const void *data, size_t size)
{
    char path[FILE_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fbk_make_parents(path, 0700) < 0 ? fbk_failure() : fbk_file_replace(path, data, size, 0600);
}

static int copy_saves(const char *from, const char *to)
{
    DIR *folder = opendir(from);
    if (!folder) return 0;
    int result = 0;
    for (const struct dirent *entry; result == 0 && (entry = readdir(folder));) {
        if (fnmatch("*.save", entry->d_name, 0) != 0) continue;
        char path[FILE_SIZE];
        struct fbk_bytes file;
        snprintf(path, sizeof path, "%s/%s", from, entry->d_name);
        result = fbk_file_read(path, 2 * FBK_SAVE_MAX_BYTES, &file);
        if (result == 0) result = write_in(to, entry->d_name, file.data, file.size);
        free(file.data);
    }
    closedir(folder);
    return result;
}

static char *claim(const char *folder, const char *own_line)
{
    return write_in(folder, OWNER_FILE, own_line, strlen(own_line)) < 0 ? NULL : fbk_format("%s", folder);
}

/* Moving a file keeps its size and date, even to another disk. */
static unsigned long long own_stamp(void)
{
    struct stat program = { 0 };
    stat("/proc/self/exe", &program);
    return (unsigned long long)fbk_nanoseconds(program.st_mtim) + ((unsigned long long)program.st_size << 32);
}

static char *choose_folder(const char *base, const char *own_line, bool for_writing)
{
    const struct survey survey = survey_folders(base, own_line);
    const int number = survey.own ? survey.own : survey.first_vacant ? survey.first_vacant : survey.last_orphan;
    if (!number)
        return FBK_FAIL_NULL(ENOSPC, "%d programs called %s have saves: name this one with fbk_save_set_game",
                             MAX_NAMESAKES, fbk_program_name());
    char folder[FOLDER_SIZE], unclaimed[FOLDER_SIZE], orphan[FOLDER_SIZE];
    name_folder(folder, base, number);
    if (survey.own) return for_writing && !survey.is_current ? claim(folder, own_line) : fbk_format("%s", folder);

    /* A folder whose program is gone may be an earlier build's. It is copied, in case it is not. */
    name_folder(orphan, base, survey.last_orphan);
    snprintf(unclaimed, sizeof unclaimed, "%s/" UNCLAIMED, base);
    const char *inherited = survey.first_vacant == 1 ? folder : survey.last_orphan ? orphan : unclaimed;
    if (!for_writing) return fbk_format("%s", inherited);
    if (survey.first_vacant && copy_saves(inherited, number == 1 ? unclaimed : folder) < 0) return NULL;
    return claim(folder, own_line);
}

char *fbk_save_folder(const char *game, bool for_writing)
{
    char *base = fbk_saves_path(*game ? game : fbk_program_name());
    if (!base || *game) return base;
    char *own_line = fbk_format(OWNER_HEADING "%016llx %s/%s", own_stamp(), fbk_program_folder(), fbk_program_name());
    char *folder = NULL;
    if (own_line) {
        own_line[strcspn(own_line, "\n")] = 0;
        pthread_mutex_lock(&lock);
        folder = choose_folder(base, own_line, for_writing);
        pthread_mutex_unlock(&lock);
    }
    free(own_line);
    free(base);
    return folder;
}
