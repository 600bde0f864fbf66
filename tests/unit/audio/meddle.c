#include "tests/unit/audio/meddle.h"

#include <math.h>

static float number(fbk_random *random, float low, float high)
{
    static const float absurd[] = { 0, -1, 1e-30F, 1e30F, -1e30F, INFINITY, NAN, 200 };
    return fbk_random_int(random, 0, 9) ? fbk_random_float(random, low, high) : absurd[fbk_random_int(random, 0, 7)];
}

void meddle(fbk_mixer *mixer, const fbk_sound *sound, fbk_voice *last, fbk_random *random)
{
    const fbk_voice voice = *last - fbk_random_int(random, 0, 8);
    const int start = fbk_random_int(random, -50, 700), end = fbk_random_int(random, -50, 1500);
    const float level = number(random, 0, 2), pan = number(random, -1.2F, 1.2F), pitch = number(random, 0.1F, 5);
    const float seconds = number(random, -0.02F, 0.02F);
    const bool yes = fbk_random_int(random, 0, 1);
    switch (fbk_random_int(random, 0, 14)) {
    case 0: fbk_voice_set_volume(mixer, voice, level); break;
    case 1: fbk_voice_set_pan(mixer, voice, pan); break;
    case 2: fbk_voice_set_pitch(mixer, voice, pitch); break;
    case 3: fbk_voice_pause(mixer, voice, yes); break;
    case 4: fbk_voice_set_loop(mixer, voice, yes, start, end); break;
    case 5: fbk_voice_fade(mixer, voice, level, seconds); break;
    case 6: fbk_voice_fade_out(mixer, voice, seconds); break;
    case 7: fbk_group_set_volume(mixer, (fbk_group)(end & 3), level); break;
    case 8: fbk_group_pause(mixer, FBK_MASTER, yes && fbk_voice_playing(mixer, voice)); break;
    case 9: fbk_channel_stop(mixer, end & 3); break;
    default:
        *last = fbk_play(mixer, sound,
                         &(fbk_play_options){ level, pan, pitch, seconds, yes, false, start, end, end % 16, start % 3,
                                              (fbk_group)(start & 1), yes ? start : 0 });
    }
}
