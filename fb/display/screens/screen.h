/* A screen is the thin part of a display that touches a device. Its calls never overlap, and the game waits for none.
 */
#ifndef FB_DISPLAY_SCREENS_SCREEN_H
#define FB_DISPLAY_SCREENS_SCREEN_H

#include "fb/display/paint/painter.h"

#include <fbkit/display.h>

enum { FBK_NAME_SIZE = 64, FBK_NOTE_SIZE = 512 };

struct fbk_screen_request {
    int pages;
    int width, height; /* of the picture, after rotation */
    fbk_rect area;     /* the part of the screen that the picture is to cover */
    int rotate;        /* these two led to `area` */
    fbk_scale scale;
    bool reshaped;    /* the picture is not of the size or type that it had at the last resume */
    bool line_colors; /* the game shows more colours than a palette holds */
};

/* From FBKIT_MODE. With `keep` false and no size, the screen chooses a mode that suits the game's rate. */
struct fbk_mode_request {
    double fps;
    bool keep;
    int width, height;
    double hz; /* 0 for any */
};

struct fbk_page_flip {
    int page;
    struct fbk_damage damage;
    const uint32_t *rgb;  /* for a hardware palette */
    int64_t committed_at; /* the time of the call. A screen that can tell sets it to when the driver had the page */
};

struct fbk_screen;

struct fbk_screen_ops {
    /* Optional. Called once, before the first resume. It may change the screen's size and refresh. */
    int (*choose_mode)(struct fbk_screen *screen, const struct fbk_mode_request *request);
    /* Optional. Updates the size, before a resume. A screen that has this is never closed and opened again. */
    void (*measure)(struct fbk_screen *screen);
    /* Called each time that the game gets the screen. Sets `pages`, and shows the first if there are several. */
    int (*resume)(struct fbk_screen *screen, const struct fbk_screen_request *request);
    /* Needed if `vblank` is set. Returns the time of a recent blank, or 0. With one page, it must wait for the next. */
    int64_t (*find_blank)(struct fbk_screen *screen);
    /* Waits until the page is shown and the previous one is free. Returns that time, or a negative errno. */
    int64_t (*flip)(struct fbk_screen *screen, struct fbk_page_flip *flip);
    /* Optional. True if the device has gone or changed, so that it must be opened again. */
    bool (*stale)(struct fbk_screen *screen);
    /* Optional. Turns the screen off; the next resume turns it on. */
    void (*power_off)(struct fbk_screen *screen);
    void (*close)(struct fbk_screen *screen);
};

struct fbk_screen {
    const struct fbk_screen_ops *ops;
    fbk_display_kind kind;
    char device[FBK_NAME_SIZE], driver[FBK_NAME_SIZE], connector[FBK_NAME_SIZE];
    char note[FBK_NOTE_SIZE];
    int width, height;   /* 0 for a screen that takes the picture's size */
    double pixel_aspect; /* a pixel's width over its height; 0 if it is square */
    int rotate_hint;     /* clockwise, in degrees */
    int cell_width, cell_height;
    double refresh_hz;
    bool scales_itself; /* it takes the picture's size, and applies the scale setting on its own */
    bool vblank;
    bool timestamps_blanks; /* its times come from the driver, and not from when a thread woke */
    bool offers_true_color; /* it uses a hardware palette, but would use true colour if opened again */
    struct fbk_pages pages;
};

/*
 * Each opens its device and changes nothing. fbk_last_code tells why one failed: EACCES; EBUSY if another program has
 * the screen; ENXIO if no screen is connected.
 */
struct fbk_screen *fbk_memory_screen_open(const char *name);
struct fbk_screen *fbk_fbdev_open(const char *path);
struct fbk_screen *fbk_kms_open(const char *path, const char *connector);
struct fbk_screen *fbk_kms_open_beside(const struct fbk_screen *first, const char *connector); /* on the same card */
struct fbk_screen *fbk_terminal_screen_open(void);
struct fbk_screen *fbk_window_screen_open(const char *name);

static inline void fbk_screen_close(struct fbk_screen *screen)
{
    if (screen) screen->ops->close(screen);
}

/* The sizes of standard-definition TV make a 4:3 picture from pixels that are not square. Other sizes give 1. */
double fbk_usual_pixel_aspect(int width, int height);

/* Adds a sentence to a note of FBK_NOTE_SIZE. */
void fbk_add_note(char *note, const char *format, ...) FBK_PRINTF(2);

/* Sets the size and format from a name such as "memory:640x480x16", which starts with `kind`. */
int fbk_screen_read_size(struct fbk_screen *screen, const char *kind, const char *name);

/* Makes pages of the screen's size in ordinary memory. Freeing the first page frees them all. */
int fbk_screen_allocate_pages(struct fbk_screen *screen, int count, struct fbk_pixel_format format);

/* 1 if FBKIT_PLANE keeps a plane from scaling and holding the palette, else 0 or an error. */
int fbk_screen_plane_setting(void);

#endif
