/* Only IEEE 754's basic operations, which every CPU rounds alike. Series run in double, so the floats are close. */
#include <fbkit/math.h>
#include <float.h>

/* The library exports these too, for callers that cannot use inline functions. */
extern inline int fbk_floor(float value);
extern inline int fbk_round(float value);

static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

/* The exact remainder by 360, of any size of angle. */
static double within_one_turn(double degrees)
{
    if (!(degrees <= FLT_MAX)) return 0;
    if (degrees < 1e9) return degrees - 360.0 * (int)(degrees / 360);
    double turns = 360;
    while (turns * 2 <= degrees) turns *= 2;
    while (degrees >= 360) {
        if (degrees >= turns) degrees -= turns;
        turns /= 2;
    }
    return degrees;
}

/* The sine of `degrees` (not negative) plus so many right angles. */
static float sine(double degrees, int quarters)
{
    const double angle = within_one_turn(degrees);
    const int nearest = (int)(angle / 90 + 0.5);
    const double x = (angle - 90.0 * nearest) * RADIANS_PER_DEGREE, s = x * x;
    quarters += nearest;
    const double value =
        quarters & 1 ? 1 + s * (-1. / 2 + s * (1. / 24 + s * (-1. / 720 + s * (1. / 40320 + s * (-1. / 3628800)))))
                     : x * (1 + s * (-1. / 6 + s * (1. / 120 + s * (-1. / 5040 + s * (1. / 362880)))));
    return (float)(quarters & 2 ? 0 - value : value);
}

float fbk_sin(float degrees)
{
    return sine(__builtin_fabsf(degrees), degrees < 0 ? 2 : 0);
}

float fbk_cos(float degrees)
{
    return sine(__builtin_fabsf(degrees), 1);
}

/* In degrees, for a ratio from 0 to 1. */
static double arctangent(double ratio)
{
    const bool far = ratio > 0.4142; /* past 22.5°, measuring from 45° keeps the series short */
    const double x = far ? (ratio - 1) / (ratio + 1) : ratio, s = x * x;
    static const double terms[] = { 1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1 };
    double sum = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) sum = terms[i] - s * sum;
    return (far ? 45 : 0) + x * sum / RADIANS_PER_DEGREE;
}

float fbk_atan2(float y, float x)
{
    const double across = __builtin_fabsf(x), down = __builtin_fabsf(y);
    if (!(across + down > 0)) return 0;
    double angle = 45;
    if (down < across) angle = arctangent(down / across);
    if (down > across) angle = 90 - arctangent(across / down);
    if (x < 0) angle = 180 - angle;
    return (float)(y < 0 ? -angle : angle);
}

float fbk_sqrt(float value)
{
    return value > 0 ? __builtin_sqrtf(value) : 0;
}
