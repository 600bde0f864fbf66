/* Shared by the files of fbkit-scroller. */
#ifndef GAMES_SCROLLER_SCROLLER_H
#define GAMES_SCROLLER_SCROLLER_H

#include "../common/arcade.h"
#include "motion.h"

enum { LEVELS = 3, CELL = 16, FULL_HEARTS = 3 };
enum kind { KIND_FOX = 1, KIND_ENEMY, KIND_CRATE, KIND_SIGN, KIND_OTHER };

/* The rows of things.png, each of four frames. */
enum thing { BEETLE, SNAIL, BEE, BAT, FISH, LANTERN, BEACON, ODDMENTS };
enum oddment { SIGN, CRATE, MACE, CHAIN };

/* level.c */
struct game {
    fbk_scene *scene;
    fbk_map *map;
    int level, lives, gems, ticks;
    fbk_point checkpoint;
    int levels_finished, enemies_beaten, bricks_broken, crates_pushed;
};

extern struct game game;
void level_load(void);
void level_unload(void);
void level_start_game(void);
void level_step(void);
void level_finish(void);

/* fox.c */
enum fox_state { FOX_PLAYING, FOX_FALLEN, FOX_CHEERING };

struct fox {
    fbk_actor *actor;
    struct motion motion;
    enum fox_state state;
    int ticks; /* in this state */
    int hearts, facing;
    bool looks_up;
    int spin_ticks, safe_ticks, push_ticks; /* these count down */
    float squash;                           /* below 0, it is stretched */
};

extern struct fox fox;
void fox_spawn(void);
void fox_hurt(float from_x);
void fox_bounce(void);
void fox_cheer(void);
bool fox_spinning(void);
fbk_rect fox_spin_box(void);

/* The kinds of object in a map. Each of these spawns the objects of its own classes, and ignores the rest. */
void enemies_spawn(const fbk_object *object, fbk_actor model);
void fixtures_spawn(fbk_object *object, fbk_actor model);

/* blocks.c: cells that change */
void blocks_spawn_crate(fbk_actor model);
void blocks_push(fbk_spot spot, enum fbk_side towards);
void blocks_send_crate_home(fbk_actor *crate);
void blocks_break(fbk_spot spot);
void blocks_collect(fbk_rect box);
void blocks_squash_spring(fbk_spot spot);

/* scenery.c */
void scenery_load(void);
fbk_map *scenery_load_map(const char *name);
void scenery_set_colors(const fbk_map *map);
void scenery_draw_motes(const fbk_map *map, fbk_point camera, uint64_t ticks);
int scenery_sky(void);

/* draw.c */
void draw_load(void);
void draw_unload(void);
const fbk_sprite *draw_thing(enum thing thing, int frame);
void draw_fox(const fbk_actor *actor, fbk_surface *target, int x, int y);
void draw_world(void);
void draw_hud(void);
void draw_backdrop(void);

/* sounds.c */
struct sounds {
    const fbk_sound *jump, *land, *spin, *stomp, *hurt, *gem, *spring, *crumble, *scrape, *splash, *flame, *bonus;
    fbk_music *levels[LEVELS], *fanfare;
};

extern struct sounds sounds;
void sounds_load(void);

/* autopilot.c */
struct arcade_controls autopilot(void);

#endif
