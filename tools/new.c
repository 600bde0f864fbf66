/* fbkit new: a small working game to start from. Its files are those of games/template, as installed. */
#include "core/error.h"
#include "core/files/file.h"
#include "core/files/program.h"
#include "core/memory.h"
#include "tools/commands.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define UNQUOTABLE "\"$`\\#:\n" /* in a Makefile's search path */

static const char *const files[] = {
    "Makefile",           "kiosk.conf",           "main.c", "data/rocket.png", "data/balls.png",
    "data/explosion.png", "data/night_drive.tune"
};

/* The name goes into a Makefile and into commands, as a file and as a target. */
static bool is_good_name(const char *name)
{
    static const char *const taken[] = { "all",  "run",   "watch",    "launcher", "deb",        "clean",
                                         "data", "build", "Makefile", "makefile", "GNUmakefile" };
    for (int i = 0; i < FBK_COUNT(taken); i++)
        if (strcmp(name, taken[i]) == 0) return false;
    return *name && *name != '-' && strlen(name) <= 64 && !name[strspn(name, PLAIN_CHARACTERS)];
}

static int make_empty_folder(const char *path)
{
    if (mkdir(path, 0777) == 0) return 0;
    DIR *folder = errno == EEXIST ? opendir(path) : NULL;
    if (!folder) return FBK_FAIL(errno, "cannot make the folder %s: %s", path, strerror(errno));
    int entries = 0;
    while (readdir(folder)) entries++;
    closedir(folder);
    return entries > 2 ? FBK_FAIL(EEXIST, "%s already has files in it: choose another name", path) : 0;
}

/* A kit that is not installed where pkg-config looks, or not at all, is found through this program's own place. */
static char *makefile_head(const char *name)
{
    char path[PATH_MAX], folder[PATH_MAX];
    snprintf(path, sizeof path, "%s/../lib/pkgconfig", fbk_program_folder());
    if (!realpath(path, folder) || strcmp(folder, "/usr/lib/pkgconfig") == 0 || strpbrk(folder, UNQUOTABLE))
        return fbk_format("NAME := %s\nPKG_CONFIG ?= pkg-config\n", name);
    return fbk_format(
        "NAME := %s\nPKG_CONFIG ?= PKG_CONFIG_PATH=\"$$PKG_CONFIG_PATH:%s\" pkg-config\nFBKIT_BIN ?= %s/../../bin/\n",
        name, folder, folder);
}

static int write_file(const char *folder, const char *file, const char *head)
{
    char *from = fbk_format("%s/../share/fbkit/template/%s", fbk_program_folder(), file);
    char *to = fbk_format("%s/%s", folder, file), *whole = NULL;
    struct fbk_bytes bytes = { 0 };
    int result = from && to ? fbk_file_read(from, 1 << 20, &bytes) : fbk_failure();
    if (result == 0) result = fbk_make_parents(to, 0777);
    if (result == 0 && head) whole = fbk_format("%s%s", head, (const char *)bytes.data);
    if (result == 0 && head)
        result = whole ? fbk_file_replace(to, whole, strlen(whole), 0666) : fbk_failure();
    else if (result == 0)
        result = fbk_file_replace(to, bytes.data, bytes.size, 0666);
    free(whole);
    free(bytes.data);
    free(to);
    free(from);
    return result;
}

static int run(int argc, char **argv)
{
    if (argc != 2) return usage_error(&new_command, NULL);
    char *folder = argv[1];
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/';) folder[--length] = 0;
    const char *name = strrchr(folder, '/') ? strrchr(folder, '/') + 1 : folder;
    if (!is_good_name(name))
        return usage_error(
            &new_command,
            "NAME has up to 64 letters, digits, '_' and '-', and is no word of the Makefile, such as run");

    char *head = makefile_head(name);
    int result = head ? make_empty_folder(folder) : fbk_failure();
    for (int i = 0; i < FBK_COUNT(files) && result == 0; i++)
        result = write_file(folder, files[i], i == 0 ? head : NULL);
    free(head);
    if (result < 0) return fbk_perror(argv[0]);
    fbk_make_printable(folder);
    printf("Made %s. Type `make watch` in it, and then edit main.c.\n", folder);
    return 0;
}

const struct command new_command = {
    .name = "new",
    .summary = "Write a small working game to start from",
    .help = "Usage: fbkit new NAME\n"
            "\n"
            "Makes the folder NAME, with a game, its pictures and music, and a Makefile. In it, `make run`\n"
            "builds and starts the game, and `make watch` does so whenever you save. `make launcher` lists it in\n"
            "the launcher, and `make deb` packages it.\n",
    .run = run,
};
