/*
 * The rules that every call follows.
 *
 * Errors. A call that fails returns NULL or a negative errno, and fbk_error() says why. The library never exits, and
 * prints nothing unless you ask.
 *
 * Ownership. What _new, _load or _open returns is yours until you pass it to the matching _free or _close.
 *
 * NULL. Passing NULL never crashes, so a load that failed is harmless. The call then does nothing, gives an empty
 * result, or fails. NULL for a struct of options means all defaults.
 *
 * Options. In a struct of options, zero means the default, so name only the members that you need. Leave any member
 * called `padding` at 0. An inline wrapper passes the struct's size to an exported function whose name ends in _sized,
 * so later versions can add members without a rebuild of your program. Other languages call the _sized function.
 *
 * Threads. Use the kit and its members on the thread that called fbk_open. Any other object may be used on any thread,
 * but by one at a time while anything changes it: loading into a palette changes that palette. Any thread may at any
 * time play sounds, load and save, and call fbk_now, fbk_sleep and fbk_error. Callbacks run on the thread that made
 * the call, except a sound's fbk_source, which runs on the audio thread. No call is safe in a signal handler.
 *
 * Colours. They are palette indices, or 0xRRGGBB where the parameter is named rgb.
 */
#ifndef FBKIT_BASE_H
#define FBKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define FBK_BEGIN_API extern "C" { _Pragma("GCC visibility push(default)")
#define FBK_END_API _Pragma("GCC visibility pop") }
#else
#define FBK_BEGIN_API _Pragma("GCC visibility push(default)")
#define FBK_END_API _Pragma("GCC visibility pop")
#endif
/* clang-format on */

#define FBK_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct fbk_point {
    int x, y;
} fbk_point;

typedef struct fbk_rect {
    int x, y, w, h;
} fbk_rect;

typedef struct fbk_surface fbk_surface;
typedef struct fbk_palette fbk_palette;
typedef struct fbk_input fbk_input;
typedef struct fbk_mixer fbk_mixer;
typedef struct fbk_audio fbk_audio;

#endif
