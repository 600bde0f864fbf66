/* fbkit lock: the keyboard lock as a service, which outlives the restarts of a kiosk. */
#include "core/console/guard/lock.h"
#include "core/memory.h"
#include "kit/kiosk/service.h"
#include "tools/commands.h"

#include <fbkit/error.h>
#include <poll.h>

static int run(int argc, char **argv)
{
    /* Typed at a console, it would take away the keyboard that could end it. */
    const char *folder = secure_getenv("RUNTIME_DIRECTORY");
    if (argc > 1 || !folder || !secure_getenv("NOTIFY_SOCKET"))
        return usage_error(&lock_command, "only a systemd service can run this: start fbkit-kiosk@PROGRAM instead");
    struct fbk_keyboard_lock lock;
    char *path = fbk_format("%s/socket", folder);
    const int result = path ? fbk_keyboard_lock_start(&lock, path) : -1;
    free(path);
    if (result < 0) return fbk_perror(argv[0]);

    struct fbk_service service = { 0 };
    fbk_service_open(&service);
    poll(&(struct pollfd){ .fd = lock.lifeline }, 1, -1); /* until the lock's process is killed */
    return 1;
}

const struct command lock_command = {
    .name = "lock",
    .summary = "Keep the keyboards from the console while a kiosk restarts",
    .help = "Usage: fbkit lock\n"
            "\n"
            "Grabs every keyboard until it is stopped, and lends them to locked programs through the socket\n"
            "$RUNTIME_DIRECTORY/socket. fbkit-lock.service runs it for the kiosk's unit. It cannot be run by hand.\n",
    .run = run,
};
