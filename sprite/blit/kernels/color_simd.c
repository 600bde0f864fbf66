/* The colouring kernels over vectors. */
#include "core/memory.h"
#include "core/simd/lookup.h"
#include "sprite/blit/kernels/color.h"
#include "sprite/blit/kernels/words.h"

/* A tile is a vector of 16 pixels from each of a few rows, so that narrow sprites fill one too. */
enum { TILE_WIDTH = 16, TILE_ROWS = VECTOR_BYTES / TILE_WIDTH };
typedef uint64_t words2 __attribute__((vector_size(16)));

/* Rows past `last` repeat it. */
ALWAYS_INLINE vector_u8 load_tile(const uint8_t *from, ptrdiff_t pitch, int last)
{
#if VECTOR_BYTES == 16
    (void)pitch, (void)last;
    return vector_load(from);
#else
    const __m256i top = _mm256_loadu2_m128i((const __m128i *)(from + FBK_MIN(1, last) * pitch), (const __m128i *)from);
#if VECTOR_BYTES == 32
    return (vector_u8)top;
#else
    const __m256i bottom = _mm256_loadu2_m128i((const __m128i *)(from + FBK_MIN(3, last) * pitch),
                                               (const __m128i *)(from + FBK_MIN(2, last) * pitch));
    return (vector_u8)_mm512_inserti64x4(_mm512_castsi256_si512(top), bottom, 1);
#endif
#endif
}

ALWAYS_INLINE void store_tile(uint8_t *to, ptrdiff_t pitch, int last, vector_u8 tile)
{
#if VECTOR_BYTES == 16
    (void)pitch, (void)last;
    vector_store(to, tile);
#else
#if VECTOR_BYTES == 32
    const __m256i halves[] = { (__m256i)tile };
#else
    const __m256i halves[] = { _mm512_castsi512_si256((__m512i)tile), _mm512_extracti64x4_epi64((__m512i)tile, 1) };
#endif
#pragma GCC unroll 2
    for (int y = 0; y < TILE_ROWS; y += 2)
        _mm256_storeu2_m128i((__m128i *)(to + FBK_MIN(y + 1, last) * pitch), (__m128i *)(to + FBK_MIN(y, last) * pitch),
                             halves[y / 2]);
#endif
}

#if !VECTOR_LOOKUP
struct vector_table {
    char unused;
};
#endif

ALWAYS_INLINE vector_u8 colored(enum fbk_coloring coloring, const struct vector_table *table, vector_u8 ink,
                                vector_u8 source, vector_u8 under)
{
#if VECTOR_LOOKUP
    if (coloring != FBK_FLAT) ink = vector_look_up(table, coloring == FBK_SHADE ? under : source);
#else
    (void)table;
#endif
    if (coloring == FBK_RECOLOR) return ink | (under & (vector_u8)(ink == 0));
    return ink ^ ((ink ^ under) & (vector_u8)(source == 0));
}

/* Whole vectors, and then tiles for the columns left over. Where the last overlaps the one before, it is made clear. */
ALWAYS_INLINE void draw(enum fbk_coloring coloring, const struct fbk_color_job *given)
{
    static const uint8_t clear_then_kept[2 * TILE_WIDTH] = {
        [TILE_WIDTH] = 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255
    };
    const struct fbk_color_job job = *given;
    if (job.width < TILE_WIDTH || (!VECTOR_LOOKUP && coloring != FBK_FLAT)) {
        fbk_color_kernels_c.draw[coloring](given);
        return;
    }
    struct vector_table table;
#if VECTOR_LOOKUP
    if (coloring != FBK_FLAT) vector_table_load(&table, job.table);
#endif
    const vector_u8 color = (vector_u8){ 0 } + job.table[0];
    const ptrdiff_t whole = job.width & -VECTOR_BYTES;
    for (ptrdiff_t y = 0; y < job.height && whole; y++) {
        uint8_t *to = job.to + y * job.to_pitch;
        const uint8_t *from = job.from + y * job.from_pitch;
        for (ptrdiff_t x = 0; x < whole; x += VECTOR_BYTES)
            vector_store(to + x, colored(coloring, &table, color, vector_load(from + x), vector_load(to + x)));
    }
    for (ptrdiff_t next = whole; next < job.width; next += TILE_WIDTH) {
        const ptrdiff_t x = FBK_MIN(next, job.width - TILE_WIDTH);
        const vector_u8 fresh = load_tile(clear_then_kept + TILE_WIDTH - (next - x), 0, 0);
        for (int y = 0; y < job.height; y += TILE_ROWS) {
            uint8_t *to = job.to + y * job.to_pitch + x;
            const int last = job.height - 1 - y;
            const vector_u8 source = load_tile(job.from + y * job.from_pitch + x, job.from_pitch, last) & fresh;
            store_tile(to, job.to_pitch, last,
                       colored(coloring, &table, color, source, load_tile(to, job.to_pitch, last)));
        }
    }
}

static void flat(const struct fbk_color_job *job)
{
    draw(FBK_FLAT, job);
}

static void recolor(const struct fbk_color_job *job)
{
    draw(FBK_RECOLOR, job);
}

static void shade(const struct fbk_color_job *job)
{
    draw(FBK_SHADE, job);
}

/*
 * Blending takes a load for each pixel, and picking its index out of a vector takes longer than that. So the indices of
 * a batch of rows go to memory first.
 */
enum { GROUP = 8, BATCH = 1024 };

ALWAYS_INLINE void store_indices(uint16_t *indices, const uint8_t *to, const uint8_t *from)
{
#ifdef FBK_SIMD_NEON
    const uint8x16x2_t pairs = vzipq_u8(vld1q_u8(to), vld1q_u8(from));
    vst1q_u8((uint8_t *)indices, pairs.val[0]);
    vst1q_u8((uint8_t *)(indices + GROUP), pairs.val[1]);
#else
    const __m128i under = (__m128i)load16(to), source = (__m128i)load16(from);
    _mm_storeu_si128((__m128i *)indices, _mm_unpacklo_epi8(under, source));
    _mm_storeu_si128((__m128i *)(indices + GROUP), _mm_unpackhi_epi8(under, source));
#endif
}

ALWAYS_INLINE void blend_group(uint8_t *to, const uint8_t *from, const uint16_t *indices, const uint8_t *table)
{
    uint64_t source;
    memcpy(&source, from, sizeof source);
    if (!source) return;
#if VECTOR_BYTES >= 32
    bytes16 found = { 0 };
#pragma GCC unroll 4
    for (int x = 0; x < GROUP; x += 2) {
        uint32_t pair;
        memcpy(&pair, indices + x, sizeof pair);
        found[x] = table[pair & 0xffff];
        found[x + 1] = table[pair >> 16];
    }
    memcpy(to, &found, GROUP);
#else
    GATHER(to, GROUP, table[*indices++]);
#endif
}

/* A row's last tile and last group may overlap the one before: both are worked out from the pixels as they were. */
static void blend_batch(struct fbk_color_job job)
{
    _Alignas(FBK_CACHE_LINE) uint16_t indices[BATCH];
    const ptrdiff_t width = job.width, last_tile = width - TILE_WIDTH, last_group = width - GROUP;
    const uint16_t *end = indices + job.height * width;
    const uint8_t *to = job.to, *from = job.from;
    for (uint16_t *row = indices; row < end; row += width, to += job.to_pitch, from += job.from_pitch) {
        for (ptrdiff_t x = 0; x < last_tile; x += TILE_WIDTH) store_indices(row + x, to + x, from + x);
        store_indices(row + last_tile, to + last_tile, from + last_tile);
    }
    for (const uint16_t *row = indices; row < end; row += width, job.to += job.to_pitch, job.from += job.from_pitch) {
        for (ptrdiff_t x = 0; x < last_group; x += GROUP) blend_group(job.to + x, job.from + x, row + x, job.table);
        blend_group(job.to + last_group, job.from + last_group, row + last_group, job.table);
    }
}

static bool is_identity(const uint8_t row[256])
{
    bytes16 expected = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 }, wrong = { 0 };
#pragma GCC unroll 4
    for (int i = 0; i < 256; i += 16, expected += 16) wrong |= load16(row + i) ^ expected;
    return !(((words2)wrong)[0] | ((words2)wrong)[1]);
}

/* Where the table itself leaves what is under index 0 alone, as all do that the kit builds, no pixel needs a test. */
static void blend(const struct fbk_color_job *job)
{
    const bool usual = job->width >= TILE_WIDTH && is_identity(job->table);
    for (int x = 0; x < job->width; x += BATCH) {
        struct fbk_color_job part = *job;
        part.to += x;
        part.from += x;
        part.width = FBK_MIN(job->width - x, BATCH);
        if (!usual || part.width < TILE_WIDTH) {
            fbk_color_kernels_c.draw[FBK_BLEND](&part);
            continue;
        }
        const int rows = BATCH / part.width;
        for (int y = 0; y < job->height; y += rows) {
            part.to = job->to + y * job->to_pitch + x;
            part.from = job->from + y * job->from_pitch + x;
            part.height = FBK_MIN(job->height - y, rows);
            blend_batch(part);
        }
    }
}

const struct fbk_color_kernels FBK_SIMD_NAME(fbk_color_kernels) = { { flat, recolor, shade, blend } };
