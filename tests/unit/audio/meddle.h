#ifndef TESTS_UNIT_AUDIO_MEDDLE_H
#define TESTS_UNIT_AUDIO_MEDDLE_H

#include <fbkit.h>

/* Makes one random call on the mixer, at times with absurd numbers. `last` is the voice that was started last. */
void meddle(fbk_mixer *mixer, const fbk_sound *sound, fbk_voice *last, fbk_random *random);

#endif
