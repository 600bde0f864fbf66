/* The kept frame as a screen needs it: rotated, and in that screen's pixel format. */
#ifndef FB_DISPLAY_PAINT_SOURCE_H
#define FB_DISPLAY_PAINT_SOURCE_H

#include "fb/display/paint/format.h"
#include "fb/display/paint/frame.h"

struct fbk_paint_source {
    const struct fbk_kept_frame *frame;
    int rotate;
    int width, height; /* these four are after rotation. With no rotation, they are the frame's own */
    struct fbk_rows rows;
    struct fbk_cells changed;

    struct fbk_pixel_format format;
    struct fbk_color_table *tables; /* the palette's, then one for each line that changes colours */
    uint16_t *table_of_line;
    unsigned color_changes; /* of the frame, when the tables were made */
    uint8_t darkest;        /* the index nearest to black */
};

int fbk_source_init(struct fbk_paint_source *source, const struct fbk_kept_frame *frame, int rotate,
                    struct fbk_pixel_format format);
void fbk_source_release(struct fbk_paint_source *source);

/* Catches up with the frame, and moves its marks to `changed`. */
void fbk_source_update(struct fbk_paint_source *source);

/* A row's colours; NULL if they change along it, or if the frame is in direct colour. */
static inline const struct fbk_color_table *fbk_source_table(const struct fbk_paint_source *source, int y)
{
    if (source->frame->pixel_bytes > 1) return NULL;
    if (!source->frame->raster->has_colors) return source->tables;
    if (source->rotate % 180) return NULL;
    return source->tables + source->table_of_line[source->rotate ? source->height - 1 - y : y];
}

/* Writes these pixels of a row, the first of them at `to`. */
void fbk_source_read(const struct fbk_paint_source *source, int y, struct fbk_range pixels, uint8_t *to);

/* The start of a row in which these pixels are right: the frame's own, or else `room`. */
const uint8_t *fbk_source_row(const struct fbk_paint_source *source, int y, struct fbk_range pixels, uint8_t *room);

#endif
