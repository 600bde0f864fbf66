/* Sprite sheets: numbered sprites, cut from one image or added one by one, with their names and animations. */
#ifndef FBKIT_SHEET_H
#define FBKIT_SHEET_H

#include "image.h"
#include "sprite.h"

FBK_BEGIN_API

typedef struct fbk_animation fbk_animation;

/* Only the library allocates one. It owns its sprites and animations. */
typedef struct fbk_sheet {
    fbk_sprite **sprites; /* Read-only. Adding a sprite may move the array, but never a sprite. */
    int count;
    void *self; /* Private. */
} fbk_sheet;

/* How to cut an image. By default, each picture in the file is one sprite. */
typedef struct fbk_sheet_options {
    int width, height;              /* The size of a cell. Cells are numbered row by row. Default: the image's size. */
    int columns, rows;              /* Or how many cells there are each way. */
    int margin, spacing;            /* Pixels before the first cell, and between cells. */
    int count;                      /* How many sprites to take. Default: all the whole cells. */
    const fbk_rect *rects;          /* `count` rectangles to cut, instead of a grid. */
    const fbk_image_options *image; /* How fbk_sheet_load loads the images. */
} fbk_sheet_options;

typedef struct fbk_animation_options {
    int first, count;     /* A run of sprites. Default count: all to the end of the sheet. */
    const int *frames;    /* Or `count` sprite numbers, in any order. */
    int milliseconds;     /* How long each frame shows. Default: as the sheet's file says, or else 100. */
    const int *durations; /* Or the milliseconds of each frame in turn. */
    bool reverse;
    bool ping_pong; /* Runs back and forth. Each way is one play, and the ends do not show twice. */
    int plays;      /* How often it runs before it stays on its last frame. Default: for ever. */
} fbk_animation_options;

fbk_sheet *fbk_sheet_cut_sized(const fbk_surface *image, const fbk_sheet_options *options, size_t size);
fbk_sheet *fbk_sheet_load_sized(const char *name, fbk_palette *palette, const fbk_sheet_options *options, size_t size,
                                size_t image_size);
const fbk_animation *fbk_sheet_animate_sized(fbk_sheet *sheet, const char *name, const fbk_animation_options *options,
                                             size_t size);

/* An empty sheet, for fbk_sheet_add. */
fbk_sheet *fbk_sheet_new(void);

/* Cuts an image that is already in memory into a sheet. */
static inline fbk_sheet *fbk_sheet_cut(const fbk_surface *image, const fbk_sheet_options *options)
{
    return fbk_sheet_cut_sized(image, options, sizeof *options);
}

/*
 * Cuts an image, or loads an Aseprite file, Aseprite's JSON, an XML atlas or a DAT list of sprite files. Aseprite's
 * tags become animations. Its frames, like those of a GIF, also make an animation named "all".
 */
static inline fbk_sheet *fbk_sheet_load(const char *name, fbk_palette *palette, const fbk_sheet_options *options)
{
    return fbk_sheet_load_sized(name, palette, options, sizeof *options, sizeof(fbk_image_options));
}

/* Frees the sheet and its sprites. */
void fbk_sheet_free(fbk_sheet *sheet);

/* Returns the sprite's number. The sheet now owns the sprite, and frees it if this fails. The name may be NULL. */
int fbk_sheet_add(fbk_sheet *sheet, const char *name, fbk_sprite *sprite);

/* The first sprite of that name. */
fbk_sprite *fbk_sheet_sprite(const fbk_sheet *sheet, const char *name);

/* A sprite's name, or NULL. */
const char *fbk_sheet_name(const fbk_sheet *sheet, int number);

/* A rectangle that was named in Aseprite: a hit box, say. */
typedef struct fbk_slice {
    fbk_rect bounds; /* In the frame. */
    fbk_rect center; /* The middle part of nine, relative to the bounds. Empty if it has none. */
    fbk_point pivot; /* Relative to the bounds. */
} fbk_slice;

/* The slice as it is in the frame with that number. All zero if it has none there. */
fbk_slice fbk_sheet_slice(const fbk_sheet *sheet, const char *name, int frame);

/* Defines an animation. The name may be NULL. If an older animation has it, the name now finds the new one. */
static inline const fbk_animation *fbk_sheet_animate(fbk_sheet *sheet, const char *name,
                                                     const fbk_animation_options *options)
{
    return fbk_sheet_animate_sized(sheet, name, options, sizeof *options);
}

/* Finds an animation by its name. */
const fbk_animation *fbk_sheet_animation(const fbk_sheet *sheet, const char *name);

/* The frame that shows `ticks` after the start. Ticks pass at the open kit's `fps`, or at 60 a second with no kit. */
const fbk_sprite *fbk_animation_sprite(const fbk_animation *animation, uint64_t ticks);

/* How many ticks all its plays take, or one round if it never ends. */
int fbk_animation_ticks(const fbk_animation *animation);

/*
 * Fills an area with a nine-slice panel. `center` is the sprite's middle part, which repeats, as do the edges beside
 * it. The corners stay as they are. If `center` is empty, the sprite is cut into thirds.
 */
void fbk_blit_panel(fbk_surface *target, const fbk_sprite *sprite, fbk_rect area, fbk_rect center);

FBK_END_API

#endif
