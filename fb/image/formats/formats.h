/* The decoders. Each fills a zeroed picture, which the caller releases even after a failure. */
#ifndef FB_IMAGE_FORMATS_FORMATS_H
#define FB_IMAGE_FORMATS_FORMATS_H

#include "fb/image/picture.h"

int fbk_png_decode(struct fbk_source source, struct fbk_picture *picture);

#endif
