/* The gong, the chime and the alarm. */
#include "clock.h"

enum {
    GONG_TICKS = 2 * SECOND,
    LONGEST_ALARM_TICKS = 60 * 60 * SECOND /* after an hour, assume that nobody is there */
};

int ringing = NONE;
static int ringing_ticks, gongs_left, ticks_to_gong;
static fbk_sound *gong, *chime;
static fbk_music *alarm_tune;

void bells_load(void)
{
    require((gong = fbk_sound_load("gong.tune")) && (chime = fbk_sound_load("chime.tune")) &&
            (alarm_tune = fbk_music_load("alarm.tune")));
}

void bells_stop_alarm(void)
{
    ringing = NONE;
    fbk_music_stop(kit->mixer, 0.2F);
}

void bells_step(struct due due)
{
    if (due.alarm != NONE) {
        ringing = due.alarm;
        ringing_ticks = gongs_left = 0;
        fbk_music_play(kit->mixer, alarm_tune, NULL);
    }
    if (ringing != NONE) {
        fbk_wake(kit);
        if (++ringing_ticks > LONGEST_ALARM_TICKS) bells_stop_alarm();
        return;
    }
    if (due.chime) fbk_play(kit->mixer, chime, NULL);
    if (due.gongs) {
        gongs_left = due.gongs;
        ticks_to_gong = 0;
    }
    if (gongs_left && ticks_to_gong-- == 0) {
        fbk_play(kit->mixer, gong, NULL);
        gongs_left--;
        ticks_to_gong = GONG_TICKS - 1;
    }
}

void bells_free(void)
{
    fbk_sound_free(gong);
    fbk_sound_free(chime);
    fbk_music_free(alarm_tune);
}
