/* The editors' screen: its colours, its events one at a time, and the widgets drawn on it. */
#ifndef TOOLS_EDITORS_COMMON_UI_UI_H
#define TOOLS_EDITORS_COMMON_UI_UI_H

#include <fbkit.h>

/* Whole multiples of this fill 720p and 1080p, and it fits 640×480. */
enum { UI_WIDTH = 640, UI_HEIGHT = 360, UI_CURSOR_SIZE = 12 };

/* The first palette entries. The first four are a ramp. */
enum ui_color {
    UI_INK = 1,
    UI_WELL,
    UI_PANEL,
    UI_FACE,
    UI_HOVER,
    UI_EDGE,
    UI_DIM,
    UI_TEXT,
    UI_ACCENT,
    UI_BLUE,
    UI_CYAN,
    UI_GREEN,
    UI_RED,
    UI_CHECK_DARK,
    UI_CHECK_LIGHT,
    UI_COLORS
};

/* Added to a KEY_ code. */
enum { UI_KEY_MASK = 0x3ff, UI_SHIFT = 0x400, UI_CTRL = 0x800 };

enum ui_event_type { UI_DRAW, UI_KEY, UI_KEY_UP, UI_TYPED, UI_PRESS, UI_RELEASE, UI_MOVE, UI_WHEEL };

struct ui_event {
    enum ui_event_type type;
    int code; /* a key with its modifiers, a character, a BTN_ code, or notches up */
    bool repeat;
};

struct ui {
    fbk_kit *kit;
    fbk_surface *screen, *under_cursor;
    struct ui_event event;
    fbk_point pointer;
    bool held;     /* the left button, or a finger */
    bool pointing; /* the pointer was used more lately than the keys */
    unsigned modifiers;
    int next_event;
};

int ui_open(struct ui *ui);
int ui_close(struct ui *ui);

/* Puts the next event in ui->event. The last event of each frame is a UI_DRAW. False when the program must end. */
bool ui_next(struct ui *ui);

/* Frees all palette entries but the widgets' own. */
void ui_reset_colors(struct ui *ui);

static inline bool ui_inside(fbk_rect area, fbk_point at)
{
    return at.x >= area.x && at.y >= area.y && at.x < area.x + area.w && at.y < area.y + area.h;
}

static inline fbk_rect ui_inset(fbk_rect area, int by)
{
    return (fbk_rect){ area.x + by, area.y + by, area.w - 2 * by, area.h - 2 * by };
}

static inline bool ui_pressed(const struct ui *ui, fbk_rect area)
{
    return ui->event.type == UI_PRESS && ui->event.code == BTN_LEFT && ui_inside(area, ui->pointer);
}

static inline bool ui_hovers(const struct ui *ui, fbk_rect area)
{
    return ui->pointing && ui_inside(area, ui->pointer);
}

/* The key that this event pressed or repeated, or 0. */
static inline int ui_key(const struct ui *ui)
{
    return ui->event.type == UI_KEY ? ui->event.code : 0;
}

/* widgets.c */

enum ui_icon {
    ICON_NONE,
    ICON_PENCIL,
    ICON_ERASER,
    ICON_LINE,
    ICON_RECTANGLE,
    ICON_BOX,
    ICON_FILL,
    ICON_PICK,
    ICON_PAN,
    ICON_SELECT,
    ICON_MIRROR,
    ICON_FLIP,
    ICON_POINT,
    ICON_PATH,
    ICON_CURVE
};

void ui_icon(fbk_surface *target, enum ui_icon icon, int x, int y, int color);
void ui_fill(const struct ui *ui, fbk_rect area, int color);
void ui_outline(const struct ui *ui, fbk_rect area, int color);

/* A raised panel with a shadow, for menus and dialogs. */
void ui_window(const struct ui *ui, fbk_rect area);

/* One line in the middle of the area's height. Text that does not fit loses its start, which matters least in a file's
 * path. */
void ui_label(const struct ui *ui, fbk_rect area, fbk_align align, int color, const char *format, ...) FBK_PRINTF(5);
void ui_button(const struct ui *ui, fbk_rect area, enum ui_icon icon, const char *label, bool lit);

struct ui_slider {
    fbk_rect area;
    bool dragged;
};

/* True if the event moved it, to *value from 0 to `most`. */
bool ui_slider_handle(const struct ui *ui, struct ui_slider *slider, int most, int *value);
int ui_slider_x(const struct ui_slider *slider, int most, int value);
void ui_slider_draw(const struct ui *ui, const struct ui_slider *slider, int most, int value, int color);

enum { UI_ROW = 14 };

struct ui_list {
    fbk_rect area;
    int count, chosen, top;
    bool scrolling;
};

/* Scrolls by wheel and bar. Returns the row that the event clicked, or -1. */
int ui_list_handle(const struct ui *ui, struct ui_list *list);
void ui_list_choose(struct ui_list *list, int row);
void ui_list_draw(const struct ui *ui, struct ui_list *list);

/* Where a row's text goes. False if it is out of sight. */
bool ui_list_row(const struct ui_list *list, int row, fbk_rect *area);

#endif
