/* The blend modes of Aseprite's layers. */
#ifndef FB_IMAGE_FORMATS_ASEPRITE_BLEND_H
#define FB_IMAGE_FORMATS_ASEPRITE_BLEND_H

#include <fbkit/base.h>

/* The numbers are the file's. */
enum fbk_ase_mode {
    FBK_ASE_NORMAL,
    FBK_ASE_MULTIPLY,
    FBK_ASE_SCREEN,
    FBK_ASE_OVERLAY,
    FBK_ASE_DARKEN,
    FBK_ASE_LIGHTEN,
    FBK_ASE_COLOR_DODGE,
    FBK_ASE_COLOR_BURN,
    FBK_ASE_HARD_LIGHT,
    FBK_ASE_SOFT_LIGHT,
    FBK_ASE_DIFFERENCE,
    FBK_ASE_EXCLUSION,
    FBK_ASE_HUE,
    FBK_ASE_SATURATION,
    FBK_ASE_COLOR,
    FBK_ASE_LUMINOSITY,
    FBK_ASE_ADDITION,
    FBK_ASE_SUBTRACT,
    FBK_ASE_DIVIDE,
    FBK_ASE_MODES
};

/* The product of two fractions of 255, rounded. */
static inline int fbk_ase_times(int a, int b)
{
    return (a * b + 127) / 255;
}

/* Puts `over` on `under`. Colours are 0xAARRGGBB, not premultiplied, and the opacity is from 0 to 255. */
uint32_t fbk_ase_blend(uint32_t under, uint32_t over, enum fbk_ase_mode mode, int opacity);

#endif
