/* What each tool does with a stroke. */
#include "core/memory.h"
#include "tools/editors/sprites/edit.h"

/* The index to paint with, which the palette gains if it lacks it. */
static int ink(struct sprite_editor *edit)
{
    struct art *art = edit->art;
    if (edit->tool != ERASER) {
        edit_set_color(edit, edit->color, art->colors[edit->color]);
        return edit->color;
    }
    if (art_clear_index(art) < 0 && art->color_count < FBK_COLORS) edit_set_color(edit, art->color_count, 0);
    const int clear = art_clear_index(art);
    if (clear < 0) editor_say(&edit->editor, "The palette is full, and has no clear colour: set one's A to 0.");
    return clear;
}

/* A shape is drawn afresh at each move, on the frame as the last undo step left it. */
static void draw_shape(struct sprite_editor *edit, fbk_surface *frame, int color)
{
    const struct fbk_bytes before = edit->editor.history.state;
    const fbk_point from = edit->editor.view.start, to = edit->editor.view.cursor;
    if (before.size == art_size(edit->art))
        memcpy(frame->pixels, before.data + (frame->pixels - (uint8_t *)edit->art),
               (size_t)frame->width * (size_t)frame->height);
    if (edit->tool == LINE)
        fbk_line(frame, from.x, from.y, to.x, to.y, color);
    else
        (edit->tool == BOX ? fbk_fill_rect : fbk_draw_rect)(frame, FBK_MIN(from.x, to.x), FBK_MIN(from.y, to.y),
                                                            abs(to.x - from.x) + 1, abs(to.y - from.y) + 1, color);
}

void edit_stroke(struct editor *editor, enum stroke stroke)
{
    struct sprite_editor *edit = sprite_editor(editor);
    fbk_surface frame = edit_frame(edit);
    const fbk_point at = editor->view.cursor, from = stroke == STROKE_BEGIN ? at : edit->last;
    edit->last = at;
    if (edit->tool == SELECT) {
        select_stroke(edit, stroke);
        return;
    }
    if (edit->tool == PICK) {
        edit_choose_color(edit, fbk_get_pixel(&frame, at.x, at.y));
        if (stroke == STROKE_END) edit->tool = edit->tool_before;
        return;
    }
    const int color = edit->tool == PAN || stroke == STROKE_END ? -1 : ink(edit);
    if (color < 0) return;
    if (edit->tool == PENCIL || edit->tool == ERASER)
        fbk_line(&frame, from.x, from.y, at.x, at.y, color);
    else if (edit->tool != FILL)
        draw_shape(edit, &frame, color);
    else if (stroke == STROKE_BEGIN && fbk_flood_fill(&frame, at.x, at.y, color) < 0)
        editor_say(editor, "%s", fbk_error());
}
