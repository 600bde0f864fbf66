/* fbkit backoff: the pause before a kiosk starts a program that keeps failing. Staff can still leave during it. */
#include "core/clock.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "input/input.h"
#include "kit/kiosk/staff.h"
#include "tools/commands.h"

#include <fbkit/surface.h>
#include <stdio.h>

/* A run that ends sooner has failed to start. The kiosk's unit has the same number. */
#define SHORTEST_RUN (30 * FBK_SECOND)

enum { LONGEST_PAUSE_SECONDS = 60, FPS = 20 };

/* It uses no display and ignores bad settings, since either may be what stops the program. */
static void wait_for_staff(int seconds)
{
    struct fbk_keyboard_lock lock = { .lifeline = -1 };
    struct fbk_staff_exit staff = { 0 };
    fbk_kit kit = { .screen = &(fbk_surface){ .width = 320, .height = 200 }, .fps = FPS };
    if (fbk_staff_exit_read_setting(&staff) == 0 && staff.count && fbk_keyboard_lock_join(&lock) == 0)
        kit.input = fbk_input_start(
            &(struct fbk_input_setup){ .mode = FBK_INPUT_GRABBING, .locked = true, .keyboard_lock = &lock });
    if (kit.input) fbk_input_show(kit.input, true);
    for (; kit.ticks < (uint64_t)seconds * FPS; kit.ticks++) {
        fbk_sleep(1000 / FPS);
        fbk_input_take(kit.input);
        if (kit.input && fbk_staff_exit_watch(&staff, &kit)) break;
    }
    fbk_input_close(kit.input);
    fbk_keyboard_lock_leave(&lock);
}

static int run(int argc, char **argv)
{
    const char *folder = secure_getenv("RUNTIME_DIRECTORY");
    if (argc > 1 || !folder) return usage_error(&backoff_command, "only a systemd service can run this");
    char *path = fbk_format("%s/started", folder), line[64] = "", *rest;
    if (!path) return fbk_perror(argv[0]);

    /* The file has the time of the last start, and the pause before it. */
    const bool has_started = fbk_file_read_line(path, line, sizeof line);
    const bool has_failed = fbk_now() - strtoll(line, &rest, 10) < SHORTEST_RUN && has_started;
    const long last_pause = strtol(rest, NULL, 10);
    const int pause =
        has_failed ? (int)FBK_CLAMP(2 * FBK_MIN(last_pause, LONGEST_PAUSE_SECONDS), 1, LONGEST_PAUSE_SECONDS) : 0;
    if (pause) wait_for_staff(pause);

    const int length = snprintf(line, sizeof line, "%lld %d\n", (long long)fbk_now(), pause);
    const int result = fbk_file_replace(path, line, (size_t)length, 0600);
    free(path);
    return result < 0 ? fbk_perror(argv[0]) : 0;
}

const struct command backoff_command = {
    .name = "backoff",
    .summary = "Pause before a kiosk starts a program that keeps failing",
    .help = "Usage: fbkit backoff\n"
            "\n"
            "Waits for 1, 2, 4 and up to 60 seconds if the service's last run was shorter than 30 seconds. The\n"
            "staff's gesture works meanwhile. The kiosk's unit runs it before each start. It cannot be run by hand.\n",
    .run = run,
};
