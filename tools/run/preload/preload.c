/*
 * Preloaded into whatever `fbkit run` starts. It loads the Allegro adapter only into a program that has Allegro, since
 * Allegro's names clash with those of others, such as bash.
 */
#include <dlfcn.h>
#include <limits.h>
#include <stdint.h>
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

typedef int mode_check(int width, int height, int bits, uint32_t flags);
__attribute__((visibility("default"))) mode_check SDL_VideoModeOK;

/* SDL 1.2 refuses a window that is larger than the screen, and games then give up. The kit can shrink it. */
int SDL_VideoModeOK(int width, int height, int bits, uint32_t flags)
{
    enum { USUAL_WIDTH = 800, USUAL_HEIGHT = 600 }; /* no more, since some games take the largest that they may */
    const void *symbol = dlsym(RTLD_NEXT, "SDL_VideoModeOK");
    mode_check *real;
    memcpy(&real, &symbol, sizeof real);
    const int offered = symbol ? real(width, height, bits, flags) : 0;
    return offered || width > USUAL_WIDTH || height > USUAL_HEIGHT ? offered : bits;
}
