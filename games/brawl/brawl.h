#ifndef GAMES_BRAWL_BRAWL_H
#define GAMES_BRAWL_BRAWL_H

#include "games/common/arcade.h"

/* The rows of a fighter's sheet. */
enum move { STAND, WALK, JAB, CROSS, UPPERCUT, KICK, JUMP, FLYING_KICK, BLOCK, HURT, FALL, LIE, RISE, CHEER, MOVES };
enum { MOVE_FRAMES = 6 };

enum kind { KIND_FIGHTER = 1, KIND_BLOW, KIND_BARREL, KIND_FOOD };
enum look { JETT, ROXY, SPIKE, BRICK, LOOKS };
enum room { ALLEY, SUBWAY, ROOF, ROOMS };

/* An actor's y is where it stands on the floor, and its z how high it has jumped. */
enum { FLOOR_BACK = 138, FLOOR_FRONT = 196, SAME_DEPTH = 8, WALL = 18, MOST_FIGHTERS = 8 };

struct character {
    const char *name;
    enum look look;
    int health;
    float speed, strength;
    int skill;   /* as the computer plays it: the percentage of its chances that it takes */
    bool redyed; /* the same look in other colours */
};

struct fighter {
    const struct character *character;
    fbk_actor *actor; /* NULL once it has left the fight */
    int team;         /* 0 or 1 */
    int player;       /* whose controls it follows, or -1 for the computer's */
    struct arcade_controls controls;

    enum move move;
    int ticks;                      /* into that move */
    float facing;                   /* -1 or 1 */
    float dz;                       /* upwards */
    bool landed_blow;               /* in this move */
    int wanted_ago[ARCADE_BUTTONS]; /* ticks since each was pressed: a press is buffered for a moment */
    int reeling;                    /* blows taken in a row */
    int health;
    float shown_health; /* trails behind it, on the gauge */
};

struct brawl {
    fbk_scene *scene;
    struct fighter fighters[MOST_FIGHTERS]; /* the players' come first */
    int fighter_count;
    const struct fighter *last_hurt; /* of team 1, for its gauge */
    int ticks;                       /* in this room */
    int settled;                     /* ticks since only one team stood in it */
    uint32_t luck;                   /* makes the computer fight differently each time */
    int rounds_won[2], knockouts;
};

extern struct brawl brawl;

/* bout.c: who meets whom, room by room */
void bout_load(void);
void bout_start(void);
void bout_step(void);

/* fighter.c: moving */
void fighter_load(void);
struct fighter *fighter_spawn(const struct character *character, int team, int player, enum room room, fbk_point at);
void fighter_begin(struct fighter *fighter, enum move move);
const struct fighter *fighter_foe(const struct fighter *fighter); /* the nearest in its room, or NULL */
const fbk_sprite *fighter_sprite(enum look look, enum move move, int frame);
const fbk_remap *fighter_dye(const struct character *character);

/* blows.c: hitting, and being hit */
void blows_load(void);
void blow_throw(struct fighter *fighter);
float blow_reach(enum move move);
void barrel_spawn(enum room room, fbk_point at);

/* computer.c */
struct arcade_controls computer_play(const struct fighter *fighter, int skill);

/* draw.c */
void draw_load(void);
void draw_fight(void);
void draw_gauges(void);
void draw_title(void);

/* How large things look at that depth. */
static inline float scale_at(float y)
{
    return 0.78F + 0.22F * (y - FLOOR_BACK) / (FLOOR_FRONT - FLOOR_BACK);
}

#endif
