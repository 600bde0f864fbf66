#include "fb/display/paint/shrink.h"

#include "core/error.h"

int fbk_shrinker_init(struct fbk_shrinker *shrinker, int source_width, int width, struct fbk_pixel_format format)
{
    *shrinker = (struct fbk_shrinker){
        .width = width,
        .format = format,
        .line = fbk_alloc((size_t)source_width, sizeof *shrinker->line),
        .sums = fbk_alloc((size_t)source_width, sizeof *shrinker->sums),
    };
    return shrinker->line && shrinker->sums ? 0 : fbk_failure();
}

void fbk_shrinker_release(struct fbk_shrinker *shrinker)
{
    free(shrinker->line);
    free(shrinker->sums);
}

void fbk_shrink_row(const struct fbk_shrinker *shrinker, const struct fbk_paint_source *source, struct fbk_range rows,
                    uint8_t *to)
{
    const struct fbk_range whole = { 0, source->width };
    uint8_t *line = (uint8_t *)shrinker->line;
    if (shrinker->format.indexed) {
        fbk_source_read(source, (rows.first + rows.end) / 2, whole, line);
        for (int x = 0; x < shrinker->width; x++) {
            const struct fbk_range under = fbk_shrink_span(x, shrinker->width, source->width);
            to[x] = line[(under.first + under.end) / 2];
        }
        return;
    }
    memset(shrinker->sums, 0, (size_t)source->width * sizeof *shrinker->sums);
    for (int y = rows.first; y < rows.end; y++) {
        fbk_source_read(source, y, whole, line);
        for (int x = 0; x < whole.end; x++) {
            const uint32_t rgb = shrinker->line[x];
            uint32_t *sum = shrinker->sums[x];
            sum[0] += rgb >> 16;
            sum[1] += rgb >> 8 & 255;
            sum[2] += rgb & 255;
        }
    }
    for (int x = 0; x < shrinker->width; x++, to += shrinker->format.bytes) {
        const struct fbk_range under = fbk_shrink_span(x, shrinker->width, source->width);
        uint64_t sum[3] = { 0 };
        for (int column = under.first; column < under.end; column++)
            for (int channel = 0; channel < 3; channel++) sum[channel] += shrinker->sums[column][channel];
        const uint32_t rgb = fbk_rgb_mean(sum, (uint64_t)(under.end - under.first) * (rows.end - rows.first));
        const uint32_t pixel = fbk_pixel_pack(&shrinker->format, rgb);
        memcpy(to, &pixel, sizeof pixel);
    }
}
