/* What a BMFont file says, in any of its four forms. bmfont_parse.c reads it, and bmfont.c cuts the glyphs. */
#ifndef FB_TEXT_FORMATS_BMFONT_H
#define FB_TEXT_FORMATS_BMFONT_H

#include "fb/text/formats/formats.h"

enum { FBK_BMFONT_MAX_PAGES = 256, FBK_BMFONT_MAX_PAIRS = 1 << 22 };

struct fbk_bmfont_character {
    int code; /* -1 is the glyph for missing characters */
    fbk_rect rect;
    int left, top, advance, page;
    int channels; /* 1, 2, 4 or 8 for a glyph that lies in blue, green, red or alpha alone */
};

struct fbk_bmfont_pair {
    int left, right, amount;
};

struct fbk_bmfont {
    const char *name;
    int height, ascent;
    char *pages[FBK_BMFONT_MAX_PAGES];
    struct fbk_bmfont_character *characters;
    struct fbk_bmfont_pair *pairs;
    size_t character_count, character_capacity, pair_count, pair_capacity;
};

/* Release it in any case. The numbers are only known to be within 2^30 of 0. */
int fbk_bmfont_parse(const struct fbk_asset *file, struct fbk_bmfont *description);
void fbk_bmfont_release(struct fbk_bmfont *description);

#endif
