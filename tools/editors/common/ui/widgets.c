#include "core/error.h"
#include "core/memory.h"
#include "core/text/utf8.h"
#include "tools/editors/common/ui/ui.h"

#include <limits.h>
#include <stdio.h>

enum { KNOB = 7, BAR = 12 };

void ui_fill(const struct ui *ui, fbk_rect area, int color)
{
    fbk_fill_rect(ui->screen, area.x, area.y, area.w, area.h, color);
}

void ui_outline(const struct ui *ui, fbk_rect area, int color)
{
    fbk_draw_rect(ui->screen, area.x, area.y, area.w, area.h, color);
}

static void fill_rounded(const struct ui *ui, fbk_rect area, int color)
{
    fbk_fill_rect(ui->screen, area.x + 1, area.y, area.w - 2, area.h, color);
    fbk_fill_rect(ui->screen, area.x, area.y + 1, area.w, area.h - 2, color);
}

void ui_window(const struct ui *ui, fbk_rect area)
{
    fill_rounded(ui, (fbk_rect){ area.x + 2, area.y + 3, area.w + 1, area.h + 1 }, UI_INK);
    fill_rounded(ui, ui_inset(area, -1), UI_EDGE);
    ui_fill(ui, area, UI_PANEL);
}

void ui_label(const struct ui *ui, fbk_rect area, fbk_align align, int color, const char *format, ...)
{
    char text[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fbk_make_printable(text);
    const char *start = text, *end = text + strlen(text);
    int excess = -area.w / FBK_FONT_WIDTH;
    for (const char *at = text; at < end; excess++) fbk_utf8_next(&at, end);
    for (int i = 0; excess > 0 && i <= excess && start < end; i++) fbk_utf8_next(&start, end);
    const fbk_text_options style = { .color = color, .align = align };
    fbk_text_with(ui->screen, area.x + area.w * (int)align / 2, area.y + (area.h - FBK_FONT_HEIGHT + 1) / 2, &style,
                  "%s%s", start == text ? "" : "…", start);
}

void ui_button(const struct ui *ui, fbk_rect area, enum ui_icon icon, const char *label, bool lit)
{
    const bool hovered = ui_hovers(ui, area);
    const int ink = lit ? UI_INK : UI_TEXT;
    fill_rounded(ui, area, UI_INK);
    if (hovered && ui->held) area.y++;
    area.h--;
    fill_rounded(ui, area, lit ? UI_ACCENT : hovered ? UI_HOVER : UI_FACE);
    if (!lit) fbk_fill_rect(ui->screen, area.x + 1, area.y, area.w - 2, 1, hovered ? UI_EDGE : UI_HOVER);
    if (icon) {
        ui_icon(ui->screen, icon, area.x + (*label ? 4 : (area.w - 9) / 2), area.y + (area.h - 9) / 2, ink);
        area.x += 17, area.w -= 17;
    }
    ui_label(ui, area, icon ? FBK_ALIGN_LEFT : FBK_ALIGN_CENTER, ink, "%s", label);
}

bool ui_slider_handle(const struct ui *ui, struct ui_slider *slider, int most, int *value)
{
    slider->dragged = ui->held && (slider->dragged || ui_pressed(ui, slider->area));
    if (!slider->dragged || (ui->event.type != UI_PRESS && ui->event.type != UI_MOVE)) return false;
    const int travel = slider->area.w - KNOB, along = ui->pointer.x - slider->area.x - KNOB / 2;
    *value = (int)(((int64_t)FBK_CLAMP(along, 0, travel) * most + travel / 2) / travel);
    return true;
}

int ui_slider_x(const struct ui_slider *slider, int most, int value)
{
    return slider->area.x + KNOB / 2 + (int)((int64_t)value * (slider->area.w - KNOB) / FBK_MAX(most, 1));
}

void ui_slider_draw(const struct ui *ui, const struct ui_slider *slider, int most, int value, int color)
{
    const fbk_rect area = slider->area;
    const int x = ui_slider_x(slider, most, value), middle = area.y + area.h / 2;
    fill_rounded(ui, (fbk_rect){ area.x, middle - 3, area.w, 6 }, UI_INK);
    fbk_fill_rect(ui->screen, area.x + 1, middle - 2, x - area.x, 4, color);
    fill_rounded(ui, (fbk_rect){ x - KNOB / 2, middle - 5, KNOB, 10 },
                 slider->dragged || ui_hovers(ui, area) ? UI_TEXT : UI_DIM);
}

static int rows_shown(const struct ui_list *list)
{
    return list->area.h / UI_ROW;
}

static void scroll_to(struct ui_list *list, int top)
{
    list->top = FBK_MAX(0, FBK_MIN(top, list->count - rows_shown(list)));
}

static fbk_rect bar_of(const struct ui_list *list)
{
    const int width = list->count > rows_shown(list) ? BAR : 0;
    return (fbk_rect){ list->area.x + list->area.w - width, list->area.y, width, list->area.h };
}

void ui_list_choose(struct ui_list *list, int row)
{
    list->chosen = FBK_MAX(0, FBK_MIN(row, list->count - 1));
    scroll_to(list, FBK_CLAMP(list->top, list->chosen - rows_shown(list) + 1, list->chosen));
}

int ui_list_handle(const struct ui *ui, struct ui_list *list)
{
    const int down = ui->pointer.y - list->area.y;
    list->scrolling = ui->held && (list->scrolling || ui_pressed(ui, bar_of(list)));
    if (list->scrolling) scroll_to(list, down * list->count / list->area.h - rows_shown(list) / 2);
    if (ui->event.type == UI_WHEEL && ui_inside(list->area, ui->pointer))
        scroll_to(list, list->top - 3 * ui->event.code);
    const int row = list->top + down / UI_ROW;
    return !list->scrolling && ui_pressed(ui, list->area) && row < list->count ? row : -1;
}

bool ui_list_row(const struct ui_list *list, int row, fbk_rect *area)
{
    *area = (fbk_rect){ list->area.x + 4, list->area.y + (row - list->top) * UI_ROW, list->area.w - bar_of(list).w - 8,
                        UI_ROW };
    return row >= list->top && row < list->count && row < list->top + rows_shown(list);
}

void ui_list_draw(const struct ui *ui, struct ui_list *list)
{
    scroll_to(list, list->top);
    ui_fill(ui, list->area, UI_WELL);
    ui_outline(ui, ui_inset(list->area, -1), UI_INK);
    fbk_rect area;
    for (int row = list->top; ui_list_row(list, row, &area); row++) {
        area.x -= 4, area.w += 8;
        if (row == list->chosen || ui_hovers(ui, area)) ui_fill(ui, area, row == list->chosen ? UI_BLUE : UI_FACE);
    }
    const fbk_rect bar = bar_of(list);
    if (!bar.w) return;
    const int length = FBK_MAX(10, bar.h * rows_shown(list) / list->count);
    const int down = (bar.h - length) * list->top / (list->count - rows_shown(list));
    ui_fill(ui, bar, UI_INK);
    fill_rounded(ui, (fbk_rect){ bar.x + 2, bar.y + down, bar.w - 3, length }, UI_EDGE);
}
