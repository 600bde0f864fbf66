/* Mixing beside OpenAL Soft and SDL_mixer: 16-bit sounds, linear interpolation, 16-bit stereo out at 48 kHz. */
#include "tests/bench/harness.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <SDL_mixer.h>
#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 48000, SOUNDS = 8, MAX_VOICES = 256, BATCH_FRAMES = 4096, TONE_HZ = 300 };

struct shape {
    const char *name;
    int voices, channels, rate, period;
    float low_pitch, high_pitch;
};

struct work {
    struct shape shape;
    fbk_mixer *mixer;
    fbk_sound *sounds[SOUNDS];
    ALCdevice *device;
    ALCcontext *context;
    ALuint buffers[SOUNDS], sources[MAX_VOICES];
    Mix_Chunk *chunks[SOUNDS];
    int16_t out[2 * BATCH_FRAMES];
};

static void mix_fbkit(void *context)
{
    struct work *work = context;
    for (int at = 0; at < BATCH_FRAMES; at += work->shape.period)
        fbk_mixer_render(work->mixer, work->out + 2 * at, work->shape.period);
}

static void mix_openal(void *context)
{
    struct work *work = context;
    for (int at = 0; at < BATCH_FRAMES; at += work->shape.period)
        alcRenderSamplesSOFT(work->device, work->out + 2 * at, work->shape.period);
}

static SDL_AudioCallback sdl_mixer_callback;

/* SDL_mixer has no call that mixes on demand, so this takes the callback that it hands to SDL. */
__attribute__((visibility("default"))) SDL_AudioDeviceID SDL_OpenAudioDevice(const char *device, int iscapture,
                                                                             const SDL_AudioSpec *desired,
                                                                             SDL_AudioSpec *obtained,
                                                                             int allowed_changes)
{
    union {
        void *symbol;
        __typeof__(SDL_OpenAudioDevice) *call;
    } real = { dlsym(RTLD_NEXT, "SDL_OpenAudioDevice") };
    SDL_AudioSpec silent = *desired;
    sdl_mixer_callback = desired->callback;
    silent.callback = NULL;
    return real.call(device, iscapture, &silent, obtained, allowed_changes);
}

static void mix_sdl(void *context)
{
    struct work *work = context;
    for (int at = 0; at < BATCH_FRAMES; at += work->shape.period)
        sdl_mixer_callback(NULL, (uint8_t *)(work->out + 2 * at), work->shape.period * 2 * (int)sizeof *work->out);
}

/* It has no pitch, and converts each sound as it loads. It is spared panning too, which would cost it a copy. */
static bool suits_sdl_mixer(const struct shape *shape)
{
    return shape->low_pitch == shape->high_pitch;
}

static Mix_Chunk *make_chunk(const int16_t *samples, int count, const struct shape *shape)
{
    SDL_AudioCVT convert;
    SDL_BuildAudioCVT(&convert, AUDIO_S16, (uint8_t)shape->channels, shape->rate, AUDIO_S16, 2, RATE);
    convert.len = convert.len_cvt = count * (int)sizeof *samples;
    convert.buf = SDL_malloc((size_t)convert.len * convert.len_mult);
    bench_require(convert.buf, "memory for a sound");
    memcpy(convert.buf, samples, (size_t)convert.len);
    Mix_Chunk *chunk =
        SDL_ConvertAudio(&convert) == 0 ? Mix_QuickLoad_RAW(convert.buf, (uint32_t)convert.len_cvt) : NULL;
    bench_require(chunk, "SDL_mixer takes a sound");
    chunk->allocated = true;
    return chunk;
}

static ALint open_openal(struct work *work)
{
    const ALCint attributes[] = { ALC_FORMAT_CHANNELS_SOFT,
                                  ALC_STEREO_SOFT,
                                  ALC_FORMAT_TYPE_SOFT,
                                  ALC_SHORT_SOFT,
                                  ALC_FREQUENCY,
                                  RATE,
                                  ALC_HRTF_SOFT,
                                  ALC_FALSE,
                                  ALC_MONO_SOURCES,
                                  MAX_VOICES,
                                  0 };
    work->device = alcLoopbackOpenDeviceSOFT(NULL);
    work->context = work->device ? alcCreateContext(work->device, attributes) : NULL;
    bench_require(work->context && alcMakeContextCurrent(work->context), "OpenAL opens a loopback device");
    alGenBuffers(SOUNDS, work->buffers);
    alGenSources(work->shape.voices, work->sources);
    ALint linear = alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1;
    while (linear >= 0 && strcmp(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, linear), "Linear") != 0) linear--;
    bench_require(linear >= 0, "OpenAL has linear interpolation");
    return linear;
}

static void make_sounds(struct work *work, fbk_random *random)
{
    const struct shape *shape = &work->shape;
    for (int s = 0; s < SOUNDS; s++) {
        const int count = shape->rate / 25 * fbk_random_int(random, 5, 50) * shape->channels; /* whole cycles */
        int16_t *samples = malloc(count * sizeof *samples);
        if (!samples) abort();
        for (int i = 0; i < count; i++) {
            const int frame = i / shape->channels;
            samples[i] = (int16_t)(16000 * sin(2 * M_PI * TONE_HZ * frame / shape->rate));
        }
        work->sounds[s] = fbk_sound_new(samples, count * sizeof *samples, FBK_PCM_S16, shape->channels, shape->rate);
        alBufferData(work->buffers[s], shape->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples, count * 2,
                     shape->rate);
        work->chunks[s] = suits_sdl_mixer(shape) ? make_chunk(samples, count, shape) : NULL;
        free(samples);
    }
}

/* The two pan by different laws, so it is each voice's tone that must be there, at its pitch. */
static void check_tones(struct work *work, bench_batch *mix, const float *pitches)
{
    double levels[MAX_VOICES] = { 0 };
    for (int batch = 0; batch < 8; batch++) {
        mix(work);
        for (int v = 0; v < work->shape.voices; v += 7) {
            double real = 0, imaginary = 0;
            for (int i = 0; i < BATCH_FRAMES; i++) {
                const double angle = 2 * M_PI * TONE_HZ * pitches[v] * i / RATE;
                real += (work->out[2 * i] + work->out[2 * i + 1]) * cos(angle);
                imaginary += (work->out[2 * i] + work->out[2 * i + 1]) * sin(angle);
            }
            levels[v] = fmax(levels[v], 2 * hypot(real, imaginary) / BATCH_FRAMES);
        }
    }
    for (int v = 0; v < work->shape.voices; v += 7)
        bench_require(levels[v] > 0.7 * 16000 / work->shape.voices, "every voice's tone is in the mix");
}

static void run_case(struct shape shape, fbk_random *random)
{
    static struct work work;
    work = (struct work){ .shape = shape, .mixer = fbk_mixer_new(RATE, shape.voices > 64 ? shape.voices : 0) };
    const ALint linear = open_openal(&work);
    make_sounds(&work, random);
    float pitches[MAX_VOICES];
    for (int v = 0; v < shape.voices; v++) {
        const float pan = fbk_random_float(random, -1, 1), volume = 1 / (float)shape.voices;
        pitches[v] = shape.low_pitch * powf(shape.high_pitch / shape.low_pitch, fbk_random_float(random, 0, 1));
        fbk_play(work.mixer, work.sounds[v % SOUNDS],
                 &(fbk_play_options){ .volume = volume, .pan = pan, .pitch = pitches[v], .loop = true });
        alSourcei(work.sources[v], AL_BUFFER, (ALint)work.buffers[v % SOUNDS]);
        alSourcei(work.sources[v], AL_SOURCE_RESAMPLER_SOFT, linear);
        alSourcei(work.sources[v], AL_LOOPING, AL_TRUE);
        alSourcef(work.sources[v], AL_PITCH, pitches[v]);
        alSourcef(work.sources[v], AL_GAIN, volume);
        alSource3f(work.sources[v], AL_POSITION, pan, 0, -sqrtf(1 - pan * pan));
        alSourcePlay(work.sources[v]);
        if (suits_sdl_mixer(&shape))
            Mix_Volume(Mix_PlayChannel(-1, work.chunks[v % SOUNDS], -1), MIX_MAX_VOLUME / shape.voices);
    }
    bench_require(alGetError() == AL_NO_ERROR, "OpenAL plays every voice");
    check_tones(&work, mix_fbkit, pitches);
    check_tones(&work, mix_openal, pitches);
    if (suits_sdl_mixer(&shape)) check_tones(&work, mix_sdl, pitches);
    bench_run(&(struct bench_case){
        .name = shape.name,
        .context = &work,
        .operations = (double)shape.voices * BATCH_FRAMES,
        .fbkit = mix_fbkit,
        .peers = { { "OpenAL Soft", mix_openal }, { "SDL_mixer", suits_sdl_mixer(&shape) ? mix_sdl : NULL } } });
    alDeleteSources(shape.voices, work.sources);
    alDeleteBuffers(SOUNDS, work.buffers);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(work.context);
    alcCloseDevice(work.device);
    for (int s = 0; s < SOUNDS; s++) fbk_sound_free(work.sounds[s]), Mix_FreeChunk(work.chunks[s]);
    fbk_mixer_free(work.mixer);
}

int main(void)
{
    static const struct shape shapes[] = {
        { "64 pitched voices", 64, 1, 44100, 1024, 0.5F, 2 },
        { "64, in periods of 128", 64, 1, 44100, 128, 0.5F, 2 },
        { "64 from 22 kHz", 64, 1, 22050, 512, 0.5F, 2 },
        { "64 at pitches 2 to 8", 64, 1, 44100, 512, 2, 8 },
        { "64 stereo", 64, 2, 44100, 512, 0.5F, 2 },
        { "4 voices", 4, 1, 44100, 256, 0.5F, 2 },
        { "256 voices", 256, 1, 48000, 512, 0.5F, 2 },
        { "8 unpitched, from 44 kHz", 8, 1, 44100, 512, 1, 1 },
        { "64 unpitched, stereo at 48 kHz", 64, 2, RATE, 512, 1, 1 },
    };
    fbk_random random = bench_random();
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    bench_require(Mix_OpenAudio(RATE, AUDIO_S16, 2, 512) == 0, "SDL_mixer opens");
    Mix_AllocateChannels(64);
    bench_heading("Mixing, for each voice and frame");
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) run_case(shapes[i], &random);
    bench_summary();
    return 0;
}
