/* The sampling kernels in plain C. */
#include "sprite/blit/kernels/sample.h"

#include "core/memory.h"

static void stretch(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height)
{
    for (int y = 0; y < height; y++, to += pitch) {
        const uint8_t *row = rows[y];
        if (y > 0 && row == rows[y - 1]) {
            memcpy(to, to - pitch, (size_t)width);
            continue;
        }
        for (int x = 0; x < width; x += 8) {
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++) to[x + i] = row[columns[x + i]];
        }
    }
}

/* How many steps it takes to cover a distance. The half keeps rounding from making it one too many. */
static inline int steps_to(int64_t distance, double reciprocal, int most)
{
    const double steps = ((double)distance - 0.5) * reciprocal + 1;
    return (int)FBK_CLAMP(steps, 0, most);
}

/* Narrows a row's range to where the coordinate lies within the source. */
static inline void narrow(const struct fbk_plane *plane, double reciprocal, int *first, int *end)
{
    const int64_t limit = (int64_t)plane->length << 16;
    const int64_t value = plane->across < 0 ? limit - 1 - plane->at_corner : plane->at_corner;
    const int enters = steps_to(-value, reciprocal, *end);
    *end = steps_to(limit - value, reciprocal, *end);
    *first = FBK_MAX(*first, enters);
}

/* A step of 0 counts as one so small that it never gets anywhere. */
static double reciprocal_of(int64_t step)
{
    return step ? 1 / (double)llabs(step) : 0x1p30;
}

static void turn_rows(uint8_t *to, ptrdiff_t pitch, const struct fbk_turn *given, int width, int height)
{
    struct fbk_turn turn = *given;
    const double per_u = reciprocal_of(turn.u.across), per_v = reciprocal_of(turn.v.across);
    const uint32_t du = (uint32_t)turn.u.across, dv = (uint32_t)turn.v.across;
    memset(to, 0, (size_t)(pitch * height));
    for (; height; height--, to += pitch, turn.u.at_corner += turn.u.down, turn.v.at_corner += turn.v.down) {
        int x = 0, end = width;
        narrow(&turn.u, per_u, &x, &end);
        narrow(&turn.v, per_v, &x, &end);
        uint32_t u = (uint32_t)turn.u.at_corner + (uint32_t)x * du, v = (uint32_t)turn.v.at_corner + (uint32_t)x * dv;
#pragma GCC unroll 4
        for (; x < end; x++, u += du, v += dv) to[x] = turn.pixels[(v >> 16) * (uint32_t)turn.pitch + (u >> 16)];
    }
}

const struct fbk_sample_kernels fbk_sample_kernels_c = { .stretch = stretch, .turn = turn_rows };
FBK_DEFINE_KERNELS(struct fbk_sample_kernels, fbk_sample_kernels);
