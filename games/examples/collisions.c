/* Three kinds of overlap, side by side. Boxes are quickest, and pixels are exact. */
#include <fbkit.h>

static fbk_circle circle_round(fbk_rect box)
{
    return (fbk_circle){ (float)box.x + (float)box.w / 2, (float)box.y + (float)box.h / 2, (float)box.w / 2 };
}

int main(void)
{
    static const char *const names[] = { "rectangles", "circles", "pixels" };
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("collisions");
    fbk_sheet *rockets = fbk_sheet_load("rocket.png", kit->palette, &(fbk_sheet_options){ .columns = 2 });
    fbk_sheet *balls = fbk_sheet_load("balls.png", kit->palette, &(fbk_sheet_options){ .width = 16 });
    if (!rockets || !balls) return fbk_perror("collisions");
    const fbk_sprite *rocket = rockets->sprites[0], *ball = balls->sprites[4];

    while (fbk_frame(kit)) {
        const float angle = (float)(kit->ticks % 360);
        const fbk_style turned = { .anchor = FBK_MIDDLE, .scale = 1.5F, .angle = -30 };
        fbk_clear(kit->screen, FBK_NAVY);
        for (int i = 0; i < 3; i++) {
            const int x = 54 + 106 * i, y = 100;
            const int ball_x = x - 8 - fbk_round(34 * fbk_cos(angle)), ball_y = y - 8 + fbk_round(26 * fbk_sin(angle));
            const fbk_rect a = fbk_sprite_bounds(rocket, x, y, &turned),
                           b = fbk_sprite_bounds(ball, ball_x, ball_y, NULL);
            const bool hits[] = { fbk_overlap_rects(a, b), fbk_overlap_circles(circle_round(a), circle_round(b)),
                                  fbk_overlap_sprites(rocket, x, y, &turned, ball, ball_x, ball_y, NULL) };
            const int color = hits[i] ? FBK_RED : FBK_GREEN;
            fbk_blit_styled(kit->screen, rocket, x, y, &turned);
            fbk_blit(kit->screen, ball, ball_x, ball_y);
            if (i == 0) fbk_draw_rect(kit->screen, a.x, a.y, a.w, a.h, color);
            if (i == 1) fbk_draw_circle(kit->screen, a.x + a.w / 2, a.y + a.h / 2, a.w / 2, color);
            fbk_text_with(kit->screen, x, 155, &(fbk_text_options){ .color = color, .align = FBK_ALIGN_CENTER },
                          "%s\n%s", names[i], hits[i] ? "hit" : "clear");
        }
    }
    fbk_sheet_free(rockets);
    fbk_sheet_free(balls);
    fbk_close(kit);
}
