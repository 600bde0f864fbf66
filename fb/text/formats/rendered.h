/* A font that `fbkit pack` has rendered, at one size or several, for builds without FreeType. */
#ifndef FB_TEXT_FORMATS_RENDERED_H
#define FB_TEXT_FORMATS_RENDERED_H

#include "fb/source.h"
#include "fb/text/font.h"

#define FBK_RENDERED_SIGNATURE "FBKITFNT"
enum { FBK_RENDERED_VERSION = 1 };

/* Numbers have their low byte first. Nothing is aligned. The renderings follow this. */
struct fbk_rendered_file {
    char signature[8];
    uint32_t version, count;
};

enum fbk_rendered_flag {
    FBK_RENDERED_SOFT = 1,
    FBK_RENDERED_ANY_SIZE = 2 /* the font has only bitmaps, so the closest size serves */
};

/* Followed by the characters, the fbk_kerning_pairs, and the glyphs, which are numbered from 1. */
struct fbk_rendering {
    uint32_t bytes; /* of all that follows it */
    uint16_t size, flags, height, ascent;
    uint16_t glyph_count, missing; /* `missing` is a glyph's number, or 0 */
    uint32_t character_count, pair_count;
};

struct fbk_rendered_character {
    uint32_t code, glyph;
};

/* Followed by its opacities, from 0 to 8, two to a byte with the first one lowest. */
struct fbk_rendered_glyph {
    int16_t left, top, width, height, advance;
};

fbk_font *fbk_rendered_decode(struct fbk_source source, const fbk_font_options *options);

#endif
