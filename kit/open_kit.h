/* All that an open kit is. A game sees only the first member. */
#ifndef KIT_OPEN_KIT_H
#define KIT_OPEN_KIT_H

#include "core/console/console.h"
#include "kit/kiosk/idle.h"
#include "kit/kiosk/record_limit.h"
#include "kit/kiosk/service.h"
#include "kit/kiosk/staff.h"
#include "kit/latency/game.h"
#include "kit/overlay.h"
#include "kit/pacer.h"
#include "kit/quit.h"
#include "kit/sound.h"

#include <pthread.h>
#include <sys/types.h>

struct fbk_open_kit {
    fbk_kit kit;
    struct fbk_console_listener listener;
    pid_t process;
    pthread_t thread;
    fbk_random random;
    bool in_memory, locked, pause_hidden, ending, ended;
    bool presented; /* fbk_present_pixels has shown this frame */
    int64_t frames, frame_limit;
    char *shot;

    struct fbk_pacer pacer;
    struct fbk_quit_watch quit;
    struct fbk_kit_sound sound;
    struct fbk_overlay overlay;
    struct fbk_game_latency *latency; /* NULL unless FBKIT_LATENCY is set */
    struct fbk_idle idle;
    struct fbk_record_limit record_limit;
    struct fbk_staff_exit staff;
    struct fbk_service service;
};

static inline struct fbk_open_kit *fbk_kit_inside(fbk_kit *kit)
{
    return (struct fbk_open_kit *)kit;
}

#endif
