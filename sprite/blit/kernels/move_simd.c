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
#define OVER(source, under) \
    _Generic((source), bytes8 : vbsl_u8, default : vbslq_u8)((__typeof__(source))((source) == 0), under, source)
#else
#define OVER(source, under) ((source) | ((under) & (__typeof__(source))((source) == 0)))
#endif

/* The widest unit. arm64 loads and stores four lanes with one instruction. */
#ifdef __aarch64__
enum { WIDEST = 64 };
#else
enum { WIDEST = 32 };
#endif

/* Only the member of the size in hand is used, and the compiler keeps it in registers. */
typedef struct {
    bytes8 of8;
    bytes16 lanes[4];
#if VECTOR_BYTES >= 32
    bytes32 of32;
#endif
} unit;

ALWAYS_INLINE unit unit_load(int size, const uint8_t *from)
{
    unit pixels = { 0 };
    if (size == 8) memcpy(&pixels.of8, from, 8);
#if VECTOR_BYTES >= 32
    if (size == 32) memcpy(&pixels.of32, from, 32);
#endif
    UNROLLED for (int i = 0; i < size / 16; i++) pixels.lanes[i] = load16(from + 16 * i);
#ifdef __aarch64__
    if (size == 64) {
        const uint8x16x4_t all = vld1q_u8_x4(from);
        UNROLLED for (int i = 0; i < 4; i++) pixels.lanes[i] = (bytes16)all.val[i];
    }
    if (size == 48) {
        const uint8x16x3_t all = vld1q_u8_x3(from);
        UNROLLED for (int i = 0; i < 3; i++) pixels.lanes[i] = (bytes16)all.val[i];
    }
#endif
    return pixels;
}

ALWAYS_INLINE unit unit_result(enum fbk_move move, int size, const uint8_t *to, const uint8_t *from)
{
    const unit source = unit_load(size, from);
    if (move == FBK_MOVE_SOLID) return source;
    const bool mirrored = move == FBK_MOVE_MIRRORED;
    unit result = unit_load(size, to);
#if VECTOR_BYTES >= 32
    if (size == 32) {
        bytes32 pixels = mirrored ? bytes32_reverse(source.of32) : source.of32;
        KEEP_LOADED(pixels);
        return (unit){ .of32 = OVER(pixels, result.of32) };
    }
#endif
    if (size == 8) {
        bytes8 pixels = mirrored ? bytes8_reverse(source.of8) : source.of8;
        KEEP_LOADED(pixels);
        return (unit){ .of8 = OVER(pixels, result.of8) };
    }
    UNROLLED for (int i = 0; i < size / 16; i++)
    {
        bytes16 pixels = mirrored ? reverse16(source.lanes[size / 16 - 1 - i]) : source.lanes[i];
        KEEP_LOADED(pixels);
        result.lanes[i] = OVER(pixels, result.lanes[i]);
    }
    return result;
}

ALWAYS_INLINE void unit_store(int size, uint8_t *to, unit pixels)
{
    if (size == 8) memcpy(to, &pixels.of8, 8);
#if VECTOR_BYTES >= 32
    else if (size == 32)
        memcpy(to, &pixels.of32, 32);
#endif
    else
        UNROLLED for (int i = 0; i < size / 16; i++)
        {
            store16(to + 16 * i, pixels.lanes[i]);
            KEEP_ORDER();
        }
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
#define MOVE_WIDE(...) move_wide(move, (struct row_shape){ __VA_ARGS__ }, to, to_pitch, from, from_pitch, width, height)
    const int unrolled = move == FBK_MOVE_MIRRORED || WIDEST > 32 ? 1 : 3;
    const int tail_lanes = (width - 1) % WIDEST / 16 + 1;
    if (width < 8)
        fbk_blit_kernels_c.move[move](to, to_pitch, from, from_pitch, width, height);
    else if (width == 8)
        move_column(move, 8, to, to_pitch, from, from_pitch, height);
    else if (width < 16)
        MOVE_WIDE(8, 8, 1, false);
    else if (width == 16)
        move_column(move, 16, to, to_pitch, from, from_pitch, height);
    else if (width < 32)
        MOVE_WIDE(16, 16, 1, false);
    else if (width == 32)
        move_column(move, 32, to, to_pitch, from, from_pitch, height);
#ifdef __aarch64__
    else if (width < 48)
        MOVE_WIDE(32, 16, 1, false);
    else if (width == 48)
        move_column(move, 48, to, to_pitch, from, from_pitch, height);
    else if (width < 64)
        MOVE_WIDE(48, 16, 1, false);
    else if (width == 64)
        move_column(move, 64, to, to_pitch, from, from_pitch, height);
    else if (tail_lanes == 4)
        MOVE_WIDE(WIDEST, 64, unrolled, true);
    else if (tail_lanes == 3)
        MOVE_WIDE(WIDEST, 48, unrolled, true);
#endif
    else if (tail_lanes == 2)
        MOVE_WIDE(WIDEST, 32, unrolled, true);
    else
        MOVE_WIDE(WIDEST, 16, unrolled, true);
}

ALWAYS_INLINE void narrow_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, int width,
                               int height)
{
    move_narrow(move, width, to, to_pitch, from, width, height);
}

ALWAYS_INLINE void move_step(enum fbk_move move, uint8_t *to, const uint8_t *from, int width)
{
#ifdef __aarch64__
    if (move == FBK_MOVE_SOLID && width == 64) {
        vst1q_u8_x4(to, vld1q_u8_x4(from));
        return;
    }
#endif
    unit_store(width, to, unit_result(move, width, to, from));
}

/* The last step overlaps, which takes fewer branches than ending exactly. */
ALWAYS_INLINE void copy_by(int size, uint8_t *to, const uint8_t *from, ptrdiff_t x, ptrdiff_t length)
{
#ifdef FBK_SIMD_NEON
    /* ARM's loads and stores advance their pointers for nothing, where x86 has an index for nothing. */
    to += x;
    from += x;
    uint8_t *const last_to = to + length - size;
    const uint8_t *const last_from = from + length - size;
    do {
        move_step(FBK_MOVE_SOLID, to, from, size);
        to += size;
        from += size;
        FBK_KEEP_LOOP();
    } while (size == WIDEST && from < last_from);
    move_step(FBK_MOVE_SOLID, last_to, last_from, size);
#else
    const ptrdiff_t last = x + length - size;
    do {
        move_step(FBK_MOVE_SOLID, to + x, from + x, size);
        FBK_KEEP_LOOP();
    } while (size == WIDEST && (x += size) < last);
    move_step(FBK_MOVE_SOLID, to + last, from + last, size);
#endif
}

ALWAYS_INLINE void copy_span(uint8_t *to, const uint8_t *from, ptrdiff_t x, ptrdiff_t length)
{
    if (__builtin_expect(length > WIDEST, true))
        copy_by(WIDEST, to, from, x, length);
    else if (length > 32)
        copy_by(32, to, from, x, length);
    else
        copy_by(16, to, from, x, length);
}

#include "sprite/blit/kernels/move_set.h"

const struct fbk_blit_kernels FBK_SIMD_NAME(fbk_blit_kernels) = MOVE_KERNELS;
