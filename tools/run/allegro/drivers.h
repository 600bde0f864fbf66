/* The adapter for Allegro 4: a system driver, with its own drivers for graphics, input and sound. Allegro does the
 * drawing. */
#ifndef TOOLS_RUN_ALLEGRO_DRIVERS_H
#define TOOLS_RUN_ALLEGRO_DRIVERS_H

#include "tools/run/bridge/bridge.h"

#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>
#include <allegro/internal/aintern.h>

#define DRIVER_ID AL_ID('F', 'B', 'K', ' ')
#define DRIVER_NAMES .name = "fbkit", .desc = "fbkit", .ascii_name = "fbkit"

/* system.c */
void start_bridge(void);

/* graphics.c */
_DRIVER_INFO *graphics_drivers(void);
void capture_screen(void);
void offer_freepats(void);

/* input.c */
extern KEYBOARD_DRIVER keyboard_fbkit;
extern MOUSE_DRIVER mouse_fbkit;
extern JOYSTICK_DRIVER joystick_fbkit;
void deliver_input(const fbk_event *event, const fbk_event *next);

/* sound.c */
extern DIGI_DRIVER digi_fbkit;

#endif
