/*
 * The inside of a display. The game's thread copies each frame, and paints it if a page is free (present.c). The flip
 * thread shows it, paints it if no page was free, and finds the screen again when it has gone (flip.c).
 */
#ifndef FB_DISPLAY_DISPLAY_H
#define FB_DISPLAY_DISPLAY_H

#include "core/console/console.h"
#include "core/error.h"
#include "fb/display/screens/screen.h"
#include "fb/display/timing/schedule.h"
#include "fb/palette.h"

#include <pthread.h>

enum { FBK_NO_PAGE = -1, FBK_NO_ROTATION_ASKED = -1, FBK_RECENT_FLIPS = 8 };
enum { FBK_DEFAULT_FPS = 60, FBK_MAX_FPS = 1000 };

struct fbk_display_texts {
    char device[FBK_NAME_SIZE], driver[FBK_NAME_SIZE], connector[FBK_NAME_SIZE], note[FBK_NOTE_SIZE];
};

struct fbk_display {
    struct fbk_console_listener listener;
    char *name;
    int pages_asked, rotate_asked;
    fbk_scale scale;
    pid_t process;
    struct fbk_mode_request mode;
    pthread_t thread;
    bool has_console, has_thread, is_mirror;
    struct fbk_mirror *mirror; /* NULL if it has none */

    pthread_mutex_t screen_lock;           /* held during every call to the screen. Take it before `lock` */
    struct fbk_screen *screen;             /* NULL while it is missing */
    const struct fbk_screen *first_screen; /* of a mirror: the original's, or NULL while that is missing */
    bool expects_kms;                      /* it has worked before, or may soon */
    int kms_failures;                      /* how often in a row KMS had to be given up for its framebuffer */
    int64_t kms_retry_at;                  /* when to try it again; 0 unless that has happened */
    int failure;                           /* the error from the last attempt to use the screen, or 0 */
    char failure_text[FBK_ERROR_SIZE];

    pthread_mutex_t lock;    /* guards all that follows */
    pthread_cond_t wake;     /* the flip thread has work */
    pthread_cond_t progress; /* a frame has been committed, or has appeared */
    struct fbk_kept_frame frame;
    struct fbk_painter *painter; /* NULL while there is nothing to paint on */
    struct fbk_pages pages;
    bool shown, closing, asleep;
    bool needs_check;              /* the flip thread should look at the screen now */
    bool reshaped;                 /* the frame has a new size or type since the screen was last resumed */
    bool line_colors;              /* the game has used per-line colours */
    bool unpainted;                /* the kept frame is on no page yet */
    bool texts_changed;            /* since the last query */
    int on_screen, pending, ready; /* the pages that are shown, committed, and painted but not committed */
    int64_t next_check;            /* when the flip thread should look at the screen anyway */
    uint64_t newest;               /* the number of the last frame that needed a flip */
    struct fbk_fade newest_fade;   /* with the next, what a mirror must apply to a frame in direct colour */
    int newest_darkness;

    struct fbk_schedule schedule;
    struct fbk_scheduled_frame next_frame;   /* what was asked for the next present */
    struct fbk_scheduled_frame newest_frame; /* and for frame number `newest` */
    int next_refreshes, newest_refreshes;    /* how long each is to stay; 0 if that was not asked */
    int64_t waited;                          /* how long the last present waited for the frame before it */
    fbk_onset onset;                         /* of the frame on the screen */

    struct fbk_past_flip {
        uint64_t frame;
        int64_t time;
    } recent_flips[FBK_RECENT_FLIPS];

    fbk_display_info info;
    struct fbk_display_texts texts, queried_texts; /* a query points into the copy, which only queries change */
};

/* open.c */

/* A display with no screen and no frame yet. The two settings override the options. */
fbk_display *fbk_display_new(const fbk_display_options *options, const char *name, const char *rotate_setting,
                             const char *scale_setting);

/* These two make up fbk_display_open. Opening input between them lets it fail before the console is touched. */
fbk_display *fbk_display_prepare(const fbk_display_options *options);
int fbk_display_start(fbk_display *display);

/* Like fbk_display_prepare, for a screen that the caller made and that needs no console. The display then owns it. */
fbk_display *fbk_display_prepare_on(const fbk_display_options *options, struct fbk_screen *screen);

/* Writes the last frame as a PNG, at the picture's size. */
int fbk_display_save(fbk_display *display, const char *path);

/* present.c */

/* Takes a caller's fbk_pixels, checks it, and fills in its pitch. Returns the bytes of a pixel. */
int fbk_pixels_take(fbk_pixels *own, const fbk_pixels *given, size_t size);

/* Presents pixels that have been taken. Direct colour needs no palette, and ignores the raster. */
int fbk_display_present_any(fbk_display *display, const fbk_pixels *pixels, const fbk_palette *palette,
                            const fbk_raster *raster);

/* What a pacer needs to know, to start each frame just in time. */
struct fbk_display_timing {
    struct fbk_blanks blanks; /* `last` is 0 if the screen has no vertical blank, or is not shown */
    int64_t waited;           /* how much of the last present was waiting, and not work */
    int64_t last_commit;      /* how long the last commit took */
    int64_t driver_lead;      /* how long before a blank the driver must have a commit */
    bool early;               /* FBKIT_SCHEDULE=early */
    bool changed;             /* the last frame differed from the one before */
    bool exact;               /* the last frame was given a time or a duration, or followed one with a duration */
};

struct fbk_display_timing fbk_display_timing(fbk_display *display);

/* Names the blank that the next frame is meant for. Unlike an exact frame, it can be replaced if it is late. */
void fbk_display_set_target(fbk_display *display, int64_t target);

enum { FBK_FLIP_PENDING = 0, FBK_FLIP_UNKNOWN = -1 };

/* When a recent frame appeared, or else the newer one that replaced it. Frames go by their value of `presented`. */
int64_t fbk_display_flip_time(fbk_display *display, uint64_t frame);

/* Waits until the last frame has appeared, or cannot. Returns false if the deadline came first. */
bool fbk_display_await_onset(fbk_display *display, int64_t deadline);

/* Blends the frames that follow towards black, from 0 to 1. */
void fbk_display_set_darkness(fbk_display *display, float darkness);

/* flip.c */

int fbk_display_start_thread(fbk_display *display);
void fbk_display_stop_thread(fbk_display *display);
void fbk_display_set_shown(fbk_display *display, bool shown);

/* Turns the screen off, if it can be turned off, or on again. */
void fbk_display_set_asleep(fbk_display *display, bool asleep);

/* These three need `lock`. The last paints the newest frame if a page is free, and has it flipped. */
bool fbk_display_can_show(const fbk_display *display);
bool fbk_display_has_waiting_frame(const fbk_display *display);
void fbk_display_submit(fbk_display *display);

/* mirror.c */

/* The screen that FBKIT_MIRROR asks for, or NULL. */
const char *fbk_mirror_setting(void);

/* Gives a display its mirror, if it is to have one. Close it after the display's thread, and before its screen. */
int fbk_mirror_prepare(fbk_display *original);
void fbk_mirror_close(fbk_display *original);

/* These do nothing with NULL. */
int fbk_mirror_start(struct fbk_mirror *mirror);
void fbk_mirror_set_shown(struct fbk_mirror *mirror, bool shown);
void fbk_mirror_set_asleep(struct fbk_mirror *mirror, bool asleep);

/* Needs the original's `screen_lock`. With NULL the mirror gives up its own screen, which the original may want. */
void fbk_mirror_set_first_screen(struct fbk_mirror *mirror, const struct fbk_screen *first);

/* attach.c */

/* Gives the frame another size or type of pixel, unless it has them. */
int fbk_display_reshape(fbk_display *display, int width, int height, int pixel_bytes);

/* The rest need `screen_lock`. */

/* Takes over a screen that was just opened, or NULL if that failed. `keep_mode` forbids an automatic change of mode. */
int fbk_display_adopt(fbk_display *display, struct fbk_screen *screen, bool keep_mode);

/* True if the screen cannot be used as it is, or a better one should be looked for. */
bool fbk_display_needs_new_screen(const fbk_display *display);

/* Fills in `info` from the screen. */
void fbk_display_describe(fbk_display *display);

/* Starts to paint on the screen. If there is none, or it has gone, looks for it. */
void fbk_display_attach(fbk_display *display);
void fbk_display_detach(fbk_display *display);

/* The rotation that was asked for, or else the screen's own. */
static inline int fbk_display_rotation(const struct fbk_display *display)
{
    return display->rotate_asked == FBK_NO_ROTATION_ASKED ? display->screen->rotate_hint : display->rotate_asked;
}

#endif
