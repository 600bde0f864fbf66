/* The hero: the effects of running and jumping, and the spin attack. */
#include "scroller.h"

enum { SPIN_TICKS = 30, SPIN_REST_TICKS = 10, SPIN_REACH = 13, SAFE_TICKS = 100, REELING_TICKS = 14 };

struct fox fox;

static void enter(enum fox_state state)
{
    fox.state = state;
    fox.ticks = fox.spin_ticks = fox.safe_ticks = 0;
}

static void raise_dust(int count, float speed)
{
    arcade_burst((struct burst){ fox.actor->x, fox.actor->y - 1, count, RAMP_STONE, .speed = speed, .angle = -90,
                                 .spread = 85, .ticks = 18, .size = 2 });
}

static void fall(bool into_water)
{
    enter(FOX_FALLEN);
    fox.hearts = 0;
    fox.actor->dy = into_water ? 0.2F : -5;
    fox.actor->gravity = into_water ? 0.02F : 0.22F;
    arcade_play(into_water ? sounds.splash : sounds.hurt, fox.actor->x);
    arcade_rumble(0, 1, 300);
    if (into_water)
        arcade_burst((struct burst){ fox.actor->x, fox.actor->y - 6, 40, RAMP_BLUE, .speed = 4, .angle = -90,
                                     .spread = 35, .gravity = 0.16F, .ticks = 45, .size = 2 });
}

void fox_hurt(float from_x)
{
    if (fox.state != FOX_PLAYING || fox.safe_ticks) return;
    arcade_shake(4);
    arcade_freeze(6);
    arcade_flash(0xe03c40, 0.35F, 12);
    if (--fox.hearts == 0) {
        fall(false);
        return;
    }
    fox.safe_ticks = SAFE_TICKS;
    fox.motion.body.dx = fox.actor->x < from_x ? -1.6F : 1.6F;
    fox.motion.body.dy = -3;
    fox.motion.sprung = true;
    arcade_play(sounds.hurt, fox.actor->x);
    arcade_rumble(0, 0.6F, 150);
}

void fox_bounce(void)
{
    fox.motion.body.dy = -5.2F; /* and as in a jump, the button decides how high */
    fox.squash = -0.2F;
}

void fox_cheer(void)
{
    enter(FOX_CHEERING);
}

bool fox_spinning(void)
{
    return fox.spin_ticks > SPIN_REST_TICKS;
}

fbk_rect fox_spin_box(void)
{
    const fbk_rect box = motion_box(&fox.motion);
    return (fbk_rect){ box.x - SPIN_REACH, box.y, box.w + 2 * SPIN_REACH, box.h };
}

static void show_motion(float stick)
{
    const struct motion *motion = &fox.motion;
    if (motion->jumped) {
        arcade_play(sounds.jump, fox.actor->x);
        fox.squash = -0.22F;
        raise_dust(4, 0.8F);
    }
    if (motion->landing_speed > 2) {
        arcade_play(sounds.land, fox.actor->x);
        fox.squash = motion->landing_speed * 0.05F;
        raise_dust(8, 1.3F);
    }
    if (motion->spring.layer) {
        blocks_squash_spring(motion->spring);
        fox.squash = -0.35F;
    }
    const bool skidding = stick * motion->body.dx<0, dashing = arcade_abs(motion->body.dx)> 1.8F;
    if (motion_grounded(motion) && (skidding || (dashing && fox.ticks % 12 == 0))) raise_dust(2, 0.5F);
}

static void touch_the_map(const struct arcade_controls *controls)
{
    const fbk_contact contact = fox.motion.contact;
    if (contact.ceiling) blocks_break(contact.upright);
    if (contact.beside.flags & FBK_MOVABLE && motion_grounded(&fox.motion) && controls->x != 0) {
        if (fox.push_ticks) blocks_push(contact.beside, contact.sides & (FBK_LEFT | FBK_RIGHT));
        fox.push_ticks = 18;
    }
    blocks_collect(motion_box(&fox.motion));
    if (fox_spinning()) blocks_break(fbk_map_find(game.map, fox_spin_box(), FBK_BREAKABLE));
    if (motion_sunk_in(&fox.motion, game.map, TILE_SPIKES)) fox_hurt(fox.actor->x - (float)fox.facing);
    if (motion_sunk_in(&fox.motion, game.map, TILE_WATER) || fox.motion.body.y > (float)game.map->bounds.h) fall(true);
}

static void spin(void)
{
    fox.spin_ticks = SPIN_TICKS;
    arcade_play(sounds.spin, fox.actor->x);
    arcade_burst((struct burst){ fox.actor->x, fox.actor->y - 10, 12, RAMP_FIRE, .speed = 2.4F, .ticks = 16 });
    blocks_send_crate_home(fbk_scene_find(game.scene, fox_spin_box(), KIND_CRATE));
}

static void play(fbk_actor *actor)
{
    fox.ticks++;
    if (fox.state == FOX_FALLEN) return; /* the scene's gravity moves it now */
    struct arcade_controls controls = arcade.controls[0];
    if (fox.state == FOX_CHEERING)
        controls = (struct arcade_controls){ .pressed[BUTTON_A] = fox.ticks % 45 == 25,
                                             .held[BUTTON_A] = fox.ticks % 45 < 32 };
    if (fox.safe_ticks > SAFE_TICKS - REELING_TICKS) controls.x = 0;
    fox.spin_ticks -= fox.spin_ticks > 0;
    fox.safe_ticks -= fox.safe_ticks > 0;
    fox.push_ticks -= fox.push_ticks > 0;
    fox.squash *= 0.8F;
    if (controls.x != 0) fox.facing = controls.x < 0 ? -1 : 1;
    const bool looks_up = controls.y < -0.8F; /* which spins too, for a panel with one button */
    if ((controls.pressed[BUTTON_B] || (looks_up && !fox.looks_up)) && !fox.spin_ticks) spin();
    fox.looks_up = looks_up;

    motion_step(&fox.motion, game.map, &controls);
    const fbk_rect box = motion_box(&fox.motion);
    actor->x = (float)box.x + FOX_WIDTH / 2.0F;
    actor->y = (float)(box.y + box.h);
    show_motion(controls.x);
    if (fox.state == FOX_PLAYING) touch_the_map(&controls);
}

void fox_spawn(void)
{
    fox = (struct fox){ .motion = motion_standing_at(game.checkpoint), .hearts = FULL_HEARTS, .facing = 1 };
    fox.actor = fbk_spawn(game.scene, &(fbk_actor){ .x = (float)game.checkpoint.x,
                                                    .y = (float)game.checkpoint.y,
                                                    .kind = KIND_FOX,
                                                    .box = { -FOX_WIDTH / 2, -FOX_HEIGHT, FOX_WIDTH, FOX_HEIGHT },
                                                    .task = play,
                                                    .draw = draw_fox });
    arcade_require(fox.actor);
}
