#include "core/files/program.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static char path[PATH_MAX];
static const char *folder = ".", *name;

static void find_program(void)
{
    static const char deleted[] = " (deleted)";
    name = program_invocation_short_name;
    /* A chroot or a small system may have no /proc. */
    const bool found = readlink("/proc/self/exe", path, sizeof path - 1) > 0 ||
                       realpath((const char *)getauxval(AT_EXECFN), path); /* NOLINT(performance-no-int-to-ptr) */
    char *slash = found ? strrchr(path, '/') : NULL;
    if (!slash) return;
    /* The kernel adds this mark once the file has been replaced, as by a rebuild or an upgrade. */
    const size_t length = strlen(slash), mark = strlen(deleted);
    if (length > mark && strcmp(slash + length - mark, deleted) == 0 && access(path, F_OK) < 0)
        slash[length - mark] = 0;
    *slash = 0;
    folder = path;
    name = slash + 1;
}

const char *fbk_program_name(void)
{
    pthread_once(&once, find_program);
    return name;
}

const char *fbk_program_folder(void)
{
    pthread_once(&once, find_program);
    return folder;
}
