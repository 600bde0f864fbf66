/* The vector kernels that go through the palette. A part of kernels_simd.c. */
#ifndef FB_DISPLAY_PAINT_LOOK_UP_SIMD_H
#define FB_DISPLAY_PAINT_LOOK_UP_SIMD_H

#include "core/simd/lookup.h"
#include "fb/display/paint/block_simd.h"

/* These build blocks from single pixels, each `size` bytes wide. Only the indices are unknown at compile time. */

/* The pixel that covers byte `at` of the result. */
ALWAYS_INLINE const uint32_t *pixel_at(const uint8_t *indices, const uint32_t *pixels, int size, int at)
{
    return &pixels[fbk_index_in_word(indices, at / size)];
}

/* The pixels at every fourth byte from `at` on. */
ALWAYS_INLINE vector_u32 every_fourth(const uint8_t *indices, const uint32_t *pixels, int size, int at)
{
#define PIXEL(lane) pixel_at(indices, pixels, size, at + 4 * (lane))
#define IS_NEW(lane) ((at + 4 * (lane)) % size < 4)
#if defined(FBK_SIMD_AVX512)
    __m512i made = _mm512_set1_epi32((int)*PIXEL(0));
    FOR_EACH_ROW (lane, 16)
        if (lane && IS_NEW(lane)) made = _mm512_mask_set1_epi32(made, (__mmask16)(0xffff << lane), (int)*PIXEL(lane));
    return (vector_u32)made;
#elif defined(FBK_SIMD_AVX2)
    __m256i made = _mm256_set1_epi32((int)*PIXEL(0));
#define FROM_LANE_ON(lane) \
    if (IS_NEW(lane)) made = _mm256_blend_epi32(made, _mm256_set1_epi32((int)*PIXEL(lane)), 255 << (lane)&255)
    FROM_LANE_ON(1);
    FROM_LANE_ON(2);
    FROM_LANE_ON(3);
    FROM_LANE_ON(4);
    FROM_LANE_ON(5);
    FROM_LANE_ON(6);
    FROM_LANE_ON(7);
    return (vector_u32)made;
#elif defined(__arm__)
    /* Here gcc would take the initialiser below through the stack. */
    uint32x2_t low = vld1_dup_u32(PIXEL(0)), high = vld1_dup_u32(PIXEL(2));
    if (IS_NEW(1)) low = vld1_lane_u32(PIXEL(1), low, 1);
    if (IS_NEW(3)) high = vld1_lane_u32(PIXEL(3), high, 1);
    return (vector_u32)vcombine_u32(low, high);
#else
#if defined(FBK_SIMD_SSE2)
    /* SSE2 can load only half a vector at a time. Each load takes two table entries, and the shuffle drops one. */
#define TWO(lane) _mm_loadh_pi((__m128)_mm_loadl_epi64((const void *)PIXEL(lane)), (const void *)PIXEL((lane) + 1))
    if (size <= 4) return (vector_u32)_mm_shuffle_ps(TWO(0), TWO(2), _MM_SHUFFLE(2, 0, 2, 0));
#endif
    return (vector_u32){ *PIXEL(0), *PIXEL(1), *PIXEL(2), *PIXEL(3) };
#endif
}

ALWAYS_INLINE void make_block(vector_u8 made[BLOCK_VECTORS], const uint8_t *indices, const uint32_t *pixels, int size,
                              int block)
{
    FOR_EACH_VECTOR (i) {
        const int at = block * FBK_BLOCK_BYTES + i * VECTOR_BYTES;
        const vector_u32 low = every_fourth(indices, pixels, size, at);
        made[i] = (vector_u8)(size % 4 ? low >> 16 | every_fourth(indices, pixels, size, at + 2) << 16 : low);
    }
}

/* The pattern of pixels within blocks repeats after 1, 3 or 5 blocks, so that many are unrolled. */
ALWAYS_INLINE void expand_sized(const struct fbk_targets *to, struct fbk_range blocks, const uint8_t *indices,
                                const uint32_t *pixels, int size)
{
    const int period = size / (size & -size), period_pixels = period * FBK_BLOCK_BYTES / size;
    ptrdiff_t at = (ptrdiff_t)blocks.first * FBK_BLOCK_BYTES;
    const ptrdiff_t end = (ptrdiff_t)blocks.end * FBK_BLOCK_BYTES;
    indices += blocks.first / period * period_pixels;
    for (int skip = blocks.first % period;; skip = 0, indices += period_pixels) {
        FOR_EACH_ROW (block, period) {
            if (period > 1 && block < skip) continue;
            vector_u8 made[BLOCK_VECTORS];
            make_block(made, indices, pixels, size, block);
            store_to_all(to, at, made);
            if ((at += FBK_BLOCK_BYTES) == end) return;
        }
    }
}

static bool expand(const struct fbk_targets *targets, struct fbk_range blocks, const uint8_t *indices,
                   const uint32_t *pixels, int size)
{
    /* For such small pixels, AVX-512's byte permutes in look_up and stretch are faster. */
    if (BLOCK_VECTORS == 1 && size < 8) return false;
    const struct fbk_targets own = *targets, *to = &own; /* a copy, so that it can stay in registers */
    switch (size) {
#define CASE(size) \
    case size: expand_sized(to, blocks, indices, pixels, size); return true;
        FBK_EACH_EXPANDED_SIZE(CASE)
    default: return false;
    }
}

#if defined(FBK_SIMD_AVX512)
ALWAYS_INLINE __m512i look_up_plane(const uint8_t plane[FBK_COLORS], __m512i indices)
{
    struct vector_table table;
    vector_table_load(&table, plane);
    return (__m512i)vector_look_up(&table, (vector_u8)indices);
}

/* Interleaving works within lanes, so each index is first moved to the lane that will hold its pixel. */
ALWAYS_INLINE void look_up_some(uint8_t *to, const uint8_t *from, const struct fbk_color_table *table, int bytes)
{
    const __m512i order = bytes == 4 ? _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)
                                     : _mm512_setr_epi32(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    const __m512i indices = _mm512_permutexvar_epi32(order, _mm512_loadu_si512(from));
    const __m512i a = look_up_plane(table->planes[0], indices);
    const __m512i b = look_up_plane(table->planes[1], indices);
    const __m512i low[] = { _mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b) };
    if (bytes == 2) {
        FOR_EACH_ROW (i, 2) _mm512_storeu_si512(to + 64 * i, low[i]);
        return;
    }
    const __m512i c = look_up_plane(table->planes[2], indices);
    const __m512i d = look_up_plane(table->planes[3], indices);
    const __m512i high[] = { _mm512_unpacklo_epi8(c, d), _mm512_unpackhi_epi8(c, d) };
    FOR_EACH_ROW (i, 2) {
        _mm512_storeu_si512(to + 128 * i, _mm512_unpacklo_epi16(low[i], high[i]));
        _mm512_storeu_si512(to + 128 * i + 64, _mm512_unpackhi_epi16(low[i], high[i]));
    }
}

ALWAYS_INLINE int look_up_step(int bytes)
{
    (void)bytes;
    return VECTOR_BYTES;
}
#else
/* A table of 256 entries is too large for these CPUs' byte shuffles, and their gathers are slower than single loads. */
ALWAYS_INLINE void look_up_some(uint8_t *to, const uint8_t *from, const struct fbk_color_table *table, int bytes)
{
    vector_u8 made[BLOCK_VECTORS];
    make_block(made, from, table->pixels, bytes, 0);
    store_block(to, made);
}

ALWAYS_INLINE int look_up_step(int bytes)
{
    return FBK_BLOCK_BYTES / bytes;
}
#endif

ALWAYS_INLINE void look_up_sized(uint8_t *to, const uint8_t *indices, int count, const struct fbk_color_table *table,
                                 int bytes)
{
    const ptrdiff_t last = count - look_up_step(bytes);
    for (ptrdiff_t x = 0; x < last; x += look_up_step(bytes)) look_up_some(to + x * bytes, indices + x, table, bytes);
    look_up_some(to + last * bytes, indices + last, table, bytes);
}

static void look_up(uint8_t *restrict to, const uint8_t *indices, int count, const struct fbk_color_table *table,
                    int bytes)
{
    if (count >= look_up_step(4) && bytes == 4)
        look_up_sized(to, indices, count, table, 4);
    else if (count >= look_up_step(2) && bytes == 2)
        look_up_sized(to, indices, count, table, 2);
    else
        fbk_paint_kernels_c.look_up(to, indices, count, table, bytes);
}

#endif
