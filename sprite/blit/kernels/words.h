/* A machine word as a row of pixels. */
#ifndef SPRITE_BLIT_KERNELS_WORDS_H
#define SPRITE_BLIT_KERNELS_WORDS_H

#include "core/simd/inline.h"

#include <stdint.h>
#include <string.h>

#ifdef __ARM_FEATURE_SIMD32
#include <arm_acle.h>
#define WORD_SELECT_IS_QUICK 1 /* quicker than a test that would spare it */
#else
#define WORD_SELECT_IS_QUICK 0
#endif

typedef uintptr_t word;

/* The pixels of `ink` where those of `shape` are not 0, and elsewhere those of `under`. */
static inline word word_select(word shape, word ink, word under)
{
#ifdef __ARM_FEATURE_SIMD32
    /* ARMv6 notes which bytes of a sum carry, and selects by that. */
    (void)__uadd8(shape, UINT32_MAX);
    return __sel(ink, under);
#else
    const word low = UINTPTR_MAX / 255 * 0x7f;
    const word top = ~(((shape & low) + low) | shape | low); /* the top bit of each byte that was 0 */
    const word clear = (top << 1) - (top >> 7);
    return __builtin_constant_p(shape == ink) && shape == ink ? ink | (under & clear) : ink ^ ((ink ^ under) & clear);
#endif
}

/* ARM stores a byte as quickly as it merges one into a word. x86 does not. */
ALWAYS_INLINE void store_pixels(uint8_t *to, const uint8_t *pixels, int count)
{
    uint32_t merged = 0;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
#ifdef __ARM_ARCH
        to[i] = pixels[i];
        FBK_KEEP_LOOP();
#else
        merged |= (uint32_t)pixels[i] << 8 * i;
        if (i == count - 1) memcpy(to, &merged, (size_t)count);
#endif
    }
    (void)merged;
}

/* Loads `size` pixels before it stores any. A store might change the source, so no later load can start before it. */
#define GATHER_GROUP(to, size, pixel)                                 \
    do {                                                              \
        uint8_t found[4];                                             \
        UNROLLED for (int i = 0; i < (size); i++) found[i] = (pixel); \
        store_pixels(to, found, size);                                \
        (to) += (size);                                               \
    } while (0)

/* Fills `count` pixels, each with the next value of `pixel`, and advances `to`. */
#define GATHER(to, count, pixel)                                           \
    do {                                                                   \
        for (const uint8_t *stop = (to) + ((count) & -8); (to) != stop;) { \
            GATHER_GROUP(to, 4, pixel);                                    \
            GATHER_GROUP(to, 4, pixel);                                    \
        }                                                                  \
        if ((count)&4) GATHER_GROUP(to, 4, pixel);                         \
        if ((count)&2) GATHER_GROUP(to, 2, pixel);                         \
        if ((count)&1) GATHER_GROUP(to, 1, pixel);                         \
    } while (0)

#endif
