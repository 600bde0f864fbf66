/* Two ways to animate, neither of which flickers. Figures bounce over a box, on the left afresh and on the right on
 * top. */
#include <fbkit.h>

enum { GROUND = 160, LEAP_TICKS = 128, STROBE_TICKS = 16 };

static void draw_stage(fbk_surface *stage, const char *title)
{
    fbk_clear(stage, FBK_NAVY);
    fbk_fill_rect(stage, 0, GROUND, stage->width, stage->height, FBK_GREEN);
    fbk_fill_rect(stage, 64, GROUND - 40, 30, 40, FBK_BROWN);
    fbk_draw_rect(stage, 64, GROUND - 40, 30, 40, FBK_ORANGE);
    fbk_text(stage, 8, 8, FBK_WHITE, "%s", title);
}

static void draw_figure(fbk_surface *stage, int tick, int color)
{
    const int along = tick < LEAP_TICKS ? tick : 2 * LEAP_TICKS - tick, height = along * (LEAP_TICKS - along) / 48;
    const int x = 15 + along, hip = GROUND - 13 - height, spread = 4 + height / 10;
    fbk_draw_circle(stage, x, hip - 19, 4, color);
    fbk_line(stage, x, hip - 15, x, hip, color);
    for (int side = -1; side <= 1; side += 2) {
        fbk_line(stage, x, hip - 11, x + 8 * side, hip - 3 - height / 5, color);
        fbk_line(stage, x, hip, x + spread * side, hip + 16 - spread, color);
    }
}

int main(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("stick_figures");
    fbk_surface *left = fbk_surface_view(kit->screen, 0, 0, 159, 200),
                *right = fbk_surface_view(kit->screen, 161, 0, 159, 200);
    if (!left || !right) return fbk_perror("stick_figures");
    while (fbk_frame(kit)) {
        const int tick = (int)(kit->ticks % LEAP_TICKS + kit->ticks / LEAP_TICKS % 2 * LEAP_TICKS);

        /* Frame generation: every frame starts from a cleared page. */
        draw_stage(left, "Frame generation");
        draw_figure(left, tick, FBK_YELLOW);
        draw_figure(left, (tick + 3 * LEAP_TICKS / 2) % (2 * LEAP_TICKS), FBK_PINK);

        /* Frame modification: the screen keeps its pixels, so a frame only adds to the last. */
        if (tick % LEAP_TICKS == 0) draw_stage(right, "Frame modification");
        if (tick % STROBE_TICKS == 0) draw_figure(right, tick, FBK_YELLOW);
    }
    fbk_surface_free(left);
    fbk_surface_free(right);
    fbk_close(kit);
}
