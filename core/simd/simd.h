/*
 * The thin vector layer, for the files of Kbuild's simd-y. Each is compiled once for every level, with one of
 * FBK_SIMD_SSE2, FBK_SIMD_AVX2, FBK_SIMD_AVX512 and FBK_SIMD_NEON defined. The types are the compiler's own vectors,
 * so C's operators work on them, and a cast turns one into an intrinsic's type. X86(name) is the intrinsic of that name
 * at the level's width.
 */
#ifndef CORE_SIMD_SIMD_H
#define CORE_SIMD_SIMD_H

#include "core/simd/cpu.h"
#include "core/simd/inline.h"

#include <string.h>

#if defined(FBK_SIMD_AVX512)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define X86(name) _mm512_##name
typedef __m512i x86_vector;
#elif defined(FBK_SIMD_AVX2)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
typedef __m256i x86_vector;
#elif defined(FBK_SIMD_SSE2)
#include <emmintrin.h>
#define VECTOR_BYTES 16
#define X86(name) _mm_##name
typedef __m128i x86_vector;
#else
#include <arm_neon.h>
#define VECTOR_BYTES 16
#endif

#define FBK_SIMD_JOIN(name, level) name##_##level
#define FBK_SIMD_EXPAND(name, level) FBK_SIMD_JOIN(name, level)
/* NAME_avx2, and so on. */
#define FBK_SIMD_NAME(name) FBK_SIMD_EXPAND(name, FBK_SIMD_LEVEL)

typedef uint8_t bytes16 __attribute__((vector_size(16))); /* a lane, at every level */
typedef uint8_t vector_u8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t vector_u16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vector_u32 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t vector_i16 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vector_i32 __attribute__((vector_size(VECTOR_BYTES)));
typedef float vector_f32 __attribute__((vector_size(VECTOR_BYTES)));

/* Loads and stores need no alignment. */
ALWAYS_INLINE vector_u8 vector_load(const void *from)
{
    vector_u8 value;
    memcpy(&value, from, sizeof value);
    return value;
}

ALWAYS_INLINE bytes16 load16(const void *from)
{
    bytes16 value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Not by memcpy, for which gcc may take a vector through the stack and store it as two words. */
ALWAYS_INLINE void vector_store(void *to, vector_u8 value)
{
    typedef vector_u8 __attribute__((aligned(1), may_alias)) unaligned;
    *(unaligned *)to = value;
}

ALWAYS_INLINE void store16(void *to, bytes16 value)
{
    typedef bytes16 __attribute__((aligned(1), may_alias)) unaligned;
    *(unaligned *)to = value;
}

/* For ARMv7, gcc does not find the one instruction by itself. */
ALWAYS_INLINE bytes16 select16(bytes16 mask, bytes16 where_set, bytes16 elsewhere)
{
#ifdef FBK_SIMD_NEON
    return (bytes16)vbslq_u8((uint8x16_t)mask, (uint8x16_t)where_set, (uint8x16_t)elsewhere);
#else
    return (where_set & mask) | (elsewhere & ~mask);
#endif
}

#define REVERSED_LANE 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0

ALWAYS_INLINE bytes16 reverse16(bytes16 pixels)
{
#if defined(__aarch64__)
    return (bytes16)vqtbl1q_u8((uint8x16_t)pixels, (uint8x16_t){ REVERSED_LANE });
#elif defined(FBK_SIMD_NEON)
    const uint8x16_t halves = vrev64q_u8((uint8x16_t)pixels);
    return (bytes16)vextq_u8(halves, halves, 8);
#elif defined(FBK_SIMD_SSE2)
    const vector_u16 pairs =
        (vector_u16)_mm_shuffle_epi32(_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)pixels, 0x1b), 0x1b), 0x4e);
    return (bytes16)(pairs << 8 | pairs >> 8);
#else
    return (bytes16)_mm_shuffle_epi8((__m128i)pixels, _mm_setr_epi8(REVERSED_LANE));
#endif
}

#endif
