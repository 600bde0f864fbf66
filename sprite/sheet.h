/* What sheets and animations are made of, for the code that builds them from files and stores them in packs. */
#ifndef SPRITE_SHEET_H
#define SPRITE_SHEET_H

#include <fbkit/image.h>
#include <fbkit/sheet.h>

enum { FBK_SHEET_MAX_SPRITES = 1 << 20, FBK_LONGEST_FRAME = 24 * 60 * 60 * 1000 };

/* How fast ticks pass, for turning frame times into them. The kit sets it while it is open. */
extern int fbk_ticks_per_second;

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
};

static inline struct fbk_sheet_state *fbk_sheet_state(fbk_sheet *sheet)
{
    return (struct fbk_sheet_state *)sheet;
}

static inline const struct fbk_sheet_state *fbk_sheet_const_state(const fbk_sheet *sheet)
{
    return (const struct fbk_sheet_state *)sheet;
}

/* Cuts each picture as the options say. */
fbk_sheet *fbk_sheet_from_images(const fbk_images *images, const fbk_sheet_options *options);

#endif
