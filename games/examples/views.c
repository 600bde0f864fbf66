/* A chart that scrolls inside a view, a backdrop that wraps around, and a copy seen through a clip. */
#include <fbkit.h>

int main(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("views");
    fbk_surface *chart = fbk_surface_view(kit->screen, 10, 20, 145, 80);
    fbk_surface *sky = fbk_surface_view(kit->screen, 165, 20, 145, 80);
    if (!chart || !sky) return fbk_perror("views");
    fbk_clear(kit->screen, FBK_DARK_GRAY);
    fbk_text(kit->screen, 10, 8, FBK_WHITE, "Scrolled                  Wrapped");
    fbk_text(kit->screen, 10, 108, FBK_WHITE, "Copied through a moving clip");
    fbk_clear(chart, FBK_BLACK);
    fbk_clear(sky, FBK_NAVY);
    for (int i = 0; i < 30; i++) fbk_fill_circle(sky, 5 + i * 37 % 135, 5 + i * i * 11 % 70, i % 4, FBK_WHITE + i % 6);

    for (int last = 40; fbk_frame(kit);) {
        const float time = (float)(kit->ticks % 360);
        const int level = 40 + fbk_round(24 * fbk_sin(4 * time) + 10 * fbk_sin(15 * time));
        fbk_scroll(chart, -2, 0, FBK_BLACK);
        fbk_line(chart, 142, last, 144, level, FBK_GREEN);
        last = level;
        fbk_scroll(sky, 1, 1, FBK_SCROLL_WRAP);

        fbk_fill_rect(kit->screen, 10, 120, 300, 70, FBK_GRAY);
        fbk_clip(kit->screen, &(fbk_rect){ 100 + fbk_round(85 * fbk_cos(2 * time)), 125, 120, 60 });
        fbk_copy(kit->screen, kit->screen, &(fbk_rect){ 10, 20, 300, 80 }, 10, 115);
        fbk_clip(kit->screen, NULL);
    }
    fbk_surface_free(chart);
    fbk_surface_free(sky);
    fbk_close(kit);
}
