#include "cabinet.h"

const char *const controls_actions[ARCADE_BUTTONS] = { "a", "b", "c" };
const fbk_button controls_pad_buttons[ARCADE_BUTTONS] = { FBK_PAD_SOUTH, FBK_PAD_WEST, FBK_PAD_EAST };

static void bind_key(int player, const char *action, int key)
{
    if (key) arcade_require(fbk_action_bind_key(arcade.kit->input, player, action, key) >= 0);
}

static void bind_button(const char *action, fbk_button button)
{
    arcade_require(fbk_action_bind_button(arcade.kit->input, FBK_ANY_PLAYER, action, button) >= 0);
}

void controls_bind(void)
{
    fbk_input *input = arcade.kit->input;
    fbk_action_unbind(input, FBK_ANY_PLAYER, NULL);
    for (int player = 0; player < ARCADE_PLAYERS; player++) {
        const struct arcade_keys *keys = &cabinet.game->keys[player];
        arcade_require(fbk_action_bind_directions(input, player, keys->left, keys->right, keys->up, keys->down) >= 0);
        for (int i = 0; i < ARCADE_BUTTONS; i++) bind_key(player, controls_actions[i], keys->buttons[i]);
        bind_key(player, "choose", keys->buttons[BUTTON_A]);
    }
    arcade_require(fbk_action_bind_directions(input, 1, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN) >= 0);
    for (int i = 0; i < ARCADE_BUTTONS; i++) bind_button(controls_actions[i], controls_pad_buttons[i]);
    bind_key(0, "choose", KEY_ENTER);
    bind_key(0, "choose", KEY_KPENTER);
    bind_key(0, "choose", KEY_SPACE);
    bind_button("choose", FBK_PAD_SOUTH);
    bind_button("choose", FBK_PAD_START);
    bind_key(0, "back", KEY_BACKSPACE);
    bind_button("back", FBK_PAD_EAST);
    bind_key(0, "pause", KEY_ESC);
    bind_key(0, "pause", KEY_P);
    bind_key(0, "pause", KEY_PAUSE);
    bind_button("pause", FBK_PAD_START);
}

struct arcade_controls controls_read(int player)
{
    const fbk_input *input = arcade.kit->input;
    struct arcade_controls controls = { .x = fbk_action_axis(input, player, "left", "right"),
                                        .y = fbk_action_axis(input, player, "up", "down") };
    for (int i = 0; i < ARCADE_BUTTONS; i++) {
        const fbk_press button = fbk_action_get(input, player, controls_actions[i]);
        controls.held[i] = button.held;
        controls.pressed[i] = button.pressed;
    }
    return controls;
}

bool controls_pressed(const char *action)
{
    return fbk_action_get(arcade.kit->input, FBK_ANY_PLAYER, action).pressed;
}

bool controls_any_pressed(void)
{
    return fbk_control_pressed(arcade.kit->input).type || fbk_pointer_get(arcade.kit->input)->pressed;
}

int controls_vertical_step(void)
{
    const fbk_input *input = arcade.kit->input;
    return fbk_action_repeated(input, FBK_ANY_PLAYER, "down") - fbk_action_repeated(input, FBK_ANY_PLAYER, "up");
}

void arcade_rumble(int player, float strength, int milliseconds)
{
    if (!arcade.demo && player < arcade.players)
        fbk_pad_rumble(arcade.kit->input, player, strength, strength, milliseconds);
}
