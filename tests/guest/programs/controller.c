/*
 * A controller whose button is wired to a simulated GPIO line. Usage: controller VALUE_FILE DELAY IGNORED
 * It looks at the line every millisecond, as a USB host would poll it, and reports a change DELAY microseconds later.
 * It ignores every IGNOREDth press, or none if that is 0. The line is low while the button is pressed.
 */
#include "core/clock.h"
#include "tests/unit/input/model.h"

#include <fcntl.h>
#include <libevdev/libevdev-uinput.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct libevdev_uinput *pad;
    const int line = argc == 4 ? open(argv[1], O_RDONLY) : -1;
    if (line < 0 || sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 40 }) < 0 ||
        libevdev_uinput_create_from_device(model_new("Simulated controller", MODEL_XBOX), LIBEVDEV_UINPUT_OPEN_MANAGED,
                                           &pad) < 0)
        return 1;
    const long delay = strtol(argv[2], NULL, 10), ignored = strtol(argv[3], NULL, 10);
    bool was_down = false;
    for (long presses = 0;;) {
        const int64_t poll = (fbk_now() / FBK_MILLISECOND + 1) * FBK_MILLISECOND;
        char level;
        fbk_sleep_until(poll);
        if (pread(line, &level, 1, 0) != 1) return 1;
        if ((level == '0') == was_down) continue;
        was_down = !was_down;
        presses += was_down;
        if (ignored && presses % ignored == 0) continue;
        fbk_sleep_until(poll + delay * 1000);
        libevdev_uinput_write_event(pad, EV_KEY, BTN_SOUTH, was_down);
        libevdev_uinput_write_event(pad, EV_SYN, SYN_REPORT, 0);
    }
}
