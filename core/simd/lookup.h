/* Sending a vector of bytes through a table of 256. SSE2 has no byte shuffle, and ARMv7's reaches only 32 entries. */
#ifndef CORE_SIMD_LOOKUP_H
#define CORE_SIMD_LOOKUP_H

#include "core/simd/simd.h"

#if defined(FBK_SIMD_AVX512) || defined(FBK_SIMD_AVX2) || defined(__aarch64__)
#define VECTOR_LOOKUP 1

/* A table in the form that the level's shuffles want. */
struct vector_table {
#if defined(FBK_SIMD_AVX512)
    __m512i parts[4];
#elif defined(FBK_SIMD_AVX2)
    __m128i parts[16];
#else
    uint8x16x4_t parts[4];
#endif
};

#if defined(FBK_SIMD_AVX512)
ALWAYS_INLINE void vector_table_load(struct vector_table *table, const uint8_t entries[256])
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) table->parts[i] = (__m512i)vector_load(entries + 64 * i);
}

ALWAYS_INLINE vector_u8 vector_look_up(const struct vector_table *table, vector_u8 indices)
{
    const __m512i at = (__m512i)indices;
    const __m512i low = _mm512_permutex2var_epi8(table->parts[0], at, table->parts[1]);
    const __m512i high = _mm512_permutex2var_epi8(table->parts[2], at, table->parts[3]);
    return (vector_u8)_mm512_mask_blend_epi8(_mm512_movepi8_mask(at), low, high);
}
#elif defined(FBK_SIMD_AVX2)
/*
 * A shuffle gives 0 for a negative index, so counting down by 16 lets an index through the parts up to its own. Each
 * part holds its difference from the one before, and those cancel out to the entry. The table's halves go side by side.
 */
ALWAYS_INLINE void vector_table_load(struct vector_table *table, const uint8_t entries[256])
{
    const __m128i *parts = (const __m128i *)entries;
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        table->parts[i] = _mm_loadu_si128(parts + i) ^ (i % 8 ? _mm_loadu_si128(parts + i - 1) : _mm_setzero_si128());
    __asm__("" : "+m"(*table)); /* a load spreads a part over both lanes for nothing, and a register does not */
}

ALWAYS_INLINE vector_u8 vector_look_up(const struct vector_table *table, vector_u8 indices)
{
    vector_u8 at = indices & 127;
    __m256i low = { 0 }, high = { 0 };
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++, at -= 16) {
        low ^= _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table->parts[i]), (__m256i)at);
        high ^= _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table->parts[8 + i]), (__m256i)at);
        __asm__("" : "+x"(low), "+x"(high), "+x"(at)); /* or gcc regroups the sums, and runs out of registers */
    }
    return (vector_u8)_mm256_blendv_epi8(low, high, (__m256i)indices);
}
#else
ALWAYS_INLINE void vector_table_load(struct vector_table *table, const uint8_t entries[256])
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) table->parts[i] = vld1q_u8_x4(entries + 64 * i);
}

ALWAYS_INLINE vector_u8 vector_look_up(const struct vector_table *table, vector_u8 indices)
{
    uint8x16_t found = vqtbl4q_u8(table->parts[0], (uint8x16_t)indices);
#pragma GCC unroll 3
    for (int i = 1; i < 4; i++) found = vqtbx4q_u8(found, table->parts[i], (uint8x16_t)(indices -= 64));
    return (vector_u8)found;
}
#endif

#else
#define VECTOR_LOOKUP 0
#endif

#endif
