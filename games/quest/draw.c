/* The world, and the HUD over it. */
#include "quest.h"

enum { MIDDLE_X = SCREEN_WIDTH / 2, MIDDLE_Y = SCREEN_HEIGHT / 2, ARROW_REACH_X = 148, ARROW_REACH_Y = 76 };

void draw_world(void)
{
    fbk_scene_draw(arcade.screen, quest.scene);
    arcade.camera = quest.scene->eye;
}

static void draw_icon(enum icon icon, int x, int y)
{
    fbk_blit(arcade.screen, art.icons[icon], x, y);
}

/* At the screen's edge, towards a goal that is out of sight. */
static void draw_arrow(const fbk_actor *goal)
{
    const float across = goal->x - (float)(quest.scene->camera.x + MIDDLE_X),
                down = goal->y - (float)(quest.scene->camera.y + MIDDLE_Y + 12);
    const float far_x = arcade_abs(across) / ARROW_REACH_X, far_y = arcade_abs(down) / ARROW_REACH_Y;
    const float beyond = (far_x > far_y ? far_x : far_y) * (1.02F + 0.02F * fbk_sin((float)quest.hero->age * 9));
    if (far_x < 1.05F && far_y < 1.25F) return;
    fbk_blit_styled(arcade.screen, art.icons[ICON_ARROW], MIDDLE_X + fbk_round(across / beyond),
                    MIDDLE_Y + fbk_round(down / beyond),
                    &(fbk_style){ .anchor = FBK_MIDDLE, .angle = 45 * (float)fbk_round(fbk_atan2(down, across) / 45) });
}

static void draw_guidance(void)
{
    const fbk_actor *listener = fbk_scene_actor(quest.scene, quest.listener),
                    *bull = fbk_scene_actor(quest.scene, quest.bull);
    const struct goal goal = goal_now();
    if (listener)
        draw_icon(ICON_BUBBLE, fbk_floor(listener->x) - arcade.camera.x - 7,
                  fbk_floor(listener->y) - arcade.camera.y - 42 + quest.hero->age / 20 % 2);
    if (goal.actor) draw_arrow(goal.actor);
    if (bull_is_awake(bull)) {
        arcade_panel(MIDDLE_X - 62, 185, 124, 9);
        arcade_gauge((fbk_rect){ MIDDLE_X - 60, 187, 120, 5 },
                     arcade_clamp((float)bull->value[FOE_HEALTH] / BULL_HEALTH, 0, 1), RAMP_FIRE);
    } else if (!arcade.demo) {
        const fbk_text_options words = { .align = FBK_ALIGN_CENTER, .outline = FBK_BLACK };
        fbk_text_with(arcade.screen, MIDDLE_X, 187, &words, "%s", goal.words);
    }
}

void draw_hud(void)
{
    const struct progress *progress = &quest.progress;
    for (int i = 0; i < progress_most_hearts(); i++)
        draw_icon(i < quest.hearts ? ICON_HEART : ICON_NO_HEART, 1 + 10 * i, 2);
    draw_icon(ICON_COIN, 58, 2);
    arcade_text(73, 5, FACE_WHITE, FBK_ALIGN_LEFT, "%d", (int)progress->coins);
    const bool indoors = progress->land == TEMPLE;
    const int found = progress_count(indoors ? progress->braziers : progress->flowers);
    for (int i = 0; i < FLOWERS && progress->has_sword; i++) {
        const fbk_style style = { .silhouette = i < found || !indoors ? 0 : FBK_DARK_GRAY };
        const enum icon icon = indoors ? ICON_FLAME : i < found ? ICON_FLOWER : ICON_NO_FLOWER;
        fbk_blit_styled(arcade.screen, art.icons[icon], MIDDLE_X - 24 + 16 * i, 2, &style);
    }
    if (!indoors) draw_icon(sky_is_night() ? ICON_MOON : ICON_SUN, 246, 2);
    arcade_text(SCREEN_WIDTH - 5, 5, FACE_GOLD, FBK_ALIGN_RIGHT, "%06d", arcade.score);
    if (talk.page && talk.ticks)
        talk_draw();
    else if (!quest.passage && !talk.page)
        draw_guidance();
}
