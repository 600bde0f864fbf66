/*
 * For a screen that is smaller than the picture. Each pixel is the mean of those it covers, so thin lines remain. Rows
 * are averaged first, and then columns.
 */
#ifndef FB_DISPLAY_PAINT_SHRINK_H
#define FB_DISPLAY_PAINT_SHRINK_H

#include "fb/display/paint/source.h"

/* When `size` pixels are shrunk to `shrunk`, these are the ones that new pixel `at` covers. There is at least one. */
static inline struct fbk_range fbk_shrink_span(int at, int shrunk, int size)
{
    const int first = at * size / shrunk, end = (at + 1) * size / shrunk;
    return (struct fbk_range){ first, FBK_MAX(end, first + 1) };
}

/*
 * A new pixel covers `narrowest` columns or one more. Means of both lengths are worked out for every starting column,
 * which suits vectors, and then each new pixel picks its own.
 */
struct fbk_shrinker {
    int width, narrowest;
    struct fbk_pixel_format format;
    struct fbk_rows rows; /* starts with a row for each of the two means */
    uint16_t *picks;      /* pixels from the start of `rows` */
    uint32_t *picked;
};

/* The source is in XRGB8888, or indexed if the format is: indices have no mean, so the middle one is taken. */
int fbk_shrinker_init(struct fbk_shrinker *shrinker, const struct fbk_paint_source *source, fbk_rect area,
                      struct fbk_pixel_format format);
void fbk_shrinker_release(struct fbk_shrinker *shrinker);

/* Averages these rows of the source into one. */
void fbk_shrink_row(const struct fbk_shrinker *shrinker, const struct fbk_paint_source *source, struct fbk_range rows,
                    uint8_t *to);

#endif
