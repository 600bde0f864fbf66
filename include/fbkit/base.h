/*
 * What all parts share.
 *
 * - A call that fails returns NULL or a negative errno, and fbk_error() says why.
 * - What _new, _load or _open returns is yours until the matching _free or _close, which accept NULL.
 * - In a struct of options, zero means the default, and a NULL pointer means all defaults. Such structs reach the
 *   library through an inline wrapper that adds their size, so they can grow without a rebuild of your program.
 * - Colours are palette indices, or 0xRRGGBB where the parameter is named rgb.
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
