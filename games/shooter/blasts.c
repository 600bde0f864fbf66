/* Explosions: a fireball, sparks, and a bang from its own side of the screen. */
#include "shooter.h"

static const fbk_animation *fireballs[2];
static const fbk_sound *bangs[2];

void blasts_load(void)
{
    const fbk_animation_options once = { .milliseconds = 45, .plays = 1 };
    fireballs[false] = fbk_sheet_animate(arcade_sheet("blast_small.png", 36, 36), NULL, &once);
    fireballs[true] = fbk_sheet_animate(arcade_sheet("blast_large.png", 68, 68), NULL, &once);
    arcade_require(fireballs[false] && fireballs[true]);
    bangs[false] =
        arcade_tone((fbk_tone){ .wave = FBK_NOISE, .hz = 190, .slide = -22, .decay = 0.35F, .volume = 0.3F });
    bangs[true] = arcade_tone((fbk_tone){
        .wave = FBK_NOISE, .hz = 90, .slide = -24, .decay = 1, .lowpass = 500, .sweep = 36, .volume = 0.55F });
}

void blast(float x, float y, bool large)
{
    fbk_spawn(mission.scene, &(fbk_actor){ .x = x,
                                           .y = y,
                                           .dx = -0.4F,
                                           .animation = fireballs[large],
                                           .lifetime = fbk_animation_ticks(fireballs[large]),
                                           .shape = FBK_SHAPE_NONE,
                                           .style = { .anchor = FBK_MIDDLE, .flip = (unsigned)mission.kills % 8 },
                                           .layer = LAYER_BLASTS });
    arcade_burst((struct burst){ x, y, large ? 40 : 12, RAMP_FIRE, .speed = large ? 7 : 4, .streaks = true });
    arcade_burst(
        (struct burst){ x, y, large ? 14 : 5, RAMP_STEEL, .speed = 3, .gravity = 0.08F, .ticks = 50, .size = 2 });
    if (large) arcade_ring(x, y, 56, RAMP_FIRE);
    arcade_shake(large ? 4 : 1);
    arcade_play_pitched(bangs[large], x, arcade_random(0.8F, 1.25F));
}
