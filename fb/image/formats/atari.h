/* The Atari ST's screen, as Degas and STOS store it. */
#ifndef FB_IMAGE_FORMATS_ATARI_H
#define FB_IMAGE_FORMATS_ATARI_H

#include "fb/image/formats/formats.h"

enum { FBK_ST_MODES = 3, FBK_ST_SCREEN_BYTES = 32000, FBK_ST_PALETTE_BYTES = 32 };

struct fbk_st_mode {
    int width, height, planes;
};

/* Low, medium or high resolution: 0, 1 or 2. */
static inline struct fbk_st_mode fbk_st_mode(int resolution)
{
    return (struct fbk_st_mode){ resolution ? 640 : 320, resolution == 2 ? 400 : 200, 4 >> resolution };
}

void fbk_st_read_colors(const uint8_t *words, int planes, struct fbk_picture *picture);

/* Every sixteen pixels are one big-endian word for each plane. */
void fbk_st_read_pixels(const uint8_t *from, int planes, size_t count, uint8_t *to);

/* Makes the whole picture from rows of such words. */
int fbk_st_read_screen(struct fbk_source source, struct fbk_st_mode mode, const uint8_t *screen, const uint8_t *colors,
                       struct fbk_picture *picture);

#endif
