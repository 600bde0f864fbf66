/* A blow is an unseen actor that lasts one step. The scene reports what its box meets at the same depth. */
#include "brawl.h"

enum { MEAL = 50, LONGEST_BEATING = 3 /* so that nobody is pinned to a wall */ };

static const struct {
    int reach, height; /* of the fist or foot, from the fighter's feet */
    int damage;
    float push;
    bool floors;
} blows[MOVES] = {
    [JAB] = { 44, 58, 5, 1, false },
    [CROSS] = { 48, 55, 8, 1.6F, false },
    [UPPERCUT] = { 44, 62, 13, 1.9F, true },
    [KICK] = { 54, 50, 11, 5, false },
    [FLYING_KICK] = { 46, 22, 12, 2.6F, true },
};

static const fbk_sheet *props;
static const fbk_animation *star;
static const fbk_sound *smack, *crunch, *parry, *clang, *gulp;

void blows_load(void)
{
    props = arcade_sheet("props.png", 34, 42);
    star = fbk_sheet_animate(arcade_sheet("star.png", 36, 36), NULL,
                             &(fbk_animation_options){ .milliseconds = 35, .plays = 1 });
    arcade_require(star);
    smack = arcade_tone((fbk_tone){ .wave = FBK_TRIANGLE,
                                    .hz = 320,
                                    .slide = -24,
                                    .noise = 0.5F,
                                    .decay = 0.13F,
                                    .lowpass = 1200,
                                    .sweep = 24,
                                    .volume = 0.7F });
    crunch = arcade_tone((fbk_tone){ .wave = FBK_NOISE, .hz = 160, .slide = -30, .decay = 0.35F, .volume = 0.45F });
    parry = arcade_tone((fbk_tone){ .hz = 180, .noise = 0.3F, .decay = 0.06F, .lowpass = 1500, .volume = 0.4F });
    clang = arcade_tone(
        (fbk_tone){ .wave = FBK_SINE, .hz = 150, .fm = 7, .fm_ratio = 2.41F, .noise = 0.15F, .decay = 0.6F });
    gulp = arcade_tone(
        (fbk_tone){ .wave = FBK_TRIANGLE, .hz = 330, .slide = 19, .vibrato = 2, .vibrato_hz = 18, .decay = 0.4F });
}

float blow_reach(enum move move)
{
    return (float)blows[move].reach;
}

static void spawn_prop(enum kind kind, int room, float x, float y, void (*hit)(fbk_actor *, fbk_actor *))
{
    const fbk_rect box = kind == KIND_BARREL ? (fbk_rect){ -11, -60, 22, 60 } /* tall, so that a punch finds it */
                                             : (fbk_rect){ -8, -10, 16, 10 };
    fbk_spawn(brawl.scene, &(fbk_actor){ .kind = (int)kind,
                                         .room = room,
                                         .x = x,
                                         .y = y,
                                         .box = box,
                                         .hit = hit,
                                         .sprite = props->sprites[kind == KIND_FOOD],
                                         .style = { .anchor = FBK_FEET, .scale = scale_at(y) } });
}

static void feed(fbk_actor *food, fbk_actor *other)
{
    struct fighter *fighter = other->data;
    if (other->kind != KIND_FIGHTER || fighter->player < 0) return;
    const int most = fighter->character->health;
    fighter->health = fighter->health + MEAL < most ? fighter->health + MEAL : most;
    arcade.score += 300;
    arcade_popup(food->x, food->y - 80, "Yum!");
    arcade_play(gulp, food->x);
    fbk_kill(food);
}

static void burst_open(fbk_actor *barrel, fbk_actor *other)
{
    if (other->kind != KIND_BLOW) return;
    arcade_burst((struct burst){ barrel->x, barrel->y - 18, 30, RAMP_RED, .speed = 5, .angle = -90, .spread = 80,
                                 .gravity = 0.3F, .size = 5 });
    arcade_play(clang, barrel->x);
    arcade_shake(2);
    spawn_prop(KIND_FOOD, barrel->room, barrel->x, barrel->y, feed);
    fbk_kill(barrel);
}

void barrel_spawn(enum room room, fbk_point at)
{
    spawn_prop(KIND_BARREL, (int)room, (float)at.x, (float)at.y, burst_open);
}

static void hurt(struct fighter *victim, const struct fighter *attacker, enum move move, float x, float y)
{
    const int damage = fbk_round((float)blows[move].damage * attacker->character->strength);
    victim->health -= damage;
    victim->reeling = victim->move == HURT ? victim->reeling + 1 : 1;
    const bool out = victim->health <= 0;
    const bool floored = out || blows[move].floors || victim->actor->z > 0 || victim->reeling > LONGEST_BEATING;
    fighter_begin(victim, floored ? FALL : HURT);
    if (floored) {
        victim->dz = move == UPPERCUT ? 5.5F : 3.5F;
        victim->actor->dx = attacker->facing * 2.2F;
        arcade_play(crunch, x);
    }
    if (attacker->player == 0) arcade.score += 20 * damage + (out ? 1000 : 0);
    brawl.knockouts += out;
    if (victim->team) brawl.last_hurt = victim;

    fbk_spawn(brawl.scene, &(fbk_actor){ .x = x,
                                         .y = y,
                                         .room = victim->actor->room,
                                         .layer = 1,
                                         .animation = star,
                                         .lifetime = fbk_animation_ticks(star),
                                         .shape = FBK_SHAPE_NONE,
                                         .style = { .anchor = FBK_MIDDLE, .scale = floored ? 1.3F : 0.8F } });
    arcade_burst((struct burst){ x, y, 2 * damage, RAMP_GOLD, .speed = 5, .ticks = 16, .streaks = true });
    arcade_play_pitched(smack, x, 1.4F - 0.04F * (float)damage);
    arcade_shake((float)damage / 4);
    arcade_freeze(out ? 18 : 2 + damage / 3);
    if (out) arcade_ring(x, y, 60, RAMP_GOLD);
    if (victim->player >= 0) arcade_rumble(victim->player, (float)damage / 20, 120);
}

/* A blow's `state` is its move. */
static void land(fbk_actor *blow, fbk_actor *other)
{
    struct fighter *attacker = blow->data, *victim = other->data;
    if (other->kind != KIND_FIGHTER || victim->team == attacker->team || victim->health <= 0) return;
    const enum move move = (enum move)blow->state;
    const float x = other->x - attacker->facing * 9, y = blow->y - blow->z;
    const bool guarding = (victim->move <= WALK || victim->move == BLOCK) && victim->facing != attacker->facing &&
                          victim->controls.x * attacker->facing > 0.3F;
    attacker->landed_blow = true;
    victim->facing = -attacker->facing;
    other->dx = attacker->facing * blows[move].push;
    other->dy = 0;
    if (guarding && move != UPPERCUT) { /* an uppercut comes up under the guard */
        fighter_begin(victim, BLOCK);
        arcade_ring(x, y, 14, RAMP_BLUE);
        arcade_play(parry, x);
    } else {
        hurt(victim, attacker, move, x, y);
    }
}

void blow_throw(struct fighter *fighter)
{
    const fbk_actor *actor = fighter->actor;
    const float scale = scale_at(actor->y);
    const int reach = fbk_round(blow_reach(fighter->move) * scale);
    fbk_spawn(brawl.scene, &(fbk_actor){ .kind = KIND_BLOW,
                                         .state = (int)fighter->move,
                                         .data = fighter,
                                         .room = actor->room,
                                         .x = actor->x,
                                         .y = actor->y,
                                         .z = actor->z + (float)blows[fighter->move].height * scale,
                                         .box = { fighter->facing < 0 ? -reach : 0, -6, reach, 12 },
                                         .lifetime = 1,
                                         .hit = land });
}
