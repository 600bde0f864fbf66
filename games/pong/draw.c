#include "pong.h"

enum { BALL_FRAMES = 8, BAT_FRAMES = 4, MIDDLE = SCREEN_WIDTH / 2, HORIZON = 128 };

static const fbk_surface *court, *sunset;
static const fbk_sheet *bats, *balls;
static fbk_remap brighter;

void draw_load(void)
{
    court = arcade_image("court.png");
    sunset = arcade_image("sunset.png");
    bats = arcade_sheet("bats.png", 12, 38);
    balls = arcade_sheet("ball.png", 12, 12);
    brighter = arcade_lighter(1);
}

static void draw_centred(const fbk_sprite *sprite, float x, float y)
{
    const int left = fbk_round(x) - sprite->width / 2, top = fbk_round(y) - sprite->height / 2;
    fbk_blit_styled(arcade.screen, sprite, left + 2, top + 3,
                    &(fbk_style){ .silhouette = arcade_color(RAMP_NIGHT, 0) });
    fbk_blit(arcade.screen, sprite, left, top);
}

static void draw_ball(void)
{
    const struct ball *ball = &match.ball;
    const enum ramp ramp = arcade_abs(ball->dx) > 4 ? RAMP_FIRE : ball->dx > 0 ? RAMP_BLUE : RAMP_PINK;
    arcade_light(fbk_round(ball->x), fbk_round(ball->y), 20, 20, &brighter);
    arcade_light(fbk_round(ball->x), fbk_round(ball->y), 11, 11, &brighter);
    for (int i = TRAIL - 1; i >= 0; i--) {
        const struct ball *from = &match.trail[i], *to = i ? from - 1 : ball;
        for (int part = 0; part < 3; part++) /* between the ticks too, or a fast ball's trail would be dotted */
            fbk_fill_circle(arcade.screen, fbk_round(from->x + (to->x - from->x) * (float)part / 3),
                            fbk_round(from->y + (to->y - from->y) * (float)part / 3), (TRAIL - 1 - i) / 4,
                            arcade_color(ramp, 6 - i / 3));
    }
    draw_centred(balls->sprites[(unsigned)fbk_floor(ball->turn / 22.5F) % BALL_FRAMES], ball->x, ball->y);
    if (match.serve_in && match.serve_in < 40)
        fbk_draw_circle(arcade.screen, MIDDLE, COURT_MIDDLE, 5 + match.serve_in, arcade_color(RAMP_GOLD, 6));
}

void draw_court(void)
{
    fbk_copy(arcade.screen, court, NULL, 0, 0);
    fbk_clip(arcade.screen, &(fbk_rect){ 0, COURT_TOP - 4, SCREEN_WIDTH, COURT_BOTTOM - COURT_TOP + 8 });
    draw_ball();
    for (enum side side = LEFT; side < SIDES; side++) {
        const struct bat *bat = &match.bats[side];
        const float recoil = (float)bat->glow / (side == LEFT ? -3.0F : 3.0F);
        draw_centred(bats->sprites[(int)side * BAT_FRAMES + (bat->glow + 2) / 3], bat->x + recoil, bat->y);
    }
    fbk_clip(arcade.screen, NULL);
}

void draw_scoreboard(void)
{
    for (enum side side = LEFT; side < SIDES; side++) {
        const int outwards = side == LEFT ? -1 : 1;
        arcade_text(MIDDLE + 1 + 19 * outwards, 3, FACE_HEADING, FBK_ALIGN_CENTER, "%d", match.bats[side].points);
        for (int i = 0; i < WINNING_POINTS; i++)
            arcade_gauge((fbk_rect){ MIDDLE - 3 + (146 - 9 * i) * outwards, 17, 7, 5 }, 1,
                         i >= match.bats[side].points ? RAMP_NIGHT
                         : side == LEFT               ? RAMP_BLUE
                                                      : RAMP_PINK);
    }
    const bool solo = arcade.players == 1;
    arcade_text(10, 5, FACE_WHITE, FBK_ALIGN_LEFT, solo ? "You" : "Blue");
    arcade_text(SCREEN_WIDTH - 8, 5, FACE_WHITE, FBK_ALIGN_RIGHT, solo ? "Computer" : "Pink");
    if (solo) arcade_text(110, 5, FACE_GOLD, FBK_ALIGN_RIGHT, "%06d", arcade.score);
}

/* The floor's cross lines come towards the viewer, and a ball bounces over them. */
void draw_backdrop(void)
{
    const float time = (float)(arcade.kit->ticks % 720);
    fbk_copy(arcade.screen, sunset, NULL, 0, 0);
    for (int i = 0; i < 12; i++) {
        const float distance = (float)i + 1 - (float)(arcade.kit->ticks % 40) / 40;
        fbk_fill_rect(arcade.screen, 0, HORIZON - 5 + fbk_round(80 / (distance * 0.9F + 1)), SCREEN_WIDTH, 1,
                      arcade_color(RAMP_PINK, 5 - i / 3));
    }
    const float x = MIDDLE + 135 * fbk_sin(time), y = 162 - 60 * arcade_abs(fbk_sin(time * 4));
    fbk_fill_ellipse(arcade.screen, fbk_round(x), 168, 6, 1, arcade_color(RAMP_NIGHT, 0));
    fbk_blit(arcade.screen, balls->sprites[arcade.kit->ticks / 3 % BALL_FRAMES], fbk_round(x) - 6, fbk_round(y) - 6);
}
