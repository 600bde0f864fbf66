#include "sprite/sheet.h"

#include "core/clock.h"
#include "core/memory.h"
#include "core/sized.h"

#include <limits.h>

enum { USUAL_MILLISECONDS = 100 };

static int set_frames(struct fbk_animation *animation, const fbk_sheet *sheet, const fbk_animation_options *options)
{
    int64_t end = 0;
    for (int i = 0; i < animation->count; i++) {
        const int place = options->reverse ? animation->count - 1 - i : i;
        const int64_t number = options->frames ? options->frames[place] : (int64_t)options->first + place;
        if (number < 0 || number >= sheet->count)
            return FBK_FAIL(EINVAL, "an animation names sprite %lld, but the sheet has %d, numbered from 0",
                            (long long)number, sheet->count);
        int milliseconds = options->durations ? options->durations[place] : 0;
        if (milliseconds <= 0) milliseconds = options->milliseconds;
        if (milliseconds <= 0) milliseconds = fbk_sheet_state(sheet)->entries[number].milliseconds;
        end += milliseconds > 0 ? FBK_MIN(milliseconds, FBK_LONGEST_FRAME) : USUAL_MILLISECONDS;
        animation->frames[i] = (struct fbk_animation_frame){ sheet->sprites[number], (int)number, end };
    }
    return 0;
}

const fbk_animation *fbk_sheet_animate_sized(fbk_sheet *sheet, const char *name, const fbk_animation_options *options,
                                             size_t size)
{
    struct fbk_sheet_state *state = fbk_sheet_state(sheet);
    if (!state) return NULL;
    fbk_animation_options own;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0) return NULL;
    const int64_t count = own.count || own.frames ? own.count : (int64_t)sheet->count - own.first;
    if (count < 1 || count > FBK_SHEET_MAX_SPRITES)
        return FBK_FAIL_NULL(EINVAL, "an animation needs from 1 to %d frames: check `first` and `count`",
                             FBK_SHEET_MAX_SPRITES);
    struct fbk_animation *animation = fbk_alloc(1, sizeof *animation + (size_t)count * sizeof animation->frames[0]);
    if (!animation) return NULL;
    animation->count = (int)count;
    animation->plays = FBK_MAX(own.plays, 0);
    animation->ping_pong = own.ping_pong && count > 1;
    animation->name = name ? fbk_format("%s", name) : NULL;
    if ((name && !animation->name) || set_frames(animation, sheet, &own) < 0 ||
        fbk_names_add(&state->animation_names, animation->name, animation, true) < 0) {
        free(animation->name);
        free(animation);
        return NULL;
    }
    animation->older = state->newest;
    return state->newest = animation;
}

const fbk_animation *fbk_sheet_animation(const fbk_sheet *sheet, const char *name)
{
    const struct fbk_sheet_state *state = fbk_sheet_state(sheet);
    return state ? fbk_names_find(&state->animation_names, name, "the sheet has no animation") : NULL;
}

static int64_t one_way(const fbk_animation *animation)
{
    return animation->frames[animation->count - 1].end;
}

static int64_t one_round(const fbk_animation *animation)
{
    if (!animation->ping_pong) return one_way(animation);
    return one_way(animation) + animation->frames[animation->count - 2].end - animation->frames[0].end;
}

static int64_t all_plays(const fbk_animation *animation)
{
    const int rounds = animation->ping_pong ? animation->plays / 2 : animation->plays;
    int64_t total;
    if (__builtin_mul_overflow(one_round(animation), rounds, &total) || total > INT64_MAX / 2) return INT64_MAX;
    if (!animation->ping_pong) return total;
    return total + (animation->plays % 2 ? one_way(animation) : animation->frames[0].end);
}

const fbk_sprite *fbk_animation_sprite(const fbk_animation *animation, uint64_t ticks)
{
    if (!animation) return NULL;
    int64_t time = (int64_t)FBK_MIN(ticks, INT64_MAX / 1000000) * 1000000 / fbk_clock_ticks_in_1000_seconds();
    if (animation->plays) time = FBK_MIN(time, all_plays(animation) - 1);
    time %= one_round(animation);
    if (time >= one_way(animation)) time = animation->frames[0].end + one_round(animation) - 1 - time;
    int low = 0;
    for (int high = animation->count - 1; low < high;) {
        const int middle = (low + high) / 2;
        if (animation->frames[middle].end > time)
            high = middle;
        else
            low = middle + 1;
    }
    return animation->frames[low].sprite;
}

int fbk_animation_ticks(const fbk_animation *animation)
{
    if (!animation) return 0;
    const int64_t milliseconds = animation->plays ? all_plays(animation) : one_round(animation);
    const int rate = fbk_clock_ticks_in_1000_seconds();
    if (milliseconds >= INT64_C(1000000) * INT_MAX / rate) return INT_MAX;
    return (int)((milliseconds * rate + 999999) / 1000000);
}
