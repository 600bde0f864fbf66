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

#endif
