/* The modes follow the W3C's "Compositing and Blending". How they meet partial alpha follows Aseprite. */
#include "fb/image/formats/aseprite/blend.h"

#include "core/memory.h"

#include <fbkit/math.h>

struct rgb {
    float of[3]; /* from 0 to 1 */
};

static struct rgb rgb_of(uint32_t argb)
{
    return (
        struct rgb){ { (float)(argb >> 16 & 255) / 255, (float)(argb >> 8 & 255) / 255, (float)(argb & 255) / 255 } };
}

static float hard_light(float under, float over)
{
    return over <= 0.5F ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

static float soft_light(float under, float over)
{
    if (over <= 0.5F) return under - (1 - 2 * over) * under * (1 - under);
    const float lit = under <= 0.25F ? ((16 * under - 12) * under + 4) * under : fbk_sqrt(under);
    return under + (2 * over - 1) * (lit - under);
}

static float ratio(float part, float whole)
{
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

static float blend_channel(float under, float over, enum fbk_ase_mode mode)
{
    switch (mode) {
    case FBK_ASE_MULTIPLY: return under * over;
    case FBK_ASE_SCREEN: return under + over - under * over;
    case FBK_ASE_OVERLAY:
        return hard_light(over, under); /* NOLINT(readability-suspicious-call-argument): by definition */
    case FBK_ASE_DARKEN: return FBK_MIN(under, over);
    case FBK_ASE_LIGHTEN: return FBK_MAX(under, over);
    case FBK_ASE_COLOR_DODGE: return ratio(under, 1 - over);
    case FBK_ASE_COLOR_BURN: return 1 - ratio(1 - under, over);
    case FBK_ASE_HARD_LIGHT: return hard_light(under, over);
    case FBK_ASE_SOFT_LIGHT: return soft_light(under, over);
    case FBK_ASE_DIFFERENCE: return FBK_MAX(under - over, over - under);
    case FBK_ASE_EXCLUSION: return under + over - 2 * under * over;
    case FBK_ASE_ADDITION: return under + over;
    case FBK_ASE_SUBTRACT: return under - over;
    default: return ratio(under, over);
    }
}

static float lowest(struct rgb color)
{
    return FBK_MIN(FBK_MIN(color.of[0], color.of[1]), color.of[2]);
}

static float highest(struct rgb color)
{
    return FBK_MAX(FBK_MAX(color.of[0], color.of[1]), color.of[2]);
}

static float luminosity(struct rgb color)
{
    return 0.3F * color.of[0] + 0.59F * color.of[1] + 0.11F * color.of[2];
}

static struct rgb with_saturation_of(struct rgb color, struct rgb model)
{
    const float low = lowest(color), range = highest(color) - low;
    for (int c = 0; c < 3; c++) color.of[c] = ratio(color.of[c] - low, range) * (highest(model) - lowest(model));
    return color;
}

/* A colour that would leave the range moves towards grey until it fits. */
static struct rgb with_luminosity_of(struct rgb color, struct rgb model)
{
    const float own = luminosity(color), wanted = luminosity(model);
    const float below = own - lowest(color), above = highest(color) - own;
    const float scale = below > wanted ? wanted / below : above > 1 - wanted ? ratio(1 - wanted, above) : 1;
    for (int c = 0; c < 3; c++) color.of[c] = wanted + (color.of[c] - own) * scale;
    return color;
}

/* The mode's colour, with the alpha of `over`. */
static uint32_t blend_color(uint32_t under_argb, uint32_t over_argb, enum fbk_ase_mode mode)
{
    const struct rgb under = rgb_of(under_argb), over = rgb_of(over_argb);
    struct rgb result;
    switch (mode) {
    case FBK_ASE_HUE: result = with_luminosity_of(with_saturation_of(over, under), under); break;
    case FBK_ASE_SATURATION: result = with_luminosity_of(with_saturation_of(under, over), under); break;
    case FBK_ASE_COLOR: result = with_luminosity_of(over, under); break;
    case FBK_ASE_LUMINOSITY: result = with_luminosity_of(under, over); break;
    default:
        for (int c = 0; c < 3; c++) result.of[c] = blend_channel(under.of[c], over.of[c], mode);
    }
    uint32_t argb = over_argb >> 24;
    for (int c = 0; c < 3; c++) argb = argb << 8 | (uint32_t)fbk_round(255 * FBK_CLAMP(result.of[c], 0, 1));
    return argb;
}

/* Moves the colour `share` of `whole` towards `to`, and gives it a new alpha. */
static uint32_t mix(uint32_t from, uint32_t to, int share, int whole, int alpha)
{
    uint32_t argb = (uint32_t)alpha;
    for (int shift = 16; shift >= 0; shift -= 8) {
        const int start = (int)(from >> shift & 255);
        argb = argb << 8 | (uint32_t)(start + ((int)(to >> shift & 255) - start) * share / whole);
    }
    return argb;
}

uint32_t fbk_ase_blend(uint32_t under, uint32_t over, enum fbk_ase_mode mode, int opacity)
{
    const int below = (int)(under >> 24), above = fbk_ase_times((int)(over >> 24), opacity);
    if (above == 0) return under;
    const int alpha = above + below - fbk_ase_times(above, below);
    const uint32_t plain = mix(under, over, above, alpha, alpha);
    if (mode == FBK_ASE_NORMAL) return plain;
    /* The mode counts only as far as there is something under it. */
    const uint32_t blended = mix(under, blend_color(under, over, mode), above, alpha, alpha);
    return mix(mix(plain, blended, below, 255, alpha), blended, fbk_ase_times(below, above), 255, alpha);
}
