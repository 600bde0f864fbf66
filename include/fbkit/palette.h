/*
 * Palettes: the 256 colours that indices stand for.
 *
 * Index 0 shows black and is transparent in sprites. 1 to 15 are the named colours. The rest start free, and loading
 * an image takes them from 255 downwards. It reuses exact colours, and never shares an entry that you set, reserve or
 * cycle. Calls that take an index ignore one outside 0 to 255.
 *
 * When entries run short, a load takes back those that no surface, sprite or font uses any more. After that, smooth art
 * such as a photograph gives way: its closest colours are merged, and its pixels get new indices. Pixel art and other
 * flat art never changes; docs/palette.md says what counts as which. To keep an index in a variable of your own, get it
 * from fbk_palette_claim.
 *
 * Drawing soft edges takes free entries for the mixed colours, so for threads it counts as changing the palette.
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

/* A palette for a program that uses no kit. With the kit, use kit->palette. */
fbk_palette *fbk_palette_new(void);
void fbk_palette_free(fbk_palette *palette);

/* Goes back to the named colours, with the rest free and no fade, tint or cycle. Load your images again afterwards. */
void fbk_palette_reset(fbk_palette *palette);

/* Copies the entries and their cycling. The fade and tint of `to` go on, so that a room can change in the dark. */
void fbk_palette_copy(fbk_palette *to, const fbk_palette *from);

/* Sets an entry, which is then yours: images do not use it. It shows with the next frame. */
void fbk_palette_set(fbk_palette *palette, int index, uint32_t rgb);

/* Returns an entry's colour, before fades, tints and cycling. */
uint32_t fbk_palette_color(const fbk_palette *palette, int index);

/* Returns the index of the closest colour in use, which is never 0. Ask again after loading images. */
int fbk_palette_nearest(const fbk_palette *palette, uint32_t rgb);

/* Returns an index for a colour: an entry that has it, or else a free one, or else the closest. Loads never change it.
 */
int fbk_palette_claim(fbk_palette *palette, uint32_t rgb);

/* Returns how many entries a load can take without any art giving way. It reads all live art, so it is not for every
 * frame. */
int fbk_palette_free_entries(const fbk_palette *palette);

/*
 * Returns how far the last load was from its file: the root mean square error of red, green and blue, from 0 to 255.
 * 0 is exact, and less than about 5 is hard to see. For a map or a sheet, it is that of the worst image.
 */
float fbk_palette_load_distance(const fbk_palette *palette);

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
 * Blends the world's colours towards `rgb`, for night or damage. The arguments are those of fbk_palette_fade, and a
 * fade applies on top. It leaves the HUD alone: index 0, the named colours, and images loaded with the `hud` option.
 */
void fbk_palette_tint(fbk_palette *palette, uint32_t rgb, float amount, int ticks);

/* Says whether the tint applies to `count` entries from `first`. Default: to all but index 0 and the named colours. */
void fbk_palette_set_tinted(fbk_palette *palette, int first, int count, bool tinted);

/*
 * Rotates what a run of entries shows, one place upwards every `ticks` frames, or downwards if negative. It replaces
 * the cycles that it overlaps, and 0 ticks only stops them.
 */
void fbk_palette_cycle(fbk_palette *palette, int first, int count, int ticks);

/* Advances fades, tints and cycles by one tick. fbk_frame does this for kit->palette. */
void fbk_palette_advance(fbk_palette *palette);

FBK_END_API

#endif
