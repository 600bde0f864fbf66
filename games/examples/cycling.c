/* A picture drawn once, which moves because its colours cycle. It fades in, and Space fades it out and in again. */
#include <fbkit.h>

enum { SHADES = 16 };

int main(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("cycling");
    const int sky = fbk_palette_reserve(kit->palette, 3 * SHADES), water = sky + SHADES, sun = water + SHADES;
    if (sky < 0) return fbk_perror("cycling");
    fbk_palette_gradient(kit->palette, sky, SHADES, 0x281858, 0xf87850);
    fbk_palette_gradient(kit->palette, water, SHADES, 0x102060, 0x58a0e0);
    fbk_palette_gradient(kit->palette, sun, SHADES, 0xfff080, 0xf86020);
    fbk_palette_cycle(kit->palette, water, SHADES, 3);
    fbk_palette_cycle(kit->palette, sun, SHADES, -5);

    for (int i = 0; i < SHADES; i++) fbk_fill_rect(kit->screen, 0, i * 8, 320, 8, sky + i);
    for (int radius = 63; radius >= 0; radius--) fbk_fill_circle(kit->screen, 160, 115, radius, sun + radius % SHADES);
    for (int y = 128; y < 200; y++)
        for (int x = 0; x < 320; x++) {
            const int wave = fbk_round(3 * fbk_sin((float)(x - 160) * 400 / (float)(y - 100)));
            fbk_put_pixel(kit->screen, x, y, water + (400 - 9000 / (y - 100) + wave) % SHADES);
        }

    fbk_palette_fade(kit->palette, 0x000000, 1, 0);
    for (bool dark = true; fbk_frame(kit);) {
        if (fbk_palette_fading(kit->palette) || !(dark || kit->pressed[KEY_SPACE])) continue;
        dark = !dark;
        fbk_palette_fade(kit->palette, 0x000000, dark ? 1 : 0, 45);
    }
    fbk_close(kit);
}
