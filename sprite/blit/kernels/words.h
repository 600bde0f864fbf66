/* A machine word as a row of pixels. */
#ifndef SPRITE_BLIT_KERNELS_WORDS_H
#define SPRITE_BLIT_KERNELS_WORDS_H

/* Sets the bytes that were 0 and clears the others: such a byte's top bit ends up set, and then fills it. */
#define FBK_DEFINE_CLEAR(word)                                            \
    static inline word word##_clear(word pixels)                          \
    {                                                                     \
        const word low = (word)0x7f7f7f7f7f7f7f7f;                        \
        const word top = (word) ~(((pixels & low) + low) | pixels | low); \
        return (word)((top << 1) - (top >> 7));                           \
    }

#endif
