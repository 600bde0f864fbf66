#include "tools/editors/common/history.h"

#include "core/error.h"
#include "core/memory.h"

/* To undo or redo a step, swap `other` with the bytes between the state's unchanged head and tail. */
struct history_step {
    size_t head, tail;
    struct fbk_bytes other;
    int place;
};

static void forget_from(struct history *history, int first)
{
    while (history->count > first) free(history->steps[--history->count].other.data);
    if (history->saved > first) history->saved = -1;
}

void history_release(struct history *history)
{
    forget_from(history, 0);
    free(history->steps);
    free(history->state.data);
    *history = (struct history){ .budget = history->budget };
}

void history_reset(struct history *history, struct fbk_bytes state)
{
    history_release(history);
    history->state = state;
}

static struct fbk_bytes middle_of(struct fbk_bytes state, const struct history_step *step)
{
    const size_t size = state.size - step->head - step->tail;
    uint8_t *data = fbk_alloc(size + 1, 1);
    if (data) memcpy(data, state.data + step->head, size);
    return (struct fbk_bytes){ data, size };
}

static void keep_within_budget(struct history *history)
{
    const size_t budget = history->budget ? history->budget : (size_t)256 << 20;
    int dropped = history->count - 1;
    for (size_t used = history->steps[dropped].other.size; dropped > 0; dropped--)
        if ((used += history->steps[dropped - 1].other.size) > budget) break;
    for (int i = 0; i < dropped; i++) free(history->steps[i].other.data);
    history->done = history->count -= dropped;
    history->saved = FBK_MAX(history->saved - dropped, -1);
    memmove(history->steps, history->steps + dropped, (size_t)history->count * sizeof *history->steps);
}

int history_commit(struct history *history, struct fbk_bytes state, int place)
{
    const struct fbk_bytes old = history->state;
    if (old.size == state.size && memcmp(old.data, state.data, old.size) == 0) {
        free(state.data);
        return 0;
    }
    const size_t shorter = FBK_MIN(old.size, state.size);
    struct history_step step = { .place = place };
    while (step.head < shorter && old.data[step.head] == state.data[step.head]) step.head++;
    while (step.head + step.tail < shorter &&
           old.data[old.size - 1 - step.tail] == state.data[state.size - 1 - step.tail])
        step.tail++;
    forget_from(history, history->done);
    struct history_step *steps = fbk_grow(history->steps, &history->capacity, (size_t)history->count + 1, sizeof step);
    if (steps) history->steps = steps;
    if (steps) step.other = middle_of(old, &step);
    if (!step.other.data) {
        history_reset(history, state);
        history->saved = -1;
        return fbk_failure();
    }
    history->steps[history->count++] = step;
    history->state = state;
    free(old.data);
    keep_within_budget(history);
    return 0;
}

int history_travel(struct history *history, int direction)
{
    const int number = history->done - (direction < 0);
    if (number < 0 || number >= history->count)
        return FBK_FAIL(ENOENT, "There is nothing to %s.", direction < 0 ? "undo" : "redo");
    struct history_step *step = &history->steps[number];
    const struct fbk_bytes old = history->state, taken = middle_of(old, step);
    const size_t size = step->head + step->other.size + step->tail;
    uint8_t *data = taken.data ? fbk_alloc(size + 1, 1) : NULL;
    if (!data) {
        free(taken.data);
        return fbk_failure();
    }
    memcpy(data, old.data, step->head);
    memcpy(data + step->head, step->other.data, step->other.size);
    memcpy(data + size - step->tail, old.data + old.size - step->tail, step->tail);
    free(old.data);
    free(step->other.data);
    step->other = taken;
    history->state = (struct fbk_bytes){ data, size };
    history->done += direction;
    return step->place;
}
