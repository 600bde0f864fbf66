#include "core/error.h"
#include "core/memory.h"
#include "core/recording/format.h"

static uint64_t take_number(struct fbk_replay *replay)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && replay->at < replay->end; shift += 7) {
        number |= (uint64_t)(*replay->at & 0x7f) << shift;
        if (*replay->at++ < 0x80) return number;
    }
    replay->fault = FBK_REPLAY_DAMAGED;
    return 0;
}

/* To be added with wrap-around. */
static uint64_t take_difference(struct fbk_replay *replay)
{
    const uint64_t number = take_number(replay);
    return number & 1 ? ~(number >> 1) : number >> 1;
}

/* The next record's tag, if it belongs to this frame; or -1. */
static int next_tag(const struct fbk_replay *replay)
{
    return replay->fault || replay->frames || replay->at == replay->end ? -1 : *replay->at;
}

int fbk_replay_start(struct fbk_replay *replay, const uint8_t *bytes, size_t size, const char *name)
{
    const size_t magic_size = strlen(FBK_RECORDING_MAGIC);
    if (size < magic_size || memcmp(bytes, FBK_RECORDING_MAGIC, magic_size) != 0)
        return FBK_FAIL(EINVAL, "%s is not a recording: make one with FBKIT_RECORD", name);
    *replay = (struct fbk_replay){ .at = bytes + magic_size, .end = bytes + size };
    const uint64_t version = take_number(replay);
    if ((version < 1 || version > FBK_RECORDING_VERSION) && !replay->fault)
        return FBK_FAIL(ENOTSUP, "%s is a recording of a later version than %d: upgrade fbkit", name,
                        FBK_RECORDING_VERSION);
    struct fbk_recording_header *header = &replay->header;
    header->seed = take_number(replay);
    header->fps = (int)take_number(replay);
    header->width = (int)take_number(replay);
    header->height = (int)take_number(replay);
    return fbk_replay_result(replay, name);
}

static bool is_observation(int tag)
{
    return tag >= FBK_TAG_OBSERVED && tag < FBK_TAG_OBSERVED + FBK_OBSERVED_KINDS;
}

static void skip_observations(struct fbk_replay *replay)
{
    while (is_observation(next_tag(replay))) {
        replay->at++;
        for (int i = 0; i < 3 && !replay->fault; i++) take_number(replay);
        const uint64_t count = replay->fault ? 0 : take_number(replay), left = (uint64_t)(replay->end - replay->at);
        replay->at += FBK_MIN(count, left);
    }
}

static void diverge(struct fbk_replay *replay)
{
    if (replay->tolerant)
        replay->astray = true;
    else
        replay->fault = FBK_REPLAY_DIVERGED;
}

/* Observations that the game has not asked for are an error, except after its last frame, as it saves its scores. */
static void check_unused_observations(struct fbk_replay *replay)
{
    const uint8_t *first = replay->at;
    skip_observations(replay);
    if (next_tag(replay) < 0)
        replay->at = first;
    else if (replay->at == first)
        replay->fault = FBK_REPLAY_DAMAGED;
    else
        diverge(replay);
}

bool fbk_replay_frame(struct fbk_replay *replay)
{
    if (next_tag(replay) > FBK_TAG_FRAMES) check_unused_observations(replay);
    if (next_tag(replay) == FBK_TAG_FRAMES) {
        replay->at++;
        replay->frames = take_number(replay);
        if (!replay->frames) replay->fault = FBK_REPLAY_DAMAGED;
    }
    if (replay->fault || !replay->frames) return false;
    replay->frames--;
    replay->frame++;
    replay->memory.unchanged = 0;
    return true;
}

bool fbk_replay_event(struct fbk_replay *replay, fbk_event *event)
{
    if (replay->astray) skip_observations(replay);
    const int tag = next_tag(replay);
    if (tag <= FBK_TAG_FRAMES || tag > FBK_TAG_LAST_EVENT) return false;
    replay->at++;
    const uint64_t changed = take_number(replay);
    if (changed & 1) replay->memory.microseconds += take_difference(replay);
    int32_t *fields = replay->memory.fields[tag];
    for (int i = 0; i < FBK_EVENT_FIELDS; i++)
        if (changed >> (i + 1) & 1) fields[i] = (int32_t)((uint64_t)fields[i] + take_difference(replay));
    *event = (fbk_event){
        .time = changed & 1 ? (int64_t)(replay->memory.microseconds * 1000) : 0,
        .type = (fbk_event_type)tag,
        .code = fields[0],
        .value = fields[1],
        .x = fields[2],
        .y = fields[3],
        .dx = fields[4],
        .dy = fields[5],
        .device = fields[6],
        .player = fields[7],
    };
    return !replay->fault;
}

/* Steps to the next record's size if it is the observation that is due. */
static bool is_due(struct fbk_replay *replay)
{
    if (next_tag(replay) < FBK_TAG_OBSERVED) return false;
    const uint8_t *record = replay->at++;
    if (take_number(replay) == replay->memory.unchanged) return true;
    replay->at = record;
    return false;
}

void fbk_replay_observe(struct fbk_replay *replay, int kind, uint8_t *value, size_t size)
{
    struct fbk_remembered *last = &replay->memory.observed[kind % FBK_OBSERVED_KINDS];
    const bool is_small = size <= sizeof last->bytes;
    const int tag = next_tag(replay);
    const uint8_t *record = replay->at;
    if (replay->astray) return;
    if (is_due(replay)) {
        const uint64_t whole = take_number(replay), first = take_number(replay), count = take_number(replay);
        if (first > whole || count > whole - first || count > (uint64_t)(replay->end - replay->at))
            replay->fault = FBK_REPLAY_DAMAGED;
        if (replay->fault) return;
        if (whole != size || tag != FBK_TAG_OBSERVED + kind) {
            replay->at = record;
            diverge(replay);
            return;
        }
        if (is_small || value) memcpy((is_small ? last->bytes : value) + first, replay->at, (size_t)count);
        replay->at += count;
        replay->memory.unchanged = 0;
        last->size = size;
    } else {
        replay->memory.unchanged++;
        if (!replay->fault && (size != last->size || !is_small)) diverge(replay);
    }
    if (is_small && size && value && !replay->fault && !replay->astray) memcpy(value, last->bytes, size);
}

int fbk_replay_result(const struct fbk_replay *replay, const char *name)
{
    const unsigned long long frame = replay->frame;
    if (replay->fault == FBK_REPLAY_DAMAGED)
        return FBK_FAIL(EINVAL, "%s is damaged or cut short at frame %llu", name, frame);
    if (replay->fault == FBK_REPLAY_DIVERGED)
        return FBK_FAIL(EINVAL, "the game left its recording, %s, at frame %llu: is it another game or version?", name,
                        frame);
    return 0;
}
