/* The sprite editor's screen, and the parts of it that are not buttons. */
#include "core/memory.h"
#include "tools/editors/sprites/edit.h"

enum { SWATCH_WIDTH = 10, SWATCH_HEIGHT = 9, SWATCH_COLUMNS = 16, THUMB = 44, THUMB_STEP = 47, THUMBS = 6 };

static const fbk_rect preview = { 475, 27, 160, 80 }, swatches = { 475, 112, 160, 144 };
static const fbk_rect strip = { 93, 296, THUMBS *THUMB_STEP - 3, THUMB };

void edit_lay_out(struct sprite_editor *edit)
{
    edit->editor.view.area = (fbk_rect){ 73, 27, 396, 264 };
    for (int i = 0; i < CHANNELS; i++) edit->sliders[i].area = (fbk_rect){ 485, 281 + 15 * i, 128, 15 };
}

/* The sliders are red, green, blue and alpha. */
static int shift_of(int slider)
{
    return slider == 3 ? 24 : 16 - 8 * slider;
}

static int first_thumb(const struct sprite_editor *edit)
{
    return FBK_MAX(0, FBK_MIN(edit->editor.place - THUMBS / 2, edit->art->shape.count - THUMBS));
}

static fbk_rect thumb_area(int slot)
{
    return (fbk_rect){ strip.x + slot * THUMB_STEP, strip.y, THUMB, THUMB };
}

static bool handle_sliders(struct sprite_editor *edit)
{
    for (int i = 0; i < CHANNELS; i++) {
        const bool was_dragged = edit->sliders[i].dragged;
        int value;
        if (ui_slider_handle(&edit->editor.ui, &edit->sliders[i], 255, &value)) {
            const uint32_t others = edit->art->colors[edit->color] & ~(UINT32_C(255) << shift_of(i));
            edit_set_color(edit, edit->color, others | (uint32_t)value << shift_of(i));
            return true;
        }
        if (was_dragged && !edit->sliders[i].dragged) editor_commit(&edit->editor);
    }
    return false;
}

bool edit_handle(struct editor *editor)
{
    struct sprite_editor *edit = sprite_editor(editor);
    const struct ui *ui = &editor->ui;
    editor->view.pans = edit->tool == PAN;
    editor->view.latches = edit->tool == LINE || edit->tool == RECTANGLE || edit->tool == BOX || edit->tool == SELECT;
    if (editor->view.stroking) return false;
    if (ui_pressed(ui, swatches))
        edit_choose_color(edit, (ui->pointer.y - swatches.y) / SWATCH_HEIGHT * SWATCH_COLUMNS +
                                    (ui->pointer.x - swatches.x) / SWATCH_WIDTH);
    if (ui_pressed(ui, preview)) edit->settings ^= PAUSED;
    for (int slot = 0, first = first_thumb(edit); slot < THUMBS && first + slot < edit->art->shape.count; slot++)
        if (ui_pressed(ui, thumb_area(slot))) editor->place = first + slot;
    if (ui->event.type == UI_PRESS && ui->event.code == BTN_RIGHT && ui_inside(editor->view.area, ui->pointer)) {
        const fbk_surface frame = art_frame(edit->art, editor->place);
        const fbk_point at = view_to_document(&editor->view, ui->pointer);
        edit_choose_color(edit, fbk_get_pixel(&frame, at.x, at.y));
    }
    return handle_sliders(edit);
}

/* Its border is dashed, and the dashes crawl. */
static void draw_selection(const struct sprite_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    const fbk_rect area = edit->selection.area, clip = ui->screen->clip;
    if (!area.w) return;
    const fbk_point low = view_to_screen(&edit->editor.view, (fbk_point){ area.x, area.y });
    const fbk_point high = view_to_screen(&edit->editor.view, (fbk_point){ area.x + area.w, area.y + area.h });
    const int phase = (int)(ui->kit->ticks / 8 % 8);
    for (int x = FBK_MAX(low.x, clip.x); x <= FBK_MIN(high.x, clip.x + clip.w); x++)
        for (int side = 0; side < 2; side++)
            fbk_put_pixel(ui->screen, x, side ? high.y : low.y, (x + phase) & 4 ? UI_TEXT : UI_INK);
    for (int y = FBK_MAX(low.y, clip.y); y <= FBK_MIN(high.y, clip.y + clip.h); y++)
        for (int side = 0; side < 2; side++)
            fbk_put_pixel(ui->screen, side ? high.x : low.x, y, (y + phase) & 4 ? UI_TEXT : UI_INK);
}

static void draw_canvas(const struct sprite_editor *edit)
{
    const struct editor *editor = &edit->editor;
    const struct ui *ui = &editor->ui;
    const struct view *view = &editor->view;
    const struct art_shape shape = edit->art->shape;
    const fbk_point origin = view->origin, end = view_to_screen(view, (fbk_point){ shape.width, shape.height });
    const fbk_rect paper = { origin.x, origin.y, end.x - origin.x, end.y - origin.y };
    const int zoom = view->scale / VIEW_ONE, behind = (editor->place + shape.count - 1) % shape.count;
    fbk_clip(ui->screen, &view->area);
    fbk_clear(ui->screen, UI_WELL);
    ui_outline(ui, ui_inset(paper, -1), UI_EDGE);
    draw_frame(edit, view, editor->place, edit->settings & SHOW_ONION ? behind : -1);
    if (edit->settings & SHOW_GRID && zoom >= 4) {
        const fbk_point first = view_to_document(view, (fbk_point){ view->area.x, view->area.y });
        for (int x = origin.x + zoom * FBK_MAX(first.x, 1); x < FBK_MIN(end.x, UI_WIDTH); x += zoom)
            fbk_fill_rect(ui->screen, x, paper.y, 1, paper.h, (x - origin.x) / zoom % 8 ? UI_PANEL : UI_EDGE);
        for (int y = origin.y + zoom * FBK_MAX(first.y, 1); y < FBK_MIN(end.y, UI_HEIGHT); y += zoom)
            fbk_fill_rect(ui->screen, paper.x, y, paper.w, 1, (y - origin.y) / zoom % 8 ? UI_PANEL : UI_EDGE);
    }
    draw_selection(edit);
    if (view_shows_cursor(view, ui)) {
        const fbk_point corner = view_to_screen(view, view->cursor);
        const fbk_rect cell = { corner.x, corner.y, FBK_MAX(zoom, 1), FBK_MAX(zoom, 1) };
        ui_outline(ui, ui_inset(cell, -1), view->stroking ? UI_ACCENT : UI_TEXT);
        ui_outline(ui, ui_inset(cell, -2), UI_INK);
    }
    fbk_clip(ui->screen, NULL);
}

static void draw_small(const struct sprite_editor *edit, fbk_rect area, int frame, int border)
{
    struct view view = { .area = ui_inset(area, -2) };
    view_fit(&view, edit->editor.view.limits);
    view.area = area;
    ui_fill(&edit->editor.ui, area, UI_WELL);
    draw_frame(edit, &view, frame, -1);
    ui_outline(&edit->editor.ui, ui_inset(area, -1), border);
}

static void draw_frames(const struct sprite_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    const int count = edit->art->shape.count, place = edit->editor.place, first = first_thumb(edit);
    const fbk_text_options tag = { .color = UI_TEXT, .outline = UI_INK };
    for (int slot = 0; slot < THUMBS; slot++) {
        const fbk_rect area = thumb_area(slot);
        ui_fill(ui, area, UI_WELL);
        if (first + slot >= count) continue;
        draw_small(edit, area, first + slot, first + slot == place ? UI_ACCENT : UI_INK);
        fbk_text_with(ui->screen, area.x + 2, area.y + 1, &tag, "%d", first + slot);
    }
    const bool paused = edit->settings & PAUSED;
    const uint64_t elapsed = ui->kit->ticks * 1000 / (uint64_t)ui->kit->fps;
    const int start = FBK_MIN(edit->preview_first, count - 1);
    const int length = edit->preview_count ? FBK_MIN(edit->preview_count, count - start) : count;
    draw_small(edit, preview,
               paused ? place : start + (int)(elapsed / (uint64_t)edit->art->milliseconds % (uint64_t)length), UI_INK);
    if (count > 1 && paused) fbk_text_with(ui->screen, preview.x + 3, preview.y + 2, &tag, "Paused");
    if (count > 1 && !paused)
        fbk_text_with(ui->screen, preview.x + 3, preview.y + 2, &tag, "▶ %d ms", edit->art->milliseconds);
    if (length < count)
        fbk_text_with(ui->screen, preview.x + 3, preview.y + 68, &tag, "%d-%d", start, start + length - 1);
}

static void draw_swatch(const struct sprite_editor *edit, fbk_rect area, int index)
{
    const struct ui *ui = &edit->editor.ui;
    ui_fill(ui, area, edit->shown.entry[index] ? edit->shown.entry[index] : UI_CHECK_LIGHT);
    if (!edit->shown.entry[index])
        fbk_line(ui->screen, area.x, area.y + area.h - 1, area.x + area.w - 1, area.y, UI_RED);
}

static fbk_rect swatch_area(int index)
{
    return (fbk_rect){ swatches.x + index % SWATCH_COLUMNS * SWATCH_WIDTH,
                       swatches.y + index / SWATCH_COLUMNS * SWATCH_HEIGHT, SWATCH_WIDTH, SWATCH_HEIGHT };
}

static void draw_palette(const struct sprite_editor *edit)
{
    static const int tints[CHANNELS] = { UI_RED, UI_GREEN, UI_BLUE, UI_DIM };
    const struct ui *ui = &edit->editor.ui;
    const uint32_t argb = edit->art->colors[edit->color];
    ui_fill(ui, swatches, UI_WELL);
    ui_outline(ui, ui_inset(swatches, -1), UI_INK);
    for (int i = 0; i < FBK_COLORS; i++) {
        if (i < edit->art->color_count)
            draw_swatch(edit, swatch_area(i), i);
        else
            ui_fill(ui, ui_inset(swatch_area(i), 4), UI_FACE);
    }
    ui_outline(ui, swatch_area(edit->color), UI_INK);
    ui_outline(ui, ui_inset(swatch_area(edit->color), -1), UI_TEXT);
    const fbk_rect sample = { swatches.x, 262, 38, 16 };
    draw_swatch(edit, sample, edit->color);
    ui_outline(ui, ui_inset(sample, -1), UI_INK);
    ui_label(ui, (fbk_rect){ 519, 262, 72, 16 }, FBK_ALIGN_LEFT, UI_TEXT, "%-3d #%06X", edit->color,
             (unsigned)(argb & 0xffffff));
    for (int i = 0; i < CHANNELS; i++) {
        const fbk_rect line = { swatches.x, edit->sliders[i].area.y, swatches.w, edit->sliders[i].area.h };
        const int value = (int)(argb >> shift_of(i) & 255);
        ui_label(ui, line, FBK_ALIGN_LEFT, UI_DIM, "%c", "RGBA"[i]);
        ui_label(ui, line, FBK_ALIGN_RIGHT, UI_TEXT, "%d", value);
        ui_slider_draw(ui, &edit->sliders[i], 255, value, tints[i]);
    }
}

void edit_draw(struct editor *editor)
{
    struct sprite_editor *edit = sprite_editor(editor);
    const struct art_shape shape = edit->art->shape;
    shown_colors_update(&edit->shown, editor->ui.kit->palette, edit->art, edit->color);
    draw_canvas(edit);
    draw_frames(edit);
    draw_palette(edit);
    fbk_text(editor->ui.screen, 5, 200, UI_DIM, "Flip");
    fbk_text(editor->ui.screen, 5, 236, UI_DIM, "Shift");
    editor_draw_status(editor, "%d×%d × %d", shape.width, shape.height, shape.count);
}
