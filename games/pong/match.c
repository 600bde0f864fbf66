#include "pong.h"

#include <string.h>

#define BAT_SPEED 3.6F
#define SERVE_SPEED 2.5F
#define TOP_SPEED 7.0F

struct match match;

static const enum ramp colors[SIDES] = { RAMP_BLUE, RAMP_PINK };
static const fbk_sound *bat_sound, *wall_sound, *serve_sound, *goal_sound;
static fbk_music *music;

void match_load(void)
{
    bat_sound = arcade_tone((fbk_tone){ .hz = 440, .duty = 0.3F, .decay = 0.14F, .detune = 12, .volume = 0.4F });
    wall_sound = arcade_tone((fbk_tone){ .wave = FBK_TRIANGLE, .hz = 220, .fm = 2, .decay = 0.1F });
    serve_sound = arcade_tone((fbk_tone){ .wave = FBK_SINE, .hz = 440, .slide = 12, .decay = 0.15F, .volume = 0.4F });
    goal_sound = arcade_tone(
        (fbk_tone){ .wave = FBK_SAW, .hz = 330, .slide = -30, .noise = 0.4F, .decay = 0.6F, .lowpass = 2500 });
    music = arcade_music("match.tune");
}

static void serve_to(enum side side)
{
    match.ball = (struct ball){ .x = SCREEN_WIDTH / 2.0F,
                                .y = COURT_MIDDLE,
                                .dx = side == LEFT ? -SERVE_SPEED : SERVE_SPEED,
                                .dy = arcade_random(-1.2F, 1.2F) };
    for (int i = 0; i < TRAIL; i++) match.trail[i] = match.ball;
    match.serve_in = SECOND;
    match.rally = 0;
    match.misjudgement = 0;
}

void match_start(void)
{
    match = (struct match){ .bats = { { .x = BAT_INSET, .y = COURT_MIDDLE },
                                      { .x = SCREEN_WIDTH - BAT_INSET, .y = COURT_MIDDLE } } };
    serve_to(LEFT);
    match.serve_in = 2 * SECOND;
    arcade_banner("Get ready", "First to 11");
    arcade_play_music(music);
}

bool ball_fly(struct ball *ball)
{
    const float top = COURT_TOP + BALL_RADIUS, bottom = COURT_BOTTOM - BALL_RADIUS;
    ball->dy = arcade_clamp(ball->dy + ball->spin, -5, 5);
    ball->spin *= 0.985F;
    ball->turn += ball->dx * (1 + 150 * ball->spin);
    ball->x += ball->dx;
    ball->y += ball->dy;
    if (ball->y >= top && ball->y <= bottom) return false;
    ball->y = arcade_clamp(ball->y, top, bottom);
    ball->dy = -ball->dy;
    ball->spin *= -0.4F;
    return true;
}

static void move_bat(struct bat *bat, float push)
{
    const float before = bat->y;
    bat->dy += (push * BAT_SPEED - bat->dy) * 0.4F;
    bat->y = arcade_clamp(bat->y + bat->dy, COURT_TOP + BAT_REACH, COURT_BOTTOM - BAT_REACH);
    bat->dy = bat->y - before;
    bat->glow -= bat->glow > 0;
}

/* Where the ball meets the bat sets its angle, and how the bat moves sets its spin. */
static void strike(enum side side, float away)
{
    static const float pentatonic[] = { 1, 1.189F, 1.335F, 1.498F, 1.782F, 2 }; /* a rally climbs the music's scale */
    struct bat *bat = &match.bats[side];
    struct ball *ball = &match.ball;
    const float speed = arcade_clamp(arcade_abs(ball->dx) + 0.25F, 0, TOP_SPEED);
    ball->x = bat->x + away * BAT_FACE;
    ball->dx = away * speed;
    ball->dy = (ball->y - bat->y) / BAT_REACH * speed * 0.65F;
    ball->spin = -bat->dy * 0.02F;
    bat->glow = 9;
    match.misjudgement = arcade_random(-1, 1) * (7 + 5 * speed);
    if (++match.rally > match.longest_rally) match.longest_rally = match.rally;
    if (side == LEFT) arcade.score += 10 * match.rally;
    if (match.rally % 10 == 0) arcade_popup(SCREEN_WIDTH / 2.0F, 64, "Rally %d!", match.rally);

    arcade_play_pitched(bat_sound, ball->x, pentatonic[match.rally < 12 ? match.rally / 2 : 5]);
    arcade_burst((struct burst){ ball->x, ball->y, 14, colors[side], .speed = speed, .angle = 90 - 90 * away,
                                 .spread = 70, .ticks = 20, .streaks = true });
    arcade_shake(speed / 4);
    arcade_rumble((int)side, 0.3F, 60);
}

static void award_point(enum side winner)
{
    const enum side loser = winner == LEFT ? RIGHT : LEFT;
    const float x = arcade_clamp(match.ball.x, 0, SCREEN_WIDTH), y = match.ball.y;
    arcade_burst((struct burst){ x, y, 90, colors[winner], .speed = 7, .ticks = 50, .size = 4 });
    arcade_burst((struct burst){ x, y, 40, RAMP_FIRE, .speed = 9, .streaks = true });
    arcade_ring(x, y, 70, colors[winner]);
    arcade_shake(6);
    arcade_play(goal_sound, x);
    arcade_rumble((int)loser, 0.8F, 250);
    if (winner == LEFT) arcade.score += 200;
    serve_to(loser);

    const int points = ++match.bats[winner].points;
    if (points == WINNING_POINTS - 1) {
        arcade_banner("Match point", NULL);
        match.serve_in = 2 * SECOND;
    }
    if (points < WINNING_POINTS) return;
    if (winner == LEFT) arcade.score += 200 * (points - match.bats[loser].points);
    if (arcade.players == 2)
        arcade_finish(true, winner == LEFT ? "Blue wins!" : "Pink wins!");
    else
        arcade_finish(winner == LEFT, winner == LEFT ? "You win!" : "Game over");
}

void match_step(void)
{
    struct ball *ball = &match.ball;
    move_bat(&match.bats[LEFT], arcade.controls[LEFT].y);
    move_bat(&match.bats[RIGHT], arcade.players == 2 ? arcade.controls[RIGHT].y : computer_opponent());
    if (match.serve_in) {
        if (--match.serve_in == 0) arcade_play(serve_sound, ball->x);
        return;
    }

    memmove(match.trail + 1, match.trail, sizeof match.trail - sizeof *ball);
    match.trail[0] = *ball;
    if (ball_fly(ball)) {
        arcade_play(wall_sound, ball->x);
        arcade_burst((struct burst){ ball->x, ball->y, 8, RAMP_GOLD, .angle = ball->dy > 0 ? 90 : -90, .spread = 80 });
    }
    if (arcade_abs(ball->spin) > 0.02F) arcade_burst((struct burst){ ball->x, ball->y, 1, RAMP_TEAL, .speed = 0.8F });

    const enum side side = ball->dx < 0 ? LEFT : RIGHT;
    const float away = side == LEFT ? 1 : -1, ahead = (ball->x - match.bats[side].x) * away;
    if (ahead <= BAT_FACE && ahead > -2 && arcade_abs(ball->y - match.bats[side].y) <= BAT_REACH + BALL_RADIUS)
        strike(side, away);
    else if (ahead < -BAT_INSET - BALL_RADIUS)
        award_point(side == LEFT ? RIGHT : LEFT);
}
