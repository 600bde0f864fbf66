/* The common kinds of dialog. */
#include "tools/editors/common/ui/dialog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void dialog_tell(struct ui *ui, const char *title, const char *text)
{
    dialog_run(ui, &(struct dialog){ .title = title, .text = text, .buttons = { "OK" } });
}

bool dialog_confirm(struct ui *ui, const char *title, const char *text, const char *yes)
{
    return dialog_run(ui, &(struct dialog){ .title = title, .text = text, .buttons = { yes, "Cancel" }, .focus = 1 }) ==
           0;
}

bool dialog_text(struct ui *ui, const char *title, const char *text, char *field, size_t size)
{
    struct dialog dialog = { .title = title, .text = text, .buttons = { "OK", "Cancel" }, .field_size = size };
    dialog.field = field;
    return dialog_run(ui, &dialog) == 0;
}

bool parse_number(const char *text, int least, int most, int *number)
{
    char *end;
    const long value = strtol(text, &end, 10);
    if (end == text || end[strspn(end, " ")] || value < least || value > most) return false;
    *number = (int)value;
    return true;
}

bool dialog_number(struct ui *ui, const char *title, const char *text, int least, int most, int *number)
{
    char field[24], complaint[64];
    snprintf(field, sizeof field, "%d", *number);
    snprintf(complaint, sizeof complaint, "Give a whole number from %d to %d.", least, most);
    for (; dialog_text(ui, title, text, field, sizeof field); text = complaint)
        if (parse_number(field, least, most, number)) return true;
    return false;
}

bool parse_size(const char *text, fbk_point *size)
{
    char *end;
    const long width = strtol(text, &end, 10);
    end += strspn(end, " xX*,×");
    const long height = *end ? strtol(end, &end, 10) : width;
    if (end[strspn(end, " ")] || width < 1 || height < 1 || width > FBK_MAX_SIZE || height > FBK_MAX_SIZE) return false;
    *size = (fbk_point){ (int)width, (int)height };
    return true;
}

bool dialog_size(struct ui *ui, const char *title, const char *text, fbk_point *size)
{
    char field[24];
    snprintf(field, sizeof field, "%dx%d", size->x, size->y);
    for (; dialog_text(ui, title, text, field, sizeof field); text = "Give a size such as 24x16, up to 16384 each way.")
        if (parse_size(field, size)) return true;
    return false;
}
