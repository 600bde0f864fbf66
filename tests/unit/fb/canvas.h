/* A view with a random size and clip, inside a surface of noise, beside what that surface should become. */
#ifndef TESTS_UNIT_FB_CANVAS_H
#define TESTS_UNIT_FB_CANVAS_H

#include "tests/support/check.h"

enum { MARGIN = 3, INK = 200 };

struct canvas {
    fbk_surface *whole, *view;
    uint8_t *expected;
};

/* The noise runs from 0 to `colors` - 1. */
struct canvas canvas_new(fbk_random *random, int most_width, int most_height, int colors);

/* Expects a pixel of the view to get a colour, if it lies within the clip. */
void canvas_expect(struct canvas canvas, int64_t x, int64_t y, int color);

/* What a pixel of the view is expected to hold so far. */
int canvas_expected(struct canvas canvas, int x, int y);

/* Compares every pixel, in the view and around it, and frees the canvas. */
void canvas_check(struct canvas canvas);

/* Mostly near a canvas of this size; else far off, or at the ends of int. */
int any_int(fbk_random *random, int size);

/* '#' for INK, '.' for 0, and a digit for 1 to 9, row after row. */
void assert_picture(const fbk_surface *surface, const char *picture);

#endif
