#include "tests/unit/audio/listen.h"

fbk_sound *new_cosine(double hz, int level, int rate, int frames)
{
    int16_t *samples = malloc(frames * sizeof *samples);
    require(samples);
    for (int i = 0; i < frames; i++) samples[i] = (int16_t)lrint(level * cos(2 * M_PI * hz * i / rate));
    fbk_sound *sound = fbk_sound_new(samples, frames * sizeof *samples, FBK_PCM_S16, 1, rate);
    free(samples);
    require(sound);
    return sound;
}

const int16_t *hear(fbk_mixer *mixer, int frames)
{
    static int16_t samples[2 * MAX_HEARD];
    require(frames <= MAX_HEARD && fbk_mixer_render(mixer, samples, frames) == 0);
    return samples;
}

struct signal side_of(const int16_t *stereo, int side, int first, int frames)
{
    return (struct signal){ stereo + 2 * first + side, 2, frames };
}

struct signal part_of(const fbk_sound *sound, int first, int frames)
{
    require(sound && first + frames <= fbk_sound_frames(sound));
    const int channels = fbk_sound_channels(sound);
    return (struct signal){ fbk_sound_samples(sound) + first * channels, channels, frames };
}

static double at(struct signal signal, int frame)
{
    return signal.samples[frame * signal.stride];
}

double peak_of(struct signal signal)
{
    double peak = 0;
    for (int i = 0; i < signal.frames; i++) peak = fmax(peak, fabs(at(signal, i)));
    return peak;
}

double rms_of(struct signal signal)
{
    double sum = 0;
    for (int i = 0; i < signal.frames; i++) sum += at(signal, i) * at(signal, i);
    return signal.frames ? sqrt(sum / signal.frames) : 0;
}

double largest_step(struct signal signal)
{
    double step = 0;
    for (int i = 1; i < signal.frames; i++) step = fmax(step, fabs(at(signal, i) - at(signal, i - 1)));
    return step;
}

double hz_of(struct signal signal)
{
    double first = 0, last = 0;
    int count = 0;
    for (int i = 1; i < signal.frames; i++) {
        if (at(signal, i - 1) >= 0 || at(signal, i) < 0) continue;
        last = i - at(signal, i) / (at(signal, i) - at(signal, i - 1));
        if (count++ == 0) first = last;
    }
    require(count > 1);
    return (count - 1) * (double)RATE / (last - first);
}

double cents_off(struct signal signal, double hz)
{
    return 1200 * log2(hz_of(signal) / hz);
}

double level_at(struct signal signal, double hz)
{
    double real = 0, imaginary = 0;
    for (int i = 0; i < signal.frames; i++) {
        real += at(signal, i) * cos(2 * M_PI * hz * i / RATE);
        imaginary += at(signal, i) * sin(2 * M_PI * hz * i / RATE);
    }
    return 2 * hypot(real, imaginary) / signal.frames;
}

double decibels_above_noise(struct signal signal, double hz)
{
    const double power = pow(level_at(signal, hz), 2) / 2;
    return 10 * log10(power / fabs(pow(rms_of(signal), 2) - power));
}

void check_near(double value, double expected, double tolerance, const char *file, int line)
{
    char message[100];
    snprintf(message, sizeof message, "%g is within %g of %g", value, tolerance, expected);
    if (!(fabs(value - expected) <= tolerance)) stop_test(message, file, line);
}

fbk_music *music_of(const struct fbk_pcm *pcm)
{
    struct fbk_audio_decoder *decoder =
        fbk_raw_open("music", (const uint8_t *)pcm->samples, (size_t)pcm->frames * 2 * pcm->channels, FBK_PCM_S16,
                     pcm->channels, pcm->rate);
    require(decoder);
    decoder->own_loop = (struct fbk_loop){ pcm->loop_start, pcm->loop_end };
    fbk_music *music = fbk_music_from_decoder(decoder);
    require(music);
    return music;
}
