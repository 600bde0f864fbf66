#ifndef GAMES_SHOOTER_SHOOTER_H
#define GAMES_SHOOTER_SHOOTER_H

#include "games/common/arcade.h"

enum kind { KIND_SHIP = 1, KIND_SHOT, KIND_ENEMY, KIND_BULLET, KIND_PICKUP };
enum layer { LAYER_BOSS, LAYER_ENEMIES, LAYER_SHOTS, LAYER_SHIP, LAYER_BLASTS, LAYER_BULLETS };
enum breed { DART, SPINNER, GUNSHIP, CARRIER, BOULDER, PEBBLE, TURRET, BOSS, BOSS_POD, BREEDS };
enum pickup { PICKUP_POWER, PICKUP_SHIELD, PICKUP_BOMB, PICKUPS };

/* An enemy's `state` is its breed, and these are its `value`s. */
enum { HEALTH, FLASH, CARGO };

enum {
    SKY_TOP = 14,     /* below the status line */
    SKY_BOTTOM = 178, /* above the ground */
    MOST_POWER = 4,
    BOSS_HEALTH = 520,

    /* When each part of the mission starts, in ticks. */
    BELT_TIME = 30 * SECOND,
    FOUNDRY_TIME = 52 * SECOND,
    BOSS_TIME = 82 * SECOND
};

struct mission {
    fbk_scene *scene;
    int ticks;
    fbk_actor_id ship, boss;
    int lives, power, bombs;
    bool shielded, boss_beaten;
    int safe_ticks, reload_ticks;
    int waiting; /* ticks since the ship was lost, or the boss beaten */
    int kills;
};

extern struct mission mission;

/* ship.c: the player, their weapons and what they pick up */
void ship_load(void);
void ship_launch(void);
void ship_draw_flypast(int ticks);
void pickup_drop(float x, float y, enum pickup pickup);

/* enemies.c */
void enemies_load(void);
fbk_actor *enemy_spawn(enum breed breed, fbk_actor model);
void enemy_hurt(fbk_actor *enemy, int damage);
void enemy_fire(float x, float y, float angle, float speed, int count, float between); /* a fan of bullets */
float angle_to_ship(float x, float y);

/* boss.c */
void boss_spawn(void);
void boss_fight(fbk_actor *boss);
void boss_pod_fight(fbk_actor *pod);
void boss_break_up(fbk_actor *boss);

/* waves.c: what comes when */
void waves_load(void);
void waves_step(void);

/* blasts.c */
void blasts_load(void);
void blast(float x, float y, bool large);

/* scenery.c */
void scenery_load(void);
void scenery_draw(int ticks);
void scenery_draw_title(void);

struct arcade_controls autopilot(void);

#endif
