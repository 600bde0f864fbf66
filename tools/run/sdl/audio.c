/*
 * Sound. SDL's dummy driver runs the device, so pausing and locking work as ever. It is given a callback of ours with a
 * short period, which calls the program's whenever the kit's stream wants more.
 */
#include "tools/run/sdl/sdl.h"

enum { MOST_DEVICES = 17, DUMMY_FRAMES = 128, PIECE_FRAMES = 1024, FRAME_BYTES = 4, LEGACY_DEVICE = 1 };

struct device {
    SDL_AudioSpec spec; /* as the program knows it */
    SDL_AudioStream *converter;
    fbk_stream *stream;
    Uint8 buffer[];
};

static struct device *devices[MOST_DEVICES];

static void feed(void *context, Uint8 *unheard, int size)
{
    struct device *device = context;
    memset(unheard, 0, (size_t)size);
    const int wanted = bridge_stream_wanted(device->stream), bytes = SDL_min(wanted, PIECE_FRAMES) * FRAME_BYTES;
    while (device->spec.callback && sdl.AudioStreamAvailable(device->converter) < bytes) {
        memset(device->buffer, device->spec.silence, device->spec.size);
        device->spec.callback(device->spec.userdata, device->buffer, (int)device->spec.size);
        if (sdl.AudioStreamPut(device->converter, device->buffer, (int)device->spec.size) < 0) break;
    }
    int16_t samples[2 * PIECE_FRAMES];
    bridge_stream_push(device->stream, samples, sdl.AudioStreamGet(device->converter, samples, bytes) / FRAME_BYTES);
}

static void free_device(struct device *device)
{
    if (!device) return;
    fbk_stream_free(device->stream);
    if (device->converter) sdl.FreeAudioStream(device->converter);
    free(device);
}

static struct device *new_device(SDL_AudioSpec spec)
{
    start_bridge();
    if (!spec.freq) spec.freq = 44100;
    if (!spec.format) spec.format = AUDIO_S16SYS;
    if (!spec.channels) spec.channels = 2;
    if (!spec.samples) spec.samples = PIECE_FRAMES;
    spec.silence = spec.format == AUDIO_U8 ? 0x80 : 0;
    spec.size = (Uint32)(SDL_AUDIO_BITSIZE(spec.format) / 8 * spec.channels * spec.samples);
    struct device *device = calloc(1, sizeof *device + spec.size);
    if (!device) return NULL;
    device->spec = spec;
    device->converter = sdl.NewAudioStream(spec.format, spec.channels, spec.freq, AUDIO_S16SYS, 2, spec.freq);
    device->stream = bridge_stream_new(spec.freq);
    if (device->converter && device->stream) return device;
    free_device(device);
    return NULL;
}

/* Returns the device's number, or 0. */
static SDL_AudioDeviceID open_device(const SDL_AudioSpec *desired, SDL_AudioSpec *obtained, bool legacy)
{
    struct device *device = new_device(*desired);
    if (!device) return 0;
    SDL_AudioSpec dummy = { .freq = 48000,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = DUMMY_FRAMES,
                            .callback = feed,
                            .userdata = device };
    const SDL_AudioDeviceID id =
        legacy ? sdl.OpenAudio(&dummy, NULL) == 0 : sdl.OpenAudioDevice(NULL, 0, &dummy, NULL, 0);
    if (!id || id >= MOST_DEVICES) {
        free_device(device);
        return 0;
    }
    free_device(devices[id]); /* SDL_Quit closes devices without a word */
    devices[id] = device;
    if (obtained) *obtained = device->spec;
    return id;
}

int adapted_OpenAudio(SDL_AudioSpec *desired, SDL_AudioSpec *obtained)
{
    return open_device(desired, obtained ? obtained : desired, true) ? 0 : -1;
}

SDL_AudioDeviceID adapted_OpenAudioDevice(const char *name, int capture, const SDL_AudioSpec *desired,
                                          SDL_AudioSpec *obtained, int changes)
{
    return capture ? sdl.OpenAudioDevice(name, capture, desired, obtained, changes)
                   : open_device(desired, obtained, false);
}

static struct device *device_of(SDL_AudioDeviceID id)
{
    return id < MOST_DEVICES ? devices[id] : NULL;
}

void adapted_CloseAudioDevice(SDL_AudioDeviceID id)
{
    sdl.CloseAudioDevice(id);
    if (!device_of(id)) return;
    free_device(devices[id]);
    devices[id] = NULL;
}

void adapted_CloseAudio(void)
{
    adapted_CloseAudioDevice(LEGACY_DEVICE);
}

int adapted_QueueAudio(SDL_AudioDeviceID id, const void *data, Uint32 size)
{
    if (!device_of(id)) return sdl.QueueAudio(id, data, size);
    sdl.LockAudioDevice(id);
    const int result = sdl.AudioStreamPut(devices[id]->converter, data, (int)size);
    sdl.UnlockAudioDevice(id);
    return result;
}

Uint32 adapted_GetQueuedAudioSize(SDL_AudioDeviceID id)
{
    const struct device *device = device_of(id);
    if (!device) return sdl.GetQueuedAudioSize(id);
    sdl.LockAudioDevice(id);
    const Uint32 frames = (Uint32)sdl.AudioStreamAvailable(device->converter) / FRAME_BYTES;
    sdl.UnlockAudioDevice(id);
    return frames * (device->spec.size / device->spec.samples);
}

void adapted_ClearQueuedAudio(SDL_AudioDeviceID id)
{
    sdl.LockAudioDevice(id);
    if (device_of(id)) sdl.AudioStreamClear(devices[id]->converter);
    sdl.UnlockAudioDevice(id);
    sdl.ClearQueuedAudio(id);
}
