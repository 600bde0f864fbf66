#include "fb/display/paint/shrink.h"

#include "core/error.h"

#include <fbkit/surface.h>

/*
 * The shrinker's rows that hold the means of `narrowest + 1` and of `narrowest` columns. The source's rows are read
 * into SHORT_MEANS and the rows below it, and averaged in place.
 */
enum { LONG_MEANS, SHORT_MEANS };
enum { PIXEL = sizeof(uint32_t) };

_Static_assert(2 * FBK_MAX_SIZE + FBK_BLOCK_BYTES <= UINT16_MAX, "a pick reaches both rows of means");

int fbk_shrinker_init(struct fbk_shrinker *shrinker, const struct fbk_paint_source *source, fbk_rect area,
                      struct fbk_pixel_format format)
{
    const int tallest = source->height / area.h + 1;
    *shrinker = (struct fbk_shrinker){
        .width = area.w,
        .narrowest = FBK_MAX(source->width / area.w, 1),
        .format = format,
        .rows = fbk_rows_new(source->width * PIXEL, SHORT_MEANS + tallest),
        .picks = fbk_alloc((size_t)area.w, sizeof *shrinker->picks),
        .picked = fbk_alloc((size_t)area.w, PIXEL),
    };
    if (!shrinker->rows.pixels || !shrinker->picks || !shrinker->picked) return fbk_failure();
    for (int x = 0; x < area.w; x++) {
        const struct fbk_range span = fbk_shrink_span(x, area.w, source->width);
        const int row = span.end - span.first > shrinker->narrowest ? LONG_MEANS : SHORT_MEANS;
        shrinker->picks[x] =
            (uint16_t)(format.indexed ? (span.first + span.end) / 2 : row * shrinker->rows.pitch / PIXEL + span.first);
    }
    return 0;
}

void fbk_shrinker_release(struct fbk_shrinker *shrinker)
{
    free(shrinker->rows.pixels);
    free(shrinker->picks);
    free(shrinker->picked);
}

static void pick(uint32_t *restrict to, const uint32_t *from, const uint16_t *picks, int count)
{
#pragma GCC unroll 8
    for (const uint32_t *end = to + count; to < end; to++) *to = from[*picks++];
}

void fbk_shrink_row(const struct fbk_shrinker *shrinker, const struct fbk_paint_source *source, struct fbk_range rows,
                    uint8_t *to)
{
    const struct fbk_paint_kernels *kernels = FBK_KERNELS(fbk_paint_kernels);
    const struct fbk_range whole = { 0, source->width };
    const struct fbk_rows own = shrinker->rows;
    if (shrinker->format.indexed) {
        fbk_source_read(source, (rows.first + rows.end) / 2, whole, own.pixels);
        for (int x = 0; x < shrinker->width; x++) to[x] = own.pixels[shrinker->picks[x]];
        return;
    }
    const int count = rows.end - rows.first, bytes = source->width * PIXEL;
    const struct fbk_rows lines = fbk_rows_at(own, 0, SHORT_MEANS), columns = { lines.pixels, PIXEL };
    for (int y = 0; y < count; y++) fbk_source_read(source, rows.first + y, whole, fbk_rows_at(lines, 0, y).pixels);
    if (count > 1) kernels->average(lines.pixels, lines, count, bytes);
    if (source->width > shrinker->narrowest * shrinker->width)
        kernels->average(own.pixels, columns, shrinker->narrowest + 1, bytes);
    if (shrinker->narrowest > 1) kernels->average(lines.pixels, columns, shrinker->narrowest, bytes);
    pick(shrinker->picked, (const uint32_t *)own.pixels, shrinker->picks, shrinker->width);
    fbk_convert_row(to, shrinker->format, (const uint8_t *)shrinker->picked, PIXEL, shrinker->width, NULL);
}
