/*
 * The whole kit in three calls:
 *
 *     fbk_kit *kit = fbk_open(NULL);
 *     if (!kit) return fbk_perror("game");
 *     while (fbk_frame(kit)) {
 *         ... read kit->key, draw on kit->screen ...
 *     }
 *     fbk_close(kit);
 */
#ifndef FBKIT_KIT_H
#define FBKIT_KIT_H

#include "display.h"
#include "random.h"

#include <linux/input-event-codes.h>

FBK_BEGIN_API

enum { FBK_KEYS = 768 };

/* Zero means the default. The FBKIT_ settings of docs/environment.md override these. */
typedef struct fbk_config {
    int width, height;   /* Default: 320×200. If you give only one, the other follows the screen's shape */
    double fps;          /* Ticks a second, which need not be a whole number. Default: 60 */
    const char *display; /* As FBKIT_DISPLAY. Default: "auto" */
    int pages;           /* 2 saves memory. Default: 3 */
    int rotate;          /* 90, 180 or 270, clockwise. Default: the screen's own rotation */
    fbk_scale scale;
    const char *audio;              /* As FBKIT_AUDIO. Default: "auto" */
    int voices;                     /* How many sounds can play at once. Default: 64 */
    bool keep_escape;               /* Esc is the game's own key and does not quit. Ctrl+C still does */
    bool pause_hidden;              /* fbk_frame waits while another VT is shown. Otherwise the game goes on unseen */
    int dim_seconds, blank_seconds; /* Idle time until the screen dims, and turns off. Default: never */
    uint64_t seed;                  /* For kit->random. Default: new in each run; 1 on the memory display */
} fbk_config;

/* Only the library allocates one, and its members belong to it. */
typedef struct fbk_kit {
    fbk_surface *screen;  /* keeps its pixels between frames; screen->pixels moves only in fbk_resize */
    fbk_palette *palette; /* changes show with the next frame */
    fbk_mixer *mixer;

    /* By Linux's KEY_ and BTN_ codes. A tap shorter than a frame shows in all three for that frame. */
    bool key[FBK_KEYS];      /* held */
    bool pressed[FBK_KEYS];  /* went down since the last frame */
    bool released[FBK_KEYS]; /* came up since the last frame */

    uint64_t ticks; /* game time: 0 in the first frame */
    int fps;        /* ticks a second, rounded to a whole number */
    double exact_fps;
    fbk_random *random;
    fbk_raster *raster; /* changes of colour and scroll from one line to the next */
    fbk_display *display;
    fbk_input *input;
    fbk_audio *audio;
} fbk_kit;

fbk_kit *fbk_open_sized(const fbk_config *config, size_t size);

/*
 * Takes the screen, the keyboards and the sound card. One kit is open at a time. Until fbk_close, on a real display:
 *
 * - It forks a watcher process, which gives the console back however the game ends.
 * - It runs threads for the display, input and sound. They block all signals.
 * - It handles SIGINT, SIGTERM and SIGHUP by making fbk_frame return false, and catches SIGSEGV and the other fatal
 *   signals to restore the console first. A signal that your program already handles or ignores stays yours.
 * - On the terminal display, it redirects stdout and stderr, and prints what they got when the game ends.
 */
static inline fbk_kit *fbk_open(const fbk_config *config)
{
    return fbk_open_sized(config, sizeof *config);
}

/* Shows kit->screen, waits for the next tick, then takes input. False when it is time to quit. */
bool fbk_frame(fbk_kit *kit);

/* Makes fbk_frame return false from now on. */
void fbk_quit(fbk_kit *kit);

/* Shows or hides frame times, missed flips and underruns, as Ctrl+F11 does. */
void fbk_set_overlay(fbk_kit *kit, bool shown);

/* Writes the frame last shown as a PNG file, at the game's size, as Ctrl+F12 does. */
int fbk_screenshot(fbk_kit *kit, const char *path);

/* Releases everything, and restores the console. Returns 0, or a negative errno if a screenshot, recording or sound
 * file was not written. */
int fbk_close(fbk_kit *kit);

FBK_END_API

#endif
