/* Every shape, outlined and filled. */
#include <fbkit.h>

static void make_star(fbk_point star[5], int x, int y, float angle)
{
    for (int i = 0; i < 5; i++) {
        angle += 144;
        star[i] = (fbk_point){ x + fbk_round(28 * fbk_sin(angle)), y - fbk_round(28 * fbk_cos(angle)) };
    }
}

int main(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("shapes");
    fbk_surface *screen = kit->screen;
    while (fbk_frame(kit)) {
        const float time = (float)(kit->ticks % 720);
        fbk_point star[5], wave[21];
        fbk_clear(screen, FBK_NAVY);

        fbk_draw_rect(screen, 15, 15, 50, 40, FBK_RED);
        fbk_fill_rect(screen, 15, 80, 50, 40, FBK_RED);
        fbk_draw_circle(screen, 110, 35, 24, FBK_ORANGE);
        fbk_fill_circle(screen, 110, 100, 24, FBK_ORANGE);
        fbk_draw_ellipse(screen, 190, 35, 36, 18, FBK_GREEN);
        fbk_fill_ellipse(screen, 190, 100, 36, 18, FBK_GREEN);
        make_star(star, 275, 35, time);
        fbk_draw_polygon(screen, star, 5, FBK_YELLOW);
        make_star(star, 275, 100, time);
        fbk_fill_polygon(screen, star, 5, FBK_YELLOW);

        for (int i = 0; i < 21; i++)
            wave[i] = (fbk_point){ i * 16, 168 + fbk_round(12 * fbk_sin(2 * time + (float)i * 40)) };
        fbk_polyline(screen, wave, 21, FBK_WHITE);
        fbk_flood_fill(screen, 0, 199, FBK_BLUE);
        fbk_line(screen, 0, 140, 319, 140, FBK_GRAY);
    }
    fbk_close(kit);
}
