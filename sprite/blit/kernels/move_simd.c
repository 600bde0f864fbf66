/* The move kernels over vectors. Each rectangle takes the widest that fits its rows. */
#include "core/simd/simd.h"
#include "sprite/blit/kernels/move.h"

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

#if VECTOR_BYTES >= 32
typedef uint8_t bytes32 __attribute__((vector_size(32)));

ALWAYS_INLINE bytes32 bytes32_reverse(bytes32 pixels)
{
    const __m256i lanes = _mm256_shuffle_epi8((__m256i)pixels, _mm256_setr_epi8(REVERSED_LANE, REVERSED_LANE));
    return (bytes32)_mm256_permute4x64_epi64(lanes, 0x4e);
}
#endif

/* Left alone, gcc loads a source vector twice, and may store to falling addresses, which takes x86 twice as long. */
#if !defined(FBK_SIMD_NEON) && !defined(__clang__)
#define KEEP_LOADED(vector) __asm__("" : "+x"(vector))
#define KEEP_ORDER() __asm__("" ::: "memory")
#else
#define KEEP_LOADED(vector)
#define KEEP_ORDER()
#endif

/* The source's pixels, with those of `under` where they are 0. It takes vectors of any size. */
#ifdef FBK_SIMD_NEON
#define OVER(source, under) ((source) ^ (((source) ^ (under)) & (__typeof__(source))((source) == 0))) /* one bsl */
#else
#define OVER(source, under) ((source) | ((under) & (__typeof__(source))((source) == 0)))
#endif

/* Only the member of the size in hand is used, and the compiler keeps it in a register. */
typedef struct {
    bytes8 of8;
    bytes16 of16;
#if VECTOR_BYTES >= 32
    bytes32 of32;
#endif
} unit;

ALWAYS_INLINE unit unit_load(int size, const uint8_t *from)
{
    unit pixels = { 0 };
    if (size == 8) memcpy(&pixels.of8, from, 8);
    if (size == 16) memcpy(&pixels.of16, from, 16);
#if VECTOR_BYTES >= 32
    if (size == 32) memcpy(&pixels.of32, from, 32);
#endif
    return pixels;
}

ALWAYS_INLINE unit unit_result(enum fbk_move move, int size, const uint8_t *to, const uint8_t *from)
{
    const unit source = unit_load(size, from);
    if (move == FBK_MOVE_SOLID) return source;
    const bool mirrored = move == FBK_MOVE_MIRRORED;
#if VECTOR_BYTES >= 32
    if (size == 32) {
        bytes32 pixels = mirrored ? bytes32_reverse(source.of32) : source.of32;
        KEEP_LOADED(pixels);
        return (unit){ .of32 = OVER(pixels, unit_load(size, to).of32) };
    }
#endif
    if (size == 16) {
        bytes16 pixels = mirrored ? bytes16_reverse(source.of16) : source.of16;
        KEEP_LOADED(pixels);
        return (unit){ .of16 = OVER(pixels, unit_load(size, to).of16) };
    }
    bytes8 pixels = mirrored ? bytes8_reverse(source.of8) : source.of8;
    KEEP_LOADED(pixels);
    return (unit){ .of8 = OVER(pixels, unit_load(size, to).of8) };
}

ALWAYS_INLINE void unit_store(int size, uint8_t *to, unit pixels)
{
    if (size == 8) memcpy(to, &pixels.of8, 8);
    if (size == 16) memcpy(to, &pixels.of16, 16);
#if VECTOR_BYTES >= 32
    if (size == 32) memcpy(to, &pixels.of32, 32);
#endif
    KEEP_ORDER();
}

#include "sprite/blit/kernels/rows.h"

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
        move_column(move, 8, to, to_pitch, from, from_pitch, height);
    else if (width < 16)
        move_wide(move, (struct row_shape){ 8, 8, 1, false }, to, to_pitch, from, from_pitch, width, height);
    else if (width == 16)
        move_column(move, 16, to, to_pitch, from, from_pitch, height);
#if VECTOR_BYTES >= 32
    else if (width < 32)
        move_wide(move, (struct row_shape){ 16, 16, 1, false }, to, to_pitch, from, from_pitch, width, height);
    else if (width == 32)
        move_column(move, 32, to, to_pitch, from, from_pitch, height);
    else if ((width - 1) & 16)
        move_wide(move, (struct row_shape){ 32, 32, unrolled, true }, to, to_pitch, from, from_pitch, width, height);
    else
        move_wide(move, (struct row_shape){ 32, 16, unrolled, true }, to, to_pitch, from, from_pitch, width, height);
#else
    else
        move_wide(move, (struct row_shape){ 16, 16, unrolled, true }, to, to_pitch, from, from_pitch, width, height);
#endif
}

ALWAYS_INLINE void narrow_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, int width,
                               int height)
{
    move_narrow(move, FBK_MIN(width, VECTOR_BYTES), to, to_pitch, from, width, height);
}

ALWAYS_INLINE void move_step(enum fbk_move move, uint8_t *to, const uint8_t *from, int width)
{
    const int size = FBK_MIN(width, VECTOR_BYTES);
    move_block(move, size, to, 0, from, 0, 0, width - size, width / size, 1);
}

#include "sprite/blit/kernels/move_set.h"

const struct fbk_blit_kernels FBK_SIMD_NAME(fbk_blit_kernels) = MOVE_KERNELS;
