/* Two players, each on keys or a pad, from one piece of code. */
#include <fbkit.h>

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("actions");
    fbk_input *input = kit->input;
    fbk_action_bind_directions(input, 0, KEY_A, KEY_D, KEY_W, KEY_S);
    fbk_action_bind_directions(input, 1, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN);
    fbk_action_bind_key(input, 0, "grow", KEY_SPACE);
    fbk_action_bind_key(input, 1, "grow", KEY_ENTER);
    fbk_action_bind_button(input, FBK_ANY_PLAYER, "grow", FBK_PAD_SOUTH);

    float x[] = { 100, 220 }, y[] = { 100, 100 };
    while (fbk_frame(kit)) {
        fbk_clear(kit->screen, FBK_NAVY);
        fbk_text(kit->screen, 4, 4, FBK_WHITE, "WASD and Space, arrows and Enter, or pads");
        for (int player = 0; player < 2; player++) {
            x[player] += 2 * fbk_action_axis(input, player, "left", "right");
            y[player] += 2 * fbk_action_axis(input, player, "up", "down");
            const int radius = fbk_action_get(input, player, "grow").held ? 16 : 8;
            fbk_fill_circle(kit->screen, fbk_round(x[player]), fbk_round(y[player]), radius,
                            player ? FBK_CYAN : FBK_ORANGE);
        }
    }
    fbk_close(kit);
}
