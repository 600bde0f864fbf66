/*
 * Devices and their events. With the kit, pass kit->input. These calls give the input as of the last fbk_frame.
 * keys.h, pointer.h, pad.h and action.h give the same input as state, which is what most games want.
 */
#ifndef FBKIT_INPUT_H
#define FBKIT_INPUT_H

#include "base.h"

FBK_BEGIN_API

enum { FBK_DEVICES = 64 };

/* What a device is used as. One device may have several roles. */
typedef enum fbk_role {
    FBK_ROLE_KEYBOARD = 1,
    FBK_ROLE_BUTTONS = 2, /* a few keys: a keypad, a remote control, GPIO buttons */
    FBK_ROLE_MOUSE = 4,
    FBK_ROLE_TABLET = 8, /* an absolute pointer */
    FBK_ROLE_TOUCHPAD = 16,
    FBK_ROLE_TOUCHSCREEN = 32,
    FBK_ROLE_PAD = 64,
    FBK_ROLE_DIAL = 128 /* a rotary encoder */
} fbk_role;

typedef struct fbk_device {
    char name[80], path[48];
    unsigned roles;
    int bus, vendor, product;
    int player; /* the player whose pad it belongs to, or -1 */
} fbk_device;

/* The comments name the members of fbk_event that each type uses. */
typedef enum fbk_event_type {
    FBK_EVENT_KEY = 1, /* code: KEY_ or BTN_. value: fbk_change. x, y: the pointer, for a mouse button */
    FBK_EVENT_TEXT,    /* value: a Unicode character. code: the key that typed it, if known */
    FBK_EVENT_LOCKS,   /* value: the FBK_MOD_ locks that are now on */
    FBK_EVENT_POINTER, /* x, y, dx, dy */
    FBK_EVENT_WHEEL,   /* dx, dy: notches right and up */
    FBK_EVENT_TOUCH,   /* code: the finger. value: fbk_change. x, y */
    FBK_EVENT_BUTTON,  /* player. code: fbk_button. value: fbk_change */
    FBK_EVENT_AXIS,    /* player. code: fbk_axis. value: up to ±FBK_AXIS_FULL, before the dead zone */
    FBK_EVENT_DIAL,    /* player. value: steps */
    FBK_EVENT_RAW,     /* code: a pad's own ABS_ axis. value: up to ±FBK_AXIS_FULL */
    FBK_EVENT_ADDED,   /* player, or -1. code: roles. value, x, y: bus, vendor, product. dx: a bit for each player of a
                          panel */
    FBK_EVENT_REMOVED, /* player, or -1 */
    FBK_EVENT_QUIT,    /* a quit key or gesture. In the kit, see FBK_SHORTCUT_FIRST_QUIT */
    FBK_EVENT_MOTION   /* dx, dy: a mouse's, trackball's or spinner's own counts */
} fbk_event_type;

/* FBK_AGAIN is a key's repeat, or a finger's move. */
typedef enum fbk_change { FBK_UP, FBK_DOWN, FBK_AGAIN } fbk_change;

enum { FBK_AXIS_FULL = 32767 };

typedef struct fbk_event {
    int64_t time; /* the kernel's stamp, on the clock of fbk_now(); 0 if injected */
    fbk_event_type type;
    int device; /* 0 for a window or the terminal, and for what is injected */
    int player, code, value;
    int x, y, dx, dy; /* in the game's pixels */
} fbk_event;

/* This frame's events, oldest first, then NULL: `for (int i = 0; (event = fbk_event_get(input, i)); i++)` */
const fbk_event *fbk_event_get(const fbk_input *input, int index);

/* Devices are numbered from 1 to FBK_DEVICES - 1, with gaps. NULL if there is none of that number. */
const fbk_device *fbk_device_get(const fbk_input *input, int device);

/* Raw state, with no mapping or dead zone: a device's KEY_ or BTN_ code, and a pad's ABS_ axis from -1 to 1. */
bool fbk_device_key(const fbk_input *input, int device, int key);
float fbk_device_axis(const fbk_input *input, int device, int axis);

/*
 * A trackball's, spinner's or mouse's own counts in this frame, the same on any screen. Device 0 gives the sum of all.
 */
fbk_point fbk_device_motion(const fbk_input *input, int device);

/* Shortcuts that the kit acts on. fbk_input_keep makes one ordinary input for the game. */
typedef enum fbk_shortcut {
    FBK_SHORTCUT_ESCAPE = 1,       /* quits */
    FBK_SHORTCUT_SUSPEND = 2,      /* Ctrl+Z */
    FBK_SHORTCUT_START_SELECT = 4, /* held for a second, quits */
    FBK_SHORTCUT_INTERRUPT = 8,    /* Ctrl+C. While it is kept, Ctrl+backslash does its job */
    FBK_SHORTCUT_PANEL_KEYS = 16,  /* an arcade panel's keys, otherwise only buttons to a game that reads pads */
    FBK_SHORTCUT_FIRST_QUIT = 32   /* a request to quit only sends FBK_EVENT_QUIT. A second within 10 s quits */
} fbk_shortcut;

/* Gives a shortcut's keys to the game, or with `keep` false, back to the kit. */
void fbk_input_keep(fbk_input *input, fbk_shortcut shortcut, bool keep);

/* Simulated input, for tests and demos. It arrives with the next frame, and is recorded like any other. */
void fbk_inject_key(fbk_input *input, int key, bool down); /* mouse buttons too. It types no text */
void fbk_inject_text(fbk_input *input, const char *utf8);
void fbk_inject_pointer(fbk_input *input, int x, int y);
void fbk_inject_wheel(fbk_input *input, int right, int up);
void fbk_inject_touch(fbk_input *input, int finger, int x, int y, bool down); /* finger 0 is also the pointer */
void fbk_inject_button(fbk_input *input, int player, int button, bool down);
void fbk_inject_axis(fbk_input *input, int player, int axis, float value);
void fbk_inject_dial(fbk_input *input, int player, int steps);

/* The rest is for programs with their own loop. Open the display, if any, first, and close it last. */

typedef struct fbk_input_options {
    const char *device; /* Reads only this device: a path, or part of a name. Default: all. */
    bool shared;        /* Reads keyboards without grabbing them, even while they type to another program. */
    uint64_t padding;
} fbk_input_options;

/* Where the picture is on the screen. The members are those of fbk_display_info. */
typedef struct fbk_input_view {
    int width, height;
    int screen_width, screen_height;
    int cell_width, cell_height;
    fbk_rect area;
    int rotate;
} fbk_input_view;

fbk_input *fbk_input_open_sized(const fbk_input_options *options, size_t size);
void fbk_input_set_view_sized(fbk_input *input, const fbk_input_view *view, size_t size);

/* Keyboards are grabbed while a display of this program is shown. With no display only pads are read, unless `shared`
 * is set. */
static inline fbk_input *fbk_input_open(const fbk_input_options *options)
{
    return fbk_input_open_sized(options, sizeof *options);
}

/* Lets go of the devices, and frees the input. */
void fbk_input_close(fbk_input *input);

/* Until this is called, the picture is 320×200 and fills the screen. */
static inline void fbk_input_set_view(fbk_input *input, const fbk_input_view *view)
{
    fbk_input_set_view_sized(input, view, sizeof *view);
}

/* Starts a frame, with all that the kernel has queued by now. fbk_frame does this for you. */
void fbk_input_take(fbk_input *input);

/* A descriptor that is readable while events wait to be taken. Poll it; do not read or close it. */
int fbk_input_fd(fbk_input *input);

FBK_END_API

#endif
