/* A fighter is always in one move. Its controls choose the next, when the present one lets them. */
#include "brawl.h"

#define GRAVITY 0.3F

enum { PRESS_WAITS = 10, STRIKING_FRAME = 1, FADE_TICKS = 70, LONG_AGO = 1000 };

/* How many ticks each frame lasts. */
static const struct {
    int ticks[MOVE_FRAMES];
    bool loops;
} timings[MOVES] = {
    [STAND] = { { 8, 7, 7, 8, 7, 7 }, true },
    [WALK] = { { 6, 6, 6, 6, 6, 6 }, true },
    [JAB] = { { 4, 5, 7 }, false },
    [CROSS] = { { 5, 6, 9 }, false },
    [UPPERCUT] = { { 7, 3, 13, 8 }, false },
    [KICK] = { { 10, 6, 5, 9 }, false },
    [JUMP] = { { 10, 1 }, false },
    [FLYING_KICK] = { { 3, 1 }, false },
    [BLOCK] = { { 13 }, false },
    [HURT] = { { 10, 10 }, false },
    [FALL] = { { 10, 1 }, false },
    [LIE] = { { 7, 36 }, false },
    [RISE] = { { 8, 8, 6 }, false },
    [CHEER] = { { 12, 24 }, true },
};

static const fbk_sheet *sheets[LOOKS];
static const fbk_sound *whoosh, *thud;
static fbk_remap dye, glares[2]; /* when struck: in its own colours, and redyed */

void fighter_load(void)
{
    static const char *const files[LOOKS] = { "jett.png", "roxy.png", "spike.png", "brick.png" };
    static const enum ramp swaps[][2] = { { RAMP_PINK, RAMP_GREEN },
                                          { RAMP_PURPLE, RAMP_RED },
                                          { RAMP_TEAL, RAMP_BRICK },
                                          { RAMP_RED, RAMP_GREEN },
                                          { RAMP_FIRE, RAMP_PURPLE } };
    for (int look = 0; look < LOOKS; look++) sheets[look] = arcade_sheet(files[look], 120, 100);
    dye = fbk_remap_identity();
    for (size_t i = 0; i < sizeof swaps / sizeof *swaps; i++)
        for (int shade = 0; shade < RAMP_SHADES; shade++)
            dye.to[arcade_color(swaps[i][0], shade)] = (uint8_t)arcade_color(swaps[i][1], shade);
    glares[false] = arcade_lighter(2);
    for (int i = 0; i < FBK_COLORS; i++) glares[true].to[i] = glares[false].to[dye.to[i]];
    whoosh = arcade_tone((fbk_tone){ .wave = FBK_NOISE,
                                     .hz = 500,
                                     .attack = 0.04F,
                                     .decay = 0.1F,
                                     .lowpass = 700,
                                     .sweep = 24,
                                     .resonance = 0.5F,
                                     .volume = 0.2F });
    thud = arcade_tone((fbk_tone){
        .wave = FBK_SINE, .hz = 120, .slide = -16, .noise = 0.3F, .lowpass = 900, .decay = 0.3F, .volume = 0.7F });
}

const fbk_sprite *fighter_sprite(enum look look, enum move move, int frame)
{
    return sheets[look]->sprites[(int)move * MOVE_FRAMES + frame];
}

const fbk_remap *fighter_dye(const struct character *character)
{
    return character->redyed ? &dye : NULL;
}

static int ticks_before(enum move move, int frame)
{
    int ticks = 0;
    for (int i = 0; i < frame; i++) ticks += timings[move].ticks[i];
    return ticks;
}

/* A move that does not loop rests on its last frame. */
static int frame_of(const struct fighter *fighter)
{
    const int length = ticks_before(fighter->move, MOVE_FRAMES);
    const int ticks = timings[fighter->move].loops ? fighter->ticks % length
                      : fighter->ticks < length    ? fighter->ticks
                                                   : length - 1;
    int frame = 0;
    while (ticks >= ticks_before(fighter->move, frame + 1)) frame++;
    return frame;
}

void fighter_begin(struct fighter *fighter, enum move move)
{
    fighter->move = move;
    fighter->ticks = 0;
    fighter->landed_blow = false;
    if (move >= JAB && move <= FLYING_KICK) arcade_play_pitched(whoosh, fighter->actor->x, 1.5F - 0.1F * (float)move);
}

const struct fighter *fighter_foe(const struct fighter *fighter)
{
    const struct fighter *nearest = NULL;
    float least = 1e9F;
    for (const struct fighter *other = brawl.fighters; other < brawl.fighters + brawl.fighter_count; other++) {
        if (other->health <= 0 || other->team == fighter->team || other->actor->room != fighter->actor->room) continue;
        const float distance = arcade_abs(other->actor->x - fighter->actor->x) +
                               3 * arcade_abs(other->actor->y - fighter->actor->y) + (other->move >= FALL ? 300.0F : 0);
        if (distance >= least) continue;
        least = distance;
        nearest = other;
    }
    return nearest;
}

/* Consumes a buffered press. */
static bool wants(struct fighter *fighter, enum arcade_button button)
{
    const bool recent = fighter->wanted_ago[button] < PRESS_WAITS;
    if (recent) fighter->wanted_ago[button] = LONG_AGO;
    return recent;
}

/* On its feet and free, it faces a foe who is near, and otherwise the way that it walks. */
static void choose(struct fighter *fighter)
{
    fbk_actor *actor = fighter->actor;
    const struct fighter *foe = fighter_foe(fighter);
    const bool engaged = foe && (arcade_abs(foe->actor->x - actor->x) < 110 || fighter->controls.x == 0);
    const float towards = engaged ? foe->actor->x - actor->x : fighter->controls.x;
    if (towards != 0) fighter->facing = towards < 0 ? -1 : 1;
    actor->dx = fighter->controls.x * fighter->character->speed * scale_at(actor->y);
    actor->dy = fighter->controls.y * fighter->character->speed * 0.6F;

    const enum move gait = actor->dx != 0 || actor->dy != 0 ? WALK : STAND;
    if (wants(fighter, BUTTON_A)) {
        fighter_begin(fighter, JAB);
    } else if (wants(fighter, BUTTON_B)) {
        fighter_begin(fighter, KICK);
    } else if (wants(fighter, BUTTON_C)) {
        fighter_begin(fighter, JUMP);
        fighter->dz = 5;
        actor->dx *= 1.5F;
    } else if (gait != fighter->move) {
        fighter_begin(fighter, gait);
    }
}

static void fly(struct fighter *fighter)
{
    fbk_actor *actor = fighter->actor;
    actor->z += fighter->dz * scale_at(actor->y);
    fighter->dz -= GRAVITY;
    if (fighter->move == JUMP && (wants(fighter, BUTTON_A) || wants(fighter, BUTTON_B)))
        fighter_begin(fighter, FLYING_KICK);
    if (actor->z > 0) return;
    actor->z = 0;
    const bool fell = fighter->move == FALL;
    arcade_burst((struct burst){ actor->x, actor->y - 2, fell ? 24 : 8, RAMP_STONE, .speed = fell ? 3.5F : 1.5F,
                                 .angle = -90, .spread = 100, .gravity = 0.04F, .ticks = 22, .size = 3 });
    arcade_play_pitched(thud, actor->x, fell ? 1 : 2);
    if (fell) arcade_shake(3);
    fighter_begin(fighter, fell ? LIE : STAND);
}

static void carry_on(struct fighter *fighter)
{
    fbk_actor *actor = fighter->actor;
    actor->dx *= 0.82F;
    actor->dy = 0;
    const bool follows_up = fighter->landed_blow && frame_of(fighter) > STRIKING_FRAME && fighter->move <= CROSS;
    if (follows_up && wants(fighter, BUTTON_A)) {
        fighter_begin(fighter, fighter->move + 1);
        actor->dx = fighter->facing * 1.6F;
    } else if (follows_up && wants(fighter, BUTTON_B)) {
        fighter_begin(fighter, KICK);
    } else if (fighter->health > 0 && fighter->move != CHEER &&
               fighter->ticks >= ticks_before(fighter->move, MOVE_FRAMES)) {
        fighter_begin(fighter, fighter->move == LIE ? RISE : STAND);
    }
}

/* Sets the picture and the hit box, both smaller further back. */
static void pose(const struct fighter *fighter)
{
    fbk_actor *actor = fighter->actor;
    const float scale = scale_at(actor->y);
    const bool backwards = fighter->move == WALK && actor->dx * fighter->facing < 0;
    const bool struck = (fighter->move == HURT || fighter->move == FALL) && fighter->ticks < 2;
    const int frame = backwards ? MOVE_FRAMES - 1 - frame_of(fighter) : frame_of(fighter);
    actor->sprite = fighter_sprite(fighter->character->look, fighter->move, frame);
    actor->style =
        (fbk_style){ .anchor = FBK_FEET,
                     .scale = scale,
                     .flip = fighter->facing < 0 ? FBK_FLIP_X : 0,
                     .remap = struck ? &glares[fighter->character->redyed] : fighter_dye(fighter->character) };
    actor->box =
        (fbk_rect){ fbk_round(-12 * scale), fbk_round(-74 * scale), fbk_round(24 * scale), fbk_round(70 * scale) };
    actor->shape = fighter->move >= FALL ? FBK_SHAPE_NONE : FBK_SHAPE_BOX;
}

/* Two who stand on one spot ease apart. */
static void make_room(const struct fighter *fighter)
{
    fbk_actor *actor = fighter->actor;
    for (const struct fighter *other = brawl.fighters; other < brawl.fighters + brawl.fighter_count; other++) {
        if (other == fighter || !other->actor || other->actor->room != actor->room || other->move >= FALL) continue;
        const float apart = actor->x - other->actor->x;
        if (arcade_abs(apart) < 26 && arcade_abs(actor->y - other->actor->y) < SAME_DEPTH && other->actor->z == 0)
            actor->x += apart > 0 || (apart == 0 && fighter > other) ? 1.3F : -1.3F;
    }
}

static void act(fbk_actor *actor)
{
    struct fighter *fighter = actor->data;
    fighter->ticks++;
    fighter->shown_health += arcade_clamp((float)fighter->health - fighter->shown_health, -0.4F, 2);
    for (int i = 0; i < ARCADE_BUTTONS; i++)
        fighter->wanted_ago[i] = fighter->controls.pressed[i] ? 0 : fighter->wanted_ago[i] + 1;

    if (fighter->move <= WALK)
        choose(fighter);
    else if (fighter->move == JUMP || fighter->move == FLYING_KICK || fighter->move == FALL)
        fly(fighter);
    else
        carry_on(fighter);
    if (blow_reach(fighter->move) > 0 && frame_of(fighter) == STRIKING_FRAME && !fighter->landed_blow)
        blow_throw(fighter);
    if (actor->z == 0 && fighter->move < FALL) make_room(fighter);
    if (fighter->move == FALL && (actor->dx < 0 ? actor->x : SCREEN_WIDTH - actor->x) < 2.5F * WALL)
        actor->dx = actor->x < SCREEN_WIDTH / 2.0F ? 0.8F : -0.8F; /* off the wall, to lie in full view */
    /* The scene is about to add dx and dy. */
    actor->x = arcade_clamp(actor->x + actor->dx, WALL, SCREEN_WIDTH - WALL) - actor->dx;
    actor->y = arcade_clamp(actor->y + actor->dy, FLOOR_BACK, FLOOR_FRONT) - actor->dy;
    pose(fighter);

    const bool fading = fighter->health <= 0 && fighter->player < 0 && fighter->move == LIE;
    actor->hidden = fading && fighter->ticks > FADE_TICKS / 2 && fighter->ticks % 6 < 3;
    if (!fading || fighter->ticks < FADE_TICKS) return;
    fbk_kill(actor);
    fighter->actor = NULL;
}

struct fighter *fighter_spawn(const struct character *character, int team, int player, enum room room, fbk_point at)
{
    struct fighter *fighter = &brawl.fighters[brawl.fighter_count++];
    *fighter = (struct fighter){ .character = character,
                                 .team = team,
                                 .player = player,
                                 .facing = team ? -1 : 1,
                                 .health = character->health,
                                 .wanted_ago = { LONG_AGO, LONG_AGO, LONG_AGO } };
    fighter->actor = fbk_spawn(brawl.scene, &(fbk_actor){ .kind = KIND_FIGHTER,
                                                          .room = (int)room,
                                                          .x = (float)at.x,
                                                          .y = (float)at.y,
                                                          .data = fighter,
                                                          .task = act });
    arcade_require(fighter->actor);
    pose(fighter);
    return fighter;
}
