/*
 * Maths that gives the same bits on every machine, which the C library's does not: use these, and a recording replays
 * alike on a PC and a Pi. Angles are in degrees. On the screen, where y grows downwards, they turn clockwise.
 */
#ifndef FBKIT_MATH_H
#define FBKIT_MATH_H

#include "base.h"

FBK_BEGIN_API

/* Sine and cosine, exact at multiples of 90. An angle that is not finite counts as 0. */
float fbk_sin(float degrees);
float fbk_cos(float degrees);

/* The direction of (x, y), from -180 to 180; 0 for (0, 0). */
float fbk_atan2(float y, float x);

/* The square root, or 0 for a negative value. */
float fbk_sqrt(float value);

/* Rounds down. Like fbk_round, it clamps to a billion either side of 0. */
inline int fbk_floor(float value)
{
    if (!(value > -1e9F)) return -1000000000;
    if (value > 1e9F) return 1000000000;
    const int whole = (int)value;
    return whole - ((float)whole > value);
}

/* Rounds to the nearest whole number. Halves go up. */
inline int fbk_round(float value)
{
    const int whole = fbk_floor(value);
    return whole + (value < 1e9F && value - (float)whole >= 0.5F);
}

FBK_END_API

#endif
