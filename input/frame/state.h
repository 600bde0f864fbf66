/* What the game sees. It is made from events alone, so a recording of the events repeats it. Game's thread only. */
#ifndef INPUT_FRAME_STATE_H
#define INPUT_FRAME_STATE_H

#include <fbkit/action.h>
#include <fbkit/input.h>
#include <fbkit/pointer.h>

enum { FBK_TEXT_BYTES = 1024, FBK_ACTION_NAME_SIZE = 32 };

/* A pad's controls are its buttons, then each axis's two directions. */
enum { FBK_CONTROLS = FBK_PAD_ALL_BUTTONS + 2 * FBK_PAD_AXES };

static inline int fbk_direction_control(int axis, int sign)
{
    return FBK_PAD_ALL_BUTTONS + 2 * axis + (sign > 0);
}

/* Keys, then each player's controls, are all switches that several devices may hold at once. */
enum { FBK_SWITCHES = KEY_CNT + FBK_PLAYERS * FBK_CONTROLS };

static inline int fbk_control_switch(int player, int control)
{
    return KEY_CNT + player * FBK_CONTROLS + control;
}

struct fbk_pad_state {
    int axes[FBK_PAD_AXES];
    float dead_zone;
    bool injected;
    bool has_own_key[FBK_PAD_ALL_BUTTONS]; /* its last press came with a key event, not from a hat or an axis */
};

struct fbk_finger {
    fbk_touch touch;
    int device, contact;
};

struct fbk_binding {
    char action[FBK_ACTION_NAME_SIZE];
    fbk_control control;
};

struct fbk_input_state {
    uint64_t holders[FBK_SWITCHES]; /* a bit for each device */
    bool held[FBK_SWITCHES], pressed[FBK_SWITCHES], released[FBK_SWITCHES];
    uint32_t frame, pressed_in[FBK_SWITCHES]; /* this frame's number, and that in which each went down */
    int fps;
    uint8_t typed[KEY_CNT];
    fbk_event last_key_press;
    unsigned locks;
    char text[FBK_TEXT_BYTES];
    size_t text_length;

    fbk_pointer pointer;
    struct fbk_finger fingers[FBK_TOUCHES];
    int finger_count;

    struct fbk_pad_state players[FBK_PLAYERS];
    fbk_pad pads[FBK_PLAYERS + 1]; /* the last is all of them as one */

    uint64_t present;
    fbk_device devices[FBK_DEVICES];
    uint8_t panel_players[FBK_DEVICES]; /* a bit for each, or 0 if the device is no control panel */
    fbk_point motion[FBK_DEVICES];      /* the first is the sum */
    int16_t raw_axes[FBK_DEVICES][ABS_MISC];

    struct fbk_binding *bindings;
    size_t binding_count, binding_capacity;
};

void fbk_state_init(struct fbk_input_state *state);

/* A frame is: begin, its events, end. */
void fbk_state_begin(struct fbk_input_state *state);

/* False for an event that means nothing, such as the release of what is not held, or that is out of range. */
bool fbk_state_apply(struct fbk_input_state *state, const fbk_event *event);
void fbk_state_end(struct fbk_input_state *state);

#endif
