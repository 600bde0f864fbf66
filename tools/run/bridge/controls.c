#include "tools/run/bridge/bridge.h"

#include <fbkit/keys.h>

struct bridge_locks bridge_locks(const fbk_event *event)
{
    return (struct bridge_locks){ .caps = event->value & FBK_MOD_CAPS_LOCK, .num = event->value & FBK_MOD_NUM_LOCK };
}

int bridge_mouse_button(int key)
{
    return key >= BTN_LEFT && key <= BTN_MIDDLE ? key - BTN_LEFT + 1 : 0;
}

float bridge_axis(const fbk_pad *pad, fbk_axis axis)
{
    const int digital = axis == FBK_AXIS_LEFT_X   ? pad->held[FBK_PAD_RIGHT] - pad->held[FBK_PAD_LEFT]
                        : axis == FBK_AXIS_LEFT_Y ? pad->held[FBK_PAD_DOWN] - pad->held[FBK_PAD_UP]
                                                  : 0;
    return digital ? (float)digital : pad->axis[axis];
}
