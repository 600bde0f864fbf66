#include "input/pad/panel.h"

#include "core/memory.h"
#include "core/settings.h"
#include "input/decode/classify.h"

enum { ULTIMARC = 0xd209, OLD_ULTIMARC = 0xd208, CONTROLS = 15 };

/* clang-format off */
static const uint8_t buttons[CONTROLS] = {
    FBK_PAD_UP, FBK_PAD_DOWN, FBK_PAD_LEFT, FBK_PAD_RIGHT, FBK_PAD_START, FBK_PAD_COIN, FBK_PAD_SERVICE,
    FBK_PAD_SOUTH, FBK_PAD_EAST, FBK_PAD_WEST, FBK_PAD_NORTH, FBK_PAD_L1, FBK_PAD_R1, FBK_PAD_L2, FBK_PAD_R2,
};

/* On a panel for two, the third stick's keys are the second player's last four buttons. */
static const uint8_t keys[FBK_PANEL_PLAYERS][CONTROLS] = {
    { KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_1, KEY_5, KEY_9,
      KEY_LEFTCTRL, KEY_LEFTALT, KEY_SPACE, KEY_LEFTSHIFT, KEY_Z, KEY_X, KEY_C, KEY_V },
    { KEY_R, KEY_F, KEY_D, KEY_G, KEY_2, KEY_6, KEY_0,
      KEY_A, KEY_S, KEY_Q, KEY_W, KEY_I, KEY_K, KEY_J, KEY_L },
    { KEY_I, KEY_K, KEY_J, KEY_L, KEY_3, KEY_7, 0,
      KEY_RIGHTCTRL, KEY_RIGHTSHIFT, KEY_ENTER },
    { KEY_KP8, KEY_KP2, KEY_KP4, KEY_KP6, KEY_4, KEY_8, 0,
      KEY_KP0, KEY_KPDOT, KEY_KPENTER },
};
/* clang-format on */

int fbk_panel_read_setting(int *count)
{
    const int choice =
        fbk_setting_choice("FBKIT_PANEL", (const char *const[]){ "auto", "0", "1", "2", "3", "4", NULL }, 0);
    *count = choice - 1;
    return FBK_MIN(choice, 0);
}

static bool has_stick(const struct libevdev *device, int pad)
{
    for (int i = 0; i < 4; i++)
        if (!fbk_has_key(device, keys[pad][i])) return false;
    return true;
}

int fbk_panel_count(const struct libevdev *device, int setting)
{
    if (setting != FBK_PANEL_AUTO) return setting;
    const int vendor = libevdev_get_id_vendor(device);
    const bool is_encoder = vendor == ULTIMARC || vendor == OLD_ULTIMARC || strstr(libevdev_get_name(device), "KADE");
    const bool is_gpio_panel = fbk_is_built_in(device) && !fbk_has_key(device, KEY_T); /* and no whole keyboard */
    return (is_encoder || is_gpio_panel) && has_stick(device, 0) && has_stick(device, 1) ? 2 : 0;
}

bool fbk_panel_control(int count, int key, int *pad, int *button)
{
    for (*pad = count - 1; *pad >= 0 && key; --*pad) {
        for (int i = 0; i < CONTROLS; i++) {
            *button = buttons[i];
            if (keys[*pad][i] == key) return true;
        }
    }
    return false;
}
