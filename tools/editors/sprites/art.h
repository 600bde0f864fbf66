/* The sprite editor's document: frames of one size and their palette, in one block, so that undo sees all of it. */
#ifndef TOOLS_EDITORS_SPRITES_ART_H
#define TOOLS_EDITORS_SPRITES_ART_H

#include "tools/editors/common/editor.h"

enum { ART_MOST_FRAMES = 10000, ART_MOST_PIXELS = 1 << 26, ART_MOST_MILLISECONDS = 60000 };

struct art_shape {
    int width, height; /* of a frame */
    int count;
    int columns;         /* of the sheet in the file; 0 for as many as fit in a row */
    int margin, spacing; /* in that sheet: before the first frame, and between frames */
    fbk_point far_margin;
    int gap_index; /* their colour */
};

struct art_grid {
    fbk_point cell;
    int margin, spacing;
};

/* free() it. */
struct art {
    struct art_shape shape;
    int milliseconds;
    int color_count;
    uint32_t colors[FBK_COLORS]; /* ARGB */
    uint8_t pixels[];
};

/* Clear frames, with the palette and frame time of `like`. With none, the palette is empty. */
struct art *art_new(struct art_shape shape, const struct art *like);
size_t art_size(const struct art *art);
fbk_surface art_frame(struct art *art, int frame);

/* The colours as a game shows them: in a palette with no transparency, magenta is clear. */
void art_shown_colors(const struct art *art, uint32_t argb[FBK_COLORS]);

/* The first wholly transparent index, or -1. */
int art_clear_index(const struct art *art);

/* These give new art, and leave the old as it is. */

/* One frame: all of them, laid out as in the file. */
struct art *art_sheet(struct art *art);

/* `plain_gaps` gets whether the margins and spacing are all of one colour, which is all that is kept of them. */
struct art *art_cut(struct art *art, struct art_grid grid, bool *plain_gaps);
struct art *art_resize(struct art *art, fbk_point size);

/* With a change of 1, a clear frame comes in at `frame`. With -1, that one goes. */
struct art *art_splice(struct art *art, int frame, int change);

/* png.c: `extras` are the chunks that the editor has no use for, and passes from the old file to the new. */

int png_keep_extras(struct editor *editor, struct fbk_bytes file, struct fbk_bytes *extras);

/* Cuts a sheet into the frames that the editor noted in its file, if the note still fits. Takes ownership of the sheet.
 */
struct art *png_restore_frames(struct art *sheet, struct fbk_bytes file);
int png_write_art(const char *path, struct art *art, struct fbk_bytes extras);

#endif
