/* The sprite editor. */
#ifndef TOOLS_EDITORS_SPRITES_EDIT_H
#define TOOLS_EDITORS_SPRITES_EDIT_H

#include "tools/editors/sprites/art.h"

enum paint_tool { PENCIL, ERASER, LINE, RECTANGLE, BOX, FILL, PICK, PAN, SELECT };

enum edit_setting { SHOW_GRID = 1, SHOW_ONION = 2, PAUSED = 4 };

enum { CHANNELS = 4 };

/* The screen has 256 colours for both the widgets and the art, so the art's indices are shown through a table. */
struct shown_colors {
    uint32_t argb[FBK_COLORS];
    int exact;
    uint8_t entry[FBK_COLORS]; /* of the screen's palette; 0 for a clear colour */
};

struct selection {
    fbk_rect area; /* empty if there is none. A move may take it partly off the frame */
    bool moving;
    fbk_point grip;               /* while it moves: the point of it that was pressed */
    struct art *floating, *under; /* after a move or a paste: its pixels, and the frame without them */
};

struct sprite_editor {
    struct editor editor; /* its place is the frame */
    struct art *art;
    struct fbk_bytes extras;
    enum paint_tool tool, tool_before;
    int color;
    fbk_point last; /* of the stroke */
    unsigned settings;
    struct ui_slider sliders[CHANNELS];
    struct shown_colors shown;
    struct selection selection;
    struct art *clipboard;
    fbk_rect copied_from;
    int preview_first, preview_count; /* the frames that the preview plays. A count of 0 is all */
};

static inline struct sprite_editor *sprite_editor(struct editor *editor)
{
    return (struct sprite_editor *)editor;
}

/* state.c */

/* Takes ownership of new art. If it is NULL, passes on the error. */
int edit_replace(struct sprite_editor *edit, struct art *art);
void edit_fit(struct editor *editor);

/* Cuts the sheet into frames, and notes if that loses what is between them. */
int edit_cut(struct sprite_editor *edit, struct art_grid grid);

/* The frame that is being edited, clipped to the selection if there is one. */
fbk_surface edit_frame(struct sprite_editor *edit);
void edit_choose_color(struct sprite_editor *edit, int color);
void edit_set_color(struct sprite_editor *edit, int index, uint32_t argb);

/* actions.c */

extern const struct action edit_actions[];

/* paint.c */

void edit_stroke(struct editor *editor, enum stroke stroke);

/* select.c. With no selection, these take the whole frame. */

fbk_surface selected_part(struct sprite_editor *edit);
void select_stroke(struct sprite_editor *edit, enum stroke stroke);
void selection_release(struct selection *selection);
void select_all(struct editor *editor, int all);
void erase_selected(struct editor *editor, int unused);
void copy_selected(struct editor *editor, int and_erase);
void paste(struct editor *editor, int unused);

/* screen.c */

void edit_lay_out(struct sprite_editor *edit);
bool edit_handle(struct editor *editor);
void edit_draw(struct editor *editor);

/* shown.c */

void shown_colors_update(struct shown_colors *shown, fbk_palette *palette, const struct art *art, int exact);

/* Draws a frame over a chequerboard, as the view says. Where it is clear, the frame `behind`, if not -1, shows faintly.
 */
void draw_frame(const struct sprite_editor *edit, const struct view *view, int frame, int behind);

/* load.c and save.c */

int edit_start_new(struct editor *editor, const char *path, bool ask);
int edit_load(struct editor *editor, const char *path);

/* The colours that an SPF of that name is shown in. */
int spf_colors(const char *path, uint32_t argb[FBK_COLORS]);
int edit_write(struct editor *editor, const char *path);
enum saved edit_save(struct editor *editor, const char *path);

#endif
