/* For the tests: simulated users, who go through the kit's input as a person would, and a log of what sounded. */
#include "clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RANDOM_DRAWS_EVERY = 16 };

static const char usage[] =
    "Usage: fbkit-clock [--autoplay | --random | --script STEPS] [--report]\n"
    "  --autoplay  by touch, sets an alarm for 19:50, and stops it when it rings\n"
    "  --random    seeded random input, with few frames drawn\n"
    "  --script    steps such as 'wait=5 stall=60 touch=250,180 hold=60,50 flick=9,9 key=28 pad=0 type=7 quit'\n"
    "  --report    print what falls due, and the state at the end\n";

static const char autoplay[] = "touch=250,180 touch=50,30 type=1 type=9 type=5 type=1 touch=156,150 touch=250,90 "
                               "touch=270,180 wait=42 touch=100,100 wait=1 quit";

static const char *script;
static bool at_random, reporting;

int rehearsal_read_options(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--autoplay") == 0) {
            script = autoplay;
        } else if (strcmp(argv[i], "--script") == 0 && i + 1 < argc) {
            script = argv[++i];
        } else if (strcmp(argv[i], "--random") == 0) {
            at_random = true;
        } else if (strcmp(argv[i], "--report") == 0) {
            reporting = true;
        } else {
            const bool asked = strcmp(argv[i], "--help") == 0;
            fputs(usage, asked ? stdout : stderr);
            return asked ? 0 : 2;
        }
    }
    /* A simulated user must not replace a real one's alarms. */
    if (script == autoplay || at_random) fbk_save_set_game("fbkit-clock-rehearsal");
    return NONE;
}

bool rehearsal_skips_drawing(void)
{
    return at_random && kit->ticks % RANDOM_DRAWS_EVERY;
}

static void tap(const char *what, int a, int b, bool down)
{
    if (strcmp(what, "key") == 0) fbk_inject_key(kit->input, a, down);
    if (strcmp(what, "pad") == 0) fbk_inject_button(kit->input, 0, a, down);
    if (strcmp(what, "touch") == 0 || (strcmp(what, "hold") == 0 && down)) fbk_inject_touch(kit->input, 0, a, b, down);
    if (strcmp(what, "type") == 0 && down) fbk_inject_text(kit->input, (char[]){ (char)('0' + a % 10), 0 });
}

/* A step takes two ticks: down, then up. */
static void follow_script(void)
{
    static char what[8];
    static int a, b, ticks_left;
    if (ticks_left > 0) {
        if (--ticks_left == 0) tap(what, a, b, false);
        return;
    }
    int length = 0;
    if (sscanf(script, " %7[a-z]%n", what, &length) != 1) return;
    char *rest = NULL;
    a = (int)strtol(script + length + (script[length] == '='), &rest, 10);
    b = *rest == ',' ? (int)strtol(rest + 1, &rest, 10) : 0;
    script = rest;
    ticks_left = strcmp(what, "wait") == 0 ? a * SECOND - 1 : 1;
    tap(what, a, b, true);
    if (strcmp(what, "flick") == 0) { /* a touch that is over within the tick */
        tap("touch", a, b, true);
        tap("touch", a, b, false);
        ticks_left = 0;
    }
    if (strcmp(what, "stall") == 0) fbk_sleep(a * 1000);
    if (strcmp(what, "quit") == 0) fbk_quit(kit);
}

/* Run it with FBKIT_LOCKED=1, or it soon finds the way out. */
static void act_at_random(void)
{
    static const int keys[] = { KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_ENTER, KEY_ESC, KEY_A };
    static fbk_random random = { 7 };
    if (kit->ticks % 10000 > 8500) return; /* long enough for it to dim */
    const int dice = fbk_random_int(&random, 0, 199), x = fbk_random_int(&random, 0, WIDTH - 1);
    const bool down = fbk_random_int(&random, 0, 1);
    if (dice < 20) tap("key", keys[x % 7], 0, down);
    if (dice >= 20 && dice < 30) tap("pad", x % FBK_PAD_SELECT, 0, down);
    if (dice >= 30 && dice < 50) tap("touch", x, fbk_random_int(&random, 0, HEIGHT - 1), true);
    if (dice >= 35 && dice < 55) fbk_inject_touch(kit->input, 0, x, fbk_pointer_get(kit->input)->y, false);
    if (dice >= 55 && dice < 65) tap("type", x, 0, true);
    if (dice == 65 && fbk_display_query(kit->display).kind == FBK_DISPLAY_MEMORY) fbk_sleep(x * 10000);
}

void rehearsal_step(fbk_date now, struct due due)
{
    static int was_ringing = NONE;
    char time[16];
    if (reporting && (due.alarm != NONE || due.gongs || due.chime || ringing != was_ringing)) {
        snprintf(time, sizeof time, "%02d:%02d:%02d", now.hour % 100, now.minute % 100, now.second % 100);
        if (due.alarm != NONE) printf("event %s alarm %d\n", time, due.alarm + 1);
        if (due.gongs) printf("event %s gongs %d\n", time, due.gongs);
        if (due.chime) printf("event %s chime\n", time);
        if (ringing == NONE && was_ringing != NONE) printf("event %s stopped\n", time);
    }
    was_ringing = ringing;
    if (script) follow_script();
    if (at_random) act_at_random();
}

void rehearsal_report(void)
{
    static const char *const pages[] = { "face", "list", "edit" };
    if (!reporting) return;
    printf("frames %llu\npage %s\nringing %d\nidle %d\n", (unsigned long long)kit->ticks + 1, pages[menu.page],
           ringing + 1, (int)fbk_idle_seconds(kit));
    for (int i = 0; i < ALARMS; i++)
        if (settings.alarms[i].on)
            printf("alarm %d %02d:%02d\n", i + 1, settings.alarms[i].hour, settings.alarms[i].minute);
}
