/* Going from a resumed recording to live input. The game has seen another run's devices, and what was held on them. */
#include "core/memory.h"
#include "input/input.h"

enum { MOST_UNDONE = FBK_QUEUE_SIZE - FBK_QUEUE_PRESSES };

static void undo(fbk_input *input, fbk_event event)
{
    if (input->event_count < MOST_UNDONE) input->events[input->event_count++] = event;
}

static void release(fbk_input *input, int index, fbk_event event)
{
    for (event.device = 0; event.device < FBK_DEVICES; event.device++)
        if (input->state.holders[index] >> event.device & 1) undo(input, event);
}

static void undo_state(fbk_input *input)
{
    const struct fbk_input_state *state = &input->state;
    const fbk_pointer *pointer = &state->pointer;
    for (int key = 0; key < KEY_CNT; key++)
        release(input, key, (fbk_event){ .type = FBK_EVENT_KEY, .code = key, .x = pointer->x, .y = pointer->y });
    for (int player = 0; player < FBK_PLAYERS; player++) {
        for (int button = 0; button < FBK_PAD_ALL_BUTTONS; button++)
            release(input, fbk_control_switch(player, button),
                    (fbk_event){ .type = FBK_EVENT_BUTTON, .player = player, .code = button });
        for (int axis = 0; axis < FBK_PAD_AXES; axis++)
            if (state->players[player].axes[axis])
                undo(input, (fbk_event){ .type = FBK_EVENT_AXIS,
                                         .device = state->pads[player].device,
                                         .player = player,
                                         .code = axis });
    }
    for (const struct fbk_finger *finger = state->fingers; finger < state->fingers + state->finger_count; finger++)
        undo(input, (fbk_event){ .type = FBK_EVENT_TOUCH,
                                 .device = finger->device,
                                 .code = finger->contact,
                                 .x = finger->touch.x,
                                 .y = finger->touch.y });
    if (state->locks) undo(input, (fbk_event){ .type = FBK_EVENT_LOCKS });
    for (int id = 0; id < FBK_DEVICES; id++)
        if (state->present >> id & 1)
            undo(input, (fbk_event){ .type = FBK_EVENT_REMOVED,
                                     .device = id,
                                     .code = (int)state->devices[id].roles,
                                     .player = state->devices[id].player });
}

void fbk_input_hand_over(fbk_input *input)
{
    input->event_count = 0;
    undo_state(input);
    const int undone = input->event_count;

    /* This run's devices have been waiting in the queue, so they arrive in the frame in which the old ones leave. */
    struct fbk_collector *collector = &input->collector;
    fbk_input_lock(input);
    const int waiting = FBK_MIN(collector->count, FBK_QUEUE_SIZE - undone);
    memmove(collector->queue + undone, collector->queue, (size_t)waiting * sizeof(fbk_event));
    memcpy(collector->queue, input->events, (size_t)undone * sizeof(fbk_event));
    input->flushed = collector->count = undone + waiting;
    collector->sent = (fbk_point){ input->state.pointer.x, input->state.pointer.y };
    collector->x = (float)collector->sent.x + 0.5F;
    collector->y = (float)collector->sent.y + 0.5F;
    fbk_input_unlock(input);
}
