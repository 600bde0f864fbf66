/* The sampling kernels over vectors. Indices are worked out many at a time; byte shuffles do the stretching. */
#include "core/memory.h"
#include "core/simd/simd.h"
#include "sprite/blit/sample.h"

typedef uint8_t bytes16 __attribute__((vector_size(16)));

ALWAYS_INLINE bytes16 load16(const uint8_t *from)
{
    bytes16 value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Makes the compiler read an array back from memory, which is quicker than picking a vector's lanes out. */
#define THROUGH_MEMORY(array) __asm__("" : "+m"(array))

#ifdef FBK_SIMD_SSE2
static void stretch(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height)
{
    fbk_sample_kernels_c.stretch(to, pitch, rows, columns, width, height); /* SSE2 has no byte shuffle */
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
        for (int window = 0; window < windows; window++, indices -= 16) {
            const bytes16 own = indices | (bytes16)(indices > 15);
            for (int y = 0; y < height; y++) {
                bytes16 picked = pick(load16(rows[y] + first + 16 * window), own);
                if (window) picked |= load16(to + y * pitch);
                memcpy(to + y * pitch, &picked, sizeof picked);
            }
        }
    }
}
#endif

#if VECTOR_BYTES >= 32
enum { WALK_LANES = 8 };
#else
enum { WALK_LANES = 4 };
#endif
typedef uint32_t walk_lanes __attribute__((vector_size(4 * WALK_LANES)));
typedef int32_t signed_lanes __attribute__((vector_size(4 * WALK_LANES)));

ALWAYS_INLINE walk_lanes pixel_offsets(walk_lanes u, walk_lanes v, uint32_t pitch)
{
#if defined(FBK_SIMD_NEON)
    return (v >> 16) * pitch + (u >> 16);
#elif defined(FBK_SIMD_SSE2)
    return (walk_lanes)_mm_madd_epi16((__m128i)(u >> 16 | (v & 0xffff0000)), _mm_set1_epi32((int)(pitch << 16 | 1)));
#else
    const __m256i pairs = _mm256_blend_epi16((__m256i)(u >> 16), (__m256i)v, 0xaa);
    return (walk_lanes)_mm256_madd_epi16(pairs, _mm256_set1_epi32((int)(pitch << 16 | 1)));
#endif
}

/* Rows go in whole groups, so that their ends cost no branches. Lanes past the end read the 0 after the picture. */
static void turn(const struct fbk_walk *walk, const struct fbk_walk_row *rows, int count)
{
    enum { GROUP = 8 };
    const uint8_t *pixels = walk->pixels;
    const uint32_t du = (uint32_t)walk->du, dv = (uint32_t)walk->dv, pitch = (uint32_t)walk->width;
    const uint32_t nothing = pitch * (uint32_t)walk->height;
    walk_lanes lane;
    for (int i = 0; i < WALK_LANES; i++) lane[i] = (uint32_t)i;
    const walk_lanes lane_u = lane * du, lane_v = lane * dv;
    for (int i = 0; i < count; i++) {
        const struct fbk_walk_row row = rows[i];
        walk_lanes u = lane_u + row.u, v = lane_v + row.v;
        signed_lanes left = row.count - (signed_lanes)lane;
        for (uint8_t *to = row.to; to < row.to + row.count; to += GROUP) {
            uint32_t offsets[GROUP];
#pragma GCC unroll 2
            for (int j = 0; j < GROUP;
                 j += WALK_LANES, u += du * WALK_LANES, v += dv * WALK_LANES, left -= WALK_LANES) {
                const walk_lanes some = ((pixel_offsets(u, v, pitch) ^ nothing) & (walk_lanes)(left > 0)) ^ nothing;
                memcpy(offsets + j, &some, sizeof some);
            }
            THROUGH_MEMORY(offsets);
#pragma GCC unroll 8
            for (int j = 0; j < GROUP; j++) to[j] = pixels[offsets[j]];
        }
    }
}

ALWAYS_INLINE void interleave(uint16_t pairs[16], bytes16 low, bytes16 high)
{
#ifdef FBK_SIMD_NEON
    vst2q_u8((uint8_t *)pairs, (uint8x16x2_t){ { (uint8x16_t)low, (uint8x16_t)high } });
#else
    _mm_storeu_si128((__m128i *)pairs, _mm_unpacklo_epi8((__m128i)low, (__m128i)high));
    _mm_storeu_si128((__m128i *)pairs + 1, _mm_unpackhi_epi8((__m128i)low, (__m128i)high));
#endif
}

ALWAYS_INLINE bool all_zero(bytes16 pixels)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    return !(((halves)pixels)[0] | ((halves)pixels)[1]);
}

ALWAYS_INLINE bytes16 blended(bytes16 source, bytes16 under, const uint8_t *table)
{
    if (all_zero(source)) return under;
    uint16_t at[16];
    interleave(at, under, source);
    THROUGH_MEMORY(at);
#define FOUR(i) table[at[i]], table[at[(i) + 1]], table[at[(i) + 2]], table[at[(i) + 3]]
    const bytes16 mixed = { FOUR(0), FOUR(4), FOUR(8), FOUR(12) }, clear = (bytes16)(source == 0);
    return (under & clear) | (mixed & ~clear);
}

static void blend_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width,
                       int height, const fbk_blend *blend)
{
    const int whole = width & ~15;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < whole; x += 16) {
            uint8_t *at = to + y * to_pitch + x;
            const bytes16 result = blended(load16(from + y * from_pitch + x), load16(at), (const uint8_t *)blend);
            memcpy(at, &result, sizeof result);
        }
    }
    if (whole < width)
        fbk_sample_kernels_c.blend(to + whole, to_pitch, from + whole, from_pitch, width - whole, height, blend);
}

const struct fbk_sample_kernels
    FBK_SIMD_NAME(fbk_sample_kernels) = { .stretch = stretch, .turn = turn, .blend = blend_rows };
