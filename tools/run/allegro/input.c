/* The keyboard, mouse and joysticks. Events arrive on the kit's thread, as they do on a thread of Allegro's own under
 * X. */
#include "tools/run/allegro/drivers.h"

#include <stdatomic.h>

enum { FIRST_USAGE = 4, FIRST_MODIFIER = 224, JOYSTICK_BUTTONS = 10 };

/* clang-format off */
static const uint8_t by_usage[] = {
    KEY_A, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I, KEY_J, KEY_K, KEY_L, KEY_M,
    KEY_N, KEY_O, KEY_P, KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U, KEY_V, KEY_W, KEY_X, KEY_Y, KEY_Z,
    KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0,
    KEY_ENTER, KEY_ESC, KEY_BACKSPACE, KEY_TAB, KEY_SPACE, KEY_MINUS, KEY_EQUALS, KEY_OPENBRACE, KEY_CLOSEBRACE,
    KEY_BACKSLASH, 0, KEY_COLON, KEY_QUOTE, KEY_TILDE, KEY_COMMA, KEY_STOP, KEY_SLASH, KEY_CAPSLOCK,
    KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10, KEY_F11, KEY_F12,
    KEY_PRTSCR, KEY_SCRLOCK, KEY_PAUSE, KEY_INSERT, KEY_HOME, KEY_PGUP, KEY_DEL, KEY_END, KEY_PGDN,
    KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP, KEY_NUMLOCK, KEY_SLASH_PAD, KEY_ASTERISK, KEY_MINUS_PAD, KEY_PLUS_PAD, KEY_ENTER_PAD,
    KEY_1_PAD, KEY_2_PAD, KEY_3_PAD, KEY_4_PAD, KEY_5_PAD, KEY_6_PAD, KEY_7_PAD, KEY_8_PAD, KEY_9_PAD, KEY_0_PAD, KEY_DEL_PAD,
    KEY_BACKSLASH2, KEY_MENU,
};
static const struct { uint8_t key, flag; } modifiers[] = {
    { KEY_LCONTROL, KB_CTRL_FLAG }, { KEY_LSHIFT, KB_SHIFT_FLAG }, { KEY_ALT, KB_ALT_FLAG }, { KEY_LWIN, KB_LWIN_FLAG },
    { KEY_RCONTROL, KB_CTRL_FLAG }, { KEY_RSHIFT, KB_SHIFT_FLAG }, { KEY_ALTGR, 0 }, { KEY_RWIN, KB_RWIN_FLAG },
};
/* clang-format on */

static atomic_bool has_keyboard, has_mouse;
static atomic_int mickeys_x, mickeys_y;
static fbk_rect range = { 0, 0, INT16_MAX, INT16_MAX };

static int character_of(int scancode, uint32_t typed)
{
    if (scancode >= KEY_MODIFIERS) return -1;
    if (_key_shifts & KB_ALT_FLAG) return 0;
    if (_key_shifts & KB_CTRL_FLAG && scancode <= KEY_Z) return scancode - KEY_A + 1;
    switch (scancode) {
    case KEY_ENTER:
    case KEY_ENTER_PAD: return '\r';
    case KEY_ESC: return 27;
    case KEY_BACKSPACE: return '\b';
    case KEY_TAB: return '\t';
    default: return (int)typed;
    }
}

static void deliver_key(const fbk_event *event, uint32_t typed)
{
    static unsigned held_modifiers;
    const int usage = fbk_key_to_usage(event->code), modifier = usage - FIRST_MODIFIER;
    if (!usage) return;
    if (modifier >= 0) {
        held_modifiers = event->value == FBK_UP ? held_modifiers & ~(1U << modifier) : held_modifiers | 1U << modifier;
        int shifts = _key_shifts & (KB_SCROLOCK_FLAG | KB_NUMLOCK_FLAG | KB_CAPSLOCK_FLAG);
        for (int i = 0; i < 8; i++) shifts |= held_modifiers >> i & 1 ? modifiers[i].flag : 0;
        _key_shifts = shifts;
    }
    const int scancode = modifier >= 0 ? modifiers[modifier].key : by_usage[usage - FIRST_USAGE];
    if (event->value == FBK_UP)
        _handle_key_release(scancode);
    else
        _handle_key_press(character_of(scancode, typed), scancode);
}

static void deliver_mouse(const fbk_event *event)
{
    if (event->type == FBK_EVENT_WHEEL) {
        _mouse_z += event->dy;
        _mouse_w += event->dx;
    } else {
        _mouse_x = MID(range.x, event->x, range.x + range.w - 1);
        _mouse_y = MID(range.y, event->y, range.y + range.h - 1);
    }
    if (event->type == FBK_EVENT_POINTER && event->time) {
        mickeys_x += event->dx;
        mickeys_y += event->dy;
    }
    if (event->type == FBK_EVENT_KEY) {
        const int bit = 1 << (bridge_mouse_button(event->code) - 1);
        _mouse_b = event->value == FBK_UP ? _mouse_b & ~bit : _mouse_b | bit;
    }
    _handle_mouse_input();
}

void deliver_input(const fbk_event *event, const fbk_event *next)
{
    const bool is_key = event->type == FBK_EVENT_KEY && !bridge_mouse_button(event->code);
    /* Allegro wants a key and its character in one call. */
    if (is_key && has_keyboard) deliver_key(event, next && next->type == FBK_EVENT_TEXT ? (uint32_t)next->value : 0);
    if (!is_key && has_mouse &&
        (event->type == FBK_EVENT_KEY || event->type == FBK_EVENT_POINTER || event->type == FBK_EVENT_WHEEL))
        deliver_mouse(event);
    if (event->type == FBK_EVENT_LOCKS)
        _key_shifts = (_key_shifts & ~(KB_NUMLOCK_FLAG | KB_CAPSLOCK_FLAG)) |
                      (bridge_locks(event).num ? KB_NUMLOCK_FLAG : 0) |
                      (bridge_locks(event).caps ? KB_CAPSLOCK_FLAG : 0);
}

static int start_keyboard(void)
{
    has_keyboard = true;
    return 0;
}

static void end_keyboard(void)
{
    has_keyboard = false;
}

KEYBOARD_DRIVER keyboard_fbkit = { .id = DRIVER_ID, DRIVER_NAMES, .init = start_keyboard, .exit = end_keyboard };

/* Returns the number of buttons. */
static int start_mouse(void)
{
    has_mouse = true;
    return 3;
}

static void end_mouse(void)
{
    has_mouse = false;
}

static void move_mouse(int x, int y)
{
    _mouse_x = x;
    _mouse_y = y;
    bridge_move_pointer(x, y);
}

static void limit_mouse(int left, int top, int right, int bottom)
{
    range = (fbk_rect){ left, top, right - left + 1, bottom - top + 1 };
}

static void take_mickeys(int *x, int *y)
{
    *x = atomic_exchange(&mickeys_x, 0);
    *y = atomic_exchange(&mickeys_y, 0);
}

MOUSE_DRIVER mouse_fbkit = { .id = DRIVER_ID,
                             DRIVER_NAMES,
                             .init = start_mouse,
                             .exit = end_mouse,
                             .position = move_mouse,
                             .set_range = limit_mouse,
                             .get_mickeys = take_mickeys };

static const fbk_button joystick_buttons[JOYSTICK_BUTTONS] = { FBK_PAD_SOUTH,  FBK_PAD_EAST,  FBK_PAD_WEST,
                                                               FBK_PAD_NORTH,  FBK_PAD_L1,    FBK_PAD_R1,
                                                               FBK_PAD_SELECT, FBK_PAD_START, FBK_PAD_L2,
                                                               FBK_PAD_R2 };

static int start_joysticks(void)
{
    start_bridge();
    num_joysticks = 0;
    for (int player = 0; player < BRIDGE_PADS; player++) {
        if (bridge_pad(player).state.connected) num_joysticks = player + 1;
        const int flags = JOYFLAG_DIGITAL | JOYFLAG_ANALOGUE | JOYFLAG_SIGNED;
        joy[player] = (JOYSTICK_INFO){ .flags = flags, .num_sticks = 2, .num_buttons = JOYSTICK_BUTTONS };
        for (int i = 0; i < 2; i++)
            joy[player].stick[i] =
                (JOYSTICK_STICK_INFO){ flags, 2, { { .name = "X" }, { .name = "Y" } }, i ? "Right" : "Left" };
        for (int i = 0; i < JOYSTICK_BUTTONS; i++) joy[player].button[i].name = fbk_button_name(joystick_buttons[i]);
    }
    return num_joysticks ? 0 : -1;
}

static void end_joysticks(void)
{
}

static int poll_joysticks(void)
{
    for (int player = 0; player < num_joysticks; player++) {
        const fbk_pad pad = bridge_pad(player).state;
        for (int i = 0; i <= FBK_AXIS_RIGHT_Y; i++) {
            const float value = bridge_axis(&pad, (fbk_axis)i);
            JOYSTICK_AXIS_INFO *axis = &joy[player].stick[i / 2].axis[i % 2];
            *axis = (JOYSTICK_AXIS_INFO){ (int)(value * 128), value<-0.5F, value> 0.5F, axis->name };
        }
        for (int i = 0; i < JOYSTICK_BUTTONS; i++) joy[player].button[i].b = pad.held[joystick_buttons[i]];
    }
    return 0;
}

JOYSTICK_DRIVER joystick_fbkit = {
    .id = DRIVER_ID, DRIVER_NAMES, .init = start_joysticks, .exit = end_joysticks, .poll = poll_joysticks
};
