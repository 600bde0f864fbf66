/* Playing one voice: its fades and ramps, and cutting its samples into runs for the kernel. */
#include "audio/mixer/mixer.h"
#include "core/memory.h"

#include <math.h>

#define ONE_FRAME (UINT64_C(1) << 32)
enum { SPARE_FRACTION_BITS = 32 - FBK_RUN_FRACTION_BITS, MAX_RUN_SOURCE_FRAMES = 4000, MAX_STEP = 1024 };
enum { NEAR_ZERO = 32, START_FRAMES = 72 };

static void cut_off(struct fbk_player *player, struct fbk_bus *bus, int frame)
{
    if (!player->active) return;
    for (int side = 0; side < 2; side++) bus->jumps[side][frame] += player->last[side];
    bus->has_jumps = true;
    player->active = false;
}

void fbk_player_take(struct fbk_player *player, const struct fbk_wish *wish, struct fbk_bus *bus)
{
    if (wish->voice != player->wish.voice) {
        cut_off(player, bus, 0);
        memset(player, 0, offsetof(struct fbk_player, stage));
        player->active = true;
    }
    if (!wish->sound) cut_off(player, bus, 0);
    if (wish->volumes_set != player->wish.volumes_set) player->volume = wish->volume;
    if (wish->fades_set != player->wish.fades_set)
        player->fade_speed = fabsf(wish->fade_volume - player->volume) / FBK_MAX(wish->fade_seconds, 1e-6F);
    player->wish = *wish;
}

/* Moves the volume along its fade, and starts a ramp if the gains are no longer those wanted. */
static void steer(struct fbk_player *player, float seconds, float group_volume)
{
    const struct fbk_wish *wish = &player->wish;
    const float scale = wish->paused ? 0 : group_volume / FBK_WEIGHT_ONE;
    for (int side = 0; side < 2 && !player->started; side++)
        player->gain[side] = player->target[side] = player->volume * scale * wish->sides[side];
    if (wish->fading && !wish->paused) {
        const float reach = player->fade_speed * seconds;
        player->volume = fbk_limit(wish->fade_volume, player->volume - reach, player->volume + reach);
    }
    for (int side = 0; side < 2; side++) {
        const float target = player->volume * scale * wish->sides[side];
        if (target != player->target[side]) player->ramp_left = FBK_BLOCK;
        player->target[side] = target;
    }
}

/* Has the source stage the frames at the position. The last frame is kept, to interpolate from. */
static bool stage_frames(struct fbk_player *player)
{
    const fbk_sound *sound = player->wish.sound;
    while ((int)(player->position >> 32) + 1 >= player->staged) {
        if (player->source_ended) return false;
        const int kept = player->staged > 0, dropped = player->staged - kept;
        memmove(player->stage, player->stage + 2 * dropped, sizeof(int16_t[2]));
        player->position -= dropped * ONE_FRAME;
        const int count = sound->source(sound->context, player->stage + 2 * kept, FBK_BLOCK);
        player->staged = kept + FBK_CLAMP(count, 0, FBK_BLOCK);
        player->source_ended = count < FBK_BLOCK;
    }
    return true;
}

/*
 * Points the run at the position's samples. Returns the frames that it may start from, or 0 at the end. The frame that
 * follows the last is not next in memory, so the two are copied to `seam`.
 */
static int find_samples(struct fbk_player *player, struct fbk_run *run, int end, int16_t seam[4])
{
    const struct fbk_wish *wish = &player->wish;
    const int16_t *samples = wish->sound->pcm.samples;
    if (wish->sound->source) {
        if (!stage_frames(player)) return 0;
        samples = player->stage;
        end = player->staged;
    }
    const int frame = (int)(player->position >> 32), channels = run->channels;
    if (frame >= end) return 0;
    run->samples = samples + frame * channels;
    run->readable = end - frame;
    if (run->readable == 1) {
        const int16_t *next = wish->loop ? samples + wish->loop_start * channels : run->samples;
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
static void start(struct fbk_player *player, const struct fbk_run *run)
{
    player->started = true;
    if (abs(run->samples[0]) <= NEAR_ZERO && abs(run->samples[run->channels - 1]) <= NEAR_ZERO) return;
    player->gain[0] = player->gain[1] = 0;
    player->ramp_left = FBK_MAX(player->ramp_left, START_FRAMES);
}

static void add_run(struct fbk_player *player, struct fbk_run *run, struct fbk_bus *bus, int at)
{
    const float per_frame = player->ramp_left ? 1 / (float)player->ramp_left : 0;
    player->ramp_left = FBK_MAX(player->ramp_left - run->frames, 0);
    for (int side = 0; side < 2; side++) {
        run->gain[side] = player->gain[side];
        run->slope[side] = (player->target[side] - player->gain[side]) * per_frame;
        player->gain[side] = player->target[side] - run->slope[side] * (float)player->ramp_left;
        player->last[side] = fbk_run_level(run, side, run->frames - 1);
    }
    if (per_frame != 0 || run->gain[0] != 0 || run->gain[1] != 0)
        FBK_KERNELS(fbk_mix_kernels)->add(run, bus->levels[0] + FBK_CHUNK + at, bus->levels[1] + FBK_CHUNK + at);
}

void fbk_player_mix(struct fbk_player *player, struct fbk_bus *bus, int frames, int rate, float group_volume)
{
    const struct fbk_wish *wish = &player->wish;
    const struct fbk_pcm *pcm = &wish->sound->pcm;
    steer(player, (float)frames / (float)rate, group_volume);
    const double ratio = (double)wish->pitch * pcm->rate / rate;
    const uint64_t step = (uint64_t)(FBK_MIN(ratio, MAX_STEP) * (double)ONE_FRAME) | (ratio < 1e-9);

    for (int done = 0; done < frames;) {
        if (!player->ramp_left && wish->ending && (wish->paused || player->volume == 0)) cut_off(player, bus, done);
        if (!player->active || (!player->ramp_left && wish->paused)) return;

        int16_t seam[4] = { 0 };
        const int end = wish->loop && player->position < wish->loop_end * ONE_FRAME ? wish->loop_end : pcm->frames;
        struct fbk_run run = { .channels = pcm->channels, .step = (uint32_t)(step >> SPARE_FRACTION_BITS) };
        const int usable = find_samples(player, &run, end, seam);
        if (!usable) {
            cut_off(player, bus, done);
            return;
        }
        if (!player->started) start(player, &run);
        run.start = (uint32_t)player->position >> SPARE_FRACTION_BITS;
        run.frames = player->ramp_left ? FBK_MIN(frames - done, player->ramp_left) : frames - done;
        const uint64_t room = usable * ONE_FRAME - (uint32_t)player->position;
        if (step * (run.frames - 1) >= room) run.frames = (int)((room + step - 1) / step);
        add_run(player, &run, bus, done);
        done += run.frames;

        player->position += step * run.frames;
        if (wish->loop && end > 0 && player->position >= end * ONE_FRAME)
            player->position = wish->loop_start * ONE_FRAME +
                               (player->position - end * ONE_FRAME) % ((wish->loop_end - wish->loop_start) * ONE_FRAME);
    }
}
