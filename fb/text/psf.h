/* The Linux console's fonts. */
#ifndef FB_TEXT_PSF_H
#define FB_TEXT_PSF_H

#include "fb/source.h"

#include <fbkit/text.h>

/* Version 1 or 2, gzipped or not. */
fbk_font *fbk_psf_decode(struct fbk_source source);

#endif
