/* Colour tables: the whole picture dims step by step, under a grey band and panes of coloured glass. */
#include <fbkit.h>

enum { STEPS = 8 };

int main(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("dimming");
    fbk_surface *picture = fbk_surface_new(320, 200);
    fbk_palette_fill(kit->palette); /* more colours for the tables to choose from */
    fbk_blend *glass = fbk_blend_new(kit->palette, FBK_BLEND_MIX, 0.5F);
    if (!picture || !glass) return fbk_perror("dimming");
    const fbk_remap grey = fbk_remap_tint(kit->palette, 0xffffff);
    fbk_remap dim[STEPS];
    for (int i = 0; i < STEPS; i++) dim[i] = fbk_remap_light(kit->palette, 0x000000, (float)i / STEPS);

    fbk_clear(picture, FBK_LIGHT_GRAY);
    for (int i = 0; i < 77; i++) fbk_fill_circle(picture, i % 11 * 32, i / 11 * 32, 14, FBK_WHITE + i * 3 % 10);
    while (fbk_frame(kit)) {
        const int step = (int)(kit->ticks / 30 % STEPS);
        fbk_copy(kit->screen, picture, NULL, 0, 0);
        fbk_remap_rect(kit->screen, 0, 0, 320, 200, dim[step].to);
        fbk_remap_rect(kit->screen, 0, 140, 320, 40, grey.to);
        fbk_remap_rect(kit->screen, 60, 30, 110, 70, glass->to[FBK_YELLOW]);
        fbk_remap_rect(kit->screen, 140, 55, 110, 70, glass->to[FBK_BLUE]);
        fbk_text_with(kit->screen, 4, 4, &(fbk_text_options){ .outline = FBK_BLACK }, "Dimmed by %d/%d", step, STEPS);
    }
    fbk_blend_free(glass);
    fbk_surface_free(picture);
    fbk_close(kit);
}
