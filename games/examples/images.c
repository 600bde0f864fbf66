/* One true-colour picture loaded three ways, all into the same palette. */
#include <fbkit.h>

int main(void)
{
    static const struct {
        const char *label;
        fbk_image_options options;
    } ways[] = {
        { "6 colours", { .max_colors = 6 } },
        { "6 more, dithered", { .max_colors = 6, .dither = true } },
        { "All the rest", { 0 } },
    };
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("images");
    for (int i = 0; i < 3; i++) {
        fbk_surface *picture = fbk_image_load("ringed_planet.bmp", kit->palette, &ways[i].options);
        if (!picture) return fbk_perror("images");
        fbk_copy(kit->screen, picture, NULL, 8 + i * 104, 30);
        fbk_text(kit->screen, 8 + i * 104, 16, FBK_WHITE, "%s", ways[i].label);
        fbk_surface_free(picture);
    }
    for (int i = 0; i < FBK_COLORS; i++) fbk_fill_rect(kit->screen, 16 + i % 32 * 9, 125 + i / 32 * 8, 8, 7, i);
    while (fbk_frame(kit)) continue;
    fbk_close(kit);
}
