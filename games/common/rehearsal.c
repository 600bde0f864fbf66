/* Simulated players for the tests. They go through the kit's input as a person would, so FBKIT_RECORD records them. */
#include "cabinet.h"

static void hold_button(int player, fbk_button button, bool held)
{
    if (fbk_pad_get(arcade.kit->input, player)->held[button] != held)
        fbk_inject_button(arcade.kit->input, player, (int)button, held);
}

/* Starts the first mode, plays it, accepts the name "AAA" and stops at the page after that. */
void rehearse_autoplay(void)
{
    struct arcade_controls wanted = { .held[BUTTON_A] = cabinet.ticks % 40 == 39 };
    if (cabinet.page == PAGE_PLAY) wanted = cabinet.game->autopilot();
    hold_button(0, FBK_PAD_LEFT, wanted.x < -0.3F);
    hold_button(0, FBK_PAD_RIGHT, wanted.x > 0.3F);
    hold_button(0, FBK_PAD_UP, wanted.y < -0.3F);
    hold_button(0, FBK_PAD_DOWN, wanted.y > 0.3F);
    for (int i = 0; i < ARCADE_BUTTONS; i++) hold_button(0, controls_pad_buttons[i], wanted.held[i]);
    const bool home = cabinet.page == PAGE_SCORES || cabinet.page == PAGE_TITLE;
    if (cabinet.finished_games && home && cabinet.ticks > 30) fbk_quit(arcade.kit);
}

/* Run it with FBKIT_LOCKED=1, or it soon finds the way out. */
void rehearse_random(void)
{
    enum { ROUND = 25000, REST = 1500 };
    static fbk_random random = { 7 };
    fbk_input *input = arcade.kit->input;
    if (arcade.kit->ticks % ROUND > ROUND - REST) return; /* long enough for the demo to start */
    const int player = fbk_random_int(&random, 0, ARCADE_PLAYERS - 1), key = fbk_random_int(&random, KEY_1, KEY_DOWN);
    const bool down = fbk_random_int(&random, 0, 1);
    const int dice = fbk_random_int(&random, 0, 3999);
    if (dice < 1000) {
        fbk_inject_button(input, player, fbk_random_int(&random, FBK_PAD_SOUTH, FBK_PAD_RIGHT), down);
    } else if (dice < 1200) {
        fbk_inject_axis(input, player, down ? FBK_AXIS_LEFT_X : FBK_AXIS_LEFT_Y, fbk_random_float(&random, -1, 1));
    } else if (dice < 2000 && key != KEY_P && key != KEY_LEFTCTRL && key != KEY_RIGHTCTRL) {
        fbk_inject_key(input, key,
                       down); /* not Ctrl, which makes shortcuts; pausing is pressed separately and less often */
    } else if (dice > 3900) {
        fbk_inject_text(input, down ? "q" : "é");
    } else if (dice == 3900) {
        fbk_inject_key(input, KEY_ESC, true);
        fbk_inject_key(input, KEY_ESC, false);
    }
}
