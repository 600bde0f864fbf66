/* The inside of a palette, for displays, loaders and packs. */
#ifndef FB_PALETTE_H
#define FB_PALETTE_H

#include <fbkit/palette.h>

enum { FBK_NAMED_COLORS = 16, FBK_FADE_FULL = 256 };

enum fbk_entry_use {
    FBK_ENTRY_FREE,
    FBK_ENTRY_SHARED, /* named or claimed: any image may use it */
    FBK_ENTRY_PRIVATE /* index 0, and what the game set, reserved or cycles */
};

struct fbk_cycle {
    int first, count, ticks;
    int offset;       /* how many places the colours have moved upwards */
    unsigned elapsed; /* ticks since they last moved */
};

struct fbk_fade_state {
    uint32_t rgb;
    int amount; /* up to FBK_FADE_FULL */
};

struct fbk_palette {
    uint32_t rgb[FBK_COLORS];
    uint8_t use[FBK_COLORS]; /* enum fbk_entry_use */
    struct fbk_fade_state fade, fade_from, fade_to;
    int fade_ticks, fade_elapsed;
    int cycle_count;
    struct fbk_cycle cycles[FBK_COLORS / 2]; /* they never overlap, and each has two entries or more */
};

/* The colours after cycling and fading. */
void fbk_palette_shown(const fbk_palette *palette, uint32_t rgb[FBK_COLORS]);

/* The fade applied to one colour. */
uint32_t fbk_palette_faded(const fbk_palette *palette, uint32_t rgb);

/* The shared entry of exactly this colour, or 0. */
int fbk_palette_find(const fbk_palette *palette, uint32_t rgb);

int fbk_palette_count(const fbk_palette *palette, enum fbk_entry_use use);

/* fbk_palette_reset, but the fade goes on. */
void fbk_palette_reset_entries(fbk_palette *palette);

/* A file's own colours take `count` entries from `first`, for images to share. The other entries stay as they are. */
void fbk_palette_take_over(fbk_palette *palette, int first, const uint32_t *rgb, int count);

#endif
