/* Day and night: a tint of the whole palette, which leaves the HUD and the lights alone. Indoors, time stands still. */
#include "quest.h"

enum { DAY, DUSK, NIGHT, DAWN, PHASES, CHANGE_TICKS = 4 * SECOND, WHOLE_DAY = 160 * SECOND };

static const struct {
    int start;
    uint32_t tint;
    float amount;
} phases[PHASES] = {
    { 0, 0xe8702c, 0 },
    { 45 * SECOND, 0xb83c3c, 0.3F },
    { 55 * SECOND, 0x040a48, 0.56F },
    { 150 * SECOND, 0xd8588c, 0.25F },
};

static int phase_now(void)
{
    int phase = DAWN;
    while (quest.progress.time_of_day % WHOLE_DAY < phases[phase].start) phase--;
    return phase;
}

static void show(int phase, int ticks)
{
    fbk_palette_tint(arcade.kit->palette, phases[phase].tint, phases[phase].amount, ticks);
}

bool sky_is_night(void)
{
    return quest.progress.land == ISLAND && phase_now() == NIGHT;
}

void sky_begin(void)
{
    const bool indoors = quest.progress.land == TEMPLE;
    show(indoors ? DAY : phase_now(), 0);
    arcade_play_music(indoors ? sounds.temple : sky_is_night() ? sounds.night : sounds.day);
}

void sky_step(void)
{
    if (quest.progress.land != ISLAND) return;
    quest.progress.time_of_day = (quest.progress.time_of_day + 1) % WHOLE_DAY;
    const int phase = phase_now();
    if (quest.progress.time_of_day != phases[phase].start) return;
    show(phase, CHANGE_TICKS);
    if (phase != DUSK) arcade_play_music(phase == NIGHT ? sounds.night : sounds.day);
    if (phase != NIGHT) return;
    quest.nights++;
    arcade_play(sounds.howl, quest.hero->x + SCREEN_WIDTH / 2.0F);
}

/* It stops a tick short, so that the player wakes to see the light change. */
void sky_skip(void)
{
    quest.progress.time_of_day = (sky_is_night() ? WHOLE_DAY : phases[NIGHT].start) - 1;
    show(phase_now(), 0);
    sky_step();
}

void sky_clear(void)
{
    quest.progress.time_of_day = 0;
    show(DAY, CHANGE_TICKS);
    arcade_play_music(sounds.day);
}

void sky_show_title(void)
{
    fbk_palette_tint(arcade.kit->palette, phases[NIGHT].tint, 0.42F, 0);
}
