/* What the library knows of a surface's pixels, beyond their indices. */
#ifndef FB_ART_H
#define FB_ART_H

#include <fbkit/base.h>

struct fbk_art {
    uint8_t magenta; /* the index that a font made from it takes as transparent, or 0 */
};

#endif
