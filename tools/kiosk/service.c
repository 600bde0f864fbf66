/* fbkit service: the menu that the staff's gesture opens, between two runs of a kiosk's program. */
#include "audio/mixer/mixer.h"
#include "audio/output/output.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/settings.h"
#include "input/stored.h"
#include "kit/kiosk/staff.h"
#include "tools/commands.h"
#include "tools/kiosk/buttons.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIN_TRIES = 3, VOLUME_STEP = 10 };
enum choice { QUIETER, LOUDER, TEST_INPUT, CALIBRATE, RESTART, LEAVE, CHOICES };

static bool knows_pin(fbk_kit *kit, const char *pin)
{
    static const char *const keys[] = { "1", "2", "3", "4", "5", "6", "7", "8", "9", "Cancel", "0", "Clear" };
    enum { CANCEL = 9, CLEAR = 11 };
    char title[32], typed[FBK_LONGEST_PIN + 1] = "";
    struct button_page page = { .title = title, .labels = keys, .count = FBK_COUNT(keys), .columns = 3 };
    for (int length = 0, tries = 0; tries < PIN_TRIES;) {
        snprintf(title, sizeof title, "%s %.*s", tries && !length ? "Wrong. PIN:" : "PIN:", length, "************");
        const int key = buttons_choose(kit, &page);
        if (key == LEFT_ALONE || key == CANCEL) return false;
        typed[length] = *keys[key];
        length = key == CLEAR ? 0 : length + 1;
        if (pin[length]) continue;
        if (memcmp(typed, pin, (size_t)length) == 0) return true;
        length = 0;
        tries++;
    }
    return false;
}

static bool is_volume_line(const char *line, size_t length, const char *new_line)
{
    const size_t name_length = strcspn(new_line, "=");
    return length > name_length && strncasecmp(line, new_line, name_length) == 0;
}

static int store_volume(int volume)
{
    char *path = fbk_user_config_path("fbkit.conf"), line[32];
    snprintf(line, sizeof line, "FBKIT_VOLUME=%d\n", volume);
    const int result = path ? fbk_stored_update(path, "", line, is_volume_line) : fbk_failure();
    free(path);
    return result;
}

/* Changes the volume, until something else is chosen. */
static int choose(fbk_kit *kit, int *volume)
{
    static const char *const labels[CHOICES] = { "Quieter",         "Louder",  "Test the input",
                                                 "Calibrate touch", "Restart", "Leave the kiosk" };
    char title[64];
    struct button_page page = { .title = title, .labels = labels, .count = CHOICES, .columns = 2 };
    fbk_sound *beep = fbk_sound_new_tone(&(fbk_tone){ .hz = 660, .seconds = 0.15f });
    int choice;
    for (bool is_stored = true;; fbk_play(kit->mixer, beep, NULL)) {
        kit->mixer->owner_volume = fbk_volume_gain(*volume);
        snprintf(title, sizeof title, "Service menu. Volume %d%%%s", *volume, is_stored ? "" : ", not saved");
        choice = buttons_choose(kit, &page);
        if (choice != QUIETER && choice != LOUDER) break;
        *volume = FBK_CLAMP(*volume + (choice == LOUDER ? VOLUME_STEP : -VOLUME_STEP), 0, 100);
        is_stored = store_volume(*volume) == 0;
        if (!is_stored) fbk_perror("fbkit service");
    }
    fbk_sound_free(beep);
    return choice;
}

/* The time limit is the way back where there is no Esc key. */
static void run_keys(bool calibrates)
{
    char name[] = "fbkit", command[] = "keys", limit[] = "--seconds=30", option[] = "--calibrate";
    pid_t child;
    if (posix_spawn(&child, "/proc/self/exe", NULL, NULL,
                    (char *[]){ name, command, limit, calibrates ? option : NULL, NULL }, environ) == 0)
        waitpid(child, NULL, 0);
}

static bool staff_leave(const char *name)
{
    const char *pin = fbk_setting("FBKIT_STAFF_PIN");
    for (int volume = fbk_audio_volume();;) {
        fbk_kit *kit = fbk_open(NULL);
        if (!kit) return fbk_perror(name) && !pin; /* a machine with a bad setting must not shut its staff out */
        buttons_bind(kit);
        const int choice = !pin || knows_pin(kit, pin) ? choose(kit, &volume) : RESTART;
        fbk_close(kit);
        if (choice != TEST_INPUT && choice != CALIBRATE) return choice == LEAVE;
        run_keys(choice == CALIBRATE);
        pin = NULL;
    }
}

static int run(int argc, char **argv)
{
    const char *folder = secure_getenv("RUNTIME_DIRECTORY");
    if (argc > 1 || !folder) return usage_error(&service_command, "only a systemd service can run this");
    char *called = fbk_format("%s/staff-exit", folder), *left = fbk_format("%s/staff-left", folder);

    /* These are the program's, and not the menu's. */
    static const char *const variables[] = { "RUNTIME_DIRECTORY", "NOTIFY_SOCKET" };
    for (int i = 0; i < FBK_COUNT(variables); i++) unsetenv(variables[i]);
    setenv("FBKIT_RECORD", "/dev/null", 1); /* and it would hold the PIN */

    bool leaves = left && access(left, F_OK) == 0;
    if (!leaves && called && left && unlink(called) == 0 && staff_leave(argv[0])) {
        leaves = true;
        if (fbk_file_replace(left, "\n", 1, 0600) < 0) fbk_perror(argv[0]);
    }
    free(called);
    free(left);
    return leaves;
}

const struct command service_command = {
    .name = "service",
    .summary = "Show a kiosk's service menu, if staff have called for it",
    .help = "Usage: fbkit service\n"
            "\n"
            "After the staff's gesture, asks for the PIN and shows the service menu. Its status is 1 if staff choose\n"
            "to leave the kiosk. The kiosk's unit runs it before each start. It cannot be run by hand.\n",
    .run = run,
};
