/* Between doubles and 64-bit integers. On a 32-bit CPU a cast is a call, which takes about 100 instructions. */
#ifndef CORE_WIDE_H
#define CORE_WIDE_H

#include <stdint.h>

static inline double fbk_wide_to_double(int64_t value)
{
    return sizeof(long) == 4 && (int32_t)value == value ? (double)(int32_t)value : (double)value;
}

/* Rounds towards zero. */
static inline int64_t fbk_double_to_wide(double value)
{
    return sizeof(long) == 4 && __builtin_fabs(value) < 0x1p31 ? (int32_t)value : (int64_t)value;
}

/* Rounds down, to at most 2^60 either way. */
static inline int64_t fbk_floor_wide(double value)
{
    if (!(__builtin_fabs(value) < 0x1p60)) return value > 0 ? INT64_C(1) << 60 : -(INT64_C(1) << 60);
    const int64_t whole = fbk_double_to_wide(value);
    return whole - (fbk_wide_to_double(whole) > value);
}

#endif
