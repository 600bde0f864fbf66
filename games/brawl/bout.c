#include "brawl.h"

enum { BELL_TICKS = 90, CHEER_TICKS = 3 * SECOND, ROUNDS_TO_WIN = 2, MIDDLE_DEPTH = 170 };

struct brawl brawl;

static const struct character heroes[2] = { { "Jett", JETT, 200, 1.5F, 1, 0, false },
                                            { "Roxy", ROXY, 200, 1.5F, 1, 0, false } };

/* The enemies of each room in a one-player game. */
static const struct {
    enum room room;
    fbk_point at;
    struct character character;
} gang[] = {
    { ALLEY, { 226, 176 }, { "Spike", SPIKE, 70, 1, 0.7F, 25, false } },
    { ALLEY, { 284, 148 }, { "Rust", SPIKE, 70, 1, 0.7F, 30, true } },
    { SUBWAY, { 220, 166 }, { "Roxy", ROXY, 110, 1.4F, 0.8F, 45, false } },
    { SUBWAY, { 280, 190 }, { "Razor", SPIKE, 70, 1.1F, 0.8F, 35, true } },
    { ROOF, { 236, 172 }, { "Brick", BRICK, 220, 0.9F, 1.3F, 45, false } },
    { ROOF, { 290, 146 }, { "Viper", ROXY, 80, 1.4F, 0.8F, 40, true } },
};

static const char *const room_names[ROOMS] = { "Iron Alley", "The subway", "The rooftop" };
static fbk_music *street_music, *roof_music;
static const fbk_sound *bell;

void bout_load(void)
{
    brawl.scene = arcade_scene(&(fbk_scene){ .overlay = true, .sort_by_y = true, .same_depth = SAME_DEPTH });
    fighter_load();
    blows_load();
    street_music = arcade_music("street.tune");
    roof_music = arcade_music("roof.tune");
    bell = arcade_tone(
        (fbk_tone){ .wave = FBK_SINE, .hz = 880, .fm = 2.5F, .fm_ratio = 2.76F, .decay = 1.2F, .volume = 0.3F });
}

static void enter(enum room room)
{
    static const char *const rounds[ROOMS] = { "Round 1", "Round 2", "Final round" };
    brawl.scene->room = (int)room;
    brawl.ticks = brawl.settled = 0;
    for (int player = 0; player < arcade.players; player++) {
        struct fighter *hero = &brawl.fighters[player];
        hero->actor->room = (int)room;
        hero->actor->x = player ? SCREEN_WIDTH - 80 : 80;
        hero->actor->y = MIDDLE_DEPTH;
        hero->actor->z = 0;
        const int most = hero->character->health, rested = hero->health + most / 3;
        hero->health = arcade.players == 2 || rested > most ? most : rested;
        fighter_begin(hero, STAND);
    }
    arcade_banner(rounds[room], room_names[room]);
    arcade_flash(0x000000, 1, 20);
    arcade_play_music(room == ROOF ? roof_music : street_music);
}

void bout_start(void)
{
    fbk_scene_kill(brawl.scene, FBK_ANY_KIND);
    brawl = (struct brawl){ .scene = brawl.scene, .luck = fbk_random_bits(arcade.kit->random) };
    for (int player = 0; player < arcade.players; player++)
        fighter_spawn(&heroes[player], player, player, ALLEY, (fbk_point){ 0, MIDDLE_DEPTH });
    for (size_t i = 0; arcade.players == 1 && i < sizeof gang / sizeof *gang; i++)
        fighter_spawn(&gang[i].character, 1, -1, gang[i].room, gang[i].at);
    barrel_spawn(ALLEY, (fbk_point){ 140, 142 });
    barrel_spawn(SUBWAY, (fbk_point){ 160, 142 });
    barrel_spawn(ROOF, (fbk_point){ 124, 141 });
    barrel_spawn(ROOF, (fbk_point){ 180, 143 });
    enter(ALLEY);
}

/* The computer's fighters get their controls in the same form as people's. */
static void give_controls(struct fighter *fighter)
{
    struct arcade_controls now = { 0 };
    if (brawl.ticks >= BELL_TICKS && fighter->player >= 0) {
        now = arcade.controls[fighter->player];
    } else if (brawl.ticks >= BELL_TICKS) {
        now = computer_play(fighter, fighter->character->skill);
        for (int i = 0; i < ARCADE_BUTTONS; i++) now.pressed[i] = now.held[i] && !fighter->controls.held[i];
    }
    fighter->controls = now;
}

static void settle_alone(struct fighter *hero)
{
    const enum room room = (enum room)brawl.scene->room;
    if (hero->health <= 0) {
        if (brawl.settled == CHEER_TICKS) arcade_finish(false, "Game over");
    } else if (room == ROOF) {
        if (brawl.settled > SECOND && hero->move <= WALK) fighter_begin(hero, CHEER);
        if (brawl.settled < CHEER_TICKS) return;
        arcade.score += 50 * hero->health;
        arcade_finish(true, "You rule the city");
    } else if (hero->actor->x >= SCREEN_WIDTH - WALL && brawl.settled > SECOND) {
        arcade.score += 10 * hero->health;
        enter(room + 1);
    }
}

static void settle_duel(void)
{
    const int winner = brawl.fighters[1].health > brawl.fighters[0].health; /* in a double knockout, the less hurt */
    if (brawl.settled == 1) arcade_banner("K.O.!", NULL);
    if (brawl.settled > SECOND && brawl.fighters[winner].move <= WALK) fighter_begin(&brawl.fighters[winner], CHEER);
    if (brawl.settled < CHEER_TICKS) return;
    if (++brawl.rounds_won[winner] == ROUNDS_TO_WIN)
        arcade_finish(true, winner ? "Roxy wins!" : "Jett wins!");
    else
        enter((enum room)(brawl.scene->room + 1));
}

void bout_step(void)
{
    if (++brawl.ticks == BELL_TICKS) arcade_play(bell, SCREEN_WIDTH / 2.0F);
    for (int i = 0; i < brawl.fighter_count; i++)
        if (brawl.fighters[i].actor) give_controls(&brawl.fighters[i]);
    fbk_scene_step(brawl.scene);

    struct fighter *first = &brawl.fighters[0];
    if (first->health > 0 && fighter_foe(first)) return;
    brawl.settled++;
    if (arcade.players == 1)
        settle_alone(first);
    else
        settle_duel();
}
