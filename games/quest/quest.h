/* Moonwell's state, and its files. Each calls only those that are listed before it. */
#ifndef GAMES_QUEST_QUEST_H
#define GAMES_QUEST_QUEST_H

#include "art.h"

enum land { ISLAND, TEMPLE, LANDS };
enum { FLOWERS = 3, BRAZIERS = 3, FIRST_HEARTS = 4 };

/* Actors that are made from a map's objects take the upright layer from it. */
enum { LAYER_LIGHT, LAYER_UPRIGHT };

enum kind {
    KIND_HERO = 1,
    KIND_BLOW,
    KIND_FOE,
    KIND_SPEAKER,
    KIND_FLOWER,
    KIND_BRAZIER,
    KIND_LOOT,
    KIND_EXIT,
    KIND_OTHER
};

/* What can be spoken to. It is the `state` of an actor of KIND_SPEAKER. */
enum speaker {
    SPEAKER_ELDER,
    SPEAKER_FISHER,
    SPEAKER_SHEPHERD,
    SPEAKER_GOAT,
    SPEAKER_GHOST,
    SPEAKER_HEARTH,
    SPEAKER_TABLET,
    SPEAKER_GATE,
    SPEAKER_CHEST,
    SPEAKER_WELL
};

/* The meaning of a foe's `value`. A foe that reels or is dazed does no harm. */
enum { FOE_HEALTH, FOE_REELING, FOE_DAZED, FOE_TIMER };

/* All that is saved. Add members only at the end. */
struct progress {
    int32_t land, score, ticks, time_of_day, coins;
    uint32_t flowers, braziers; /* a bit for each */
    int32_t has_sword, opened_temple, opened_chest, has_moon;
};

struct quest {
    struct progress progress;
    fbk_scene *scene;
    fbk_path *route; /* whoever asks the way uses it at once */
    fbk_actor *hero;
    int hearts;
    float facing;          /* in degrees clockwise from the right */
    fbk_actor_id listener; /* who would answer if the hero spoke now */
    bool speaks;           /* the hero has asked to */
    enum passage { STAYING, TRAVELLING, RESTING, FALLING, WINNING } passage;
    int passage_ticks;
    fbk_actor_id bull;
    int foes_beaten, bushes_cut, pages_read, nights;
};

extern struct quest quest;

/* progress.c */
enum mode { NEW_GAME, CONTINUE };

bool progress_is_saved(void);
bool progress_read(void); /* false if there is no good save, which changes nothing */
void progress_save(void);
void progress_forget(void);
int progress_count(uint32_t bits);
int progress_most_hearts(void);

/* places.c */
extern const fbk_rect figure_feet, figure_body;
float angle_to(const fbk_actor *from, const fbk_actor *to);
float distance_to(const fbk_actor *from, const fbk_actor *to);
fbk_point feet_of(const fbk_actor *actor);
float way_to(const fbk_actor *walker, fbk_point goal, fbk_rect feet); /* the direction of the way round the walls */
void head(fbk_actor *actor, float angle, float speed);
void spawn_all(const char *type, fbk_actor model);
fbk_actor *spawn_at(const fbk_actor *place, fbk_actor model);

/* sky.c */
bool sky_is_night(void);
void sky_begin(void); /* shows the present light at once, and plays its music */
void sky_step(void);
void sky_skip(void);  /* to the next night or morning */
void sky_clear(void); /* the sun rises at once */
void sky_show_title(void);

/* talk.c */
struct saying {
    const char *greek, *english;
};

struct talk {
    const struct saying *page; /* NULL when nobody speaks. The last has no `greek` */
    const char *name;
    const fbk_sprite *portrait;
    float pitch;
    int ticks;
};

extern struct talk talk;
void talk_step(void);
bool talk_is_read(void);
void talk_draw(void);

/* loot.c */
void loot_drop(float x, float y, int chance);
void loot_drop_moon(const fbk_actor *place);

/* fixtures.c */
void fixtures_spawn(void);
void fixtures_spawn_lights(fbk_scene *scene);
void fixtures_open_gate(fbk_actor *gate);

/* foes.c and bull.c */
void foes_spawn(void);
void foes_spawn_slime(const fbk_actor *place);
void bull_spawn(void);
bool bull_is_awake(const fbk_actor *bull);
enum { BULL_HEALTH = 9 };

/* hero.c */
void hero_spawn(const char *place); /* at the object of that name */

/* story.c */
void story_spawn_people(void);
void story_answer(fbk_actor *speaker);

/* goal.c */
struct goal {
    const char *words;
    const fbk_actor *actor; /* may be NULL */
};

struct goal goal_now(void);

/* play.c */
void play_load(void);
void play_unload(void);
void play_start(void);
void play_step(void);
void play_draw_backdrop(void);

/* draw.c */
void draw_world(void);
void draw_hud(void);

/* autopilot.c */
struct arcade_controls autopilot(void);

/* game.c */
extern const struct arcade_game moonwell;

#endif
