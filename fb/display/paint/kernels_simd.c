/* The vector kernels. Ragged ends go to their plain twins. */
#include "core/simd/simd.h"
#include "fb/display/paint/kernels.h"

enum { BLOCK_VECTORS = FBK_BLOCK_BYTES / VECTOR_BYTES };

typedef uint8_t lane_u8 __attribute__((vector_size(FBK_LANE_BYTES)));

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
#else
    const uint32x4_t low = vcombine_u32(vqmovn_u64((uint64x2_t)block[0]), vqmovn_u64((uint64x2_t)block[1]));
    const uint32x4_t high = vcombine_u32(vqmovn_u64((uint64x2_t)block[2]), vqmovn_u64((uint64x2_t)block[3]));
    const uint8x8_t cells = vqmovn_u16(vcombine_u16(vqmovn_u32(low), vqmovn_u32(high)));
    const uint8x8_t bits = vand_u8(vtst_u8(cells, cells), vcreate_u8(0x8040201008040201));
    return vget_lane_u8((uint8x8_t)vpaddl_u32(vpaddl_u16(vpaddl_u8(bits))), 0);
#endif
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i` */
#define FOR_EACH_VECTOR(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < BLOCK_VECTORS; (i)++)

static bool keep(struct fbk_rows kept, struct fbk_rows fresh, const struct fbk_cells *cells, int y, int rows)
{
    const int width = cells->width, blocks = width / FBK_BLOCK_BYTES;
    bool changed = false;
    for (int row = 0; row < rows; row++, kept.pixels += kept.pitch) {
        uint64_t *marks = fbk_cells_row(cells, y + row);
        const uint8_t *from = fresh.pixels + row * fresh.pitch;
        for (int block = 0; block < blocks; block++) {
            uint8_t *old = kept.pixels + block * FBK_BLOCK_BYTES;
            vector_u8 pixels[BLOCK_VECTORS], differences[BLOCK_VECTORS];
            FOR_EACH_VECTOR (i) {
                pixels[i] = vector_load(from + block * FBK_BLOCK_BYTES + i * VECTOR_BYTES);
                differences[i] = pixels[i] ^ vector_load(old + i * VECTOR_BYTES);
            }
            const uint8_t differing = nonzero_cells(differences);
            if (!differing) continue;
            FOR_EACH_VECTOR (i) vector_store(old + i * VECTOR_BYTES, pixels[i]);
            ((uint8_t *)marks)[block] |= differing;
            changed = true;
        }
        if (width % FBK_BLOCK_BYTES) changed |= fbk_keep_row(kept.pixels, from, blocks * FBK_BLOCK_BYTES, width, marks);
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

ALWAYS_INLINE void interleave(lane_u8 a, lane_u8 b, lane_u8 to[2])
{
#if defined(FBK_SIMD_NEON)
    const uint8x16x2_t both = vzipq_u8((uint8x16_t)a, (uint8x16_t)b);
    to[0] = (lane_u8)both.val[0];
    to[1] = (lane_u8)both.val[1];
#else
    to[0] = (lane_u8)_mm_unpacklo_epi8((__m128i)a, (__m128i)b);
    to[1] = (lane_u8)_mm_unpackhi_epi8((__m128i)a, (__m128i)b);
#endif
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i` */
#define FOR_EACH_ROW(i, count) _Pragma("GCC unroll 16") for (int i = 0; (i) < (count); (i)++)

static void transpose(struct fbk_rows to, struct fbk_rows from, int width, int height)
{
    enum { TILE = FBK_TURN_TILE };
    if (width < TILE || height != TILE) {
        fbk_paint_kernels_c.transpose(to, from, width, height);
        return;
    }
    for (int next = 0; next < width; next += TILE) {
        const int x = FBK_MIN(next, width - TILE);
        lane_u8 rows[TILE], mixed[TILE];
        FOR_EACH_ROW (i, TILE) memcpy(&rows[i], from.pixels + i * from.pitch + x, TILE);
        /* Four perfect shuffles turn the tile over. */
        FOR_EACH_ROW (round, 2) {
            FOR_EACH_ROW (i, TILE / 2) interleave(rows[i], rows[i + TILE / 2], &mixed[2 * i]);
            FOR_EACH_ROW (i, TILE / 2) interleave(mixed[i], mixed[i + TILE / 2], &rows[2 * i]);
        }
        FOR_EACH_ROW (i, TILE) memcpy(to.pixels + (x + i) * to.pitch, &rows[i], TILE);
    }
}

#if defined(FBK_SIMD_AVX512)
ALWAYS_INLINE __m512i look_up_plane(const uint8_t plane[FBK_COLORS], __m512i indices, __mmask64 upper)
{
    const __m512i low = _mm512_permutex2var_epi8(_mm512_loadu_si512(plane), indices, _mm512_loadu_si512(plane + 64));
    const __m512i high =
        _mm512_permutex2var_epi8(_mm512_loadu_si512(plane + 128), indices, _mm512_loadu_si512(plane + 192));
    return _mm512_mask_blend_epi8(upper, low, high);
}

/* Interleaving works within lanes, so the indices are first dealt out to the lanes that will hold their pixels. */
ALWAYS_INLINE void look_up_vector(uint8_t *to, const uint8_t *from, const struct fbk_color_table *table, int bytes)
{
    const __m512i order = bytes == 4 ? _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)
                                     : _mm512_setr_epi32(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    const __m512i indices = _mm512_permutexvar_epi32(order, _mm512_loadu_si512(from));
    const __mmask64 upper = _mm512_movepi8_mask(indices);
    const __m512i a = look_up_plane(table->planes[0], indices, upper);
    const __m512i b = look_up_plane(table->planes[1], indices, upper);
    const __m512i low[] = { _mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b) };
    if (bytes == 2) {
        FOR_EACH_ROW (i, 2) _mm512_storeu_si512(to + 64 * i, low[i]);
        return;
    }
    const __m512i c = look_up_plane(table->planes[2], indices, upper);
    const __m512i d = look_up_plane(table->planes[3], indices, upper);
    const __m512i high[] = { _mm512_unpacklo_epi8(c, d), _mm512_unpackhi_epi8(c, d) };
    FOR_EACH_ROW (i, 2) {
        _mm512_storeu_si512(to + 128 * i, _mm512_unpacklo_epi16(low[i], high[i]));
        _mm512_storeu_si512(to + 128 * i + 64, _mm512_unpackhi_epi16(low[i], high[i]));
    }
}
enum { LOOK_UP_PIXELS = 64 };
#else
/* A table of 256 is beyond these CPUs' byte shuffles, and their gathers are slower than single loads. */

/* Indices are loaded four at a time, since loads are what these loops run out of. */
ALWAYS_INLINE uint32_t index_at(const uint32_t *words, int at)
{
    return words[at / 4] >> at % 4 * 8 & 255;
}

ALWAYS_INLINE void load_words(uint32_t *words, const uint8_t *indices, int count)
{
    FOR_EACH_ROW (i, count / 4) memcpy(&words[i], indices + 4 * i, sizeof *words);
}

ALWAYS_INLINE vector_u8 from_byte_on(int first, vector_u8 before, vector_u8 after)
{
    static const int64_t masks[] = { 0, 0, 0, 0, -1, -1, -1, -1 };
    const vector_u8 mask = vector_load((const uint8_t *)masks + sizeof masks / 2 - first);
#if defined(FBK_SIMD_AVX2)
    return (vector_u8)_mm256_blendv_epi8((__m256i)before, (__m256i)after, (__m256i)mask);
#else
    return before ^ ((before ^ after) & mask);
#endif
}

/* How many indices make whole vectors. */
ALWAYS_INLINE int group_of(int size)
{
    return size % 4 ? 16 : 8;
}

/* Each pixel fills a vector, of which its own `size` bytes are kept. All but the indices is known when compiling. */
ALWAYS_INLINE void expand_group(uint8_t *to, uint8_t *copy, const uint8_t *from, const uint32_t *pixels, int size)
{
    uint32_t words[4];
    load_words(words, from, group_of(size));
    vector_u8 made = { 0 };
    FOR_EACH_ROW (i, group_of(size)) {
        const vector_u8 filled = (vector_u8)((vector_u32){ 0 } + pixels[index_at(words, i)]);
        const int first = i * size;
        made = first % VECTOR_BYTES ? from_byte_on(first % VECTOR_BYTES, made, filled) : filled;
        FOR_EACH_ROW (k, (first % VECTOR_BYTES + size) / VECTOR_BYTES) {
            const int at = (first / VECTOR_BYTES + k) * VECTOR_BYTES;
            vector_store(to + at, made);
            if (copy) vector_store(copy + at, made);
            made = filled;
        }
    }
}

ALWAYS_INLINE bool expand_sized(uint8_t *to, uint8_t *copy, const uint8_t *indices, int count, const uint32_t *pixels,
                                int size)
{
    const ptrdiff_t last = count - group_of(size);
    if (last < 0) return false;
    for (ptrdiff_t x = 0;; x = FBK_MIN(x + group_of(size), last)) {
        expand_group(to + x * size, copy + x * size, indices + x, pixels, size);
        if (x == last) return true;
    }
}

static __attribute__((nonnull)) bool expand(uint8_t *to, uint8_t *copy, const uint8_t *indices, int count,
                                            const uint32_t *pixels, int size)
{
    switch (size) {
    case 4: return expand_sized(to, copy, indices, count, pixels, 4);
    case 6: return expand_sized(to, copy, indices, count, pixels, 6);
    case 8: return expand_sized(to, copy, indices, count, pixels, 8);
    case 10: return expand_sized(to, copy, indices, count, pixels, 10);
    case 12: return expand_sized(to, copy, indices, count, pixels, 12);
    case 16: return expand_sized(to, copy, indices, count, pixels, 16);
    case 20: return expand_sized(to, copy, indices, count, pixels, 20);
    case 24: return expand_sized(to, copy, indices, count, pixels, 24);
    default: return false;
    }
}

ALWAYS_INLINE void look_up_vector(uint8_t *to, const uint8_t *from, const struct fbk_color_table *table, int bytes)
{
#if defined(FBK_SIMD_AVX2)
    FOR_EACH_ROW (i, bytes / 2) expand_group(to + i * 32, NULL, from + i * 8, table->pixels, bytes);
#else
    uint32_t words[4];
    load_words(words, from, 16);
    const int step = 4 / bytes;
    vector_u8 made[4];
    FOR_EACH_ROW (lane, bytes) {
        vector_u32 halves[2];
        FOR_EACH_ROW (half, step) {
            const int at = 4 * step * lane + half;
            halves[half] = (vector_u32){ table->pixels[index_at(words, at)], table->pixels[index_at(words, at + step)],
                                         table->pixels[index_at(words, at + 2 * step)],
                                         table->pixels[index_at(words, at + 3 * step)] };
        }
        made[lane] = (vector_u8)(bytes == 4 ? halves[0] : halves[0] >> 16 | halves[1] << 16);
    }
    FOR_EACH_ROW (lane, bytes) vector_store(to + lane * VECTOR_BYTES, made[lane]);
#endif
}
enum { LOOK_UP_PIXELS = 16 };
#endif

ALWAYS_INLINE void look_up_sized(uint8_t *to, const uint8_t *indices, int count, const struct fbk_color_table *table,
                                 int bytes)
{
    const ptrdiff_t last = count - LOOK_UP_PIXELS;
    for (ptrdiff_t x = 0; x < last; x += LOOK_UP_PIXELS) look_up_vector(to + x * bytes, indices + x, table, bytes);
    look_up_vector(to + last * bytes, indices + last, table, bytes);
}

static void look_up(uint8_t *to, const uint8_t *indices, int count, const struct fbk_color_table *table, int bytes)
{
    if (count >= LOOK_UP_PIXELS && bytes == 4)
        look_up_sized(to, indices, count, table, 4);
    else if (count >= LOOK_UP_PIXELS && bytes == 2)
        look_up_sized(to, indices, count, table, 2);
    else
        fbk_paint_kernels_c.look_up(to, indices, count, table, bytes);
}

#if defined(FBK_SIMD_SSE2)
/* With no byte shuffle, each pixel fills whole vectors. What runs over is covered by the next pixel. */
ALWAYS_INLINE void stretch_sized(uint8_t *wide, const uint8_t *narrow, struct fbk_span pixels,
                                 const struct fbk_stretch *plan, int bytes)
{
    const int32_t *starts = plan->starts;
    uint8_t *to = wide + starts[pixels.first];
    if (plan->factor == 2) {
        for (int at = pixels.first * bytes; at < pixels.end * bytes; at += VECTOR_BYTES, to += 2 * VECTOR_BYTES) {
            const __m128i some = (__m128i)vector_load(narrow + at);
            vector_store(to, (vector_u8)(bytes == 4 ? _mm_unpacklo_epi32(some, some) : _mm_unpacklo_epi16(some, some)));
            vector_store(to + VECTOR_BYTES,
                         (vector_u8)(bytes == 4 ? _mm_unpackhi_epi32(some, some) : _mm_unpackhi_epi16(some, some)));
        }
        return;
    }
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

static void stretch(uint8_t *wide, struct fbk_span bytes, const uint8_t *narrow, struct fbk_span pixels,
                    const struct fbk_stretch *plan)
{
    if (plan->pixel_bytes == 4)
        stretch_sized(wide, narrow, pixels, plan, 4);
    else if (plan->pixel_bytes == 2)
        stretch_sized(wide, narrow, pixels, plan, 2);
    else
        fbk_paint_kernels_c.stretch(wide, bytes, narrow, pixels, plan);
}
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

static void stretch(uint8_t *wide, struct fbk_span bytes, const uint8_t *narrow, struct fbk_span pixels,
                    const struct fbk_stretch *plan)
{
    (void)pixels;
    const struct fbk_shuffles shuffles = BLOCK_VECTORS == 1 ? plan->blocks : plan->lanes;
    const size_t piece = BLOCK_VECTORS == 1 ? FBK_BLOCK_BYTES : FBK_LANE_BYTES;
    for (size_t block = bytes.first & -FBK_BLOCK_BYTES; block < (size_t)bytes.end; block += FBK_BLOCK_BYTES) {
        vector_u8 made[BLOCK_VECTORS];
        FOR_EACH_VECTOR (i) {
            const size_t at = block + i * VECTOR_BYTES;
            made[i] = shuffled(narrow, shuffles.origins + at / piece, vector_load(shuffles.picks + at));
        }
        FOR_EACH_VECTOR (i) vector_store(wide + block + i * VECTOR_BYTES, made[i]);
    }
}
#endif

/* All loads come first, so that an in-order CPU does not wait for each. */
ALWAYS_INLINE void copy_block(uint8_t *to, const uint8_t *from)
{
    vector_u8 block[BLOCK_VECTORS];
    FOR_EACH_VECTOR (i) block[i] = vector_load(from + i * VECTOR_BYTES);
    FOR_EACH_VECTOR (i) vector_store(to + i * VECTOR_BYTES, block[i]);
}

static void repeat(struct fbk_rows to, int rows, const uint8_t *from, int bytes)
{
    if (bytes < FBK_BLOCK_BYTES) {
        fbk_paint_kernels_c.repeat(to, rows, from, bytes);
        return;
    }
    const ptrdiff_t last = bytes - FBK_BLOCK_BYTES;
    for (int y = 0; y < rows; y++) {
        uint8_t *row = to.pixels + y * to.pitch;
        ptrdiff_t at = (ptrdiff_t)(-(uintptr_t)row % FBK_BLOCK_BYTES);
        if (at) copy_block(row, from);
        for (; at < last; at += FBK_BLOCK_BYTES) copy_block(row + at, from + at);
        copy_block(row + last, from + last);
    }
}

const struct fbk_paint_kernels FBK_SIMD_NAME(fbk_paint_kernels) = {
    .keep = keep,
    .find = find,
    .transpose = transpose,
    .look_up = look_up,
    .stretch = stretch,
#if !defined(FBK_SIMD_AVX512)
    .expand = expand,
#endif
    .repeat = repeat,
};
