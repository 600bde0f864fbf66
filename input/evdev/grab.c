/* Keeping a device's keys from the console, without taking its power keys from the system. */
#include "core/clock.h"
#include "input/input.h"

#include <sys/ioctl.h>

/* A key that is down for longer is stuck, or leant on. */
#define TIMEOUT FBK_SECOND
#define RETRY_TIME (20 * FBK_MILLISECOND)

static bool inject(const struct fbk_evdev_node *node, int type, int code, int value)
{
    return fbk_keyboard_inject(node->fd, type, code, value);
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
    inject(node, EV_LED, LED_CAPSL, !!(locks & FBK_MOD_CAPS_LOCK));
    inject(node, EV_LED, LED_NUML, !!(locks & FBK_MOD_NUM_LOCK));
    inject(node, EV_LED, LED_SCROLLL, !!(locks & FBK_MOD_SCROLL_LOCK));
}

/* The console is told that all keys but `fresh_key` have come up, since it will miss their real release. */
static void grab_now(fbk_input *input, struct fbk_evdev_node *node, int fresh_key)
{
    node->grab_deadline = 0;
    if (fbk_console_away()) return;
    for (int key = 0; (key = next_key_down(node, key));)
        if (key != fresh_key && !inject(node, EV_KEY, key, FBK_UP) && !input->setup.locked &&
            fbk_keyboard_any_down(node->fd))
            return;
    if (node->is_borrowed || fbk_console_grab(node->fd)) {
        node->grab = FBK_GRAB_HELD;
        node->decoder.emits_keys = true;
        fbk_grab_light_locks(node, input->collector.keymap.locks);
    } else if (fbk_now() < node->keys_up_by + TIMEOUT || fbk_keyboard_any_down(node->fd)) {
        /* The last game may be slow to let go. A key remapper never does, and has a device of its own for us. */
        node->grab_deadline = fbk_now() + RETRY_TIME;
    }
}

void fbk_grab_retry(fbk_input *input, struct fbk_evdev_node *node)
{
    /* The kernel is asked because no event comes while the last game's grab lingers. */
    if (fbk_now() < node->keys_up_by && fbk_keyboard_any_down(node->fd))
        node->grab_deadline = fbk_now() + RETRY_TIME;
    else
        grab_now(input, node, 0);
}

void fbk_grab_start(fbk_input *input, struct fbk_evdev_node *node)
{
    node->grab = FBK_GRAB_WAITING;
    node->keys_up_by = fbk_now() + (input->setup.locked ? 0 : TIMEOUT);
    fbk_grab_retry(input, node);
}

void fbk_grab_end(struct fbk_evdev_node *node)
{
    if (node->grab == FBK_GRAB_HELD && !node->is_borrowed) fbk_console_ungrab(node->fd);
    node->grab = FBK_GRAB_NONE;
    node->grab_deadline = 0;
    node->decoder.emits_keys = false;
}

/* Undoes the event while no one else can on_event, then does it again with the grab off. */
static void pass_on(struct fbk_evdev_node *node, const struct input_event *event)
{
    if (!inject(node, event->type, event->code, !event->value)) return;
    set_grab(node, false);
    inject(node, event->type, event->code, event->value);
    if (event->type == EV_KEY) inject(node, EV_KEY, event->code, FBK_UP);
    node->echoes = event->type == EV_KEY ? 3 : 2;
    if (!set_grab(node, true))
        fbk_grab_end(node);
    else if (fbk_console_away() && !node->is_borrowed) /* the watcher may have ended the grab meanwhile */
        set_grab(node, false);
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
        if (plays || !next_key_down(node, 0)) grab_now(input, node, event->code);
    }
}
