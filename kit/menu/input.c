/* Turns keys, pads, the game's actions and the pointer into what a menu needs. */
#include "kit/menu/menu.h"

struct control {
    int key;
    fbk_button button;
    const char *action;
};

/* These keep their meaning whatever they are bound to, so that no choice of controls can lock a player out. */
static bool is_the_menus_own(fbk_control control)
{
    const int code = control.code;
    if (control.type == FBK_CONTROL_AXIS) return code == FBK_AXIS_LEFT_X || code == FBK_AXIS_LEFT_Y;
    if (control.type == FBK_CONTROL_BUTTON)
        return code == FBK_PAD_SOUTH || code == FBK_PAD_EAST || code == FBK_PAD_START ||
               (code >= FBK_PAD_UP && code <= FBK_PAD_RIGHT);
    return code == KEY_LEFT || code == KEY_RIGHT || code == KEY_UP || code == KEY_DOWN || code == KEY_ENTER ||
           code == KEY_KPENTER || code == KEY_SPACE || code == KEY_ESC || code == BTN_LEFT;
}

/* While a name is being typed, the game's actions are left out, as their keys may be letters. */
static fbk_press read_control(const struct fbk_menu_state *state, struct control control)
{
    const fbk_kit *kit = state->kit;
    const fbk_pad *pad = fbk_input_any_pad(kit->input);
    fbk_press press =
        state->typing ? (fbk_press){ 0 } : fbk_action_get_without(kit->input, control.action, is_the_menus_own);
    press.held |= kit->key[control.key] || pad->held[control.button];
    press.pressed |= kit->pressed[control.key] || pad->pressed[control.button];
    return press;
}

/* One step as it is pressed, and more while it is held. What was held when the menu opened is no press. */
static int read_axis(struct fbk_menu_state *state, struct fbk_menu_axis *axis, struct control less, struct control more,
                     fbk_axis stick)
{
    const fbk_kit *kit = state->kit;
    const fbk_press back = read_control(state, less), on = read_control(state, more);
    const float lean = fbk_input_any_pad(kit->input)->axis[stick];
    const int held = (on.held || lean > 0.6F) - (back.held || lean < -0.6F);
    const bool just_opened = kit->ticks != state->next_tick;
    const int tapped = on.pressed || back.pressed ? on.pressed - back.pressed : !just_opened && !axis->held ? held : 0;
    *axis = (struct fbk_menu_axis){ held, held && !tapped && !just_opened ? axis->ticks + 1 : 0 };
    return fbk_repeats_after((uint32_t)axis->ticks, kit->fps) ? held : tapped;
}

struct fbk_menu_input fbk_menu_read_input(struct fbk_menu_state *state)
{
    static const struct control left = { KEY_LEFT, FBK_PAD_LEFT, "left" },
                                right = { KEY_RIGHT, FBK_PAD_RIGHT, "right" }, up = { KEY_UP, FBK_PAD_UP, "up" },
                                down = { KEY_DOWN, FBK_PAD_DOWN, "down" },
                                choose = { KEY_ENTER, FBK_PAD_SOUTH, "choose" },
                                back = { KEY_ESC, FBK_PAD_EAST, "back" };
    const fbk_kit *kit = state->kit;
    const fbk_pad *pad = fbk_input_any_pad(kit->input);
    struct fbk_menu_input input = {
        .move.x = read_axis(state, &state->across, left, right, FBK_AXIS_LEFT_X),
        .move.y = read_axis(state, &state->down, up, down, FBK_AXIS_LEFT_Y),
        .choose = read_control(state, choose).pressed || kit->pressed[KEY_KPENTER],
        .back = read_control(state, back).pressed,
    };
    if (!state->typing) input.choose |= kit->pressed[KEY_SPACE] || pad->pressed[FBK_PAD_START];
    const float lean_x = pad->axis[FBK_AXIS_LEFT_X], lean_y = pad->axis[FBK_AXIS_LEFT_Y];
    state->settling &= state->across.held || state->down.held || lean_x * lean_x + lean_y * lean_y > 0.1F;
    if (state->settling) input.move = (fbk_point){ 0 };
    const int turns = pad->dial - fbk_pointer_get(kit->input)->wheel;
    if (turns) *(state->typing ? &input.move.x : &input.move.y) = turns < 0 ? -1 : 1;
    if (kit->ticks != state->next_tick) state->armed = -1, state->waiting = 0;
    state->next_tick = kit->ticks + 1;
    return input;
}

bool fbk_menu_clicked(struct fbk_menu_state *state, int under)
{
    const fbk_pointer *pointer = fbk_pointer_get(state->kit->input);
    if (pointer->pressed) state->armed = under;
    const bool clicked = pointer->released && under >= 0 && under == state->armed;
    if (pointer->released) state->armed = -1;
    return clicked;
}
