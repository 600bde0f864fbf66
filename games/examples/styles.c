/* One sprite in many styles. Each member of fbk_style does one thing, and they combine freely. */
#include <fbkit.h>

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("styles");
    fbk_sheet *rocket = fbk_sheet_load("rocket.png", kit->palette, &(fbk_sheet_options){ .columns = 2 });
    if (!rocket) return fbk_perror("styles");

    /* Tables choose among the colours in use, so they come after the images. */
    fbk_palette_fill(kit->palette);
    const fbk_remap gold = fbk_remap_tint(kit->palette, 0xffc040);
    fbk_blend *glass = fbk_blend_new(kit->palette, FBK_BLEND_MIX, 0.5F);
    if (!glass) return fbk_perror("styles");

    while (fbk_frame(kit)) {
        const float turn = (float)(kit->ticks % 360), pulse = 1.3F + 0.5F * fbk_sin(2 * turn - 160);
        const struct {
            const char *name;
            fbk_style style;
        } shows[] = {
            { "plain", { .anchor = FBK_MIDDLE } },
            { "flip", { .anchor = FBK_MIDDLE, .flip = FBK_FLIP_X } },
            { "scale", { .anchor = FBK_MIDDLE, .scale = pulse } },
            { "width", { .anchor = FBK_MIDDLE, .width = 70 } },
            { "angle", { .anchor = FBK_MIDDLE, .angle = -turn } },
            { "pivot", { .pivot = { 30, 9 }, .angle = turn + 200 } },
            { "remap", { .anchor = FBK_MIDDLE, .remap = &gold } },
            { "silhouette", { .anchor = FBK_MIDDLE, .silhouette = FBK_WHITE } },
            { "blend", { .anchor = FBK_MIDDLE, .blend = glass } },
            { "shadow", { .anchor = FBK_MIDDLE, .silhouette = FBK_BLACK, .blend = glass } },
            { "diagonal", { .anchor = FBK_MIDDLE, .flip = FBK_FLIP_DIAGONAL } },
            { "together",
              { .anchor = FBK_MIDDLE, .scale = pulse, .angle = 2 * turn - 260, .remap = &gold, .blend = glass } },
        };
        fbk_clear(kit->screen, FBK_NAVY);
        for (int i = 0; i < 12; i++) {
            const int x = 40 + i % 4 * 80, y = 28 + i / 4 * 65;
            fbk_fill_rect(kit->screen, x - 6, y - 22, 12, 44, FBK_BLUE);
            fbk_blit_styled(kit->screen, rocket->sprites[0], x, y, &shows[i].style);
            fbk_text_with(kit->screen, x, y + 27, &(fbk_text_options){ .align = FBK_ALIGN_CENTER }, "%s",
                          shows[i].name);
        }
    }
    fbk_blend_free(glass);
    fbk_sheet_free(rocket);
    fbk_close(kit);
}
