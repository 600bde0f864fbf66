/*
 * Showing a surface on a screen. fbk_open and fbk_frame do this for you, on kit->display. A program with its own loop
 * can open a display itself.
 */
#ifndef FBKIT_DISPLAY_H
#define FBKIT_DISPLAY_H

#include "raster.h"

FBK_BEGIN_API

typedef struct fbk_display fbk_display;

typedef enum fbk_display_kind {
    FBK_DISPLAY_MEMORY,
    FBK_DISPLAY_FBDEV,
    FBK_DISPLAY_KMS,
    FBK_DISPLAY_TERMINAL,
    FBK_DISPLAY_WINDOW
} fbk_display_kind;

typedef enum fbk_scale {
    FBK_SCALE_WHOLE, /* the largest whole multiple that fits, so that all pixels are of one size */
    FBK_SCALE_FIT,   /* as large as fits, in the picture's own shape */
    FBK_SCALE_4_3    /* as large as fits, in the shape of a 4:3 monitor */
} fbk_scale;

/* FBKIT_DISPLAY, FBKIT_ROTATE and FBKIT_SCALE override these. */
typedef struct fbk_display_options {
    int width, height; /* The picture's size. Give only one, and the other fits the screen's shape. Default: 320×200 */
    const char *device; /* A value of FBKIT_DISPLAY. Default: "auto" */
    int pages;          /* 2 saves memory. Default: 3 */
    int rotate;         /* 90, 180 or 270, clockwise. Default: as the console is rotated */
    fbk_scale scale;    /* Default: FBK_SCALE_WHOLE */
    double fps;         /* How many frames a second you will present, for choosing the screen's mode. Default: 60 */
} fbk_display_options;

/* What the display is really doing. Times are in nanoseconds, on the clock of fbk_now(). */
typedef struct fbk_display_info {
    fbk_display_kind kind;
    const char *device; /* such as "/dev/fb0", "/dev/dri/card0", "window", "terminal" or "memory" */
    const char *driver;
    const char *connector;           /* the port of a card, such as "HDMI-A-1"; else empty */
    const char *note;                /* any shortcoming of this display, and how to mend it; else empty */
    int width, height;               /* of the picture */
    int screen_width, screen_height; /* of the screen, before rotation */
    int cell_width, cell_height;     /* a terminal's character cell, in screen pixels */
    fbk_rect area;                   /* the part of the screen that the picture covers */
    int rotate;
    int bits_per_pixel;
    int pages;
    bool vblank;       /* flips wait for a real vertical blank. If not, a flip's time is only when its call ended */
    double refresh_hz; /* 0 if unknown */
    bool visible;      /* false while another VT is shown */

    uint64_t presented;  /* frames handed over, unchanged ones included */
    uint64_t flipped;    /* frames that reached the screen */
    uint64_t dropped;    /* frames that did not, because a newer one was ready first */
    uint64_t flip_frame; /* the value that `presented` had for the frame now on the screen */
    int64_t flip_time;   /* when that frame appeared */
    int64_t spare;       /* how long before its blank it was presented. Negative if it was too late */
    uint64_t missed;     /* refreshes that repeated an old picture although a new one was due */
} fbk_display_info;

/* When a frame appeared. */
typedef struct fbk_onset {
    int64_t time;               /* when the screen began to scan it out. 0 if it was not shown, as on a hidden VT */
    int64_t planned;            /* when it was meant to appear */
    int32_t late;               /* how many refreshes later than that it came. 0 if it was on time */
    int32_t previous_refreshes; /* how many refreshes the picture before it lasted */
} fbk_onset;

/* One page of the memory display. */
typedef struct fbk_page {
    const uint8_t *pixels; /* XRGB8888, RGB888, RGB565, XRGB1555 or indices, in the CPU's byte order */
    int pitch;
} fbk_page;

fbk_display *fbk_display_open_sized(const fbk_display_options *options, size_t size);
void fbk_display_query_sized(fbk_display *display, fbk_display_info *info, size_t size);
void fbk_display_onset_sized(fbk_display *display, fbk_onset *onset, size_t size);

/* Opens a display and takes the console. Only one display, apart from memory ones, can be open at a time. */
static inline fbk_display *fbk_display_open(const fbk_display_options *options)
{
    return fbk_display_open_sized(options, sizeof *options);
}

/* Gives the console back. */
void fbk_display_close(fbk_display *display);

/*
 * Shows a picture of the display's size. `raster` may be NULL. It does not wait for the screen, unless this frame or
 * the one before is exact (see below).
 */
int fbk_display_present(fbk_display *display, const fbk_surface *picture, const fbk_palette *palette,
                        const fbk_raster *raster);

/* What kind of display it is, and its sizes and timing. */
static inline fbk_display_info fbk_display_query(fbk_display *display)
{
    fbk_display_info info;
    fbk_display_query_sized(display, &info, sizeof info);
    return info;
}

/*
 * Exact timing. The first two calls apply to the next frame that you present, or that fbk_frame shows, and make it an
 * exact frame. An exact frame is never dropped. fbk_frame waits until it has appeared, and then returns at once.
 */

/* The frame is to appear at the refresh nearest to `time`. Returns the time of that refresh. */
int64_t fbk_display_show_at(fbk_display *display, int64_t time);

/* The frame is to stay for this many refreshes. The frame after it is exact too, and appears when they end. */
void fbk_display_show_for(fbk_display *display, int refreshes);

/* Waits until the last frame has appeared, and says when it did. It works for any frame, exact or not. */
static inline fbk_onset fbk_display_onset(fbk_display *display)
{
    fbk_onset onset;
    fbk_display_onset_sized(display, &onset, sizeof onset);
    return onset;
}

/* The page that the memory display shows. Other displays give NULL pixels: their memory must not be read. */
fbk_page fbk_display_page(fbk_display *display);

FBK_END_API

#endif
