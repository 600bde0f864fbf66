/*
 * A menu of items, toggles, sliders, name fields and controls, worked by keys, pad, mouse or touch.
 *
 *     fbk_menu *menu = fbk_menu_new(kit, NULL);
 *     const int play = fbk_menu_add(menu, &(fbk_menu_item){ .label = "Play" });
 *     fbk_menu_add(menu, &(fbk_menu_item){ .label = "Volume", .slider = &volume, .high = 10 });
 *     while (fbk_frame(kit) && fbk_menu_step(menu) != play) {
 *         fbk_clear(kit->screen, 0);
 *         fbk_menu_draw(menu);
 *     }
 *
 * It also obeys the actions "up", "down", "left", "right", "choose" and "back", if the game has bound them to controls
 * other than the menu's own.
 */
#ifndef FBKIT_MENU_H
#define FBKIT_MENU_H

#include "kit.h"
#include "sound.h"
#include "sprite.h"
#include "text.h"

FBK_BEGIN_API

enum { FBK_MENU_NOTHING = -1, FBK_MENU_BACK = -2 };

/* Set at most one of `toggle`, `slider`, `text` and `action`. The menu copies nothing that an item points to. */
typedef struct fbk_menu_item {
    const char *label;
    const char *value; /* Shown at the right of a plain item, such as the name of a key. */
    bool *toggle;
    int *slider;
    char *text;    /* A name field, in UTF-8. Choosing it opens a keyboard on the screen. */
    int text_size; /* The bytes that `text` has room for, with the closing zero. */
    int low, high; /* The slider's range. Default: 0 to 100. */
    int step;      /* How far a key moves the slider. Default: a tenth of its range. */
    /* Shows the action's controls. Choosing it waits for a new one, and shows `value` or "Press a control". */
    const char *action;
    int player;   /* Whose action it is, or FBK_ANY_PLAYER. */
    int reserved; /* For a future member. Leave it 0. */
} fbk_menu_item;

/* Fill one in as a model for fbk_menu_new. You may change the menu's members later, except those marked read-only. */
typedef struct fbk_menu {
    int chosen;         /* The number of the item that the cursor is on. */
    int x, y;           /* The top left corner. Default, if both are 0: the middle of the screen. */
    int width;          /* Default: enough for the items. */
    int row_height;     /* Default: a line of the font and a gap. The items scroll if they do not fit the screen. */
    int scale, spacing; /* As for text. */
    int color, chosen_color; /* Of the text. Default: light grey and yellow, or with a `chosen_font` the fonts' own. */
    int paper;               /* The colour behind the items. Default: FBK_NAVY. */
    bool bare;               /* Draws only the items. You draw what goes behind them, in `area`. */
    fbk_rect area;           /* Read-only. Where it is on the screen, as of the last call. */
    const fbk_font *font, *chosen_font; /* Default: the built-in one, and `font`. */
    const fbk_sprite *panel;            /* Drawn instead of `paper`, as a nine-slice cut into thirds. */
    const fbk_sound *move_sound, *choose_sound;
    void *self; /* Private. */
} fbk_menu;

fbk_menu *fbk_menu_new_sized(fbk_kit *kit, const fbk_menu *model, size_t size);
int fbk_menu_add_sized(fbk_menu *menu, const fbk_menu_item *item, size_t size);

/* Use it only while the kit is open. */
static inline fbk_menu *fbk_menu_new(fbk_kit *kit, const fbk_menu *model)
{
    return fbk_menu_new_sized(kit, model, sizeof *model);
}

/* Frees the menu and its items. */
void fbk_menu_free(fbk_menu *menu);

/* Adds an item at the end, and returns its number. They count from 0. */
static inline int fbk_menu_add(fbk_menu *menu, const fbk_menu_item *item)
{
    return fbk_menu_add_sized(menu, item, sizeof *item);
}

/*
 * Takes this frame's input. Returns the number of an item that was chosen or changed, or FBK_MENU_NOTHING. Returns
 * FBK_MENU_BACK for a pad's east button, or for Esc if the game has `keep_escape`.
 */
int fbk_menu_step(fbk_menu *menu);

/* Draws it on the kit's screen. */
void fbk_menu_draw(fbk_menu *menu);

FBK_END_API

#endif
