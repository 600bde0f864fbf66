/*
 * What the adapters share. The program has its own loop, and may never present or poll, so the kit runs on a thread of
 * its own. This header brings in none of Linux's KEY_ names, which clash with Allegro's.
 */
#ifndef TOOLS_RUN_BRIDGE_BRIDGE_H
#define TOOLS_RUN_BRIDGE_BRIDGE_H

#include "input/usages.h"

#include <fbkit/input.h>
#include <fbkit/pad.h>
#include <fbkit/pixels.h>
#include <fbkit/stream.h>

enum { BRIDGE_PADS = 4 };

/* Both run on the kit's thread. */
struct bridge_hooks {
    /* `next` is the one that follows in this frame, or NULL. FBK_EVENT_QUIT asks the program to close. */
    void (*event)(const fbk_event *event, const fbk_event *next);
    /* May be NULL. Called under the lock, just before each frame is shown. */
    void (*capture)(void);
};

struct bridge_pad {
    fbk_pad state;
    bool has_axes; /* it is an ordinary pad, and not GPIO buttons or a keyboard encoder */
};

/* bridge.c */

/* Opens the kit, unless it is open, until the program ends. If that fails, it says why and ends the program. */
void bridge_start(const struct bridge_hooks *hooks);

/* Tells `fbkit run` that the program has found an adapter. */
void bridge_report_in(void);

/* Of the picture, the palette and the pads. It may be taken again by the thread that holds it. */
void bridge_lock(void);
void bridge_unlock(void);

/* As the viewer sees it, after rotation. */
fbk_point bridge_screen_size(void);

/* Under the lock: the buffer that is shown, which is blank if its size or type is new. NULL if memory runs out. */
uint8_t *bridge_picture(int width, int height, fbk_pixel_type type);
void bridge_set_color(int index, uint32_t rgb);
void bridge_show_cursor(bool shown);

/* A whole frame is in the buffer. It waits for the next tick if that is asked, or if the program keeps that pace
 * anyway. */
void bridge_end_frame(bool vsync);
void bridge_wait_for_tick(void);

/* On the kit's thread, for a program that cannot be asked to close. */
void bridge_quit(void);

void bridge_move_pointer(int x, int y);
bool bridge_has_touch(void);
struct bridge_pad bridge_pad(int player);

/* These three do nothing once the kit has closed, since a program's sound may outlast it. */
fbk_stream *bridge_stream_new(int rate);
int bridge_stream_wanted(const fbk_stream *stream);
void bridge_stream_push(fbk_stream *stream, const int16_t *samples, int frames);

/* controls.c */

/* Programs that know only joysticks steer by the first two axes, so the D-pad moves those too. */
float bridge_axis(const fbk_pad *pad, fbk_axis axis);

/* What an FBK_EVENT_LOCKS says. Allegro's files cannot include keys.h, whose KEY_ macros would replace Allegro's. */
struct bridge_locks {
    bool caps, num;
};
struct bridge_locks bridge_locks(const fbk_event *event);

/* 1 for the left button, 2 for the right and 3 for the middle; 0 for a key. */
int bridge_mouse_button(int key);

#endif
