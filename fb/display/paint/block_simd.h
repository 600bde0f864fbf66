/* A block, the size of a cache line, as vectors. */
#ifndef FB_DISPLAY_PAINT_BLOCK_SIMD_H
#define FB_DISPLAY_PAINT_BLOCK_SIMD_H

#include "core/simd/simd.h"
#include "fb/display/paint/kernels.h"

enum { BLOCK_VECTORS = FBK_BLOCK_BYTES / VECTOR_BYTES };

/*
 * Writing a cache line to each of several rows in turn keeps more stores in flight, which is a fifth faster on x86.
 * That has not been measured on ARM, so there the rows are written nearly in order.
 */
#if defined(FBK_SIMD_NEON)
enum { ROWS_AT_ONCE = 2 };
#else
enum { ROWS_AT_ONCE = FBK_MAX_TARGETS };
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i` */
#define FOR_EACH_ROW(i, count) _Pragma("GCC unroll 16") for (int i = 0; (i) < (count); (i)++)
#define FOR_EACH_VECTOR(i) FOR_EACH_ROW (i, BLOCK_VECTORS)

ALWAYS_INLINE void load_block(vector_u8 block[BLOCK_VECTORS], const uint8_t *from)
{
    FOR_EACH_VECTOR (i) block[i] = vector_load(from + i * VECTOR_BYTES);
}

ALWAYS_INLINE void store_block(uint8_t *to, const vector_u8 block[BLOCK_VECTORS])
{
    FOR_EACH_VECTOR (i) vector_store(to + i * VECTOR_BYTES, block[i]);
}

/* The loop is unrolled so that each row has its own store instructions, which the CPU's prefetcher follows. */
ALWAYS_INLINE void store_to_all(const struct fbk_targets *to, ptrdiff_t at, const vector_u8 block[BLOCK_VECTORS])
{
    FOR_EACH_ROW (row, ROWS_AT_ONCE) {
        if (row && row == to->count) break;
        store_block(to->rows[row] + at, block);
    }
}

#endif
