/* The display's own copy of the newest frame. Comparing the next one with it finds what changed. */
#ifndef FB_DISPLAY_PAINT_FRAME_H
#define FB_DISPLAY_PAINT_FRAME_H

#include "fb/display/paint/direct/convert.h"
#include "fb/display/paint/kernels.h"
#include "fb/display/raster.h"

#include <fbkit/pixels.h>

struct fbk_kept_frame {
    int width, height;
    int pixel_bytes;          /* 1 for indices; 2 or 4 for direct colour */
    struct fbk_rows rows;     /* after scrolling */
    uint32_t rgb[FBK_COLORS]; /* as shown: cycled and faded */
    fbk_raster *raster;       /* the per-line colours, also faded */
    unsigned color_changes;   /* counts the frames in which any colour changed */
    struct fbk_cells changed; /* cells that look different. The painter clears them */
    int darkness;             /* in 256ths, on top of the palette's fade */
    uint8_t *scrolled;

    /* For direct colour. */
    struct fbk_cells changed_bytes; /* in cells of 8 bytes */
    struct fbk_levels levels;
    bool has_levels;
};

static inline const struct fbk_levels *fbk_kept_levels(const struct fbk_kept_frame *frame)
{
    return frame->has_levels ? &frame->levels : NULL;
}

int fbk_kept_frame_init(struct fbk_kept_frame *frame, int width, int height, int pixel_bytes);
void fbk_kept_frame_release(struct fbk_kept_frame *frame);

/* Returns false if the frame looks like the last one. With a hardware palette, a changed colour marks no cell. */
bool fbk_kept_frame_update(struct fbk_kept_frame *frame, struct fbk_rows picture, const fbk_palette *palette,
                           const fbk_raster *raster, bool hardware_palette);

/* The frame as rows of 0xRRGGBB. */
void fbk_kept_frame_capture(const struct fbk_kept_frame *frame, uint32_t *rgb);

/* A caller's pixels, which are only to be read. */
static inline struct fbk_rows fbk_rows_of(const fbk_pixels *pixels)
{
    const union {
        const void *given;
        uint8_t *only_read;
    } data = { pixels->data };
    return (struct fbk_rows){ data.only_read, pixels->pitch };
}

/*
 * Rows for a picture, zeroed and padded to whole blocks. A spare row follows them, as kernels read past a row's end.
 * NULL pixels if memory runs out.
 */
static inline struct fbk_rows fbk_rows_new(int width, int height)
{
    const int pitch = (width + FBK_BLOCK_BYTES - 1) & -FBK_BLOCK_BYTES;
    return (struct fbk_rows){ fbk_alloc_aligned((size_t)height + 1, (size_t)pitch), pitch };
}

#endif
