/* The move kernels over vectors. Each rectangle takes the widest that fits its rows. */
#include "core/simd/simd.h"
#include "sprite/blit/kernels/rows.h"

typedef uint8_t bytes8 __attribute__((vector_size(8)));

ALWAYS_INLINE bytes8 bytes8_reverse(bytes8 pixels)
{
#ifdef FBK_SIMD_NEON
    return (bytes8)vrev64_u8((uint8x8_t)pixels);
#else
    return (bytes8)__builtin_bswap64((uint64_t)pixels);
#endif
}

#define REVERSED_LANE 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0

ALWAYS_INLINE bytes16 bytes16_reverse(bytes16 pixels)
{
#if defined(FBK_SIMD_NEON)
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

#ifdef FBK_SIMD_NEON
#define OVER(source, under, clear) ((source) ^ (((source) ^ (under)) & (clear))) /* one instruction */
#else
#define OVER(source, under, clear) ((source) | ((under) & (clear)))
#endif

#define DEFINE_VECTOR_ROWS(unit)                            \
    ALWAYS_INLINE unit unit##_over(unit source, unit under) \
    {                                                       \
        return OVER(source, under, (unit)(source == 0));    \
    }                                                       \
    FBK_DEFINE_ROWS(unit)

DEFINE_VECTOR_ROWS(bytes8)
DEFINE_VECTOR_ROWS(bytes16)

#if VECTOR_BYTES >= 32
typedef uint8_t bytes32 __attribute__((vector_size(32)));

ALWAYS_INLINE bytes32 bytes32_reverse(bytes32 pixels)
{
    const __m256i lanes = _mm256_shuffle_epi8((__m256i)pixels, _mm256_setr_epi8(REVERSED_LANE, REVERSED_LANE));
    return (bytes32)_mm256_permute4x64_epi64(lanes, 0x4e);
}

DEFINE_VECTOR_ROWS(bytes32)
FBK_DEFINE_ROWS_ENDING(half_ended_rows, bytes32, bytes16)
#endif

#ifdef FBK_SIMD_AVX512
/* Stores under a mask need neither the old pixels nor a whole vector's room. */
#define MASKED_MOVE(prefix, vector, to, from, lanes)                                    \
    do {                                                                                \
        const vector source = prefix##_maskz_loadu_epi8(lanes, from);                   \
        prefix##_mask_storeu_epi8(to, prefix##_test_epi8_mask(source, source), source); \
    } while (0)

ALWAYS_INLINE void masked_store_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                                     int width, int height)
{
    const int last = (width - 1) & ~63;
    const uint64_t lanes = UINT64_MAX >> (last + 64 - width);
    if (width <= 16) {
        for (; height; height--, to += to_pitch, from += from_pitch)
            MASKED_MOVE(_mm, __m128i, to, from, (__mmask16)lanes);
    } else if (width <= 32) {
        for (; height; height--, to += to_pitch, from += from_pitch)
            MASKED_MOVE(_mm256, __m256i, to, from, (__mmask32)lanes);
    } else {
        for (; height; height--, to += to_pitch, from += from_pitch) {
            for (int x = 0; x < last; x += 64) MASKED_MOVE(_mm512, __m512i, to + x, from + x, UINT64_MAX);
            MASKED_MOVE(_mm512, __m512i, to + last, from + last, lanes);
        }
    }
}
#endif

ALWAYS_INLINE void move_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                             ptrdiff_t from_pitch, int width, int height)
{
#ifdef FBK_SIMD_AVX512
    if (move == FBK_MOVE_MASKED) {
        masked_store_rows(to, to_pitch, from, from_pitch, width, height);
        return;
    }
#endif
    const int unrolled = move == FBK_MOVE_MIRRORED ? 1 : 3;
    if (width < 8)
        fbk_blit_kernels_c.move[move](to, to_pitch, from, from_pitch, width, height);
    else if (width == 8)
        bytes8_column(move, to, to_pitch, from, from_pitch, height);
    else if (width < 16)
        bytes8_rows(move, 1, false, to, to_pitch, from, from_pitch, width, height);
    else if (width == 16)
        bytes16_column(move, to, to_pitch, from, from_pitch, height);
#if VECTOR_BYTES >= 32
    else if (width < 32)
        bytes16_rows(move, 1, false, to, to_pitch, from, from_pitch, width, height);
    else if (width == 32)
        bytes32_column(move, to, to_pitch, from, from_pitch, height);
    else if ((width - 1) & 16)
        bytes32_rows(move, unrolled, true, to, to_pitch, from, from_pitch, width, height);
    else
        half_ended_rows(move, unrolled, true, to, to_pitch, from, from_pitch, width, height);
#else
    else
        bytes16_rows(move, unrolled, true, to, to_pitch, from, from_pitch, width, height);
#endif
}

ALWAYS_INLINE void narrow_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, int width,
                               int height)
{
    if (width == 8) bytes8_narrow(move, to, to_pitch, from, width, height);
#if VECTOR_BYTES >= 32
    else if (width == 32)
        bytes32_narrow(move, to, to_pitch, from, width, height);
#endif
    else
        bytes16_narrow(move, to, to_pitch, from, width, height);
}

ALWAYS_INLINE void move_step(enum fbk_move move, uint8_t *to, const uint8_t *from, int size)
{
#if VECTOR_BYTES >= 32
    if (size == 32) {
        bytes32_move(move, to, from, 0, 0);
        return;
    }
#endif
    bytes16_block(move, to, 0, from, 0, 0, size - 16, size / 16, 1);
}

#include "sprite/blit/kernels/move_set.h"

const struct fbk_blit_kernels FBK_SIMD_NAME(fbk_blit_kernels) = MOVE_KERNELS;
