/* The art that is being edited, and the chosen colour. */
#include "core/error.h"
#include "core/memory.h"
#include "fb/clip.h"
#include "tools/editors/sprites/edit.h"

void edit_fit(struct editor *editor)
{
    const struct art_shape shape = sprite_editor(editor)->art->shape;
    editor->view.limits = (fbk_rect){ 0, 0, shape.width, shape.height };
    sprite_editor(editor)->selection.area = (fbk_rect){ 0 };
    view_fit(&editor->view, editor->view.limits);
}

int edit_replace(struct sprite_editor *edit, struct art *art)
{
    if (!art) return fbk_failure();
    struct editor *editor = &edit->editor;
    free(edit->art);
    edit->art = art;
    editor->place = FBK_MIN(editor->place, art->shape.count - 1);
    if (editor->view.limits.w != art->shape.width || editor->view.limits.h != art->shape.height) edit_fit(editor);
    return 0;
}

int edit_cut(struct sprite_editor *edit, struct art_grid grid)
{
    bool plain_gaps;
    if (edit_replace(edit, art_cut(edit->art, grid, &plain_gaps)) < 0) return fbk_failure();
    if (!plain_gaps) editor_note_loss(&edit->editor, "its margin and spacing have several colours, and get the first");
    return 0;
}

fbk_surface edit_frame(struct sprite_editor *edit)
{
    fbk_surface frame = art_frame(edit->art, edit->editor.place);
    const fbk_rect area = edit->selection.area;
    fbk_clip_to(frame.clip, area.x, area.y, area.w, area.h, &frame.clip);
    return frame;
}

void edit_choose_color(struct sprite_editor *edit, int color)
{
    if (color >= 0) edit->color = color;
}

void edit_set_color(struct sprite_editor *edit, int index, uint32_t argb)
{
    /* Magenta is clear only in a palette with no transparency, so here it gets transparency of its own. */
    if (argb < 0xff000000) art_shown_colors(edit->art, edit->art->colors);
    edit->art->colors[index] = argb;
    edit->art->color_count = FBK_MAX(edit->art->color_count, index + 1);
}
