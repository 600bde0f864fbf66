/* SDL reads the usual pads by itself, with its rumble and mappings. Those that only the kit knows become virtual
 * controllers. */
#include "tools/run/sdl/sdl.h"

static const fbk_button buttons[] = { FBK_PAD_SOUTH, FBK_PAD_EAST,  FBK_PAD_WEST, FBK_PAD_NORTH, FBK_PAD_SELECT,
                                      FBK_PAD_HOME,  FBK_PAD_START, FBK_PAD_L3,   FBK_PAD_R3,    FBK_PAD_L1,
                                      FBK_PAD_R1,    FBK_PAD_UP,    FBK_PAD_DOWN, FBK_PAD_LEFT,  FBK_PAD_RIGHT };

static struct {
    bool attached;
    SDL_JoystickID id;
} virtual_pads[BRIDGE_PADS];

static Sint16 axis_value(const fbk_pad *pad, fbk_axis axis)
{
    const float value = axis >= FBK_AXIS_L2 ? 2 * pad->axis[axis] - 1 : bridge_axis(pad, axis);
    return (Sint16)(value * SDL_JOYSTICK_AXIS_MAX);
}

void update_pads(void)
{
    for (int player = 0; player < BRIDGE_PADS && sdl.WasInit(SDL_INIT_JOYSTICK); player++) {
        const struct bridge_pad pad = bridge_pad(player);
        SDL_Joystick *joystick =
            virtual_pads[player].attached ? sdl.JoystickFromInstanceID(virtual_pads[player].id) : NULL;
        if (!joystick && pad.state.connected && !pad.has_axes) {
            joystick = sdl.JoystickOpen(
                sdl.JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, FBK_PAD_AXES, SDL_arraysize(buttons), 0));
            virtual_pads[player].attached = joystick;
            virtual_pads[player].id = sdl.JoystickInstanceID(joystick);
        }
        for (int axis = 0; joystick && axis < FBK_PAD_AXES; axis++)
            sdl.JoystickSetVirtualAxis(joystick, axis, axis_value(&pad.state, (fbk_axis)axis));
        for (int i = 0; joystick && i < (int)SDL_arraysize(buttons); i++)
            sdl.JoystickSetVirtualButton(joystick, i, pad.state.held[buttons[i]]);
    }
}

/* Many programs count their joysticks once, before they make a window. */
int adapted_NumJoysticks(void)
{
    if (sdl.WasInit(SDL_INIT_VIDEO)) start_bridge();
    update_pads();
    return sdl.NumJoysticks();
}
