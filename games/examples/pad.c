/* The buttons, sticks and triggers of four pads. The triggers run the motors. */
#include <fbkit.h>

static void draw_pad(fbk_kit *kit, int player, int y)
{
    const fbk_pad *pad = fbk_pad_get(kit->input, player);
    const fbk_device *device = fbk_device_get(kit->input, pad->device);
    fbk_text(kit->screen, 4, y, FBK_YELLOW, "%d: %.36s", player + 1, device ? device->name : "no pad");
    for (fbk_button button = 0; button < FBK_PAD_BUTTONS; button++)
        fbk_text(kit->screen, 4 + button % 6 * 40, y + 12 + button / 6 * 10,
                 pad->held[button] ? FBK_GREEN : FBK_DARK_GRAY, "%s", fbk_button_name(button));
    for (int side = 0; side < 2; side++) {
        const float *stick = &pad->axis[side ? FBK_AXIS_RIGHT_X : FBK_AXIS_LEFT_X];
        const int x = 262 + side * 36;
        fbk_draw_circle(kit->screen, x, y + 24, 15, FBK_GRAY);
        fbk_fill_circle(kit->screen, x + fbk_round(stick[0] * 13), y + 24 + fbk_round(stick[1] * 13), 3, FBK_CYAN);
        fbk_fill_rect(kit->screen, x - 15, y + 2, fbk_round(pad->axis[FBK_AXIS_L2 + side] * 31), 4, FBK_ORANGE);
    }
    if (pad->held[FBK_PAD_L2] || pad->held[FBK_PAD_R2])
        fbk_pad_rumble(kit->input, player, pad->axis[FBK_AXIS_L2], pad->axis[FBK_AXIS_R2], 50);
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("pad");
    while (fbk_frame(kit)) {
        fbk_clear(kit->screen, FBK_BLACK);
        for (int player = 0; player < 4; player++) draw_pad(kit, player, 3 + player * 49);
    }
    fbk_close(kit);
}
