/* Raster effects: a sky of 120 shades from one palette entry, and a reflection that is never drawn. */
#include <fbkit.h>

enum { HORIZON = 120, SUN = 16, HILLS };

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("raster");

    for (int y = -34; y <= 34; y++) {
        const int half = (int)fbk_sqrt((float)(34 * 34 - y * y));
        fbk_fill_rect(kit->screen, 200 - half, 78 + y, 2 * half, 1, SUN);
    }
    for (int x = 0; x < kit->screen->width; x++) {
        const int top = 100 + (int)(11 * fbk_sin((float)x * 2.25F) + 4 * fbk_sin((float)x * 9));
        fbk_fill_rect(kit->screen, x, top, 1, HORIZON - top, HILLS);
    }
    fbk_palette_set(kit->palette, HILLS, 0x281838);
    fbk_raster_gradient(kit->raster, 0, HORIZON, 0, 0x182060, 0xff8848);
    fbk_raster_gradient(kit->raster, 44, 68, SUN, 0xfff8c0, 0xffc050);
    fbk_raster_gradient(kit->raster, HORIZON, 80, 0, 0xb06050, 0x202858);
    fbk_raster_color(kit->raster, HORIZON, SUN, 0xe0a870);

    while (fbk_frame(kit)) {
        /* Each line of the water shows the line as far above the horizon, pushed aside by a wave. */
        for (int depth = 0; depth < 80; depth++) {
            const float wave = fbk_sin((float)((depth * 37 + kit->ticks * 5) % 360));
            fbk_raster_scroll(kit->raster, HORIZON + depth, fbk_round(wave * (1 + (float)depth / 16)), -2 * depth - 1);
        }
    }
    fbk_close(kit);
}
