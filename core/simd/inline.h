/* Telling the compiler what to do with an inner loop. */
#ifndef CORE_SIMD_INLINE_H
#define CORE_SIMD_INLINE_H

/* For a function whose constant arguments choose its code. */
#define ALWAYS_INLINE static inline __attribute__((always_inline, unused))

/* Before a loop of a constant few rounds, whose arrays then stay in registers. */
#define UNROLLED _Pragma("GCC unroll 4")

/* In a loop that copies or fills, which the compiler would otherwise turn into a call. */
#define FBK_KEEP_LOOP() __asm__("")

#endif
