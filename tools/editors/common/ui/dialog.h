/* Dialogs. Each runs frames until it is answered. Esc cancels it, and so does the end of the program. */
#ifndef TOOLS_EDITORS_COMMON_UI_DIALOG_H
#define TOOLS_EDITORS_COMMON_UI_DIALOG_H

#include "tools/editors/common/ui/ui.h"

#include <limits.h>

enum { DIALOG_CANCELLED = -1, DIALOG_BUTTONS = 3 };

/* All but the title and one button is optional. The last of several buttons cancels. */
struct dialog {
    const char *title, *text;
    const char *buttons[DIALOG_BUTTONS];
    int focus; /* the button that Enter presses */

    char *const *items; /* a list. Choosing an item puts it in the field; a second click presses the first button */
    int count, chosen;

    char *field; /* a line of text, with keys on the screen */
    size_t field_size;
};

/* Returns the button's number, or DIALOG_CANCELLED. */
int dialog_run(struct ui *ui, struct dialog *dialog);

void dialog_tell(struct ui *ui, const char *title, const char *text);

/* The default answer is no. */
bool dialog_confirm(struct ui *ui, const char *title, const char *text, const char *yes);
bool dialog_text(struct ui *ui, const char *title, const char *text, char *field, size_t size);

/* These two ask again until the answer makes sense, and start from what is there. */
bool dialog_number(struct ui *ui, const char *title, const char *text, int least, int most, int *number);
bool dialog_size(struct ui *ui, const char *title, const char *text, fbk_point *size);

bool parse_number(const char *text, int least, int most, int *number);

/* "24x16", "24 16", or "24" for a square. */
bool parse_size(const char *text, fbk_point *size);

/* Saves the screen, to restore with backdrop_end. With `dim`, it then darkens it. NULL if memory ran out. */
fbk_surface *backdrop_begin(const struct ui *ui, bool dim);
void backdrop_end(const struct ui *ui, fbk_surface *backdrop);

/* chooser.c */

struct chooser {
    const char *title, *button;
    const char *extensions; /* of the files to list, as ".png .gif", or NULL for all */
    bool saving;            /* the file need not exist, and a name with no extension gets the first */
};

/* Starts from `path`: a file, or a folder with a slash at its end. It is absolute, before and after. */
bool choose_file(struct ui *ui, const struct chooser *chooser, char path[PATH_MAX]);

/* With its folder's links resolved, so that one file has one name. The file need not exist. */
int absolute_path(const char *typed, char path[PATH_MAX]);

#endif
