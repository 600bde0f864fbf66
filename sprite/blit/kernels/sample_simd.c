/* The sampling kernels over vectors. Byte shuffles do the stretching and the turning. */
#include "core/memory.h"
#include "core/simd/simd.h"
#include "sprite/blit/kernels/sample.h"

#ifdef FBK_SIMD_SSE2
/* SSE2 has no byte shuffle. */
static void stretch(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height)
{
    fbk_sample_kernels_c.stretch(to, pitch, rows, columns, width, height);
}

static void turn_blocks(uint8_t *to, ptrdiff_t pitch, const struct fbk_turn *turn, int width, int height)
{
    fbk_sample_kernels_c.turn(to, pitch, turn, width, height);
}
#else
ALWAYS_INLINE void store16(uint8_t *to, bytes16 value)
{
    memcpy(to, &value, sizeof value);
}

/* An index of 0x80 or more gives 0. */
ALWAYS_INLINE bytes16 pick(bytes16 table, bytes16 indices)
{
#if defined(__aarch64__)
    return (bytes16)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
#elif defined(FBK_SIMD_NEON)
    const uint8x8x2_t halves = { { vget_low_u8((uint8x16_t)table), vget_high_u8((uint8x16_t)table) } };
    return (bytes16)vcombine_u8(vtbl2_u8(halves, vget_low_u8((uint8x16_t)indices)),
                                vtbl2_u8(halves, vget_high_u8((uint8x16_t)indices)));
#else
    return (bytes16)_mm_shuffle_epi8((__m128i)table, (__m128i)indices);
#endif
}

static void stretch(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height)
{
    enum { MOST_WINDOWS = 6 };
    for (int x = 0; x < width; x += 16, to += 16, columns += 16) {
        const int first = FBK_MIN(columns[0], columns[15]), windows = abs(columns[15] - columns[0]) / 16 + 1;
        if (windows > MOST_WINDOWS) {
            fbk_sample_kernels_c.stretch(to, pitch, rows, columns, 16, height);
            continue;
        }
        uint8_t offsets[16];
        for (int i = 0; i < 16; i++) offsets[i] = (uint8_t)(columns[i] - first);
        bytes16 indices = load16(offsets);
        const bytes16 nearest = indices | (bytes16)(indices > 15);
#pragma GCC unroll 4
        for (int y = 0; y < height; y++) store16(to + y * pitch, pick(load16(rows[y] + first), nearest));
        for (int window = 1; window < windows; window++) {
            indices -= 16;
            const bytes16 own = indices | (bytes16)(indices > 15);
            for (int y = 0; y < height; y++)
                store16(to + y * pitch, load16(to + y * pitch) | pick(load16(rows[y] + first + 16 * window), own));
        }
    }
}

/*
 * Turning goes by blocks of 8 pixels by a few rows. All of a block's samples lie in a small window of the source, from
 * each of whose rows one shuffle picks those that it has.
 */
#if VECTOR_BYTES >= 32
enum { BLOCK_ROWS = 4 };
#else
enum { BLOCK_ROWS = 2 };
#endif
enum { BLOCK_PIXELS = 8 * BLOCK_ROWS, WINDOW = 16 };
typedef int8_t block_bytes __attribute__((vector_size(BLOCK_PIXELS)));
typedef int16_t block_words __attribute__((vector_size(BLOCK_PIXELS)));
typedef uint16_t block_pairs __attribute__((vector_size(BLOCK_PIXELS)));

/* Each sample's distance from the block's least, along one axis: its whole part, and its fraction less a half. */
struct block_offsets {
    block_bytes whole;
    block_words even, odd;
    int64_t least;          /* from the block's corner */
    int reach;              /* how many pixels the samples can cover */
    int window, last_start; /* how many of those a window has, and the last place where it fits */
};

ALWAYS_INLINE bool find_offsets(const struct fbk_plane *plane, struct block_offsets *offsets)
{
    const int64_t across = plane->across, down = plane->down;
    const int64_t spread = 7 * llabs(across) + (BLOCK_ROWS - 1) * llabs(down);
    if (spread >= (WINDOW - 1) << 16) return false;
    offsets->least = 7 * FBK_MIN(across, 0) + (BLOCK_ROWS - 1) * FBK_MIN(down, 0);
    offsets->reach = (int)((spread + 0xffff) >> 16) + 1;
    offsets->window = FBK_MIN(offsets->reach, plane->length);
    offsets->last_start = plane->length - offsets->window;

    /* The high and the low byte of each step go apart, so that 16 bits hold all the sums. */
    static const uint16_t lanes[] = { 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30 };
    block_pairs sample, whole = { 0 };
    memcpy(&sample, lanes, sizeof sample);
#pragma GCC unroll 2
    for (int odd = 0; odd < 2; odd++, sample += 1) {
        const block_pairs x = sample & 7, y = sample >> 3;
        const block_pairs low = x * (uint8_t)across + y * (uint8_t)down + (uint8_t)-offsets->least;
        const block_pairs high =
            x * (uint16_t)(across >> 8) + y * (uint16_t)(down >> 8) + (uint16_t)(-offsets->least >> 8) + (low >> 8);
        offsets->odd = (block_words)((high << 8 | (low & 0xff)) ^ 0x8000);
        if (!odd) offsets->even = offsets->odd;
        whole |= odd ? high & 0xff00 : high >> 8;
    }
    offsets->whole = (block_bytes)whole;
    return true;
}

/* Each sample's place in the window: one more where its fraction and the least sample's carry. */
ALWAYS_INLINE block_bytes places_from(const struct block_offsets *offsets, int64_t least)
{
    const int16_t room = (int16_t)(0x7fff - (least & 0xffff));
    const block_pairs carries =
        ((block_pairs)(offsets->even > room) & 1) | ((block_pairs)(offsets->odd > room) & 0x100);
    return offsets->whole + (block_bytes)carries;
}

ALWAYS_INLINE block_bytes pick_from_row(const uint8_t *row, block_bytes columns)
{
#if VECTOR_BYTES >= 32
    return (block_bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)load16(row)), (__m256i)columns);
#else
    return (block_bytes)pick(load16(row), (bytes16)columns);
#endif
}

/* A window that would cross the source's edge is moved inside, so every block takes the same steps. */
ALWAYS_INLINE block_bytes sample_block(const struct fbk_turn *turn, const struct block_offsets *u_offsets,
                                       const struct block_offsets *v_offsets, int64_t u, int64_t v)
{
    block_bytes picked = { 0 };
    const int left = (int)(u >> 16), top = (int)(v >> 16);
    if ((unsigned)(left + u_offsets->reach) >= (unsigned)(turn->u.length + u_offsets->reach) ||
        (unsigned)(top + v_offsets->reach) >= (unsigned)(turn->v.length + v_offsets->reach))
        return picked;
    const int x = FBK_CLAMP(left, 0, u_offsets->last_start), y = FBK_CLAMP(top, 0, v_offsets->last_start);
    block_bytes columns = places_from(u_offsets, u) + (int8_t)(left - x);
    block_bytes rows = places_from(v_offsets, v) + (int8_t)(top - y);
    columns |= columns > (int8_t)(u_offsets->window - 1);
    const uint8_t *row = turn->pixels + y * turn->pitch + x;
#pragma GCC unroll 2
    for (int i = v_offsets->window; i > 0; i--, row += turn->pitch, rows -= 1)
        picked |= pick_from_row(row, columns) & (rows == 0);
    return picked;
}

ALWAYS_INLINE void store_block(uint8_t *to, ptrdiff_t pitch, block_bytes block)
{
#if VECTOR_BYTES >= 32
    const __m128i halves[] = { _mm256_castsi256_si128((__m256i)block), _mm256_extracti128_si256((__m256i)block, 1) };
    for (int i = 0; i < 2; i++, to += 2 * pitch) {
        _mm_storel_epi64((__m128i *)to, halves[i]);
        _mm_storeh_pi((__m64 *)(to + pitch), (__m128)halves[i]);
    }
#else
    vst1_s8((int8_t *)to, vget_low_s8((int8x16_t)block));
    vst1_s8((int8_t *)to + pitch, vget_high_s8((int8x16_t)block));
#endif
}

static void turn_blocks(uint8_t *to, ptrdiff_t pitch, const struct fbk_turn *given, int width, int height)
{
    const struct fbk_turn turn = *given;
    struct block_offsets u_offsets, v_offsets;
    if (!find_offsets(&turn.u, &u_offsets) || !find_offsets(&turn.v, &v_offsets)) {
        fbk_sample_kernels_c.turn(to, pitch, given, width, height);
        return;
    }
    for (int y = 0; y < height; y += BLOCK_ROWS, to += BLOCK_ROWS * pitch) {
        int64_t u = turn.u.at_corner + y * turn.u.down + u_offsets.least;
        int64_t v = turn.v.at_corner + y * turn.v.down + v_offsets.least;
        for (int x = 0; x < width; x += 8, u += 8 * turn.u.across, v += 8 * turn.v.across)
            store_block(to + x, pitch, sample_block(&turn, &u_offsets, &v_offsets, u, v));
    }
}
#endif

const struct fbk_sample_kernels FBK_SIMD_NAME(fbk_sample_kernels) = { .stretch = stretch, .turn = turn_blocks };
