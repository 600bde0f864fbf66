/* Fletcher's sums over four interleaved lanes of words, which then add up to the sums of the whole. */
#include "core/files/checksum.h"
#include "core/simd/simd.h"

enum { LANES = 4, PER_VECTOR = VECTOR_BYTES > 16 ? 4 : 2, VECTORS = LANES / PER_VECTOR };
typedef uint64_t wide __attribute__((vector_size(PER_VECTOR * sizeof(uint64_t))));

ALWAYS_INLINE wide widen(const uint32_t *words)
{
#if VECTOR_BYTES > 16
    return (wide)_mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)words));
#elif defined(FBK_SIMD_NEON)
    return (wide)vmovl_u32(vld1_u32(words));
#else
    return (wide)_mm_unpacklo_epi32(_mm_loadl_epi64((const __m128i *)words), _mm_setzero_si128());
#endif
}

static struct fbk_sums sums(const uint32_t *words, size_t count)
{
    /* What each lane's a, b and c count for in the later sums: binomial coefficients of a word's distance to the end.
     */
    static const struct {
        int8_t a_in_b, a_in_c, a_in_d, b_in_c, b_in_d, c_in_d;
    } weights[LANES] = {
        { 0, 0, 0, -6, 4, -48 }, { -1, 0, 0, -10, 10, -64 }, { -2, 1, 0, -14, 20, -80 }, { -3, 3, -1, -18, 34, -96 }
    };
    wide a[VECTORS] = { 0 }, b[VECTORS] = { 0 }, c[VECTORS] = { 0 }, d[VECTORS] = { 0 };
    const size_t whole = count - count % LANES;
    for (size_t i = 0; i < whole; i += LANES)
#pragma GCC unroll 2
        for (size_t v = 0; v < VECTORS; v++)
            a[v] += widen(words + i + v * PER_VECTOR), b[v] += a[v], c[v] += b[v], d[v] += c[v];
    struct fbk_sums all = { 0 };
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
        const int v = i / PER_VECTOR, at = i % PER_VECTOR;
        const struct fbk_sums lane = { a[v][at], b[v][at], c[v][at], d[v][at] };
        all.a += lane.a;
        all.b += 4 * lane.b + (uint64_t)weights[i].a_in_b * lane.a;
        all.c += 16 * lane.c + (uint64_t)weights[i].b_in_c * lane.b + (uint64_t)weights[i].a_in_c * lane.a;
        all.d += 64 * lane.d + (uint64_t)weights[i].c_in_d * lane.c + (uint64_t)weights[i].b_in_d * lane.b +
                 (uint64_t)weights[i].a_in_d * lane.a;
    }
    for (size_t i = whole; i < count; i++) fbk_sums_add(&all, words[i]);
    return all;
}

const struct fbk_checksum_kernels FBK_SIMD_NAME(fbk_checksum_kernels) = { sums };
