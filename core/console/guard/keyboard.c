#include "core/console/guard/keyboard.h"

#include "core/clock.h"
#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { WORD_BITS = sizeof(long) * CHAR_BIT, CONSOLE_KEYS = BTN_MISC };

/* A key that is down for longer is stuck, or is a switch. */
#define LONGEST_HOLD (10 * FBK_SECOND)

static bool has(const struct fbk_key_set *set, int key)
{
    return set->words[key / WORD_BITS] >> key % WORD_BITS & 1;
}

static bool has_any(const struct fbk_key_set *set, int first, int last)
{
    for (int key = first; key <= last; key++)
        if (has(set, key)) return true;
    return false;
}

static struct fbk_key_set keys_down(int fd)
{
    struct fbk_key_set down = { 0 };
    ioctl(fd, EVIOCGKEY(sizeof down), &down);
    return down;
}

int fbk_keyboard_open(const char *path)
{
    const int flags = O_NONBLOCK | O_CLOEXEC | O_NOCTTY, clock = CLOCK_MONOTONIC;
    int fd = open(path, O_RDWR | flags);
    if (fd < 0) fd = open(path, O_RDONLY | flags);
    if (fd < 0 || ioctl(fd, EVIOCSCLOCKID, &clock) == 0) return fd;
    const int code = errno;
    close(fd);
    errno = code;
    return -1;
}

bool fbk_keyboard_inject(int fd, int type, int code, int value)
{
    const struct input_event events[] = { { .type = (uint16_t)type, .code = (uint16_t)code, .value = value },
                                          { .type = EV_SYN } };
    return write(fd, events, sizeof events) > 0;
}

static void inject_keys(int fd, const struct fbk_key_set *keys, int value)
{
    for (int key = 1; key < CONSOLE_KEYS; key++)
        if (has(keys, key)) fbk_keyboard_inject(fd, EV_KEY, key, value);
}

bool fbk_keyboard_can_type(int fd)
{
    struct fbk_key_set keys = { 0 };
    ioctl(fd, EVIOCGBIT(EV_KEY, sizeof keys), &keys);
    return has_any(&keys, KEY_ESC, KEY_DELETE) || has_any(&keys, KEY_F13, KEY_F24);
}

bool fbk_keyboard_any_down(int fd)
{
    const struct fbk_key_set down = keys_down(fd);
    return has_any(&down, 1, CONSOLE_KEYS - 1);
}

bool fbk_keyboard_grab(int fd)
{
    const struct fbk_key_set down = keys_down(fd);
    inject_keys(fd, &down, 0);
    return ioctl(fd, EVIOCGRAB, 1UL) == 0;
}

struct fbk_lingering_grab fbk_grab_linger(int fd)
{
    return (struct fbk_lingering_grab){ fd, keys_down(fd), fbk_now() + LONGEST_HOLD };
}

/* Presses `keys` for the console, with the modifiers among `down`, and releases them all so that none can stick. */
static void type_again(int fd, const struct fbk_key_set *keys, const struct fbk_key_set *down)
{
    static const uint8_t modifiers[] = { KEY_LEFTCTRL,   KEY_RIGHTCTRL, KEY_LEFTSHIFT,
                                         KEY_RIGHTSHIFT, KEY_LEFTALT,   KEY_RIGHTALT };
    for (int i = 0; i < FBK_COUNT(modifiers); i++)
        if (has(down, modifiers[i])) fbk_keyboard_inject(fd, EV_KEY, modifiers[i], 1);
    inject_keys(fd, keys, 1);
    inject_keys(fd, down, 0);
}

bool fbk_grab_try_to_end(struct fbk_lingering_grab *grab)
{
    const struct fbk_key_set down = keys_down(grab->fd);
    struct fbk_key_set pressed;
    for (int i = 0; i < FBK_COUNT(down.words); i++) pressed.words[i] = down.words[i] & ~grab->down.words[i];
    grab->down = down;

    /* A new press stops the old key's repeat. It is meant for whoever comes next, so it is passed on. */
    const bool has_press = has_any(&pressed, 1, KEY_MAX);
    if (!has_press && has_any(&down, 1, CONSOLE_KEYS - 1) && fbk_now() < grab->deadline) return false;
    inject_keys(grab->fd, &down, 0);
    ioctl(grab->fd, EVIOCGRAB, 0UL);
    if (has_press) type_again(grab->fd, &pressed, &down);
    return true;
}

void fbk_grab_end_when_safe(struct fbk_lingering_grab grab)
{
    while (!fbk_grab_try_to_end(&grab)) poll(NULL, 0, FBK_LINGER_POLL_MILLISECONDS);
}
