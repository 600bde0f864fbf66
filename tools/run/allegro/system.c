/* The system driver, which this module puts first in Allegro's list when it is loaded. */
#include "tools/run/allegro/drivers.h"

#include <allegro/platform/aintunix.h>
#include <stdio.h>

static void (*close_button)(void);

static void deliver(const fbk_event *event, const fbk_event *next)
{
    if (event->type != FBK_EVENT_QUIT)
        deliver_input(event, next);
    else if (close_button)
        close_button();
    else
        bridge_quit();
}

void start_bridge(void)
{
    bridge_start(&(struct bridge_hooks){ .event = deliver, .capture = capture_screen });
}

static int start_system(void)
{
    _unix_read_os_type();
    bridge_report_in();
    return 0;
}

static void end_system(void)
{
    close_button = NULL;
}

static int set_close_button(void (*callback)(void))
{
    close_button = callback;
    return 0;
}

static void print_message(const char *message)
{
    fputs(message, stderr);
}

/* A game keeps running while another VT is shown. */
static int set_switch_mode(int mode)
{
    return mode == SWITCH_BACKGROUND ? 0 : -1;
}

static int desktop_depth(void)
{
    return 32;
}

static int desktop_size(int *width, int *height)
{
    start_bridge();
    *width = bridge_screen_size().x;
    *height = bridge_screen_size().y;
    return 0;
}

static void safe_mode(int *driver, GFX_MODE *mode)
{
    *driver = DRIVER_ID;
    *mode = (GFX_MODE){ 320, 200, 8 };
}

/* A program's settings may name one of Allegro's own drivers, so each sound driver's id leads here too. */
#define DRIVER_LIST(name, ...)                                        \
    static _DRIVER_INFO *name(void)                                   \
    {                                                                 \
        static _DRIVER_INFO list[] = { __VA_ARGS__, { 0, NULL, 0 } }; \
        return list;                                                  \
    }
DRIVER_LIST(digi_drivers, { DRIVER_ID, &digi_fbkit, TRUE }, { DIGI_ALSA, &digi_fbkit, FALSE },
            { DIGI_OSS, &digi_fbkit, FALSE })
DRIVER_LIST(midi_drivers, { MIDI_DIGMID, &midi_digmid, TRUE })
DRIVER_LIST(keyboard_drivers, { DRIVER_ID, &keyboard_fbkit, TRUE })
DRIVER_LIST(mouse_drivers, { DRIVER_ID, &mouse_fbkit, TRUE })
DRIVER_LIST(joystick_drivers, { DRIVER_ID, &joystick_fbkit, TRUE }, { JOY_TYPE_LINUX_ANALOGUE, &joystick_fbkit, FALSE },
            { JOY_TYPE_NONE, &joystick_none, TRUE })
DRIVER_LIST(timer_drivers, { TIMERDRV_UNIX_PTHREADS, &timerdrv_unix_pthreads, TRUE })

static SYSTEM_DRIVER system_fbkit = {
    .id = DRIVER_ID,
    DRIVER_NAMES,
    .init = start_system,
    .exit = end_system,
    .get_executable_name = _unix_get_executable_name,
    .find_resource = _unix_find_resource,
    .set_close_button_callback = set_close_button,
    .message = print_message,
    .set_display_switch_mode = set_switch_mode,
    .desktop_color_depth = desktop_depth,
    .get_desktop_resolution = desktop_size,
    .get_gfx_safe_mode = safe_mode,
    .yield_timeslice = _unix_yield_timeslice,
    .create_mutex = _unix_create_mutex,
    .destroy_mutex = _unix_destroy_mutex,
    .lock_mutex = _unix_lock_mutex,
    .unlock_mutex = _unix_unlock_mutex,
    .gfx_drivers = graphics_drivers,
    .digi_drivers = digi_drivers,
    .midi_drivers = midi_drivers,
    .keyboard_drivers = keyboard_drivers,
    .mouse_drivers = mouse_drivers,
    .joystick_drivers = joystick_drivers,
    .timer_drivers = timer_drivers,
};

__attribute__((constructor)) static void take_first_place(void)
{
    _system_driver_list[0] = (_DRIVER_INFO){ DRIVER_ID, &system_fbkit, TRUE };
    offer_freepats();
}
