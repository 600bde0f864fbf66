/* The private state of sheets and animations, for the code that loads them. */
#ifndef SPRITE_SHEET_H
#define SPRITE_SHEET_H

#include "core/made.h"
#include "sprite/names.h"

#include <fbkit/image.h>
#include <fbkit/sheet.h>

enum { FBK_SHEET_MAX_SPRITES = 1 << 20, FBK_LONGEST_FRAME = 24 * 60 * 60 * 1000 };

struct fbk_animation_frame {
    const fbk_sprite *sprite;
    int number;  /* in the sheet */
    int64_t end; /* milliseconds from the start */
};

struct fbk_animation {
    struct fbk_animation *older; /* in the same sheet */
    char *name;                  /* may be NULL */
    bool ping_pong;
    int plays, count;
    struct fbk_animation_frame frames[]; /* already reversed, if that was asked for */
};

struct fbk_sheet_entry {
    char *name;       /* may be NULL */
    int milliseconds; /* a loader sets it where the file gives one; animations defined later take it up */
};

struct fbk_sheet_state {
    fbk_sheet sheet;
    struct fbk_sheet_entry *entries; /* one for each sprite */
    size_t sprite_capacity, entry_capacity;
    struct fbk_animation *newest;
    struct fbk_slice_keys *newest_slice;
    struct fbk_names sprite_names, animation_names, slice_names;
};

/* NULL if the sheet is, or if the library did not make it. */
static inline struct fbk_sheet_state *fbk_sheet_state(const fbk_sheet *sheet)
{
    return FBK_MADE_BY(sheet, "fbk_sheet_new") ? sheet->self : NULL;
}

/* Gives a slice its value from a frame on. A frame that is not after the slice's last is ignored. */
int fbk_sheet_add_slice(fbk_sheet *sheet, const char *name, int frame, const fbk_slice *value);
void fbk_sheet_free_slices(struct fbk_sheet_state *state);

/* Cuts each picture as the options say. */
fbk_sheet *fbk_sheet_from_images(const fbk_images *images, const fbk_sheet_options *options);

#endif
