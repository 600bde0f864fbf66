/* Preloaded into a game, it prints a hash of the colours of every fiftieth frame. */
#include <dlfcn.h>
#include <fbkit.h>
#include <stdio.h>
#include <string.h>

bool fbk_frame(fbk_kit *kit)
{
    const fbk_surface *screen = kit->screen;
    if (kit->ticks % 50 == 0) {
        uint32_t hash = 0;
        for (int y = 0; y < screen->height; y++)
            for (int x = 0; x < screen->width; x++)
                hash = hash * 31 + fbk_palette_color(kit->palette, screen->pixels[y * screen->pitch + x]);
        printf("frame %08x\n", (unsigned)hash);
    }
    const void *symbol = dlsym(RTLD_NEXT, "fbk_frame");
    bool (*real)(fbk_kit *);
    memcpy(&real, &symbol, sizeof real);
    return real(kit);
}
