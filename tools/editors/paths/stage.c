/* Drawing the paths on the game's screen. */
#include "core/memory.h"
#include "tools/editors/paths/paths.h"

enum { GRID = 20 };

static fbk_rect on_screen(const struct view *view, fbk_rect part)
{
    const fbk_point from = view_to_screen(view, (fbk_point){ part.x, part.y });
    const fbk_point to = view_to_screen(view, (fbk_point){ part.x + part.w, part.y + part.h });
    return (fbk_rect){ from.x, from.y, to.x - from.x, to.y - from.y };
}

static void draw_ground(const struct path_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    const struct view *view = &edit->editor.view;
    const struct scenery *scenery = &edit->scenery;
    const fbk_rect paper = on_screen(view, (fbk_rect){ 0, 0, scenery->size.x, scenery->size.y });
    fbk_clear(ui->screen, UI_WELL);
    fbk_rect seen = { FBK_MAX(paper.x, view->area.x), FBK_MAX(paper.y, view->area.y), 0, 0 };
    seen.w = FBK_MIN(paper.x + paper.w, view->area.x + view->area.w) - seen.x;
    seen.h = FBK_MIN(paper.y + paper.h, view->area.y + view->area.h) - seen.y;
    fbk_clip(ui->screen, &seen);
    fbk_clear(ui->screen, UI_INK);
    if (scenery->background.sheet && edit->settings & SHOW_BACKGROUND) {
        const fbk_style style = { .scale = (float)view->scale / VIEW_ONE, .remap = &scenery->background.to_screen };
        const fbk_point corner = view_to_screen(view, scenery->background.corner);
        fbk_blit_styled(ui->screen, scenery->background.sheet->sprites[0], corner.x, corner.y, &style);
    } else if (view->scale >= VIEW_ONE / 2) {
        const int step = GRID * view->scale / VIEW_ONE;
        for (int x = step; x < paper.w; x += step) fbk_fill_rect(ui->screen, paper.x + x, paper.y, 1, paper.h, UI_WELL);
        for (int y = step; y < paper.h; y += step) fbk_fill_rect(ui->screen, paper.x, paper.y + y, paper.w, 1, UI_WELL);
    }
    fbk_clip(ui->screen, &view->area);
    ui_outline(ui, ui_inset(paper, -1), UI_EDGE);
    fbk_text(ui->screen, paper.x, paper.y - 12, UI_EDGE, "%d×%d", scenery->size.x, scenery->size.y);
}

static void draw_lines(const struct path_editor *edit, const fbk_path *path, struct span span, int color)
{
    const struct view *view = &edit->editor.view;
    for (int i = span.first + 1; i < span.first + span.count; i++) {
        const fbk_point from = view_middle_of(view, path->points[i - 1]), to = view_middle_of(view, path->points[i]);
        fbk_line(edit->editor.ui.screen, from.x, from.y, to.x, to.y, color);
    }
}

static fbk_rect around(const struct path_editor *edit, fbk_point point, int radius)
{
    const fbk_point at = view_middle_of(&edit->editor.view, point);
    return (fbk_rect){ at.x - radius, at.y - radius, 2 * radius + 1, 2 * radius + 1 };
}

static void draw_points(const struct path_editor *edit, struct span span)
{
    const fbk_point *points = this_path(edit)->points + span.first;
    for (int i = 0; i < span.count; i++) ui_fill(&edit->editor.ui, around(edit, points[i], 2), UI_INK);
    for (int i = 0; i < span.count; i++) ui_fill(&edit->editor.ui, around(edit, points[i], 1), UI_TEXT);
}

static void draw_sprite(const struct path_editor *edit, fbk_point at)
{
    const fbk_point size = scenery_sprite_size(&edit->scenery);
    if (!(edit->settings & BY_CORNER)) at = (fbk_point){ at.x - size.x / 2, at.y - size.y / 2 };
    scenery_draw_sprite(&edit->scenery, &edit->editor.ui,
                        on_screen(&edit->editor.view, (fbk_rect){ at.x, at.y, size.x, size.y }));
}

static void draw_mark(const struct path_editor *edit, int point, bool is_x)
{
    const fbk_path *path = this_path(edit);
    const fbk_rect at = around(edit, path->points[FBK_CLAMP(point, 0, path->count - 1)], 0);
    const fbk_rect flag = { is_x ? at.x - 9 : at.x + 1, at.y - 18, 9, 11 };
    ui_fill(&edit->editor.ui, (fbk_rect){ at.x, flag.y, 1, 16 }, UI_DIM);
    draw_flag(&edit->editor.ui, flag, is_x);
}

void draw_flag(const struct ui *ui, fbk_rect area, bool is_x)
{
    ui_fill(ui, area, is_x ? UI_GREEN : UI_RED);
    fbk_text(ui->screen, area.x + 2, area.y + 1, UI_INK, "%s", is_x ? "X" : "Y");
}

static void draw_playing(const struct path_editor *edit)
{
    const fbk_path *path = this_path(edit);
    const fbk_path_place place = fbk_path_at(path, edit->playback.distance);
    const struct span span = span_of(path, edit->playback.part);
    const int first = edit->settings & BACKWARDS ? edit->point + 1 : span.first;
    const int end = edit->settings & BACKWARDS ? span.first + span.count : edit->point + 1;
    if (edit->settings & PLOT) draw_points(edit, (struct span){ first, end - first });
    draw_sprite(edit, (fbk_point){ fbk_round(place.x), fbk_round(place.y) });
}

static void draw_editing(const struct path_editor *edit)
{
    const struct ui *ui = &edit->editor.ui;
    const struct view *view = &edit->editor.view;
    const fbk_path *path = this_path(edit);
    const bool aiming = view_shows_cursor(view, ui), drawing = aiming && edit->tool == DRAW;
    const fbk_point cursor = view_middle_of(view, view->cursor);
    for (int i = 0; i < edit->paths->count; i++)
        if (edit->paths->paths[i] != path)
            draw_lines(edit, edit->paths->paths[i], span_of(edit->paths->paths[i], WHOLE), UI_HOVER);
    if (drawing || path->count) draw_sprite(edit, drawing ? view->cursor : path->points[edit->point]);
    if (path->count) {
        const fbk_point end = view_middle_of(view, path->points[path->count - 1]),
                        start = view_middle_of(view, path->points[0]);
        if (drawing) fbk_line(ui->screen, end.x, end.y, cursor.x, cursor.y, UI_DIM);
        draw_lines(edit, path, span_of(path, WHOLE), UI_CYAN);
        draw_lines(edit, path, span_of(path, X_TO_Y), UI_ACCENT);
        draw_points(edit, span_of(path, WHOLE));
        fbk_draw_circle(ui->screen, start.x, start.y, 6, UI_CYAN);
        if (path->mark_x || path->mark_y) draw_mark(edit, path->mark_x, true), draw_mark(edit, path->mark_y, false);
        ui_outline(ui, around(edit, path->points[edit->point], 3), UI_ACCENT);
    }
    for (int side = -1; aiming && !ui->pointing && side <= 1; side += 2) {
        fbk_line(ui->screen, cursor.x + 5 * side, cursor.y, cursor.x + 14 * side, cursor.y, UI_TEXT);
        fbk_line(ui->screen, cursor.x, cursor.y + 5 * side, cursor.x, cursor.y + 14 * side, UI_TEXT);
    }
}

void stage_draw(const struct path_editor *edit)
{
    fbk_clip(edit->editor.ui.screen, &edit->editor.view.area);
    draw_ground(edit);
    (edit->playback.running ? draw_playing : draw_editing)(edit);
    fbk_clip(edit->editor.ui.screen, NULL);
}
