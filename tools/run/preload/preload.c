/*
 * Preloaded into whatever `fbkit run` starts. It loads the Allegro adapter only into a program that has Allegro, since
 * Allegro's names clash with those of others, such as bash.
 */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

__attribute__((constructor)) static void load_adapter(void)
{
    static const char in_module = 0;
    Dl_info own;
    if (!dlsym(RTLD_DEFAULT, "_system_driver_list") || !dladdr(&in_module, &own)) return;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s/run-allegro.so", (int)(strrchr(own.dli_fname, '/') - own.dli_fname),
             own.dli_fname);
    if (!dlopen(path, RTLD_NOW)) fprintf(stderr, "fbkit run: %s\n", dlerror());
}
