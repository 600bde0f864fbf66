/* The soft kernel over vectors. The opaque pixels go a step at a time. Then the few others are mixed one by one. */
#include "core/simd/simd.h"
#include "fb/sharing/soft_kernels.h"

typedef int8_t signed_bytes __attribute__((vector_size(16)));

ALWAYS_INLINE bytes16 load(const uint8_t *from, ptrdiff_t x, bool mirrored)
{
    return mirrored ? reverse16(load16(from - x - (FBK_SOFT_STEP - 1))) : load16(from + x);
}

/* Bit n × SPREAD is set if pixel n has any of the wanted bits. */
#ifdef FBK_SIMD_NEON
enum { SPREAD = 4 };
ALWAYS_INLINE uint64_t pixels_with(bytes16 pixels, bytes16 wanted)
{
    return (uint64_t)(vshrn_n_u16((uint16x8_t)vtstq_u8(pixels, wanted), 4) & 0x11);
}
#else
enum { SPREAD = 1 };
ALWAYS_INLINE uint64_t pixels_with(bytes16 pixels, bytes16 wanted)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)((signed_bytes)(pixels & wanted) > 0));
}
#endif

ALWAYS_INLINE void draw_row(const struct fbk_soft_row *row, ptrdiff_t width)
{
    const signed_bytes not_solid =
        (signed_bytes){ 0 } + (int8_t)(row->palette ? FBK_OPACITY_FULL - 1 : FBK_OPACITY_FULL / 2 - 1);
    const uint64_t all = SPREAD == 1 ? UINT16_MAX : UINT64_MAX / 15;
    ptrdiff_t x = 0;
    do {
        const bytes16 opacities = load(row->opacities, x, row->mirrored);
        const bytes16 colors = row->one_color ? (bytes16){ 0 } + row->color : load(row->colors, x, row->mirrored);
        store16(row->to + x, select16((bytes16)((signed_bytes)opacities > not_solid), colors, load16(row->to + x)));
        const uint64_t bits = pixels_with(opacities, (bytes16){ 0 } + (FBK_OPACITY_FULL - 1));
        if (!bits || !row->palette) continue;
        if (bits == all) {
            UNROLLED for (int i = 0; i < FBK_SOFT_STEP; i++) fbk_soft_mix_at(row, x + i);
            continue;
        }
        UNROLLED for (int first = 0; first < FBK_SOFT_STEP * SPREAD;
                      first += (int)sizeof(long) * 8) for (unsigned long rest = (unsigned long)(bits >> first); rest;
                                                           rest &= rest - 1)
            fbk_soft_mix_at(row, x + (ptrdiff_t)((unsigned)(first + __builtin_ctzl(rest)) / SPREAD));
    } while ((x += FBK_SOFT_STEP) < width);
}

#include "fb/sharing/soft_rows.h"

const struct fbk_soft_kernels FBK_SIMD_NAME(fbk_soft_kernels) = { draw };
