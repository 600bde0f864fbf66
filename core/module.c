#include "core/module.h"

#include "core/error.h"
#include "core/files/program.h"
#include "core/memory.h"

#include <dlfcn.h>
#include <unistd.h>

#ifndef FBK_LIBDIR
#define FBK_LIBDIR "/usr/local/lib"
#endif

char *fbk_module_path(const char *name, const char *package)
{
    /* A program with the static library, such as the fbkit command, looks from its own folder, and where fbkit
     * installs. */
    static const char in_library = 0;
    Dl_info own = { 0 };
    const char *slash = dladdr(&in_library, &own) && own.dli_fname ? strrchr(own.dli_fname, '/') : NULL;
    char *paths[] = { slash && strstr(slash, "libfbkit")
                          ? fbk_format("%.*s/fbkit/%s.so", (int)(slash - own.dli_fname), own.dli_fname, name)
                          : fbk_format("%s/../lib/fbkit/%s.so", fbk_program_folder(), name),
                      fbk_format(FBK_LIBDIR "/fbkit/%s.so", name) };
    char *found = NULL;
    for (int i = 0; i < FBK_COUNT(paths); i++) {
        if (!found && paths[i]) found = realpath(paths[i], NULL);
        free(paths[i]);
    }
    return found ? found : FBK_FAIL_NULL(ENOENT, "fbkit's module %s.so is missing: install %s", name, package);
}
