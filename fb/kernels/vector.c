/* The vector kernels. Shapes and text are too narrow to gain from 64 bytes, so AVX-512 widens only the table look-up.
 */
#include "core/simd/lookup.h"

typedef uint8_t lane __attribute__((vector_size(VECTOR_BYTES > 16 ? 32 : 16)));

/* ARM stores a pair of lanes at once. */
#ifdef FBK_SIMD_NEON
enum { BLOCK = 2 * sizeof(lane) };
#else
enum { BLOCK = sizeof(lane) };
#endif

ALWAYS_INLINE lane lane_of(uint8_t byte)
{
    return (lane){ 0 } + byte;
}

#include "fb/kernels/fill.h"

static void stamp(uint8_t *to, ptrdiff_t pitch, const uint8_t *columns, struct fbk_stamp job)
{
    if (job.width < LANE) {
        fbk_draw_kernels_c.stamp(to, pitch, columns, job);
        return;
    }
    const lane colors = lane_of((uint8_t)job.color), first = lane_of((uint8_t)(1U << job.bit));
    const lane moving = lane_of(job.step ? 0xff : 0);
    for (int next = 0; next < job.width; next += LANE) {
        const int x = next + LANE > job.width ? job.width - LANE : next; /* drawing a pixel twice does no harm */
        lane bits, pixels, bit = first;
        memcpy(&bits, columns + x, LANE);
        for (int row = 0; row < job.rows; row++, bit += bit & moving) {
            uint8_t *at = to + row * pitch + x;
            memcpy(&pixels, at, LANE);
            pixels = colors ^ ((pixels ^ colors) & (lane)((bits & bit) == 0));
            memcpy(at, &pixels, LANE);
        }
    }
}

#if VECTOR_LOOKUP

#ifdef FBK_SIMD_AVX2
/* From entries `first` to `first + 15`. The saturating sum sets the top bit, which gives 0, in the others' lanes. */
ALWAYS_INLINE vector_u8 look_up_16(const uint8_t *table, vector_u8 indices, uint8_t first)
{
    const __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(table + first)));
    const __m256i places = _mm256_adds_epu8((__m256i)(indices - first), _mm256_set1_epi8(0x70));
    return (vector_u8)_mm256_shuffle_epi8(entries, places);
}

/* The table of one picture's colours is mostly zeros, which need no shuffle. False if this one is not. */
ALWAYS_INLINE bool remap_sparse(uint8_t *restrict to, int width, const uint8_t *restrict table)
{
    enum { MOST = 4 };
    uint8_t firsts[MOST] = { 0 };
    for (int i = 0, count = 0; i < 256; i += 16) {
        const __m128i entries = _mm_loadu_si128((const __m128i *)(table + i));
        if (_mm_testz_si128(entries, entries)) continue;
        if (count == MOST) return false;
        firsts[count++] = (uint8_t)i;
    }
    for (int x = 0; x < width; x += VECTOR_BYTES) {
        vector_u8 found = { 0 };
#pragma GCC unroll 4
        for (int i = 0; i < MOST; i++) found |= look_up_16(table, vector_load(to + x), firsts[i]);
        vector_store(to + x, found);
    }
    return true;
}
#endif

static void remap(uint8_t *restrict to, ptrdiff_t pitch, int width, int rows, const uint8_t *restrict table)
{
    const int whole = width & -VECTOR_BYTES;
#ifdef FBK_SIMD_AVX2
    if (rows == 1 && whole == width && remap_sparse(to, width, table)) return;
#endif
    struct vector_table parts;
    vector_table_load(&parts, table);
    for (int row = 0; row < rows; row++)
        for (int x = 0; x < whole; x += VECTOR_BYTES)
            vector_store(to + row * pitch + x, vector_look_up(&parts, vector_load(to + row * pitch + x)));
    if (whole < width) fbk_draw_kernels_c.remap(to + whole, pitch, width - whole, rows, table);
}

#else

/* Without wide shuffles, a load for each pixel is quicker. */
static void remap(uint8_t *to, ptrdiff_t pitch, int width, int rows, const uint8_t *table)
{
    fbk_draw_kernels_c.remap(to, pitch, width, rows, table);
}

#endif

const struct fbk_draw_kernels FBK_SIMD_NAME(fbk_draw_kernels) = { stamp, fill, fill_spans, fill_around, copy, remap };
