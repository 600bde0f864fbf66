/* The decoders. Each fills a zeroed picture, which the caller releases even after a failure. */
#ifndef FB_IMAGE_FORMATS_FORMATS_H
#define FB_IMAGE_FORMATS_FORMATS_H

#include "fb/image/picture.h"

typedef int fbk_image_decoder(struct fbk_source source, struct fbk_picture *picture);

fbk_image_decoder fbk_png_decode, fbk_jpeg_decode, fbk_gif_decode, fbk_bmp_decode, fbk_pcx_decode;
fbk_image_decoder fbk_spf_decode, fbk_bld_decode, fbk_degas_decode, fbk_stos_decode, fbk_aseprite_decode;

static inline bool fbk_is_jpeg(struct fbk_source source)
{
    return fbk_source_starts(source, "\xff\xd8\xff");
}

/* For the formats whose signature is weak or missing. */
bool fbk_is_pcx(struct fbk_source source);
bool fbk_is_whole_spf(struct fbk_source source);
bool fbk_is_degas(struct fbk_source source);
bool fbk_is_stos(struct fbk_source source);

int fbk_spf_write(const char *path, const fbk_surface *surface);

/* Pixel x of a row of 1, 2, 4 or 8 bits a pixel, leftmost highest. */
static inline uint8_t fbk_packed_pixel(const uint8_t *row, int x, int bits)
{
    const unsigned at = (unsigned)(x * bits);
    return (uint8_t)(row[at / 8] >> (8 - bits - (int)(at % 8)) & ((1 << bits) - 1));
}

#endif
