/* Keeping a device's keys from the console, without taking its power keys from the system. */
#include "core/clock.h"
#include "input/input.h"

#include <sys/ioctl.h>
#include <unistd.h>

/* A key that is down for longer is stuck, or leant on. */
#define PATIENCE FBK_SECOND
enum { MOST_TRIES = 20 };

/* Does what the device itself could have done. False if it was opened only for reading. */
static bool act(const struct fbk_evdev_node *node, int type, int code, int value)
{
    const struct input_event events[] = { { .type = (uint16_t)type, .code = (uint16_t)code, .value = value },
                                          { .type = EV_SYN } };
    return write(node->fd, events, sizeof events) > 0;
}

static bool set_grab(const struct fbk_evdev_node *node, bool held)
{
    /* Not libevdev's call, which would not know that the watcher ends grabs too. */
    return ioctl(node->fd, EVIOCGRAB, (unsigned long)held) == 0;
}

static bool is_down(const struct fbk_evdev_node *node, int key)
{
    return libevdev_get_event_value(node->device, EV_KEY, (unsigned)key);
}

static int next_key_down(const struct fbk_evdev_node *node, int key)
{
    while (++key < KEY_CNT)
        if (fbk_is_typing_key(key) && is_down(node, key)) return key;
    return 0;
}

void fbk_grab_light_locks(const struct fbk_evdev_node *node, unsigned locks)
{
    if (node->grab != FBK_GRAB_HELD || !libevdev_has_event_type(node->device, EV_LED)) return;
    act(node, EV_LED, LED_CAPSL, !!(locks & FBK_MOD_CAPS_LOCK));
    act(node, EV_LED, LED_NUML, !!(locks & FBK_MOD_NUM_LOCK));
    act(node, EV_LED, LED_SCROLLL, !!(locks & FBK_MOD_SCROLL_LOCK));
}

void fbk_grab_now(fbk_input *input, struct fbk_evdev_node *node, int fresh_key)
{
    node->grab_deadline = 0;
    if (fbk_console_away()) return;
    for (int key = 0; (key = next_key_down(node, key));)
        if (key != fresh_key && !act(node, EV_KEY, key, FBK_UP) && !input->setup.locked) return;
    /* The game on the last VT may be slow to let go. A key remapper never does, and has a device of its own for us. */
    node->grab = set_grab(node, true)              ? FBK_GRAB_HELD
                 : ++node->grab_tries < MOST_TRIES ? FBK_GRAB_WAITING
                                                   : FBK_GRAB_NONE;
    if (node->grab == FBK_GRAB_WAITING) node->grab_deadline = fbk_now() + PATIENCE / MOST_TRIES;
    node->decoder.tells_keys = node->grab == FBK_GRAB_HELD;
    fbk_grab_light_locks(node, input->intake.keymap.locks);
}

void fbk_grab_start(fbk_input *input, struct fbk_evdev_node *node)
{
    node->grab = FBK_GRAB_WAITING;
    node->grab_tries = 0;
    node->grab_deadline = fbk_now() + PATIENCE;
    if (input->setup.locked || !next_key_down(node, 0)) fbk_grab_now(input, node, 0);
}

void fbk_grab_end(struct fbk_evdev_node *node)
{
    if (node->grab == FBK_GRAB_HELD) set_grab(node, false);
    node->grab = FBK_GRAB_NONE;
    node->grab_deadline = 0;
    node->decoder.tells_keys = false;
}

/* Undoes the event while no one else can hear, then does it again with the grab off. */
static void pass_on(struct fbk_evdev_node *node, const struct input_event *event)
{
    if (!act(node, event->type, event->code, !event->value)) return;
    set_grab(node, false);
    act(node, event->type, event->code, event->value);
    if (event->type == EV_KEY) act(node, EV_KEY, event->code, FBK_UP);
    node->echoes = event->type == EV_KEY ? 3 : 2;
    if (fbk_console_away() || !set_grab(node, true)) fbk_grab_end(node);
}

void fbk_grab_follow(fbk_input *input, struct fbk_evdev_node *node, const struct input_event *event)
{
    const bool is_key = event->type == EV_KEY;
    if (!is_key || fbk_is_power_key(event->code)) {
        /* A kiosk's visitors get no power key on their keyboard. Its own power button is another device. */
        const bool is_barred = is_key && input->setup.locked && node->decoder.roles & FBK_ROLE_KEYBOARD;
        if (node->echoes)
            node->echoes--;
        else if (node->grab == FBK_GRAB_HELD && !is_barred && (!is_key || event->value == FBK_DOWN))
            pass_on(node, event);
    } else if (node->grab == FBK_GRAB_WAITING) {
        /* With Alt down, the user is still stepping through the VTs. Otherwise a new key means that play has begun. */
        const bool plays = event->value == FBK_DOWN && !is_down(node, KEY_LEFTALT) && !is_down(node, KEY_RIGHTALT);
        if (plays || !next_key_down(node, 0)) fbk_grab_now(input, node, event->code);
    }
}
