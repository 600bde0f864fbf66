#include "shooter.h"

enum { EXPLODES_LARGE = 8 /* from this much health */ };

static void fly_dart(fbk_actor *dart);
static void fly_spinner(fbk_actor *spinner);
static void fly_gunship(fbk_actor *gunship);
static void aim_turret(fbk_actor *turret);

static const struct {
    const char *file;
    int width, height, health, score;
    void (*act)(fbk_actor *self);
} breeds[BREEDS] = {
    [DART] = { "dart.png", 24, 20, 1, 100, fly_dart },
    [SPINNER] = { "spinner.png", 22, 22, 2, 150, fly_spinner },
    [GUNSHIP] = { "gunship.png", 52, 36, 26, 800, fly_gunship },
    [CARRIER] = { "carrier.png", 26, 22, 2, 200, NULL },
    [BOULDER] = { "boulder.png", 38, 38, 10, 250, NULL },
    [PEBBLE] = { "pebble.png", 18, 18, 2, 50, NULL },
    [TURRET] = { "turret.png", 28, 26, 5, 300, aim_turret },
    [BOSS] = { "boss.png", 124, 104, BOSS_HEALTH, 20000, boss_fight },
    [BOSS_POD] = { "pod.png", 40, 24, 60, 2000, boss_pod_fight },
};

static fbk_sheet *sheets[BREEDS];
static const fbk_animation *animations[BREEDS], *bullet;
static const fbk_sound *bullet_sound, *dent_sound;
static fbk_remap glare;

void enemies_load(void)
{
    for (int i = 0; i < BREEDS; i++) {
        sheets[i] = arcade_sheet(breeds[i].file, breeds[i].width, breeds[i].height);
        animations[i] = fbk_sheet_animate(sheets[i], NULL, &(fbk_animation_options){ .milliseconds = 70 });
        arcade_require(animations[i]);
    }
    bullet = fbk_sheet_animate(arcade_sheet("bullet.png", 10, 10), NULL, NULL);
    arcade_require(bullet);
    bullet_sound =
        arcade_tone((fbk_tone){ .wave = FBK_SINE, .hz = 520, .slide = -10, .fm = 3, .decay = 0.14F, .volume = 0.2F });
    dent_sound = arcade_tone((fbk_tone){ .wave = FBK_NOISE, .hz = 900, .decay = 0.04F, .volume = 0.12F });
    glare = arcade_lighter(1);
}

float angle_to_ship(float x, float y)
{
    const fbk_actor *ship = fbk_scene_actor(mission.scene, mission.ship);
    return ship ? fbk_atan2(ship->y - y, ship->x - x) : 180;
}

void enemy_fire(float x, float y, float angle, float speed, int count, float between)
{
    if (x > SCREEN_WIDTH - 8 || x < 60) return; /* never from out of sight, nor at the player's back */
    for (int i = 0; i < count; i++) {
        const float way = angle + between * (float)(2 * i + 1 - count) / 2;
        fbk_spawn(mission.scene, &(fbk_actor){ .kind = KIND_BULLET,
                                               .x = x,
                                               .y = y,
                                               .dx = speed * fbk_cos(way),
                                               .dy = speed * fbk_sin(way),
                                               .animation = bullet,
                                               .style.anchor = FBK_MIDDLE,
                                               .shape = FBK_SHAPE_PIXELS,
                                               .layer = LAYER_BULLETS,
                                               .at_edge = FBK_DIE });
    }
    arcade_play(bullet_sound, x);
}

static void fly_dart(fbk_actor *dart)
{
    if (dart->dx != 0 || dart->dy != 0)
        dart->style.angle = fbk_atan2(-dart->dy, -dart->dx); /* it is drawn facing left */
    if (mission.ticks > BELT_TIME && arcade_random(0, 400) < 1)
        enemy_fire(dart->x, dart->y, angle_to_ship(dart->x, dart->y), 1.7F, 1, 0);
}

static void fly_spinner(fbk_actor *spinner)
{
    if (arcade_random(0, 220) < 1)
        enemy_fire(spinner->x, spinner->y, angle_to_ship(spinner->x, spinner->y), 1.4F, 1, 0);
}

static void fly_gunship(fbk_actor *gunship)
{
    if (gunship->age % 70 == 0)
        enemy_fire(gunship->x - 22, gunship->y, angle_to_ship(gunship->x, gunship->y), 1.5F, 3, 24);
}

/* Its frames point from left, over the top, to right. */
static void aim_turret(fbk_actor *turret)
{
    const float towards = angle_to_ship(turret->x, turret->y),
                angle = towards > 90 ? -180 : arcade_clamp(towards, -180, 0);
    turret->animation = NULL;
    turret->sprite = sheets[TURRET]->sprites[fbk_round((angle + 180) / 180 * (float)(sheets[TURRET]->count - 1))];
    if (turret->age % 60 == 30)
        enemy_fire(turret->x + 12 * fbk_cos(angle), turret->y + 12 * fbk_sin(angle), angle, 1.6F, 1, 0);
}

void enemy_hurt(fbk_actor *enemy, int damage)
{
    if (enemy->value[HEALTH] <= 0) return;
    enemy->value[HEALTH] -= damage;
    enemy->value[FLASH] = 3;
    if (enemy->value[HEALTH] > 0) return;

    const int score = breeds[enemy->state].score;
    arcade.score += score;
    mission.kills++;
    if (score >= 250) arcade_popup(enemy->x, enemy->y - 20, "%d", score);
    blast(enemy->x, enemy->y, breeds[enemy->state].health >= EXPLODES_LARGE);
    if (enemy->state == CARRIER) pickup_drop(enemy->x, enemy->y, (enum pickup)enemy->value[CARGO]);
    for (int i = -1; enemy->state == BOULDER && i <= 1; i++)
        enemy_spawn(PEBBLE, (fbk_actor){ .x = enemy->x,
                                         .y = enemy->y + (float)i * 9,
                                         .dx = i ? -1.0F : -1.5F,
                                         .dy = (float)i * arcade_random(0.4F, 1) });
    if (enemy->state == BOSS)
        boss_break_up(enemy);
    else
        fbk_kill(enemy);
}

static void act(fbk_actor *enemy)
{
    enemy->style.remap = enemy->value[FLASH] > 0 ? &glare : NULL;
    enemy->value[FLASH] -= enemy->value[FLASH] > 0;
    if (breeds[enemy->state].act) breeds[enemy->state].act(enemy);
}

static void take_shot(fbk_actor *enemy, fbk_actor *shot)
{
    if (shot->kind != KIND_SHOT || enemy->x > SCREEN_WIDTH + 4) return;
    fbk_kill(shot);
    arcade_burst((struct burst){ shot->x + 6, shot->y, 4, RAMP_GOLD, .speed = 3, .angle = 180, .spread = 70,
                                 .ticks = 12, .streaks = true });
    if (!enemy->value[FLASH]) arcade_play(dent_sound, shot->x);
    enemy_hurt(enemy, shot->state);
}

/* The model says where it is and how it moves. */
fbk_actor *enemy_spawn(enum breed breed, fbk_actor model)
{
    model.kind = KIND_ENEMY;
    model.state = (int)breed;
    model.value[HEALTH] = breeds[breed].health;
    model.animation = animations[breed];
    model.style.anchor = FBK_MIDDLE;
    model.shape = FBK_SHAPE_PIXELS;
    model.layer = breed == BOSS ? LAYER_BOSS : LAYER_ENEMIES;
    model.at_edge = model.path || breed >= BOSS ? FBK_GO_ON : FBK_DIE;
    model.at_path_end = FBK_DIE;
    model.task = act;
    model.hit = take_shot;
    fbk_actor *enemy = fbk_spawn(mission.scene, &model);
    arcade_require(enemy);
    return enemy;
}
