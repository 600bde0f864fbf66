/* Playing one voice: its fades and ramps, and cutting its samples into runs for the kernel. */
#include "audio/mixer/mixer.h"
#include "core/clock.h"
#include "core/memory.h"

#include <math.h>

#define ONE_FRAME (UINT64_C(1) << 32)
enum { SPARE_FRACTION_BITS = 32 - FBK_RUN_FRACTION_BITS, MAX_RUN_SOURCE_FRAMES = 4000, MAX_STEP = 1024 };
enum { NEAR_ZERO = 32, START_FRAMES = 72 };

static void cut_off(struct fbk_playback *playback, struct fbk_bus *bus, int frame)
{
    if (!playback->active) return;
    for (int side = 0; side < 2; side++) bus->jumps[side][frame] += playback->last[side];
    bus->has_jumps = true;
    playback->active = false;
}

void fbk_playback_take(struct fbk_playback *playback, const struct fbk_voice_params *params, struct fbk_bus *bus)
{
    const bool same_voice = params->voice == playback->params.voice;
    if (!same_voice || params->seeks != playback->params.seeks) {
        cut_off(playback, bus, 0);
        const size_t kept = same_voice ? offsetof(struct fbk_playback, active) : 0; /* a seek keeps the volume */
        memset((char *)playback + kept, 0, offsetof(struct fbk_playback, stage) - kept);
        playback->active = true;
    }
    if (!params->sound || params->held) cut_off(playback, bus, 0);
    if (params->volumes_set != playback->params.volumes_set) playback->volume = params->volume;
    if (params->fades_set != playback->params.fades_set)
        playback->fade_speed = fabsf(params->fade_volume - playback->volume) / FBK_MAX(params->fade_seconds, 1e-6F);
    playback->params = *params;
}

/* Moves the volume along its fade, and starts a ramp if the gains are no longer those wanted. */
static void steer(struct fbk_playback *playback, float seconds, float group_volume)
{
    const struct fbk_voice_params *params = &playback->params;
    const float scale = params->paused ? 0 : group_volume / FBK_WEIGHT_ONE;
    for (int side = 0; side < 2 && !playback->started; side++)
        playback->gain[side] = playback->target[side] = playback->volume * scale * params->sides[side];
    if (params->fading && !params->paused) {
        const float reach = playback->fade_speed * seconds;
        playback->volume = fbk_limit(params->fade_volume, playback->volume - reach, playback->volume + reach);
    }
    for (int side = 0; side < 2; side++) {
        const float target = playback->volume * scale * params->sides[side];
        if (target != playback->target[side]) playback->ramp_left = FBK_BLOCK;
        playback->target[side] = target;
    }
}

/* Has the source stage the frames at the position. The last frame is kept, to interpolate from. */
static bool stage_frames(struct fbk_playback *playback)
{
    const fbk_sound *sound = playback->params.sound;
    while ((int)(playback->position >> 32) + 1 >= playback->staged) {
        if (playback->source_ended) return false;
        const int kept = playback->staged > 0, dropped = playback->staged - kept;
        memmove(playback->stage, playback->stage + 2 * dropped, sizeof(int16_t[2]));
        playback->position -= dropped * ONE_FRAME;
        const int count = sound->source(sound->context, playback->stage + 2 * kept, FBK_BLOCK);
        playback->staged = kept + FBK_CLAMP(count, 0, FBK_BLOCK);
        playback->supplied += playback->staged - kept;
        playback->source_ended = count < FBK_BLOCK;
    }
    return true;
}

/*
 * Points the run at the position's samples. Returns the frames that it may start from, or 0 at the end. The frame that
 * follows the last is not next in memory, so the two are copied to `seam`.
 */
static int find_samples(struct fbk_playback *playback, struct fbk_run *run, int end, int16_t seam[4])
{
    const struct fbk_voice_params *params = &playback->params;
    const int16_t *samples = params->sound->pcm.samples;
    if (params->sound->source) {
        if (!stage_frames(playback)) return 0;
        samples = playback->stage;
        end = playback->staged;
    }
    const int frame = (int)(playback->position >> 32), channels = run->channels;
    if (frame >= end) return 0;
    run->samples = samples + frame * channels;
    run->readable = end - frame;
    if (run->readable == 1) {
        const int16_t *next = params->loop ? samples + params->loop_start * channels : run->samples;
        for (int channel = 0; channel < channels; channel++) {
            seam[channel] = run->samples[channel];
            seam[channels + channel] = next[channel];
        }
        run->samples = seam;
        run->readable = 2;
    }
    return FBK_MIN(run->readable - 1, MAX_RUN_SOURCE_FRAMES);
}

/* A sound that starts near zero keeps its attack exactly. Any other would click, so it rises quickly from silence. */
static void start(struct fbk_playback *playback, const struct fbk_run *run)
{
    playback->started = true;
    if (abs(run->samples[0]) <= NEAR_ZERO && abs(run->samples[run->channels - 1]) <= NEAR_ZERO) return;
    playback->gain[0] = playback->gain[1] = 0;
    playback->ramp_left = FBK_MAX(playback->ramp_left, START_FRAMES);
}

static void add_run(struct fbk_playback *playback, struct fbk_run *run, struct fbk_bus *bus, int at)
{
    const float per_frame = playback->ramp_left ? 1 / (float)playback->ramp_left : 0;
    playback->ramp_left = FBK_MAX(playback->ramp_left - run->frames, 0);
    for (int side = 0; side < 2; side++) {
        run->gain[side] = playback->gain[side];
        run->slope[side] = (playback->target[side] - playback->gain[side]) * per_frame;
        playback->gain[side] = playback->target[side] - run->slope[side] * (float)playback->ramp_left;
        playback->last[side] = fbk_run_level(run, side, run->frames - 1);
    }
    if (per_frame != 0 || run->gain[0] != 0 || run->gain[1] != 0)
        FBK_KERNELS(fbk_mix_kernels)->add(run, bus->levels[0] + FBK_CHUNK + at, bus->levels[1] + FBK_CHUNK + at);
}

/* How many of a block's frames pass before a voice with a start time begins. */
static int frames_to_wait(const struct fbk_playback *playback, int frames, int rate, int64_t time)
{
    const int64_t wait = playback->started || !playback->params.start_time ? 0 : playback->params.start_time - time;
    if (wait <= 0) return 0;
    return wait > FBK_SECOND ? frames : (int)FBK_MIN((wait * rate + FBK_SECOND / 2) / FBK_SECOND, frames);
}

void fbk_playback_mix(struct fbk_playback *playback, struct fbk_bus *bus, int frames, int rate, float group_volume,
                      int64_t time)
{
    const struct fbk_voice_params *params = &playback->params;
    const struct fbk_pcm *pcm = &params->sound->pcm;
    const int waiting = frames_to_wait(playback, frames, rate, time);
    if (waiting && params->ending) cut_off(playback, bus, 0);
    if (waiting == frames) return;
    steer(playback, (float)(frames - waiting) / (float)rate, group_volume);
    const double ratio = (double)params->pitch * pcm->rate / rate;
    const uint64_t step = (uint64_t)(FBK_MIN(ratio, MAX_STEP) * (double)ONE_FRAME) | (ratio < 1e-9);

    for (int done = waiting; done < frames;) {
        if (!playback->ramp_left && params->ending && (params->paused || playback->volume == 0))
            cut_off(playback, bus, done);
        if (!playback->active || (!playback->ramp_left && params->paused)) return;

        int16_t seam[4] = { 0 };
        const int end =
            params->loop && playback->position < params->loop_end * ONE_FRAME ? params->loop_end : pcm->frames;
        struct fbk_run run = { .channels = pcm->channels, .step = (uint32_t)(step >> SPARE_FRACTION_BITS) };
        const int usable = find_samples(playback, &run, end, seam);
        if (!usable) {
            cut_off(playback, bus, done);
            return;
        }
        if (!playback->started) start(playback, &run);
        run.start = (uint32_t)playback->position >> SPARE_FRACTION_BITS;
        run.frames = playback->ramp_left ? FBK_MIN(frames - done, playback->ramp_left) : frames - done;
        const uint64_t room = usable * ONE_FRAME - (uint32_t)playback->position;
        if (step * (run.frames - 1) >= room) run.frames = (int)((room + step - 1) / step);
        add_run(playback, &run, bus, done);
        done += run.frames;

        playback->position += step * run.frames;
        if (!params->loop || end <= 0 || playback->position < end * ONE_FRAME) continue;
        playback->position = params->loop_start * ONE_FRAME + (playback->position - end * ONE_FRAME) %
                                                                  ((params->loop_end - params->loop_start) * ONE_FRAME);
        playback->has_looped = true;
    }
}

struct fbk_voice_progress fbk_playback_progress(const struct fbk_playback *playback, int64_t time)
{
    const struct fbk_voice_params *params = &playback->params;
    const struct fbk_source_place *place = params->sound->place;
    struct fbk_voice_progress progress = {
        .voice = params->voice, .seeks = params->seeks, .time = time, .position = (double)playback->position / ONE_FRAME
    };
    /* A source's position counts from the first of the frames that are staged. */
    if (params->sound->source)
        progress.position += (double)((place ? place->next : playback->supplied) - playback->staged);
    if (place) progress.loop_start = place->loop_start, progress.loop_end = place->loop_end;
    if (playback->has_looped) progress.loop_start = params->loop_start, progress.loop_end = params->loop_end;
    return progress;
}
