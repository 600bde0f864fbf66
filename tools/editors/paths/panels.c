/* The path editor's screen around the stage, and the parts of it that are not buttons. */
#include "core/memory.h"
#include "tools/editors/paths/paths.h"

static const fbk_rect sprite_box = { 529, 243, 86, 50 };

void paths_lay_out(struct path_editor *edit)
{
    enum { MOST = FBK_PATH_MAX_COORDINATE };
    edit->editor.view.area = (fbk_rect){ 73, 27, 428, 266 };
    edit->editor.view.limits = (fbk_rect){ -MOST, -MOST, 2 * MOST + 1, 2 * MOST + 1 };
    edit->list.area = (fbk_rect){ 508, 27, 127, FIRST_PATHS * UI_ROW };
    edit->timeline.area = (fbk_rect){ 100, 297, 304, 20 };
    edit->speed_slider.area = (fbk_rect){ 383, 321, 98, 20 };
}

/* Playback consumes the key or click that stops it, but goes on while its speed and options are changed. */
static bool handle_playing(struct path_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    const bool by_key = ui->event.type == UI_KEY;
    if (!by_key && ui->event.type != UI_PRESS) return false;
    for (const struct action *action = path_actions; action->label; action++)
        if ((by_key ? ui_key(ui) == action->key : ui_pressed(ui, action->button)) && suits_playing(action))
            return false;
    if (!ui->event.repeat) playback_stop(edit);
    return true;
}

bool paths_handle(struct editor *editor)
{
    struct path_editor *edit = path_editor(editor);
    const struct ui *ui = &editor->ui;
    editor->view.pans = edit->tool == PAN_VIEW;
    editor->view.latches = edit->tool == MOVE_POINT || edit->tool == MOVE_PATH;
    choose_point(edit, edit->point);
    if (editor->view.stroking) return false;
    if (ui_slider_handle(ui, &edit->speed_slider, FASTEST, &edit->speed)) return true;
    if (edit->playback.running) return handle_playing(edit);
    edit->list.count = edit->paths->count;
    const int key = ui_key(ui), row = key >= KEY_1 && key <= KEY_9 ? key - KEY_1 : ui_list_handle(ui, &edit->list);
    if (row >= 0 && row < edit->paths->count) {
        editor->place = row;
        choose_point(edit, INT_MAX);
    }
    return ui_slider_handle(ui, &edit->timeline, FBK_MAX(this_path(edit)->count - 1, 0), &edit->point);
}

static void draw_list(struct path_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    edit->list.count = edit->paths->count;
    if (edit->list.chosen != edit->editor.place) ui_list_choose(&edit->list, edit->editor.place);
    ui_list_draw(ui, &edit->list);
    fbk_rect line;
    for (int row = edit->list.top; ui_list_row(&edit->list, row, &line); row++) {
        const fbk_path *path = edit->paths->paths[row];
        const int color = row == edit->editor.place ? UI_TEXT : UI_DIM;
        const int taken = path->count ? fbk_text_measure(NULL, " %d", path->count).w : 0;
        const int number = fbk_text_measure(NULL, "%d ", row + 1).w;
        ui_label(ui, line, FBK_ALIGN_LEFT, color, "%d", row + 1);
        if (path->count) ui_label(ui, line, FBK_ALIGN_RIGHT, color, "%d", path->count);
        line.x += number, line.w -= number + taken;
        ui_label(ui, line, FBK_ALIGN_LEFT, UI_TEXT, "%s", path->name);
    }
}

static void draw_figures(const struct path_editor *edit)
{
    static const char *const names[] = { "Point", "At", "Marks", "Length" };
    const struct ui *ui = &edit->editor.ui;
    const fbk_path *path = this_path(edit);
    fbk_rect lines[FBK_COUNT(names)];
    for (int i = 0; i < FBK_COUNT(names); i++) {
        fbk_text(ui->screen, 509, 185 + 13 * i, UI_DIM, "%s", names[i]);
        lines[i] = (fbk_rect){ 548, 185 + 13 * i, 87, FBK_FONT_HEIGHT };
    }
    if (!path->count) return;
    const fbk_point at = path->points[edit->point];
    ui_label(ui, lines[0], FBK_ALIGN_RIGHT, UI_ACCENT, "%d", edit->point);
    ui_label(ui, lines[1], FBK_ALIGN_RIGHT, UI_TEXT, "%d, %d", at.x, at.y);
    ui_label(ui, lines[2], FBK_ALIGN_RIGHT, UI_TEXT, "X %d  Y %d", path->mark_x, path->mark_y);
    ui_label(ui, lines[3], FBK_ALIGN_RIGHT, UI_TEXT, "%d", fbk_round(fbk_path_length(path)));
}

static void draw_timeline(const struct path_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    const fbk_path *path = this_path(edit);
    const int last = FBK_MAX(path->count - 1, 0);
    ui_slider_draw(ui, &edit->timeline, last, edit->point, UI_HOVER);
    for (int is_x = 0; is_x < 2 && (path->mark_x || path->mark_y); is_x++) {
        const int mark = is_x ? path->mark_x : path->mark_y,
                  x = ui_slider_x(&edit->timeline, last, FBK_CLAMP(mark, 0, last));
        draw_flag(ui, (fbk_rect){ is_x ? x - 9 : x + 1, edit->timeline.area.y - 2, 9, 11 }, is_x);
    }
    const fbk_rect speed = { 347, 321, 154, 20 };
    ui_label(ui, speed, FBK_ALIGN_LEFT, UI_DIM, "Speed");
    ui_label(ui, speed, FBK_ALIGN_RIGHT, UI_TEXT, "%d", edit->speed);
    ui_slider_draw(ui, &edit->speed_slider, FASTEST, edit->speed, UI_BLUE);
}

static void draw_sprite_box(const struct path_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    const fbk_point size = scenery_sprite_size(&edit->scenery);
    struct view view = { .area = sprite_box };
    view_fit(&view, (fbk_rect){ 0, 0, FBK_MAX(size.x, 32), FBK_MAX(size.y, 32) });
    const int width = size.x * view.scale / VIEW_ONE, height = size.y * view.scale / VIEW_ONE;
    fbk_clip(ui->screen, &sprite_box);
    fbk_clear(ui->screen, UI_WELL);
    scenery_draw_sprite(&edit->scenery, ui,
                        (fbk_rect){ sprite_box.x + (sprite_box.w - width) / 2,
                                    sprite_box.y + (sprite_box.h - height) / 2, width, height });
    fbk_clip(ui->screen, NULL);
    ui_outline(ui, ui_inset(sprite_box, -1), UI_INK);
}

void paths_draw(struct editor *editor)
{
    struct path_editor *edit = path_editor(editor);
    scenery_share_colors(&edit->scenery, &editor->ui);
    choose_point(edit, edit->point);
    if (edit->playback.running) playback_step(edit);
    stage_draw(edit);
    draw_list(edit);
    draw_figures(edit);
    draw_timeline(edit);
    draw_sprite_box(edit);
    fbk_text(editor->ui.screen, 5, 118, UI_DIM, "This path");
    fbk_text(editor->ui.screen, 5, 202, UI_DIM, "This point");
    editor_draw_status(editor, "%d points", this_path(edit)->count);
}
