/* The sampling kernels over vectors. Byte shuffles do the stretching and the turning. */
#include "core/memory.h"
#include "core/simd/simd.h"
#include "sprite/blit/kernels/sample.h"
#include "sprite/blit/kernels/words.h"

#ifdef FBK_SIMD_SSE2
/* SSE2 has no byte shuffle. */
static void stretch(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height)
{
    fbk_sample_kernels_c.stretch(to, pitch, rows, columns, width, height);
}
#else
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

#endif

#ifdef FBK_SIMD_SSE2
/* Vectors work out where the samples are. Picking those places out of a vector takes longer than loading them. */
ALWAYS_INLINE void sample_row(uint8_t *to, int count, struct fbk_walk walk)
{
    _Alignas(16) uint32_t places[FBK_WIDEST_PATCH];
    const vector_u32 lanes = { 0, 1, 2, 3 };
    vector_u32 u = walk.u + lanes * walk.du, v = walk.v + lanes * walk.dv;
    for (int x = 0; x < count; x += 8) {
#pragma GCC unroll 2
        for (int i = 0; i < 8; i += 4, u += 4 * walk.du, v += 4 * walk.dv) {
            const vector_u32 rows = (vector_u32)_mm_madd_epi16((__m128i)v, _mm_set1_epi32(walk.pitch << 16));
            vector_store(places + x + i, (vector_u8)(rows + (u >> 16)));
        }
    }
    const uint32_t *place = places;
    GATHER(to, count, walk.pixels[*place++]); /* NOLINT(clang-analyzer-core.uninitialized.ArraySubscript) */
}

#include "sprite/blit/kernels/turn_rows.h"
#elif defined(__arm__)
/* ARMv7's shuffles reach too few pixels. */
static void turn_rows(uint8_t *to, ptrdiff_t pitch, const struct fbk_turn *turn, int width, int height)
{
    fbk_sample_kernels_c.turn(to, pitch, turn, width, height);
}
#else
/*
 * Turning goes by blocks of 8 pixels by a few rows. All of a block's samples lie in a small window of the source, from
 * each of whose rows one shuffle picks those that it has.
 */
enum { BLOCK_ROWS = 4, WINDOW = 16 };
#ifdef __aarch64__
enum { PARTS = 2, ROWS_AT_ONCE = 4 }; /* the vectors of a block, and the rows that a shuffle reaches */
#else
enum { PARTS = 1, ROWS_AT_ONCE = 1 };
#endif
enum { PART_PIXELS = 8 * BLOCK_ROWS / PARTS };
typedef int8_t block_bytes __attribute__((vector_size(PART_PIXELS)));
typedef int16_t block_words __attribute__((vector_size(PART_PIXELS)));
typedef uint16_t block_pairs __attribute__((vector_size(PART_PIXELS)));

/* Each sample's distance from the block's least, along one axis: its whole part, and its fraction less a half. */
struct block_offsets {
    block_bytes whole[PARTS];
    block_words even[PARTS], odd[PARTS];
    int64_t least;          /* from the block's corner */
    int reach;              /* how many pixels the samples can cover */
    int window, last_start; /* how many of those a window has, and the last place where it fits */
};

/* A window is a multiple of `unit` long. False if none will do. */
ALWAYS_INLINE bool find_offsets(const struct fbk_plane *plane, int unit, struct block_offsets *offsets)
{
    const int64_t across = plane->across, down = plane->down;
    const int64_t spread = 7 * llabs(across) + (BLOCK_ROWS - 1) * llabs(down);
    if (spread >= (WINDOW - 1) << 16) return false;
    offsets->least = 7 * FBK_MIN(across, 0) + (BLOCK_ROWS - 1) * FBK_MIN(down, 0);
    offsets->reach = (int)((spread + 0xffff) >> 16) + 1;
    offsets->window = (FBK_MIN(offsets->reach, plane->length) + unit - 1) & -unit;
    offsets->last_start = plane->length - offsets->window;

    /* The high and the low byte of each step go apart, so that 16 bits hold all the sums. */
    static const uint16_t lanes[] = { 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30 };
    UNROLLED for (int part = 0; part < PARTS; part++)
    {
        block_pairs sample, whole = { 0 };
        memcpy(&sample, lanes + part * PART_PIXELS / 2, sizeof sample);
#pragma GCC unroll 2
        for (int odd = 0; odd < 2; odd++, sample += 1) {
            const block_pairs x = sample & 7, y = sample >> 3;
            const block_pairs low = x * (uint8_t)across + y * (uint8_t)down + (uint8_t)-offsets->least;
            const block_pairs high =
                x * (uint16_t)(across >> 8) + y * (uint16_t)(down >> 8) + (uint16_t)(-offsets->least >> 8) + (low >> 8);
            (odd ? offsets->odd : offsets->even)[part] = (block_words)((high << 8 | (low & 0xff)) ^ 0x8000);
            whole |= odd ? high & 0xff00 : high >> 8;
        }
        offsets->whole[part] = (block_bytes)whole;
    }
    return offsets->last_start >= 0 && offsets->window + unit - 1 <= WINDOW;
}

/* Each sample's place in the window: one more where its fraction and the least sample's carry. */
ALWAYS_INLINE block_bytes places_from(const struct block_offsets *offsets, int part, int64_t least)
{
    const int16_t room = (int16_t)(0x7fff - (least & 0xffff));
    const block_words even = offsets->even[part] > room, odd = offsets->odd[part] > room;
#ifdef __aarch64__
    return offsets->whole[part] - (block_bytes)vtrn1q_u8((uint8x16_t)even, (uint8x16_t)odd);
#else
    return offsets->whole[part] + (block_bytes)((even & 1) | (odd & 0x100));
#endif
}

/* Picks the samples of a window. One whose column is negative, or whose row is not among these, is 0. */
ALWAYS_INLINE void pick_from_rows(const uint8_t *row, ptrdiff_t pitch, int count, const block_bytes columns[PARTS],
                                  block_bytes rows[PARTS], block_bytes picked[PARTS])
{
#ifdef __aarch64__
    uint8x16_t places[PARTS];
    UNROLLED for (int part = 0; part < PARTS; part++) places[part] =
        vqshlq_n_u8((uint8x16_t)rows[part], 4) | (uint8x16_t)columns[part];
    UNROLLED for (int part = 0; part < PARTS; part++) picked[part] = (block_bytes){ 0 };
    do {
        const uint8x16x4_t table = { { vld1q_u8(row), vld1q_u8(row + pitch), vld1q_u8(row + 2 * pitch),
                                       vld1q_u8(row + 3 * pitch) } };
        UNROLLED for (int part = 0; part < PARTS; part++)
        {
            picked[part] = (block_bytes)vqtbx4q_u8((uint8x16_t)picked[part], table, places[part]);
            places[part] -= ROWS_AT_ONCE * WINDOW;
        }
        row += ROWS_AT_ONCE * pitch;
    } while (count -= ROWS_AT_ONCE);
#else
    *picked = (block_bytes){ 0 };
#pragma GCC unroll 2
    for (; count > 0; count--, row += pitch, *rows -= 1)
        *picked |=
            (block_bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)load16(row)), (__m256i)*columns) &
            (*rows == 0);
#endif
}

/* A window that would cross the source's edge is moved inside, so every block takes the same steps. */
ALWAYS_INLINE void sample_block(const struct fbk_turn *turn, const struct block_offsets *u_offsets,
                                const struct block_offsets *v_offsets, int64_t u, int64_t v, block_bytes picked[PARTS])
{
    const int left = (int)(u >> 16), top = (int)(v >> 16);
    if ((unsigned)(left + u_offsets->reach) >= (unsigned)(turn->u.length + u_offsets->reach) ||
        (unsigned)(top + v_offsets->reach) >= (unsigned)(turn->v.length + v_offsets->reach)) {
        UNROLLED for (int part = 0; part < PARTS; part++) picked[part] = (block_bytes){ 0 };
        return;
    }
    const int x = FBK_CLAMP(left, 0, u_offsets->last_start), y = FBK_CLAMP(top, 0, v_offsets->last_start);
    block_bytes columns[PARTS], rows[PARTS];
    UNROLLED for (int part = 0; part < PARTS; part++)
    {
        columns[part] = places_from(u_offsets, part, u) + (int8_t)(left - x);
        rows[part] = places_from(v_offsets, part, v) + (int8_t)(top - y);
        columns[part] |= columns[part] > (int8_t)(u_offsets->window - 1);
    }
    pick_from_rows(turn->pixels + y * turn->pitch + x, turn->pitch, v_offsets->window, columns, rows, picked);
}

ALWAYS_INLINE void store_block(uint8_t *to, ptrdiff_t pitch, const block_bytes block[PARTS])
{
#ifdef __aarch64__
    UNROLLED for (int part = 0; part < PARTS; part++)
    {
        vst1_s8((int8_t *)to + 2 * part * pitch, vget_low_s8(block[part]));
        vst1_s8((int8_t *)to + (2 * part + 1) * pitch, vget_high_s8(block[part]));
    }
#else
    const __m128i halves[] = { _mm256_castsi256_si128((__m256i)*block), _mm256_extracti128_si256((__m256i)*block, 1) };
    for (int i = 0; i < 2; i++, to += 2 * pitch) {
        _mm_storel_epi64((__m128i *)to, halves[i]);
        _mm_storeh_pi((__m64 *)(to + pitch), (__m128)halves[i]);
    }
#endif
}

static void turn_rows(uint8_t *to, ptrdiff_t pitch, const struct fbk_turn *given, int width, int height)
{
    const struct fbk_turn turn = *given;
    struct block_offsets u_offsets, v_offsets;
    if (!find_offsets(&turn.u, 1, &u_offsets) || !find_offsets(&turn.v, ROWS_AT_ONCE, &v_offsets)) {
        fbk_sample_kernels_c.turn(to, pitch, given, width, height);
        return;
    }
    for (int y = 0; y < height; y += BLOCK_ROWS, to += BLOCK_ROWS * pitch) {
        int64_t u = turn.u.at_corner + y * turn.u.down + u_offsets.least;
        int64_t v = turn.v.at_corner + y * turn.v.down + v_offsets.least;
        for (int x = 0; x < width; x += 8, u += 8 * turn.u.across, v += 8 * turn.v.across) {
            block_bytes block[PARTS];
            sample_block(&turn, &u_offsets, &v_offsets, u, v, block);
            store_block(to + x, pitch, block);
        }
    }
}
#endif

const struct fbk_sample_kernels FBK_SIMD_NAME(fbk_sample_kernels) = { .stretch = stretch, .turn = turn_rows };
