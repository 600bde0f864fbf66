/* Showing a surface. fbk_open and fbk_frame do this for you; a program with its own loop can do it here. */
#ifndef FBKIT_DISPLAY_H
#define FBKIT_DISPLAY_H

#include "raster.h"

FBK_BEGIN_API

typedef struct fbk_display fbk_display;

typedef enum fbk_display_kind {
    FBK_DISPLAY_MEMORY,
    FBK_DISPLAY_FBDEV,
    FBK_DISPLAY_KMS,
    FBK_DISPLAY_TERMINAL
} fbk_display_kind;

typedef enum fbk_scale {
    FBK_SCALE_WHOLE, /* the largest whole multiple that fits, so that all pixels are of one size */
    FBK_SCALE_FIT,   /* as large as fits, in the picture's own shape */
    FBK_SCALE_4_3    /* as large as fits, in the shape of a 4:3 monitor */
} fbk_scale;

/* FBKIT_DISPLAY, FBKIT_ROTATE and FBKIT_SCALE override these. */
typedef struct fbk_display_options {
    int width, height;  /* of the picture: 320×200. Give one, and the other follows the screen's shape */
    const char *device; /* as FBKIT_DISPLAY: "auto" */
    int pages;          /* 3; or 2, which saves memory */
    int rotate;         /* 90, 180 or 270, clockwise; by default as the panel asks */
    fbk_scale scale;
    uint64_t padding;
} fbk_display_options;

/* What was really obtained. */
typedef struct fbk_display_info {
    fbk_display_kind kind;
    const char *device; /* "/dev/fb0", "/dev/dri/card0", "terminal" or "memory" */
    const char *driver;
    const char *note;                /* what falls short here, and its cure; empty if nothing does */
    int width, height;               /* of the picture */
    int screen_width, screen_height; /* of the screen, unrotated */
    int cell_width, cell_height;     /* a terminal's character cell, in screen pixels */
    fbk_rect area;                   /* the part of the screen that the picture covers */
    int rotate;
    int bits_per_pixel;
    int pages;
    bool vblank;       /* flips wait for a real vertical blank; otherwise flip times are only when the call ended */
    double refresh_hz; /* 0 if unknown */
    bool visible;      /* false while another VT is shown */

    uint64_t presented;  /* frames handed over, unchanged ones included */
    uint64_t flipped;    /* frames that reached the screen */
    uint64_t dropped;    /* frames that a newer one replaced before they could */
    uint64_t flip_frame; /* the value of `presented` for the frame now on the screen */
    int64_t flip_time;   /* when it got there, on the clock of fbk_now() */
} fbk_display_info;

/* One page of the memory display. */
typedef struct fbk_page {
    const uint8_t *pixels; /* XRGB8888, RGB888, RGB565, XRGB1555 or indices, in the CPU's byte order */
    int pitch;
} fbk_page;

fbk_display *fbk_display_open_sized(const fbk_display_options *options, size_t size);
void fbk_display_query_sized(fbk_display *display, fbk_display_info *info, size_t size);

/* Opens a display and takes the console. One real display is open at a time. */
static inline fbk_display *fbk_display_open(const fbk_display_options *options)
{
    return fbk_display_open_sized(options, sizeof *options);
}

/* Gives the console back. */
void fbk_display_close(fbk_display *display);

/* Shows a picture of the display's size, without waiting for the screen. `raster` may be NULL. */
int fbk_display_present(fbk_display *display, const fbk_surface *picture, const fbk_palette *palette,
                        const fbk_raster *raster);

static inline fbk_display_info fbk_display_query(fbk_display *display)
{
    fbk_display_info info;
    fbk_display_query_sized(display, &info, sizeof info);
    return info;
}

/* The page that the memory display shows. Other displays give NULL pixels: their memory must not be read. */
fbk_page fbk_display_page(fbk_display *display);

FBK_END_API

#endif
