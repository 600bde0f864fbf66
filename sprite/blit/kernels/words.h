/* A machine word as a row of pixels. */
#ifndef SPRITE_BLIT_KERNELS_WORDS_H
#define SPRITE_BLIT_KERNELS_WORDS_H

#include <stdint.h>

typedef uintptr_t word;

/* A mask of the transparent pixels: 255 in each byte that was 0, and 0 in the others. */
static inline word word_clear(word pixels)
{
    const word low = UINTPTR_MAX / 255 * 0x7f;
    const word top = ~(((pixels & low) + low) | pixels | low); /* the top bit of each byte that was 0 */
    return (top << 1) - (top >> 7);
}

#endif
