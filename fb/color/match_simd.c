/* The matcher's vector kernels. A lane is a candidate. Lists are too short to gain from 64 bytes. */
#include "core/simd/simd.h"
#include "fb/color/match.h"

#if VECTOR_BYTES > 16
#define LANES 8
#define INTRINSIC(name, a, b) _mm256_##name((__m256i)(a), (__m256i)(b))
#else
#define LANES 4
#define INTRINSIC(name, a, b) _mm_##name((__m128i)(a), (__m128i)(b))
#endif

enum { SHORT_LIST = FBK_MATCH_GROUP };

typedef uint32_t lanes __attribute__((vector_size(LANES * 4)));
typedef int32_t scores __attribute__((vector_size(LANES * 4)));
typedef int16_t halves __attribute__((vector_size(LANES * 4)));

/* Blue, green, red and a spare, in the lower half. */
typedef int16_t wide_color __attribute__((vector_size(16)));

#ifdef FBK_SIMD_NEON

ALWAYS_INLINE wide_color color_of(uint32_t rgb)
{
    return (wide_color)vmovl_u8((uint8x8_t)vdup_n_u32(rgb));
}

ALWAYS_INLINE uint32_t rgb_of(wide_color color)
{
    return vget_lane_u32((uint32x2_t)vqmovun_s16((int16x8_t)color), 0);
}

ALWAYS_INLINE wide_color within_byte(wide_color color)
{
    return (wide_color)vmovl_u8(vqmovun_s16((int16x8_t)color));
}

/* Each lane's two products, added. */
ALWAYS_INLINE scores multiply_pairs(halves a, halves b)
{
    const int32x4_t low = vmull_s16(vmovn_s32((int32x4_t)a), vmovn_s32((int32x4_t)b));
    return (scores)vmlal_s16(low, vshrn_n_s32((int32x4_t)a, 16), vshrn_n_s32((int32x4_t)b, 16));
}

ALWAYS_INLINE scores least(scores a, scores b)
{
    return (scores)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

ALWAYS_INLINE int least_lane(scores all)
{
    const int32x2_t two = vmin_s32(vget_low_s32((int32x4_t)all), vget_high_s32((int32x4_t)all));
    return vget_lane_s32(vpmin_s32(two, two), 0);
}

#else

ALWAYS_INLINE wide_color color_of(uint32_t rgb)
{
    return (wide_color)_mm_unpacklo_epi8(_mm_cvtsi32_si128((int)rgb), _mm_setzero_si128());
}

ALWAYS_INLINE uint32_t rgb_of(wide_color color)
{
    return (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16((__m128i)color, (__m128i)color));
}

ALWAYS_INLINE wide_color within_byte(wide_color color)
{
    return (wide_color)_mm_min_epi16(_mm_max_epi16((__m128i)color, _mm_setzero_si128()), _mm_set1_epi16(255));
}

ALWAYS_INLINE scores multiply_pairs(halves a, halves b)
{
    return (scores)INTRINSIC(madd_epi16, a, b);
}

#ifdef FBK_SIMD_SSE2
/* SSE2 has no such minimum of integers, but positive floats are ordered as their bits are. */
#define LEAST_OF_4(a, b) ((__m128i)_mm_min_ps((__m128)(a), (__m128)(b)))
#else
#define LEAST_OF_4(a, b) _mm_min_epi32(a, b)
#endif

ALWAYS_INLINE scores least(scores a, scores b)
{
#ifdef FBK_SIMD_SSE2
    return (scores)LEAST_OF_4(a, b);
#else
    return (scores)INTRINSIC(min_epi32, a, b);
#endif
}

ALWAYS_INLINE int least_lane(scores all)
{
#ifdef FBK_SIMD_SSE2
    __m128i four = (__m128i)all;
#else
    __m128i four = LEAST_OF_4(_mm256_castsi256_si128((__m256i)all), _mm256_extracti128_si256((__m256i)all, 1));
#endif
    four = LEAST_OF_4(four, _mm_shuffle_epi32(four, 0x4e));
    return _mm_cvtsi128_si32(LEAST_OF_4(four, _mm_shuffle_epi32(four, 0xb1)));
}

#endif

ALWAYS_INLINE wide_color plus(wide_color a, wide_color b, int16_t times)
{
    return a + b * times;
}

ALWAYS_INLINE wide_color with_error(wide_color color, wide_color sixteenths)
{
    return within_byte(color + sixteenths / 16);
}

ALWAYS_INLINE wide_color load_error(const struct fbk_dither_error *errors)
{
    typedef uint64_t two_longs __attribute__((vector_size(16)));
    uint64_t bits;
    memcpy(&bits, errors, sizeof bits);
    return (wide_color)(two_longs){ bits, 0 };
}

ALWAYS_INLINE void store_error(struct fbk_dither_error *errors, wide_color value)
{
    memcpy(errors, &value, sizeof *errors);
}

struct channels {
    halves red_blue, green;
};

ALWAYS_INLINE struct channels channels_of(lanes colors)
{
    return (struct channels){ (halves)(colors & 0xff00ff), (halves)(colors >> 8 & 0xff) };
}

ALWAYS_INLINE lanes load_lanes(const uint32_t *colors)
{
    lanes loaded;
    memcpy(&loaded, colors, sizeof loaded);
    return loaded;
}

/* The index goes in the low byte under the distance. Bit 30 keeps a score from being a denormal float. */
ALWAYS_INLINE scores score_group(const uint32_t *colors, struct channels wanted)
{
    scores best = { 0 };
#pragma GCC unroll 2
    for (int i = 0; i < FBK_MATCH_GROUP; i += LANES) {
        const lanes some = load_lanes(colors + i);
        const struct channels ours = channels_of(some);
        const halves red_blue = ours.red_blue - wanted.red_blue, green = ours.green - wanted.green;
        const scores distance = multiply_pairs(red_blue, red_blue) + multiply_pairs(green, green);
        const scores here = distance << 8 | (scores)(some >> 24 | (LANES == 4) << 30);
        best = i ? least(best, here) : here;
    }
    return best;
}

ALWAYS_INLINE int closest(const uint32_t *colors, int count, uint32_t rgb)
{
    const struct channels wanted = channels_of((lanes){ 0 } + rgb);
    scores best = score_group(colors, wanted);
    for (int i = FBK_MATCH_GROUP; i < count; i += FBK_MATCH_GROUP) best = least(best, score_group(colors + i, wanted));
    return least_lane(best) & 255;
}

ALWAYS_INLINE scores lag_of(halves ours, halves theirs, halves corner, int16_t side)
{
    const halves at = corner + ((ours > theirs) & (int16_t)(side - 1));
    return multiply_pairs(ours - theirs, ours + theirs - at - at);
}

ALWAYS_INLINE int keep_candidates(const uint32_t *colors, int count, uint32_t central, uint32_t corner, int side,
                                  uint32_t *list)
{
    const struct channels theirs = channels_of((lanes){ 0 } + central), low = channels_of((lanes){ 0 } + corner);
    int32_t keeps[FBK_COLORS];
    for (int i = 0; i < count; i += LANES) {
        const struct channels ours = channels_of(load_lanes(colors + i));
        const scores keep = lag_of(ours.red_blue, theirs.red_blue, low.red_blue, (int16_t)side) +
                                lag_of(ours.green, theirs.green, low.green, (int16_t)side) <=
                            0;
        memcpy(keeps + i, &keep, sizeof keep);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        list[kept] = colors[i];
        kept -= keeps[i];
    }
    return kept;
}

#include "fb/color/search.h"

const struct fbk_match_kernels
    FBK_SIMD_NAME(fbk_match_kernels) = { .find_among = find_among, .find = find, .dither = dither };
