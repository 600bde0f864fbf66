/*
 * Palettes: the 256 colours that indices stand for.
 *
 * Index 0 shows black and is transparent in sprites. 1 to 15 are the named colours. The rest start free, and loading
 * an image claims them from 255 downwards. It reuses exact colours, never changes a claimed entry, and never shares
 * one that you set, reserve or cycle. Calls that take an index ignore one outside 0 to 255.
 */
#ifndef FBKIT_PALETTE_H
#define FBKIT_PALETTE_H

#include "base.h"

FBK_BEGIN_API

enum { FBK_COLORS = 256 };

enum fbk_named_color {
    FBK_TRANSPARENT,
    FBK_BLACK, /* opaque, unlike index 0 */
    FBK_DARK_GRAY,
    FBK_GRAY,
    FBK_LIGHT_GRAY,
    FBK_WHITE,
    FBK_RED,
    FBK_ORANGE,
    FBK_YELLOW,
    FBK_GREEN,
    FBK_CYAN,
    FBK_BLUE,
    FBK_NAVY,
    FBK_PURPLE,
    FBK_PINK,
    FBK_BROWN
};

fbk_palette *fbk_palette_new(void);
void fbk_palette_free(fbk_palette *palette);

/* Back to the named colours, with the rest free and no fade or cycle. Images loaded before need loading again. */
void fbk_palette_reset(fbk_palette *palette);

/* Copies the entries and their cycling. A fade of `to` goes on, so that a room can change in the dark. */
void fbk_palette_copy(fbk_palette *to, const fbk_palette *from);

/* Sets an entry, which is then yours: images keep off it. It shows with the next frame. */
void fbk_palette_set(fbk_palette *palette, int index, uint32_t rgb);

/* An entry as it was set or claimed, before fades and cycling. */
uint32_t fbk_palette_color(const fbk_palette *palette, int index);

/* The index of the closest colour in use; never 0. */
int fbk_palette_nearest(const fbk_palette *palette, uint32_t rgb);

/* An index for a colour, found as an image's would be: the same colour, else a free entry, else the closest. */
int fbk_palette_claim(fbk_palette *palette, uint32_t rgb);

/* Makes a run of free entries yours, for gradients and cycling. Returns the first, or -ENOSPC. */
int fbk_palette_reserve(fbk_palette *palette, int count);

/* Sets `count` entries from `first`, in even steps from one colour to the other. */
void fbk_palette_gradient(fbk_palette *palette, int first, int count, uint32_t from_rgb, uint32_t to_rgb);

/* Claims every free entry for a ready-made spread of colours: in a new palette, 216 of a 6×6×6 cube and 24 greys. */
void fbk_palette_fill(fbk_palette *palette);

/*
 * Puts a file's colours at `first` and up, for images to share, and returns how many. A `first` of 0 keeps the file's
 * own indices, and 16 keeps the named colours. It reads GIMP, JASC, RIFF, ACT, PLT, hex and raw palettes.
 */
int fbk_palette_load(fbk_palette *palette, const char *name, int first);

/* Writes a .gpl or .hex of the entries, up to the last one in use. */
int fbk_palette_save(const char *path, const fbk_palette *palette);

/*
 * Blends all that is shown towards a colour, from the present fade to `amount` over `ticks` frames, or at once if 0.
 * An amount of 1 shows only that colour, and 0 is no fade. The entries themselves do not change.
 */
void fbk_palette_fade(fbk_palette *palette, uint32_t rgb, float amount, int ticks);
bool fbk_palette_fading(const fbk_palette *palette);

/*
 * Rotates what a run of entries shows, one place upwards every `ticks` frames, or downwards if negative. It replaces
 * the cycles that it overlaps, and 0 ticks only stops them.
 */
void fbk_palette_cycle(fbk_palette *palette, int first, int count, int ticks);

/* One tick of fades and cycles. fbk_frame does this for kit->palette. */
void fbk_palette_advance(fbk_palette *palette);

FBK_END_API

#endif
