#include "tools/watch/project.h"

#include "core/error.h"
#include "core/memory.h"
#include "tools/watch/tree.h"

#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

const char *project_build_command(void)
{
    static const struct {
        const char *file, *command;
    } builders[] = {
        { "GNUmakefile", "make" },
        { "makefile", "make" },
        { "Makefile", "make" },
        { "CMakeLists.txt", "{ [ -e \"$1/cmake_install.cmake\" ] || cmake -B \"$1\"; } && cmake --build \"$1\"" },
        { "meson.build", "{ [ -e \"$1/build.ninja\" ] || meson setup \"$1\"; } && meson compile -C \"$1\"" },
    };
    for (int i = 0; i < FBK_COUNT(builders); i++)
        if (access(builders[i].file, F_OK) == 0) return builders[i].command;
    return NULL;
}

char *project_build_folder(const char *program)
{
    while (program && strncmp(program, "./", 2) == 0) program += 2;
    char *folder = fbk_format("%s", program ? program : "");
    for (char *slash; folder && (slash = strrchr(folder, '/')) && slash > folder;) {
        *slash = 0;
        if (is_build_folder(folder) || (!strchr(folder, '/') && access(folder, F_OK) < 0)) return folder;
    }
    free(folder);
    return fbk_format("build");
}

static bool is_library(const char *path)
{
    return fnmatch("*.so", path, 0) == 0 || fnmatch("*.so.[0-9]*", path, 0) == 0;
}

char *project_program(void)
{
    glob_t found = { 0 };
    glob("./*", 0, NULL, &found);
    glob("build/*", GLOB_APPEND, NULL, &found);
    char *folder = getcwd(NULL, 0);
    const char *chosen = NULL;
    int count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        struct stat status;
        if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) || access(path, X_OK) < 0 || is_library(path) ||
            !is_compiled(path))
            continue;
        chosen = path;
        count++;
        if (!folder || strcmp(strrchr(path, '/'), strrchr(folder, '/')) != 0) continue;
        count = 1;
        break;
    }
    char *program = count == 1 ? fbk_format("%s", chosen)
                               : FBK_FAIL_NULL(ENOENT, "there %s here or in build/: name the one to run",
                                               count ? "are several programs" : "is no program");
    free(folder);
    globfree(&found);
    return program;
}
