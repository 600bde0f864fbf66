/* The colouring kernels over vectors. */
#include "core/memory.h"
#include "core/simd/lookup.h"
#include "sprite/blit/kernels/color.h"

/* A vector holds a tile of 16 pixels from each of a few rows, so that narrow sprites fill it too. */
enum { TILE_WIDTH = 16, TILE_ROWS = VECTOR_BYTES / TILE_WIDTH };
typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef uint64_t words2 __attribute__((vector_size(16)));

ALWAYS_INLINE bytes16 load16(const void *from)
{
    bytes16 value;
    memcpy(&value, from, sizeof value);
    return value;
}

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

ALWAYS_INLINE void draw_tile(enum fbk_coloring coloring, const struct fbk_color_job *job,
                             const struct vector_table *table, vector_u8 ink, vector_u8 source, ptrdiff_t x)
{
    const vector_u8 under = load_tile(job->to + x, job->to_pitch, job->height - 1);
    vector_u8 clear = (vector_u8)(source == 0);
#if VECTOR_LOOKUP
    if (coloring != FBK_FLAT) ink = vector_look_up(table, coloring == FBK_SHADE ? under : source);
    if (coloring == FBK_RECOLOR) clear |= (vector_u8)(ink == 0);
#else
    (void)coloring, (void)table;
#endif
    store_tile(job->to + x, job->to_pitch, job->height - 1, ink ^ ((ink ^ under) & clear));
}

/* A last tile that overlaps the one before has those pixels made clear. */
ALWAYS_INLINE void draw_tiles(enum fbk_coloring coloring, const struct fbk_color_job *given)
{
    static const uint8_t clear_then_kept[2 * TILE_WIDTH] = {
        [TILE_WIDTH] = 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255
    };
    struct fbk_color_job job = *given;
    if (job.width < TILE_WIDTH || (!VECTOR_LOOKUP && coloring != FBK_FLAT)) {
        fbk_color_kernels_c.draw[coloring](given);
        return;
    }
    struct vector_table table;
#if VECTOR_LOOKUP
    if (coloring != FBK_FLAT) vector_table_load(&table, job.table);
#endif
    const vector_u8 color = (vector_u8){ 0 } + job.table[0];
    const vector_u8 new_in_last = load_tile(clear_then_kept + job.width % TILE_WIDTH, 0, 0);
    const ptrdiff_t last = job.width - TILE_WIDTH;
    for (;; job.height -= TILE_ROWS, job.to += TILE_ROWS * job.to_pitch, job.from += TILE_ROWS * job.from_pitch) {
        for (ptrdiff_t x = 0; x < job.width; x += TILE_WIDTH) {
            vector_u8 source = load_tile(job.from + FBK_MIN(x, last), job.from_pitch, job.height - 1);
            if (coloring == FBK_SHADE && x > last) source &= new_in_last;
            draw_tile(coloring, &job, &table, color, source, FBK_MIN(x, last));
        }
        if (job.height <= TILE_ROWS) return;
    }
}

static void flat(const struct fbk_color_job *job)
{
    draw_tiles(FBK_FLAT, job);
}

static void recolor(const struct fbk_color_job *job)
{
    draw_tiles(FBK_RECOLOR, job);
}

static void shade(const struct fbk_color_job *job)
{
    draw_tiles(FBK_SHADE, job);
}

/*
 * Blending takes a load for each pixel, and picking its index out of a vector takes longer than that. So the indices of
 * many groups of pixels are queued in memory first, which also leaves out the clear groups without a branch.
 */
enum { GROUP = 8, QUEUE = 64 };

struct queue {
    _Alignas(16) uint32_t index_pairs[QUEUE + 2][GROUP / 2];
    uint8_t *to[QUEUE + 2];
};

ALWAYS_INLINE ptrdiff_t enqueue(struct queue *queue, ptrdiff_t count, uint8_t *to, const uint8_t *from)
{
    uint64_t source, under;
    memcpy(&source, from, sizeof source);
    memcpy(&under, to, sizeof under);
#ifdef FBK_SIMD_NEON
    const uint8x16_t indices = vzipq_u8((uint8x16_t)(words2){ under }, (uint8x16_t)(words2){ source }).val[0];
#else
    const __m128i indices = _mm_unpacklo_epi8((__m128i)(words2){ under }, _mm_loadl_epi64((const __m128i *)from));
#endif
    memcpy(queue->index_pairs[count], &indices, sizeof indices);
    queue->to[count] = to;
    return count + (source != 0);
}

/* Returns the new count, 0. */
__attribute__((noinline)) static ptrdiff_t blend_queue(const struct queue *queue, ptrdiff_t count, const uint8_t *table)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        const uint32_t *pairs = queue->index_pairs[i];
#if VECTOR_BYTES >= 32
        bytes16 found = { 0 };
#pragma GCC unroll 4
        for (int x = 0; x < GROUP; x += 2) {
            found[x] = table[pairs[x / 2] & 0xffff];
            found[x + 1] = table[pairs[x / 2] >> 16];
        }
#else
        uint32_t found[2] = { 0 };
#pragma GCC unroll 4
        for (int x = 0; x < GROUP; x += 2)
            found[x / 4] |= (table[pairs[x / 2] & 0xffff] | (uint32_t)table[pairs[x / 2] >> 16] << 8) << x % 4 * 8;
#endif
        memcpy(queue->to[i], &found, GROUP);
    }
    return 0;
}

static bool is_identity(const uint8_t row[256])
{
    bytes16 expected = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 }, wrong = { 0 };
#pragma GCC unroll 4
    for (int i = 0; i < 256; i += 16, expected += 16) wrong |= load16(row + i) ^ expected;
    return !(((words2)wrong)[0] | ((words2)wrong)[1]);
}

/* Where the table itself leaves what is under index 0 alone, as all do that the kit builds, no pixel needs a test. */
static void blend(const struct fbk_color_job *given)
{
    struct fbk_color_job job = *given;
    if (job.width < GROUP || !is_identity(job.table)) {
        fbk_color_kernels_c.draw[FBK_BLEND](given);
        return;
    }
    struct queue queue;
    ptrdiff_t count = 0;
    const ptrdiff_t last = job.width - GROUP;
    for (; job.height; job.height--, job.to += job.to_pitch, job.from += job.from_pitch) {
        /* The last group may overlap the one before, so the queue is never run between them. */
        for (ptrdiff_t x = 0; x < last; x += GROUP) {
            if (count >= QUEUE) count = blend_queue(&queue, count, job.table);
            count = enqueue(&queue, count, job.to + x, job.from + x);
        }
        count = enqueue(&queue, count, job.to + last, job.from + last);
        if (count >= QUEUE) count = blend_queue(&queue, count, job.table);
    }
    blend_queue(&queue, count, job.table);
}

const struct fbk_color_kernels FBK_SIMD_NAME(fbk_color_kernels) = { { flat, recolor, shade, blend } };
