/* The soft kernel in plain C. Most words are wholly clear or wholly opaque. */
#include "fb/sharing/soft_kernels.h"

#include <string.h>

enum { WORD = sizeof(uint32_t) };

ALWAYS_INLINE uint32_t load(const uint8_t *from, ptrdiff_t x, bool mirrored)
{
    uint32_t pixels;
    memcpy(&pixels, mirrored ? from - x - (WORD - 1) : from + x, WORD);
    return mirrored ? __builtin_bswap32(pixels) : pixels;
}

ALWAYS_INLINE void draw_row(const struct fbk_soft_row *row, ptrdiff_t width)
{
    const uint32_t ones = UINT32_MAX / 255;
    for (ptrdiff_t x = 0; x < width; x += WORD) {
        const uint32_t opacities = load(row->opacities, x, row->mirrored);
        if (!opacities) continue;
        const uint32_t colors = row->one_color ? row->color * ones : load(row->colors, x, row->mirrored);
        if (!row->palette) {
            const uint32_t solid = ((opacities >> 2 | opacities >> 3) & ones) * 255, under = load(row->to, x, false);
            const uint32_t result = under ^ ((under ^ colors) & solid);
            memcpy(row->to + x, &result, WORD);
        } else if (opacities == FBK_OPACITY_FULL * ones) {
            memcpy(row->to + x, &colors, WORD);
        } else {
            UNROLLED for (int i = 0; i < WORD; i++)
            {
                const uint8_t opacity = (uint8_t)(opacities >> 8 * i);
                if (opacity == FBK_OPACITY_FULL)
                    row->to[x + i] = fbk_soft_color_at(row, x + i);
                else if (opacity)
                    fbk_soft_mix_at(row, x + i);
            }
        }
    }
}

#include "fb/sharing/soft_rows.h"

const struct fbk_soft_kernels fbk_soft_kernels_c = { draw };
FBK_DEFINE_KERNELS(struct fbk_soft_kernels, fbk_soft_kernels);
