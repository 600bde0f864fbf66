/* Digital sound, from Allegro's own mixer. */
#include "tools/run/allegro/drivers.h"

#include <fbkit/clock.h>
#include <pthread.h>
#include <stdatomic.h>

enum { RATE = 44100, PIECE_FRAMES = 256, NAP_MS = 2 };

static fbk_stream *stream;
static pthread_t thread;
static atomic_bool stopping;

static void *feed(void *unused)
{
    for (; !stopping; fbk_sleep(NAP_MS)) {
        for (int wanted = bridge_stream_wanted(stream); wanted > 0; wanted -= PIECE_FRAMES) {
            int16_t samples[2 * PIECE_FRAMES];
            _mix_some_samples((uintptr_t)samples, 0, TRUE);
            bridge_stream_push(stream, samples, PIECE_FRAMES);
        }
    }
    return unused;
}

static int detect_sound(int input)
{
    return !input;
}

static int start_sound(int input, int voices)
{
    if (input) return -1;
    start_bridge();
    digi_fbkit.voices = voices;
    _sound_freq = RATE, _sound_bits = 16, _sound_stereo = TRUE;
    if (_mixer_init(2 * PIECE_FRAMES, RATE, TRUE, TRUE, &digi_fbkit.voices) != 0) return -1;
    stream = bridge_stream_new(RATE);
    stopping = false;
    if (stream && pthread_create(&thread, NULL, feed, NULL) == 0) return 0;
    fbk_stream_free(stream);
    _mixer_exit();
    return -1;
}

static void end_sound(int input)
{
    if (input) return;
    stopping = true;
    pthread_join(thread, NULL);
    fbk_stream_free(stream);
    _mixer_exit();
}

/* An audio stream's buffers are no shorter than this, so it must cover all that is mixed in one go. */
static int buffer_frames(void)
{
    return 4 * PIECE_FRAMES;
}

DIGI_DRIVER digi_fbkit = {
    .id = DRIVER_ID,
    DRIVER_NAMES,
    .max_voices = MIXER_MAX_SFX,
    .def_voices = MIXER_DEF_SFX,
    .detect = detect_sound,
    .init = start_sound,
    .exit = end_sound,
    .buffer_size = buffer_frames,
    .init_voice = _mixer_init_voice,
    .release_voice = _mixer_release_voice,
    .start_voice = _mixer_start_voice,
    .stop_voice = _mixer_stop_voice,
    .loop_voice = _mixer_loop_voice,
    .get_position = _mixer_get_position,
    .set_position = _mixer_set_position,
    .get_volume = _mixer_get_volume,
    .set_volume = _mixer_set_volume,
    .ramp_volume = _mixer_ramp_volume,
    .stop_volume_ramp = _mixer_stop_volume_ramp,
    .get_frequency = _mixer_get_frequency,
    .set_frequency = _mixer_set_frequency,
    .sweep_frequency = _mixer_sweep_frequency,
    .stop_frequency_sweep = _mixer_stop_frequency_sweep,
    .get_pan = _mixer_get_pan,
    .set_pan = _mixer_set_pan,
    .sweep_pan = _mixer_sweep_pan,
    .stop_pan_sweep = _mixer_stop_pan_sweep,
    .set_echo = _mixer_set_echo,
    .set_tremolo = _mixer_set_tremolo,
    .set_vibrato = _mixer_set_vibrato,
};
