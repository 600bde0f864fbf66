/*
 * The list of everything that holds palette indices: surfaces, sprites and coloured fonts. A palette that runs short
 * reads it to learn which entries are still in use, and renumbers the pixels of smooth art that gives entries up.
 *
 * The list is one for the whole process, since a surface is made without a palette and may come to hold any one's
 * indices. Art with no known palette is never renumbered, and keeps every entry that it uses as it is, unless it
 * holds data and not a picture.
 */
#ifndef FB_SHARING_ART_H
#define FB_SHARING_ART_H

#include "fb/palette.h"

struct fbk_art {
    fbk_palette *palette; /* NULL if not known */
    uint8_t kind;         /* enum fbk_art_kind */
    bool palette_is_set;  /* by fbk_surface_set_palette, so drawing on it does not change its palette */
    bool tinted;          /* it was loaded as part of the world, and not for the HUD */
    bool soft;            /* the second half of its indices, and the opacities after them, are for soft edges */
    bool surveyed;
    uint8_t magenta; /* the index that a font made from it takes as transparent, or 0 */
    uint8_t *indices;
    size_t count;
    struct fbk_art *next, **link;
};

/* Puts art on the list. It takes its palette and kind from `source`, which may be NULL. */
void fbk_art_add(struct fbk_art *art, uint8_t *indices, size_t count, const struct fbk_art *source);
void fbk_art_remove(struct fbk_art *art);

void fbk_art_bind(struct fbk_art *art, const fbk_palette *palette, enum fbk_art_kind kind);

/* Call it before copying any art, or drawing smooth or soft art, so that the target's pixels are renumbered along with
 * the source's. */
static inline void fbk_art_draw_on(struct fbk_art *target, const struct fbk_art *source)
{
    if (!target || !source->palette || target->palette_is_set || target == source) return;
    if (target->palette != source->palette || target->kind != FBK_ART_UNKNOWN)
        fbk_art_bind(target, source->palette, FBK_ART_UNKNOWN);
    target->tinted |= source->tinted;
}

/* How the art that is alive uses each entry of one palette. */
struct fbk_survey {
    float weight[FBK_COLORS]; /* how much it shows; 0 if nothing uses it */
    uint8_t kind[FBK_COLORS]; /* the least kind among its users. Art with no known palette counts as flat */
    bool tinted[FBK_COLORS];  /* the world's art uses it */
};

/* With `drawn_only`, it leaves out the art that is still as it was loaded, which has no mixed entries. */
void fbk_art_survey(const fbk_palette *palette, bool drawn_only, struct fbk_survey *survey);

/* Sends the pixels of a palette's art through a table: all of it, or only the world's. */
void fbk_art_renumber(const fbk_palette *palette, const uint8_t to[FBK_COLORS], bool tinted_only);

/* Goes up whenever art that a survey has counted is freed. */
unsigned fbk_art_freed_count(void);

#endif
