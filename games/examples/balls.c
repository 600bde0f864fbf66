/* Balls that bounce off the edges and each other. The arrows steer the silver one. */
#include <fbkit.h>

static fbk_kit *kit;
static fbk_sound *knock;

static void steer(fbk_actor *ball)
{
    ball->dx += 0.1F * (float)(kit->key[KEY_RIGHT] - kit->key[KEY_LEFT]);
    ball->dy += 0.1F * (float)(kit->key[KEY_DOWN] - kit->key[KEY_UP]);
}

/* Equal balls swap their speeds along the line between them. */
static void rebound(fbk_actor *ball, fbk_actor *other)
{
    const float x = other->x - ball->x, y = other->y - ball->y;
    const float closing = (ball->dx - other->dx) * x + (ball->dy - other->dy) * y;
    if (closing <= 0) return;
    const float share = closing / (x * x + y * y);
    ball->dx -= share * x;
    ball->dy -= share * y;
    other->dx += share * x;
    other->dy += share * y;
    fbk_play_at(kit->mixer, knock, closing / 100, ball->x / 160 - 1);
}

int main(void)
{
    kit = fbk_open(NULL);
    if (!kit) return fbk_perror("balls");
    fbk_sheet *balls = fbk_sheet_load("balls.png", kit->palette, &(fbk_sheet_options){ .width = 16 });
    knock = fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_SINE, .hz = 900, .decay = 0.05F });
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .color = FBK_NAVY, .notify_one = true });
    if (!balls || !knock || !scene) return fbk_perror("balls");

    for (int i = 0; i < 30; i++) {
        fbk_actor ball = { .shape = FBK_SHAPE_CIRCLE, .at_edge = FBK_BOUNCE, .hit = rebound };
        ball.sprite = balls->sprites[i ? 1 + i % 4 : 0];
        ball.task = i ? NULL : steer;
        ball.x = (float)(i * 10);
        ball.y = (float)(i % 5 * 40);
        ball.dx = fbk_random_float(kit->random, -2, 2);
        ball.dy = fbk_random_float(kit->random, -2, 2);
        fbk_spawn(scene, &ball);
    }
    while (fbk_frame(kit)) fbk_scene_run(kit->screen, scene);

    fbk_scene_free(scene);
    fbk_sound_free(knock);
    fbk_sheet_free(balls);
    fbk_close(kit);
}
