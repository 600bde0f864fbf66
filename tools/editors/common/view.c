#include "tools/editors/common/view.h"

#include "core/memory.h"

enum { MARGIN = 8, STRIDE = 8 };

static const int scales[] = { 1, 2, 4, 8, 16, 32, 64, 96, 128, 160, 192, 256, 320, 384, 512, 768, 1024 };

static int scaled(int64_t value, int times, int over)
{
    value *= times;
    const int64_t result = value / over - (value % over < 0);
    return (int)FBK_CLAMP(result, -1000000000, 1000000000);
}

fbk_point view_to_screen(const struct view *view, fbk_point at)
{
    return (fbk_point){ view->origin.x + scaled(at.x, view->scale, VIEW_ONE),
                        view->origin.y + scaled(at.y, view->scale, VIEW_ONE) };
}

fbk_point view_to_document(const struct view *view, fbk_point at)
{
    return (fbk_point){ scaled(at.x - view->origin.x, VIEW_ONE, view->scale),
                        scaled(at.y - view->origin.y, VIEW_ONE, view->scale) };
}

fbk_point view_middle_of(const struct view *view, fbk_point at)
{
    const fbk_point corner = view_to_screen(view, at);
    const int half = view->scale / VIEW_ONE / 2;
    return (fbk_point){ corner.x + half, corner.y + half };
}

static fbk_point within(fbk_rect area, fbk_point at)
{
    return (fbk_point){ FBK_CLAMP(at.x, area.x, area.x + area.w - 1), FBK_CLAMP(at.y, area.y, area.y + area.h - 1) };
}

static fbk_point middle(fbk_rect area)
{
    return (fbk_point){ area.x + area.w / 2, area.y + area.h / 2 };
}

static void slide(struct view *view, fbk_point from, fbk_point to)
{
    view->origin.x += to.x - from.x;
    view->origin.y += to.y - from.y;
}

static void keep_in_sight(struct view *view)
{
    const fbk_point nearest = within(view->limits, view_to_document(view, middle(view->area)));
    const fbk_point shown = view_middle_of(view, nearest);
    slide(view, shown, within(ui_inset(view->area, MARGIN), shown));
}

void view_fit(struct view *view, fbk_rect part)
{
    int step = FBK_COUNT(scales) - 1;
    while (step > 0 && (scaled(part.w, scales[step], VIEW_ONE) > view->area.w - 4 ||
                        scaled(part.h, scales[step], VIEW_ONE) > view->area.h - 4))
        step--;
    view->scale = scales[step];
    view->cursor = middle(part);
    view->origin = (fbk_point){ middle(view->area).x - scaled(2 * part.x + part.w, view->scale, 2 * VIEW_ONE),
                                middle(view->area).y - scaled(2 * part.y + part.h, view->scale, 2 * VIEW_ONE) };
}

static void zoom_about(struct view *view, int steps, fbk_point fixed)
{
    const int before = view->scale;
    int step = 0;
    while (scales[step] < before) step++;
    view->scale = scales[FBK_CLAMP(step + steps, 0, FBK_COUNT(scales) - 1)];
    view->origin = (fbk_point){ fixed.x - scaled(fixed.x - view->origin.x, view->scale, before),
                                fixed.y - scaled(fixed.y - view->origin.y, view->scale, before) };
    keep_in_sight(view);
}

void view_zoom(struct view *view, int steps)
{
    zoom_about(view, steps,
               view->by_keys ? within(view->area, view_middle_of(view, view->cursor)) : middle(view->area));
}

void view_go_to(struct view *view, fbk_point at)
{
    view->cursor = within(view->limits, at);
    const fbk_point shown = view_middle_of(view, view->cursor);
    slide(view, shown, within(ui_inset(view->area, MARGIN), shown));
}

fbk_point arrow_direction(int key)
{
    key &= UI_KEY_MASK;
    return (fbk_point){ (key == KEY_RIGHT) - (key == KEY_LEFT), (key == KEY_DOWN) - (key == KEY_UP) };
}

static enum stroke set_stroking(struct view *view, bool stroking)
{
    if (view->stroking == stroking) return STROKE_NONE;
    view->stroking = stroking;
    if (stroking) view->start = view->cursor;
    return stroking ? STROKE_BEGIN : STROKE_END;
}

static enum stroke handle_keys(struct view *view, const struct ui *ui)
{
    const int key = ui->event.code;
    const fbk_point way = arrow_direction(key);
    if (ui->event.type == UI_KEY_UP) {
        const bool latched = view->latches && view->cursor.x == view->start.x && view->cursor.y == view->start.y;
        return key == KEY_SPACE && view->by_keys && !latched ? set_stroking(view, false) : STROKE_NONE;
    }
    if ((key & ~UI_SHIFT) == KEY_SPACE && !ui->event.repeat) {
        view->by_keys = true;
        view_go_to(view, view->cursor);
        return set_stroking(view, !view->stroking);
    }
    if (key & UI_CTRL || (!way.x && !way.y)) return STROKE_NONE;
    const int step = key & UI_SHIFT ? STRIDE * FBK_MAX(VIEW_ONE / view->scale, 1) : 1;
    if (!view->stroking) view->by_keys = true;
    view_go_to(view, (fbk_point){ view->cursor.x + step * way.x, view->cursor.y + step * way.y });
    return view->stroking ? STROKE_MOVE : STROKE_NONE;
}

enum stroke view_handle(struct view *view, const struct ui *ui)
{
    const struct ui_event event = ui->event;
    const bool over = ui_inside(view->area, ui->pointer);
    if (event.type == UI_KEY || event.type == UI_KEY_UP) return handle_keys(view, ui);
    if (event.type == UI_DRAW || event.type == UI_TYPED) return STROKE_NONE;
    if (event.type == UI_WHEEL && over) zoom_about(view, event.code, ui->pointer);
    if (event.type == UI_RELEASE) view->panning = false;
    if (view->panning) {
        slide(view, view->grip, ui->pointer);
        keep_in_sight(view);
    }
    view->grip = ui->pointer;
    if (!view->stroking) view->by_keys = false;
    if (over || view->stroking) view->cursor = view_to_document(view, ui->pointer);
    if (event.type == UI_PRESS && over) {
        view->panning = event.code == BTN_MIDDLE || (event.code == BTN_LEFT && view->pans);
        if (event.code == BTN_LEFT && !view->pans) return set_stroking(view, !view->stroking);
    }
    if (event.type == UI_RELEASE && event.code == BTN_LEFT) return set_stroking(view, false);
    return event.type == UI_MOVE && view->stroking ? STROKE_MOVE : STROKE_NONE;
}
