/* fbkit doctor: what this machine has, what a game would choose, and how to mend the rest. It changes nothing. */
#include "audio/decode/pcm.h"
#include "audio/output/output.h"
#include "core/console/console.h"
#include "core/error.h"
#include "core/settings.h"
#include "core/simd/cpu.h"
#include "fb/display/display.h"
#include "fb/display/screens/fbdev.h"
#include "fb/display/screens/find.h"
#include "input/decode/classify.h"
#include "input/evdev/probe.h"
#include "kit/parts.h"
#include "tools/commands.h"

#include <fbkit/input.h>
#include <grp.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_GROUPS = 256 };

/* Devices choose their own names, so nothing is printed raw. */
static FBK_PRINTF(2) void say(const char *label, const char *format, ...)
{
    char text[2 * FBK_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    const int length = snprintf(text, FBK_ERROR_SIZE, "  %-20s ", label);
    vsnprintf(text + FBK_MIN(length, FBK_ERROR_SIZE - 1), FBK_ERROR_SIZE, format, arguments);
    va_end(arguments);
    fbk_make_printable(text);
    puts(text);
}

static int problem(const char *text)
{
    say("PROBLEM", "%s", text);
    return 1;
}

static int check_settings(void)
{
    printf("fbkit %s, with %s\n", FBK_VERSION_TEXT, fbk_cpu_name(fbk_cpu()));
    return fbk_kit_check_settings() < 0 || fbk_audio_period(0, FBK_USUAL_RATE) < 0 || fbk_audio_volume() < 0
               ? problem(fbk_error())
               : 0;
}

/* The screen that it names may be on another machine, or not plugged in yet. */
static int check_settings_alone(void)
{
    const char *display = fbk_setting("FBKIT_DISPLAY");
    if (check_settings()) return 1;
    return fbk_input_check_settings() < 0 || (display && !fbk_screen_name_is_valid(display)) ? problem(fbk_error()) : 0;
}

static bool is_listed(const struct group *group, const struct passwd *user)
{
    for (char *const *member = group->gr_mem; user && *member; member++)
        if (strcmp(*member, user->pw_name) == 0) return true;
    return false;
}

/* A missing group is a problem only if a device refuses, since a desktop's login may grant access another way. */
static void show_groups(void)
{
    static const char *const names[] = { "video", "input", "audio" };
    gid_t own[MAX_GROUPS];
    const int count = getgroups(MAX_GROUPS, own);
    const struct passwd *user = getpwuid(geteuid());
    puts("\nPermissions");
    if (geteuid() == 0) say("root", "may open everything. Run this as the user who will play");
    for (int i = 0; i < FBK_COUNT(names) && geteuid() != 0; i++) {
        const struct group *group = getgrnam(names[i]);
        bool is_member = group && group->gr_gid == getegid();
        for (int k = 0; group && k < count; k++) is_member |= own[k] == group->gr_gid;
        if (is_member)
            say(names[i], "yes");
        else if (!group)
            say(names[i], "no such group: sudo groupadd -r %s && sudo usermod -aG %s $USER", names[i], names[i]);
        else if (is_listed(group, user))
            say(names[i], "not in this session: log out and in again");
        else
            say(names[i], "no: sudo usermod -aG %s $USER, and log in again", names[i]);
    }
}

static void show_screen(const char *label, const struct fbk_screen *screen, const char *more)
{
    char refresh[24] = "";
    if (screen->refresh_hz > 0) snprintf(refresh, sizeof refresh, " at %.2f Hz", screen->refresh_hz);
    say(label, "%s, %dx%d%s%s", screen->driver, screen->width, screen->height, refresh, more);
}

static void show_device(const char *path)
{
    char card[FBK_NAME_SIZE], more[2 * FBK_NAME_SIZE] = "";
    struct fbk_screen *screen = fbk_screen_find_device(path, false);
    if (screen && screen->kind == FBK_DISPLAY_FBDEV)
        snprintf(more, sizeof more, ", %d bits%s%s", screen->pages.format.bytes * 8,
                 fbk_fbdev_card(path, card) ? ", emulated by " : "", fbk_fbdev_card(path, card) ? card : "");
    if (screen)
        show_screen(path, screen, more);
    else
        say(path, "%s", fbk_error());
    fbk_screen_close(screen);
}

static struct fbk_screen *choose_screen(void)
{
    const char *name = fbk_setting("FBKIT_DISPLAY");
    struct fbk_screen *screen;
    if (!name) name = "auto";
    return fbk_screen_choose_without_console(name, false, &screen) ? screen : fbk_screen_choose(name, false);
}

static int check_mirror(const struct fbk_screen *first)
{
    if (!fbk_mirror_setting()) return 0;
    struct fbk_screen *screen = fbk_screen_find_second(fbk_mirror_setting(), false, first);
    if (!screen) fbk_set_error(-fbk_last_code(), "FBKIT_MIRROR finds no screen: %s", fbk_error());
    if (!screen) return problem(fbk_error());
    say("Its mirror would use", "%s (%s)", screen->device, screen->driver);
    fbk_screen_close(screen);
    return 0;
}

static int check_displays(bool *needs_keyboard, char connector[FBK_NAME_SIZE])
{
    puts("\nDisplays");
    if (fbk_screen_each_device(show_device) == 0) say("none", "there is no /dev/fb0 or /dev/dri/card0");
    struct fbk_screen *screen = choose_screen();
    if (!screen) return problem(fbk_error());
    *needs_keyboard = screen->kind == FBK_DISPLAY_FBDEV || screen->kind == FBK_DISPLAY_KMS;
    memcpy(connector, screen->connector, FBK_NAME_SIZE);
    say("A game would use", "%s (%s)", screen->device, screen->driver);
    if (*needs_keyboard && !fbk_console_has_vt_rights())
        say("", "without rights to the VT, so Ctrl+Alt+Fn does nothing: run it from the console, or with sudo");
    if (screen->kind == FBK_DISPLAY_TERMINAL) {
        say("", "for a window on a local desktop, install fbkit-window, or build fbkit with libsdl2-dev");
        say("", "for the full screen, log in on a text console: Ctrl+Alt+F3");
    }
    const int problems = *needs_keyboard ? check_mirror(screen) : 0;
    fbk_screen_close(screen);
    return problems;
}

struct input_tally {
    int usable;
    char refusal[FBK_ERROR_SIZE];
};

static void show_input(const struct fbk_device_report *device, void *context)
{
    struct input_tally *tally = context;
    const char *role = device->failure ? "cannot be opened" : device->roles ? device->roles_text : "not for games";
    const bool has_layout = device->layout && *device->layout;
    say(device->path, "%s: %s%s%s", device->name, role, has_layout ? ", " : "", has_layout ? device->layout : "");
    if (device->failure)
        snprintf(tally->refusal, sizeof tally->refusal, "%s", device->problem);
    else if (*device->problem)
        say("", "%s", device->problem);
    tally->usable += device->roles != 0;
}

static int check_inputs(bool needs_keyboard)
{
    struct input_tally tally = { 0 };
    puts("\nInput");
    if (fbk_input_survey(show_input, &tally) <= 0) say("none", "there is no /dev/input/event0");
    if (*tally.refusal) return problem(tally.refusal);
    if (fbk_input_check_settings() < 0) return problem(fbk_error());
    if (!needs_keyboard || tally.usable) return 0;
    return problem("nothing to play with: plug it in, or run: sudo modprobe evdev");
}

static void show_sound(const struct fbk_sound_device *device, void *unused)
{
    (void)unused;
    if (device->problem)
        say(device->name, "%s", device->problem);
    else
        say(device->name, "%s, %d Hz, %.1f ms", device->description, device->rate,
            device->buffer * 1000.0 / device->rate);
    if (device->chosen) say("A game would use", "%s", device->name);
}

static int check_sound(const char *connector)
{
    puts("\nSound");
    return fbk_audio_survey(connector, show_sound, NULL) < 0 ? problem(fbk_error()) : 0;
}

static int has_display(void)
{
    struct fbk_screen *screen = choose_screen();
    const bool is_nowhere = !screen && !fbk_setting("FBKIT_DISPLAY") && fbk_last_code() == -ENODEV;
    fbk_screen_close(screen);
    return is_nowhere;
}

static int examine(void)
{
    bool needs_keyboard = false;
    char connector[FBK_NAME_SIZE] = "";
    int problems = check_settings();
    show_groups();
    problems += check_displays(&needs_keyboard, connector);
    problems += check_inputs(needs_keyboard);
    problems += check_sound(connector);
    if (problems)
        printf("\n%d problem%s.\n", problems, problems == 1 ? "" : "s");
    else
        puts("\nAll is well.");
    return problems > 0;
}

static int run(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--settings") == 0) return check_settings_alone();
    const bool is_brief = argc == 2 && strcmp(argv[1], "--has-display") == 0;
    if (argc > 1 && !is_brief) return usage_error(&doctor_command, NULL);
    if (fbk_console_open() < 0) return fbk_perror(argv[0]);
    const int status = is_brief ? has_display() : examine();
    fbk_console_close();
    return status;
}

const struct command doctor_command = {
    .name = "doctor",
    .summary = "List displays, input, sound and permissions, and how to mend them",
    .help = "Usage: fbkit doctor [--has-display | --settings]\n"
            "\n"
            "Lists what this machine has and what a game would choose, with the cure for each problem.\n"
            "It changes nothing, and fails if there is a problem.\n"
            "\n"
            "  --has-display   print nothing, and fail only if there is neither a screen nor a terminal\n"
            "  --settings      check only the environment and fbkit.conf, and open no device\n",
    .run = run,
};
