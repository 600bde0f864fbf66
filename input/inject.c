/* Made-up input. It takes the same way as a device's, as device 0 with no time. */
#include "core/memory.h"
#include "input/input.h"

static void push(fbk_input *input, fbk_event event)
{
    if (!input) return;
    fbk_input_lock(input);
    fbk_collector_push(&input->collector, &event);
    fbk_input_unlock(input);
}

void fbk_inject_key(fbk_input *input, int key, bool down)
{
    if (!input || key <= 0 || key >= KEY_CNT) return;
    fbk_input_lock(input);
    fbk_collector_key(&input->collector, (fbk_event){ .code = key, .value = down });
    fbk_input_unlock(input);
}

void fbk_inject_text(fbk_input *input, const char *utf8)
{
    for (struct fbk_utf8_stream stream = { 0 }; utf8 && *utf8; utf8++)
        if (fbk_utf8_feed(&stream, (uint8_t)*utf8))
            push(input, (fbk_event){ .type = FBK_EVENT_TEXT, .value = (int)stream.character });
}

void fbk_inject_pointer(fbk_input *input, int x, int y)
{
    if (!input) return;
    fbk_input_lock(input);
    fbk_collector_point(&input->collector, &(fbk_event){ 0 }, (fbk_point){ x, y });
    fbk_input_unlock(input);
}

void fbk_inject_wheel(fbk_input *input, int right, int up)
{
    push(input, (fbk_event){ .type = FBK_EVENT_WHEEL, .dx = right, .dy = up });
}

void fbk_inject_touch(fbk_input *input, int finger, int x, int y, bool down)
{
    if (!input || finger < 0 || finger >= FBK_TOUCHES) return;
    const bool was_down = input->injected_fingers >> finger & 1;
    const fbk_event event = { .code = finger,
                              .value = !down      ? FBK_UP
                                       : was_down ? FBK_AGAIN
                                                  : FBK_DOWN,
                              .x = x,
                              .y = y };
    fbk_input_lock(input);
    if ((down || was_down) && fbk_collector_touch(&input->collector, event, finger == 0) && down != was_down)
        input->injected_fingers ^= 1u << finger;
    fbk_input_unlock(input);
}

void fbk_inject_button(fbk_input *input, int player, int button, bool down)
{
    push(input, (fbk_event){ .type = FBK_EVENT_BUTTON, .player = player, .code = button, .value = down });
}

void fbk_inject_axis(fbk_input *input, int player, int axis, float value)
{
    const float lowest = axis >= FBK_AXIS_L2 ? 0 : -1, kept = value > lowest ? FBK_MIN(value, 1) : lowest;
    push(input,
         (fbk_event){ .type = FBK_EVENT_AXIS, .player = player, .code = axis, .value = (int)(kept * FBK_AXIS_FULL) });
}

void fbk_inject_dial(fbk_input *input, int player, int steps)
{
    push(input, (fbk_event){ .type = FBK_EVENT_DIAL, .player = player, .value = steps });
}
