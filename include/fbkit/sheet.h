/* Sheets: numbered sprites, cut from one image or gathered as a bank, with their names and animations. */
#ifndef FBKIT_SHEET_H
#define FBKIT_SHEET_H

#include "sprite.h"

FBK_BEGIN_API

typedef struct fbk_animation fbk_animation;

/* Only the library allocates one. It owns its sprites and animations. */
typedef struct fbk_sheet {
    fbk_sprite **sprites; /* read-only; adding may move the array, but never a sprite */
    int count;
} fbk_sheet;

/* How to cut an image. With no size, count of columns or rows, or rectangles, each picture of a file is one sprite. */
typedef struct fbk_sheet_options {
    int width, height;     /* of a cell of the grid, which is numbered by rows: the image's */
    int columns, rows;     /* or how many cells fit each way */
    int margin, spacing;   /* pixels before the first cell, and between cells */
    int count;             /* how many to take: all the whole cells */
    const fbk_rect *rects; /* `count` rectangles, in place of a grid */
} fbk_sheet_options;

typedef struct fbk_animation_options {
    int first, count;     /* a run of sprites: from `first` to the sheet's end */
    const int *frames;    /* or `count` sprite numbers, in any order */
    int milliseconds;     /* for each frame: as the sheet's file says, or else 100 */
    const int *durations; /* or milliseconds frame by frame */
    bool reverse;
    bool ping_pong; /* back and forth; each way is one play, and the ends are not shown twice */
    int plays;      /* how often it runs before it rests on its last frame: for ever */
} fbk_animation_options;

fbk_sheet *fbk_sheet_cut_sized(const fbk_surface *image, const fbk_sheet_options *options, size_t size);
fbk_sheet *fbk_sheet_load_sized(const char *name, fbk_palette *palette, const fbk_sheet_options *options, size_t size);
const fbk_animation *fbk_sheet_animate_sized(fbk_sheet *sheet, const char *name, const fbk_animation_options *options,
                                             size_t size);

/* An empty bank, to add to. */
fbk_sheet *fbk_sheet_new(void);

static inline fbk_sheet *fbk_sheet_cut(const fbk_surface *image, const fbk_sheet_options *options)
{
    return fbk_sheet_cut_sized(image, options, sizeof *options);
}

/*
 * Cuts an image, or loads Aseprite's JSON with its tags as animations, or a DAT list of sprite files. Aseprite's frames
 * and a file of several pictures, such as a GIF, also give an animation named "all".
 */
static inline fbk_sheet *fbk_sheet_load(const char *name, fbk_palette *palette, const fbk_sheet_options *options)
{
    return fbk_sheet_load_sized(name, palette, options, sizeof *options);
}

void fbk_sheet_free(fbk_sheet *sheet);

/* Takes over a sprite, even on failure, and returns its number. The name may be NULL. A NULL sprite is a failure. */
int fbk_sheet_add(fbk_sheet *sheet, const char *name, fbk_sprite *sprite);

/* The first sprite of that name. */
fbk_sprite *fbk_sheet_sprite(const fbk_sheet *sheet, const char *name);

/* A sprite's name, or NULL. */
const char *fbk_sheet_name(const fbk_sheet *sheet, int number);

/* Defines an animation. The name may be NULL; if it is taken, it passes to the new one. */
static inline const fbk_animation *fbk_sheet_animate(fbk_sheet *sheet, const char *name,
                                                     const fbk_animation_options *options)
{
    return fbk_sheet_animate_sized(sheet, name, options, sizeof *options);
}

const fbk_animation *fbk_sheet_animation(const fbk_sheet *sheet, const char *name);

/* What shows `ticks` after the start. Ticks are the open kit's, or sixtieths of a second. NULL gives NULL. */
const fbk_sprite *fbk_animation_sprite(const fbk_animation *animation, uint64_t ticks);

/* How many ticks all its plays take, or one round if it never ends. */
int fbk_animation_ticks(const fbk_animation *animation);

FBK_END_API

#endif
