/* The path editor. */
#ifndef TOOLS_EDITORS_PATHS_PATHS_H
#define TOOLS_EDITORS_PATHS_PATHS_H

#include "tools/editors/common/editor.h"

enum path_tool { DRAW, MOVE_POINT, MOVE_PATH, PAN_VIEW };
enum path_setting { SHOW_BACKGROUND = 1, PLOT = 2, BACKWARDS = 4, BY_CORNER = 8 };
enum path_part { WHOLE, START_TO_X, X_TO_END, X_TO_Y };

enum { STAND_INS = 3, FASTEST = 100, FIRST_PATHS = 9 };

struct span {
    int first, count;
};

/* Pictures in their own palette, and a table from that to the screen's. */
struct pictures {
    fbk_sheet *sheet;
    fbk_palette *palette;
    fbk_remap to_screen;
    fbk_point corner; /* of a map, in its world */
};

struct scenery {
    struct pictures sprites, background;
    bool colors_stale;
    fbk_point size; /* of the game's screen */
    int sprite;     /* the placeholders come first, then the loaded ones */
};

struct playback {
    bool running;
    enum path_part part;
    float distance;
};

struct path_editor {
    struct editor editor; /* its place is the path */
    fbk_paths *paths;     /* one at least */
    char *comments;       /* of the file, to write back */
    int point;            /* the chosen one */
    enum path_tool tool;
    bool grabbed;
    fbk_point last; /* of the stroke */
    unsigned settings;
    int speed;
    struct playback playback;
    struct scenery scenery;
    struct ui_list list;
    struct ui_slider timeline, speed_slider;
};

static inline struct path_editor *path_editor(struct editor *editor)
{
    return (struct path_editor *)editor;
}

static inline fbk_path *this_path(const struct path_editor *edit)
{
    return edit->paths->paths[edit->editor.place];
}

/* state.c */

/* Takes ownership of a set of paths. If it is NULL, passes on the error. */
int paths_replace(struct path_editor *edit, fbk_paths *paths);
void paths_fit(struct editor *editor);
void paths_reset_settings(struct path_editor *edit);
void choose_point(struct path_editor *edit, int point);
struct span span_of(const fbk_path *path, enum path_part part);

/* actions.c */

extern const struct action path_actions[];
bool suits_playing(const struct action *action);

/* ranges.c: the commands on parts of paths. Their argument is an enum path_part, unless it has another name. */

void delete_part(struct editor *editor, int part);
void keep_part(struct editor *editor, int part);
void smooth_part(struct editor *editor, int part);
void copy_part(struct editor *editor, int part);
void append_part(struct editor *editor, int part);
void delete_all(struct editor *editor, int and_settings);

/* strokes.c */

void paths_stroke(struct editor *editor, enum stroke stroke);

/* playback.c */

void playback_start(struct editor *editor, int part);
void playback_step(struct path_editor *edit);
void playback_stop(struct path_editor *edit);

/* scenery.c */

int scenery_load_sprites(struct scenery *scenery, const char *path);
int scenery_cut_sprites(struct scenery *scenery, fbk_point cell);
int scenery_load_background(struct scenery *scenery, const char *path);
void scenery_reset(struct scenery *scenery);
void scenery_share_colors(struct scenery *scenery, struct ui *ui);
int scenery_sprite_count(const struct scenery *scenery);
fbk_point scenery_sprite_size(const struct scenery *scenery);

/* Draws the chosen sprite, stretched to an area of the screen. */
void scenery_draw_sprite(const struct scenery *scenery, const struct ui *ui, fbk_rect area);

/* stage.c and panels.c */

void stage_draw(const struct path_editor *edit);
void draw_flag(const struct ui *ui, fbk_rect area, bool is_x);
void paths_lay_out(struct path_editor *edit);
bool paths_handle(struct editor *editor);
void paths_draw(struct editor *editor);

/* files.c */

int paths_start_new(struct editor *editor, const char *path, bool ask);
int paths_load(struct editor *editor, const char *path);
int paths_write(struct editor *editor, const char *path);
enum saved paths_save(struct editor *editor, const char *path);
void export_for_definer(struct editor *editor, int unused);

#endif
