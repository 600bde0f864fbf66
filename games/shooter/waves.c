/* The mission's timetable. The flight paths are in waves.paths, which `fbkit paths` edits. */
#include "shooter.h"

enum { SPACING = 26 /* pixels between the members of a wave */ };

static const struct wave {
    int second;
    enum breed breed;
    int count;
    const char *path;
    int lower; /* shifts the path down */
    enum pickup cargo;
} waves[] = {
    { 2, DART, 6, .path = "swoop down" },
    { 3, CARRIER, 1, .path = "ripple", .cargo = PICKUP_POWER },
    { 4, DART, 6, .path = "swoop up" },
    { 6, SPINNER, 5, .path = "ripple", .lower = -45 },
    { 8, CARRIER, 1, .path = "ripple", .lower = 30, .cargo = PICKUP_POWER },
    { 9, DART, 8, .path = "loop" },
    { 11, SPINNER, 5, .path = "ripple", .lower = 45 },
    { 13, DART, 7, .path = "hook down" },
    { 14, GUNSHIP, 1, .path = "visit", .lower = -35 },
    { 15, GUNSHIP, 1, .path = "visit", .lower = 40 },
    { 15, DART, 8, .path = "swoop down" },
    { 16, SPINNER, 7, .path = "zigzag" },
    { 16, DART, 8, .path = "swoop up" },
    { 20, CARRIER, 1, .path = "ripple", .lower = -30, .cargo = PICKUP_BOMB },
    { 21, DART, 8, .path = "hook up" },
    { 22, DART, 8, .path = "hook down" },
    { 24, SPINNER, 8, .path = "loop" },
    { 26, GUNSHIP, 1, .path = "visit" },

    { 33, CARRIER, 1, .path = "ripple", .cargo = PICKUP_SHIELD },
    { 35, DART, 6, .path = "zigzag" },
    { 39, SPINNER, 6, .path = "hook up" },
    { 42, CARRIER, 1, .path = "ripple", .lower = -40, .cargo = PICKUP_POWER },
    { 44, DART, 8, .path = "loop" },
    { 47, SPINNER, 6, .path = "hook down" },

    { 55, DART, 8, .path = "swoop down" },
    { 57, GUNSHIP, 1, .path = "visit", .lower = -40 },
    { 59, SPINNER, 8, .path = "zigzag" },
    { 62, CARRIER, 1, .path = "ripple", .lower = 10, .cargo = PICKUP_POWER },
    { 63, DART, 10, .path = "loop" },
    { 66, GUNSHIP, 1, .path = "visit", .lower = 25 },
    { 67, GUNSHIP, 1, .path = "visit", .lower = -45 },
    { 70, SPINNER, 6, .path = "ripple", .lower = -10 },
    { 72, DART, 8, .path = "hook up" },
    { 73, DART, 8, .path = "hook down" },
    { 76, CARRIER, 1, .path = "ripple", .lower = -30, .cargo = PICKUP_SHIELD },
    { 77, CARRIER, 1, .path = "ripple", .lower = 30, .cargo = PICKUP_BOMB },
};

enum { WAVES = sizeof waves / sizeof *waves };

static const fbk_path *wave_paths[WAVES];
static fbk_music *flight_music, *boss_music;
static const fbk_sound *siren;

void waves_load(void)
{
    const fbk_paths *paths = arcade_paths("waves.paths");
    for (int i = 0; i < paths->count; i++)
        for (int pass = 0; pass < 3; pass++) /* the file has only the corners */
            arcade_require(fbk_path_smooth(paths->paths[i], 0, paths->paths[i]->count) >= 0);
    for (int i = 0; i < WAVES; i++) {
        wave_paths[i] = fbk_paths_find(paths, waves[i].path);
        arcade_require(wave_paths[i]);
    }
    flight_music = arcade_music("flight.tune");
    boss_music = arcade_music("boss.tune");
    siren = arcade_tone((fbk_tone){ .wave = FBK_SAW,
                                    .hz = 520,
                                    .seconds = 1.8F,
                                    .vibrato = 4,
                                    .vibrato_hz = 2,
                                    .release = 0.3F,
                                    .lowpass = 2000,
                                    .volume = 0.22F });
}

static void send(const struct wave *wave, const fbk_path *path)
{
    const float speed = wave->breed == DART ? 2.1F : wave->breed == SPINNER ? 1.5F : 0.9F;
    for (int i = 0; i < wave->count; i++)
        enemy_spawn(wave->breed, (fbk_actor){ .path = path,
                                              .path_speed = speed,
                                              .path_distance = (float)(-SPACING * i),
                                              .path_offset.y = wave->lower,
                                              .value[CARGO] = (int)wave->cargo });
}

static void announce(int ticks)
{
    if (ticks == 0) {
        arcade_banner("Sector 1", "The ice moon");
        arcade_play_music(flight_music);
    }
    if (ticks == BELT_TIME) arcade_banner("Sector 2", "The shattered belt");
    if (ticks == FOUNDRY_TIME) arcade_banner("Sector 3", "The foundry");
    if (ticks == BOSS_TIME) {
        arcade_banner("Warning!", "The Warden wakes");
        arcade_play(siren, SCREEN_WIDTH);
        arcade_play_music(boss_music);
        boss_spawn();
    }
}

void waves_step(void)
{
    const int ticks = mission.ticks;
    announce(ticks);
    for (int i = 0; i < WAVES; i++)
        if (ticks == waves[i].second * SECOND) send(&waves[i], wave_paths[i]);

    if (ticks > BELT_TIME + SECOND && ticks < FOUNDRY_TIME - 2 * SECOND && ticks % 45 == 0) {
        const float y = arcade_random(SKY_TOP + 10, SKY_BOTTOM), dx = arcade_random(-1.8F, -0.8F);
        enemy_spawn(ticks % 90 ? PEBBLE : BOULDER, (fbk_actor){ .x = SCREEN_WIDTH + 20, .y = y, .dx = dx });
    }
    if (ticks > FOUNDRY_TIME + 3 * SECOND && ticks < BOSS_TIME - 4 * SECOND && ticks % 150 == 0)
        enemy_spawn(
            TURRET,
            (fbk_actor){ .x = SCREEN_WIDTH + 14, .y = SKY_BOTTOM - 4, .dx = -2 }); /* scrolls at the deck's speed */
}
