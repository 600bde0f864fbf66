/* The vector kernels. The plain C kernels finish rows that do not fill a block. */
#include "fb/display/paint/look_up_simd.h"

/* A bit for each of a block's eight cells that is not all zero. */
ALWAYS_INLINE uint8_t nonzero_cells(const vector_u8 block[BLOCK_VECTORS])
{
#if defined(FBK_SIMD_AVX512)
    return _mm512_test_epi64_mask((__m512i)block[0], (__m512i)block[0]);
#elif defined(FBK_SIMD_AVX2)
    const __m256i zero = _mm256_setzero_si256();
    return (uint8_t) ~(_mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64((__m256i)block[0], zero)) |
                       _mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64((__m256i)block[1], zero)) << 4);
#elif defined(FBK_SIMD_SSE2)
    /* Narrowing with saturation never turns a number into zero. */
    const __m128i halves = _mm_packs_epi16(_mm_packs_epi32((__m128i)block[0], (__m128i)block[1]),
                                           _mm_packs_epi32((__m128i)block[2], (__m128i)block[3]));
    return (uint8_t)~_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_packs_epi16(halves, halves), _mm_setzero_si128()));
#elif defined(__aarch64__)
    const uint16x8_t cells = vqmovn_high_u32(vqmovn_u32(vpmaxq_u32((uint32x4_t)block[0], (uint32x4_t)block[1])),
                                             vpmaxq_u32((uint32x4_t)block[2], (uint32x4_t)block[3]));
    return (uint8_t)vaddvq_u16(vtstq_u16(cells, cells) & (uint16x8_t){ 1, 2, 4, 8, 16, 32, 64, 128 });
#else
    const uint32x4_t low = vcombine_u32(vqmovn_u64((uint64x2_t)block[0]), vqmovn_u64((uint64x2_t)block[1]));
    const uint32x4_t high = vcombine_u32(vqmovn_u64((uint64x2_t)block[2]), vqmovn_u64((uint64x2_t)block[3]));
    const uint8x8_t cells = vqmovn_u16(vcombine_u16(vqmovn_u32(low), vqmovn_u32(high)));
    const uint8x8_t bits = vand_u8(vtst_u8(cells, cells), vcreate_u8(0x8040201008040201));
    return vget_lane_u8((uint8x8_t)vpaddl_u32(vpaddl_u16(vpaddl_u8(bits))), 0);
#endif
}

static bool keep(struct fbk_rows kept, struct fbk_rows fresh, const struct fbk_cells *cells, int y, int rows)
{
    const int width = cells->width;
    const size_t blocks = (size_t)width / FBK_BLOCK_BYTES;
    bool changed = false;
    for (int row = 0; row < rows; row++, kept.pixels += kept.pitch, fresh.pixels += fresh.pitch) {
        uint64_t *marks = fbk_cells_row(cells, y + row);
        const uint8_t *from = fresh.pixels;
        uint8_t *old = kept.pixels;
        for (size_t block = 0; block < blocks; block++, old += FBK_BLOCK_BYTES, from += FBK_BLOCK_BYTES) {
            vector_u8 pixels[BLOCK_VECTORS], differences[BLOCK_VECTORS];
            load_block(pixels, from);
            FOR_EACH_VECTOR (i) differences[i] = pixels[i] ^ vector_load(old + i * VECTOR_BYTES);
            const uint8_t differing = nonzero_cells(differences);
            if (!differing) continue;
            store_block(old, pixels);
            ((uint8_t *)marks)[block] |= differing;
            changed = true;
        }
        if (width % FBK_BLOCK_BYTES)
            changed |= fbk_keep_row(kept.pixels, fresh.pixels, width & -FBK_BLOCK_BYTES, width, marks);
    }
    return changed;
}

static void find(struct fbk_rows picture, const struct fbk_cells *cells, uint8_t low, uint8_t high)
{
    const int count = (cells->width + FBK_CELL_PIXELS - 1) / FBK_CELL_PIXELS;
    const uint8_t range = (uint8_t)(high - low);
    for (int y = 0; y < cells->height; y++) {
        uint8_t *marks = (uint8_t *)fbk_cells_row(cells, y);
        const uint8_t *from = picture.pixels + y * picture.pitch;
        for (int left = count; left > 0; left -= 8, from += FBK_BLOCK_BYTES) {
            vector_u8 inside[BLOCK_VECTORS];
            FOR_EACH_VECTOR (i) inside[i] = (vector_u8)(vector_load(from + i * VECTOR_BYTES) - low <= range);
            *marks++ |= (uint8_t)(nonzero_cells(inside) & (left < 8 ? (1 << left) - 1 : 255));
        }
    }
}

ALWAYS_INLINE void interleave(bytes16 a, bytes16 b, bytes16 to[2])
{
#if defined(FBK_SIMD_NEON)
    const uint8x16x2_t both = vzipq_u8((uint8x16_t)a, (uint8x16_t)b);
    to[0] = (bytes16)both.val[0];
    to[1] = (bytes16)both.val[1];
#else
    to[0] = (bytes16)_mm_unpacklo_epi8((__m128i)a, (__m128i)b);
    to[1] = (bytes16)_mm_unpackhi_epi8((__m128i)a, (__m128i)b);
#endif
}

static void transpose(struct fbk_rows to, struct fbk_rows from, int width, int height)
{
    enum { TILE = FBK_ROTATE_TILE };
    if (width < TILE || height != TILE) {
        fbk_paint_kernels_c.transpose(to, from, width, height);
        return;
    }
    for (int next = 0; next < width; next += TILE) {
        const int x = FBK_MIN(next, width - TILE);
        bytes16 rows[TILE], mixed[TILE];
        FOR_EACH_ROW (i, TILE) memcpy(&rows[i], from.pixels + i * from.pitch + x, TILE);
        /* Four perfect shuffles transpose the tile. */
        FOR_EACH_ROW (round, 2) {
            FOR_EACH_ROW (i, TILE / 2) interleave(rows[i], rows[i + TILE / 2], &mixed[2 * i]);
            FOR_EACH_ROW (i, TILE / 2) interleave(mixed[i], mixed[i + TILE / 2], &rows[2 * i]);
        }
        FOR_EACH_ROW (i, TILE) memcpy(to.pixels + (x + i) * to.pitch, &rows[i], TILE);
    }
}

#if defined(FBK_SIMD_SSE2)
/* With no byte shuffle, each pixel fills whole vectors. The next pixel overwrites any excess. */
ALWAYS_INLINE void stretch_sized(uint8_t *wide, const uint8_t *narrow, struct fbk_range pixels,
                                 const struct fbk_stretch *plan, int bytes)
{
    const int32_t *starts = plan->starts;
    uint8_t *to = wide + starts[pixels.first];
    for (int x = pixels.first; x < pixels.end; x++) {
        uint32_t pixel = 0;
        memcpy(&pixel, narrow + x * bytes, (size_t)bytes);
        const vector_u8 filled = (vector_u8)(bytes == 4 ? _mm_set1_epi32((int)pixel) : _mm_set1_epi16((short)pixel));
        uint8_t *const end = wide + starts[x + 1];
        vector_store(to, filled);
        while ((to += VECTOR_BYTES) < end) vector_store(to, filled);
        to = end;
    }
}

static void stretch(const struct fbk_targets *to, struct fbk_range bytes, const uint8_t *narrow,
                    struct fbk_range pixels, const struct fbk_stretch *plan)
{
    if (plan->pixel_bytes % 2 || plan->factor == 2)
        fbk_paint_kernels_c.stretch(to, bytes, narrow, pixels, plan);
    else if (plan->pixel_bytes == 4)
        stretch_sized(to->rows[0], narrow, pixels, plan, 4);
    else
        stretch_sized(to->rows[0], narrow, pixels, plan, 2);
}

enum { STRETCH_TARGETS = 0 };
#else
ALWAYS_INLINE vector_u8 shuffled(const uint8_t *narrow, const int32_t *origins, vector_u8 picks)
{
#if defined(FBK_SIMD_AVX512)
    return (vector_u8)_mm512_permutexvar_epi8((__m512i)picks, _mm512_loadu_si512(narrow + origins[0]));
#elif defined(FBK_SIMD_AVX2)
    const __m256i lanes = _mm256_loadu2_m128i((const void *)(narrow + origins[1]), (const void *)(narrow + origins[0]));
    return (vector_u8)_mm256_shuffle_epi8(lanes, (__m256i)picks);
#elif defined(__aarch64__)
    return (vector_u8)vqtbl1q_u8(vld1q_u8(narrow + origins[0]), (uint8x16_t)picks);
#else
    const uint8x8x2_t lane = { { vld1_u8(narrow + origins[0]), vld1_u8(narrow + origins[0] + 8) } };
    return (vector_u8)vcombine_u8(vtbl2_u8(lane, vget_low_u8((uint8x16_t)picks)),
                                  vtbl2_u8(lane, vget_high_u8((uint8x16_t)picks)));
#endif
}

static void stretch(const struct fbk_targets *to, struct fbk_range bytes, const uint8_t *narrow,
                    struct fbk_range pixels, const struct fbk_stretch *plan)
{
    (void)pixels;
    const struct fbk_targets own = *to; /* a copy, so that it can stay in registers */
    const struct fbk_shuffles shuffles = BLOCK_VECTORS == 1 ? plan->blocks : plan->lanes;
    const size_t piece = BLOCK_VECTORS == 1 ? FBK_BLOCK_BYTES : FBK_LANE_BYTES;
    for (size_t block = bytes.first & -FBK_BLOCK_BYTES; block < (size_t)bytes.end; block += FBK_BLOCK_BYTES) {
        vector_u8 made[BLOCK_VECTORS];
        FOR_EACH_VECTOR (i) {
            const size_t at = block + i * VECTOR_BYTES;
            made[i] = shuffled(narrow, shuffles.origins + at / piece, vector_load(shuffles.picks + at));
        }
        store_to_all(&own, (ptrdiff_t)block, made);
    }
}

enum { STRETCH_TARGETS = ROWS_AT_ONCE };
#endif

/* mean_of rounds up. high_product is the top half of a product of numbers below 2^15. */
#if defined(FBK_SIMD_NEON)
#define mean_of(a, b) (vector_u8) vrhaddq_u8((uint8x16_t)(a), (uint8x16_t)(b))
#define high_product(a, b) ((vector_u16)vqdmulhq_s16((int16x8_t)(a), (int16x8_t)(b)) >> 1)
#else
#define mean_of(a, b) (vector_u8) X86(avg_epu8)((x86_vector)(a), (x86_vector)(b))
#define high_product(a, b) (vector_u16) X86(mulhi_epu16)((x86_vector)(a), (x86_vector)(b))
#endif

static void average(uint8_t *to, struct fbk_rows from, int count, int bytes)
{
    enum { MOST_ROWS = 16 }; /* up to here, multiplying by a 16-bit reciprocal divides exactly */
    if (count == 2) {
        for (ptrdiff_t at = 0; at < bytes; at += FBK_BLOCK_BYTES) {
            vector_u8 a[BLOCK_VECTORS], b[BLOCK_VECTORS];
            load_block(a, from.pixels + at);
            load_block(b, from.pixels + from.pitch + at);
            FOR_EACH_VECTOR (i) a[i] = mean_of(a[i], b[i]);
            store_block(to + at, a);
        }
    } else if (count <= MOST_ROWS) {
        const vector_u16 zero = { 0 }, half = zero + (uint16_t)(count / 2);
        const vector_u16 reciprocal = zero + (uint16_t)(UINT16_MAX / count + 1);
        for (ptrdiff_t at = 0; at < bytes; at += VECTOR_BYTES) {
            vector_u16 even = half, odd = half;
            for (int row = 0; row < count; row++) {
                const vector_u16 pairs = (vector_u16)vector_load(from.pixels + row * from.pitch + at);
                even += pairs & 255, odd += pairs >> 8;
            }
            vector_store(to + at, (vector_u8)(high_product(even, reciprocal) | high_product(odd, reciprocal) << 8));
        }
    } else {
        fbk_paint_kernels_c.average(to, from, count, bytes);
    }
}

ALWAYS_INLINE void repeat_block(const struct fbk_targets *to, const uint8_t *from, ptrdiff_t at)
{
    vector_u8 block[BLOCK_VECTORS];
    load_block(block, from + at);
    store_to_all(to, at, block);
}

static void repeat(struct fbk_rows to, int rows, const uint8_t *from, int bytes)
{
    if (bytes < FBK_BLOCK_BYTES) {
        fbk_paint_kernels_c.repeat(to, rows, from, bytes);
        return;
    }
    const int step = ROWS_AT_ONCE > 2 && to.pitch % FBK_BLOCK_BYTES == 0 ? ROWS_AT_ONCE : 1;
    const ptrdiff_t last = bytes - FBK_BLOCK_BYTES;
    for (int y = 0; y < rows; y += step) {
        struct fbk_targets some = { .count = FBK_MIN(rows - y, step) };
        FOR_EACH_ROW (row, ROWS_AT_ONCE) some.rows[row] = fbk_rows_at(to, 0, FBK_MIN(y + row, rows - 1)).pixels;
        ptrdiff_t at = (ptrdiff_t)(-(uintptr_t)some.rows[0] % FBK_BLOCK_BYTES);
        if (at) repeat_block(&some, from, 0);
        for (; at < last; at += FBK_BLOCK_BYTES) repeat_block(&some, from, at);
        repeat_block(&some, from, last);
    }
}

const struct fbk_paint_kernels FBK_SIMD_NAME(fbk_paint_kernels) = {
    .keep = keep,
    .find = find,
    .transpose = transpose,
    .look_up = look_up,
    .stretch = stretch,
    .expand = expand,
    .stretch_targets = STRETCH_TARGETS,
    .expand_targets = ROWS_AT_ONCE,
    .average = average,
    .repeat = repeat,
};
