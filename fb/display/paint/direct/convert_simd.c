#include "core/simd/simd.h"
#include "fb/display/paint/direct/convert.h"

enum { LANES = VECTOR_BYTES / 4 };
typedef uint16_t half_vector __attribute__((vector_size(VECTOR_BYTES / 2)));

static int widen(uint8_t *to, const uint8_t *from, int count)
{
    int done = 0;
    for (half_vector pixels; done + LANES <= count; done += LANES) {
        memcpy(&pixels, from + 2 * done, sizeof pixels);
        const vector_u32 wide = __builtin_convertvector(pixels, vector_u32);
        vector_store(to + 4 * done, (vector_u8)FBK_RGB565_TO_RGB(wide));
    }
    return done;
}

static int narrow(uint8_t *to, const uint8_t *from, int count)
{
    int done = 0;
#if defined(FBK_SIMD_NEON)
    /* The load sorts the channels, and the store interleaves each pixel's two bytes. */
    for (; done + VECTOR_BYTES <= count; done += VECTOR_BYTES) {
        const uint8x16x4_t bgr = vld4q_u8(from + 4 * done);
        const uint8x16_t low = vsriq_n_u8(vshlq_n_u8(bgr.val[1], 3), bgr.val[0], 3);
        const uint8x16x2_t halves = { { low, vsriq_n_u8(bgr.val[2], bgr.val[1], 5) } };
        vst2q_u8(to + 2 * done, halves);
    }
#endif
    for (; done + LANES <= count; done += LANES) {
        const vector_u32 wide = (vector_u32)vector_load(from + 4 * done);
        const half_vector pixels = __builtin_convertvector(FBK_RGB_TO_RGB565(wide), half_vector);
        memcpy(to + 2 * done, &pixels, sizeof pixels);
    }
    return done;
}

const struct fbk_convert_kernels FBK_SIMD_NAME(fbk_convert_kernels) = { .widen = widen, .narrow = narrow };
