/* The selection and the clipboard. Clear pixels are not moved or pasted, so they cover nothing. */
#include "core/error.h"
#include "core/memory.h"
#include "fb/clip.h"
#include "fb/color/rgb.h"
#include "tools/editors/sprites/edit.h"

fbk_surface selected_part(struct sprite_editor *edit)
{
    const fbk_surface frame = edit_frame(edit);
    const fbk_rect part = frame.clip;
    return (fbk_surface){ fbk_pixel_at(&frame, part.x, part.y), part.w, part.h, frame.pitch,
                          .clip = { 0, 0, part.w, part.h } };
}

/* One frame that is a copy of a surface, in the palette of the document. */
static struct art *art_of(const struct sprite_editor *edit, const fbk_surface *surface)
{
    struct art *art =
        art_new((struct art_shape){ .width = surface->width, .height = surface->height, .count = 1 }, edit->art);
    if (!art) return NULL;
    fbk_surface frame = art_frame(art, 0);
    fbk_copy(&frame, surface, NULL, 0, 0);
    return art;
}

void erase_selected(struct editor *editor, int unused)
{
    (void)unused;
    fbk_surface part = selected_part(sprite_editor(editor));
    const int index = art_clear_index(sprite_editor(editor)->art);
    fbk_clear(&part, FBK_MAX(index, 0));
}

void selection_release(struct selection *selection)
{
    free(selection->floating);
    free(selection->under);
    selection->floating = selection->under = NULL;
}

/* Draws what was under the floating pixels, and then them where the selection is. */
static void put_down(const struct selection *selection, fbk_surface *frame)
{
    const fbk_surface under = art_frame(selection->under, 0), floating = art_frame(selection->floating, 0);
    uint32_t argb[FBK_COLORS];
    art_shown_colors(selection->floating, argb);
    fbk_copy(frame, &under, NULL, 0, 0);
    for (int y = 0; y < floating.height; y++) {
        for (int x = 0; x < floating.width; x++) {
            const int index = *fbk_pixel_at(&floating, x, y);
            if (argb[index] >> 24) fbk_put_pixel(frame, selection->area.x + x, selection->area.y + y, index);
        }
    }
}

/* Pixels that were moved or pasted can move again without leaving a hole, until anything else changes the frame. */
static bool still_floats(struct sprite_editor *edit)
{
    const struct selection *selection = &edit->selection;
    const fbk_surface frame = art_frame(edit->art, edit->editor.place);
    struct art *expected = selection->floating ? art_of(edit, &frame) : NULL;
    if (!expected) return false;
    fbk_surface redrawn = art_frame(expected, 0);
    put_down(selection, &redrawn);
    const bool same = memcmp(redrawn.pixels, frame.pixels, (size_t)frame.width * (size_t)frame.height) == 0;
    free(expected);
    return same;
}

/* Takes ownership of `floating`, which may be NULL after a failure. */
static bool start_floating(struct sprite_editor *edit, struct art *floating)
{
    const fbk_surface frame = art_frame(edit->art, edit->editor.place);
    selection_release(&edit->selection);
    edit->selection.floating = floating;
    edit->selection.under = floating ? art_of(edit, &frame) : NULL;
    if (edit->selection.under) return true;
    selection_release(&edit->selection);
    editor_say(&edit->editor, "%s", fbk_error());
    return false;
}

static bool lift(struct sprite_editor *edit)
{
    if (still_floats(edit)) return true;
    const fbk_surface part = selected_part(edit);
    edit->selection.area = edit_frame(edit).clip;
    if (!start_floating(edit, art_of(edit, &part))) return false;
    fbk_surface under = art_frame(edit->selection.under, 0);
    const fbk_rect area = edit->selection.area;
    const int index = art_clear_index(edit->art);
    fbk_fill_rect(&under, area.x, area.y, area.w, area.h, FBK_MAX(index, 0));
    return true;
}

/* A drag from inside the selection moves it, and any other makes a new one. A click outside selects nothing. */
void select_stroke(struct sprite_editor *edit, enum stroke stroke)
{
    struct selection *selection = &edit->selection;
    const fbk_point from = edit->editor.view.start, to = edit->editor.view.cursor;
    fbk_surface frame = art_frame(edit->art, edit->editor.place);
    if (stroke == STROKE_BEGIN) {
        selection->moving = fbk_within(selection->area, to.x, to.y) && lift(edit);
        if (!selection->moving) select_all(&edit->editor, false);
        selection->grip = (fbk_point){ to.x - selection->area.x, to.y - selection->area.y };
    } else if (selection->moving) {
        /* Some of it stays on the frame, so that it can be dragged back and still confines the tools. */
        selection->area.x = FBK_CLAMP(to.x - selection->grip.x, 1 - selection->area.w, frame.width - 1);
        selection->area.y = FBK_CLAMP(to.y - selection->grip.y, 1 - selection->area.h, frame.height - 1);
        put_down(selection, &frame);
    } else if (stroke == STROKE_MOVE && (selection->area.w || from.x != to.x || from.y != to.y)) {
        fbk_clip_to(frame.clip, FBK_MIN(from.x, to.x), FBK_MIN(from.y, to.y), abs(to.x - from.x) + 1,
                    abs(to.y - from.y) + 1, &selection->area);
    }
}

void select_all(struct editor *editor, int all)
{
    struct sprite_editor *edit = sprite_editor(editor);
    selection_release(&edit->selection);
    edit->selection.area = all ? editor->view.limits : (fbk_rect){ 0 };
}

void copy_selected(struct editor *editor, int and_erase)
{
    struct sprite_editor *edit = sprite_editor(editor);
    const fbk_surface part = selected_part(edit);
    struct art *copy = art_of(edit, &part);
    if (!editor_check(editor, copy ? 0 : fbk_failure())) return;
    free(edit->clipboard);
    edit->clipboard = copy;
    edit->copied_from = edit_frame(edit).clip;
    if (and_erase) erase_selected(editor, 0);
    editor_say(editor, "Copied %d×%d pixels.", part.width, part.height);
}

/* The clipboard may be from another file. Its colour keeps its index if it can, or gets a new one, or the nearest. */
static uint8_t index_for(struct sprite_editor *edit, const uint32_t shown[FBK_COLORS], int index)
{
    uint32_t own[FBK_COLORS];
    art_shown_colors(edit->art, own);
    const int count = edit->art->color_count;
    int best = 0, least = INT_MAX;
    for (int n = 0; n < FBK_COLORS && least > 0; n++) {
        const int i = (index + n) % FBK_COLORS, alphas = abs((int)(own[i] >> 24) - (int)(shown[index] >> 24));
        const int distance =
            64 * alphas * alphas + fbk_rgb_distance(own[i] & FBK_RGB_MASK, shown[index] & FBK_RGB_MASK);
        if (i < count && distance < least) least = distance, best = i;
    }
    if (least == 0 || count == FBK_COLORS) return (uint8_t)best;
    edit_set_color(edit, count, shown[index]);
    return (uint8_t)count;
}

/* Gives a copy of the clipboard the document's indices. Its clear pixels get a spare one, which only it takes as clear.
 */
static void renumber(struct sprite_editor *edit, struct art *floating)
{
    const int count = floating->shape.width * floating->shape.height;
    uint32_t shown[FBK_COLORS];
    art_shown_colors(edit->clipboard, shown);
    int indices[FBK_COLORS];
    bool used[FBK_COLORS] = { false };
    memset(indices, -1, sizeof indices);
    for (int i = 0; i < count; i++) {
        const int index = floating->pixels[i];
        if (indices[index] < 0 && shown[index] >> 24) used[indices[index] = index_for(edit, shown, index)] = true;
    }
    int spare = 0;
    while (spare < FBK_COLORS - 1 && used[spare]) spare++;
    for (int i = 0; i < count; i++)
        floating->pixels[i] = (uint8_t)(indices[floating->pixels[i]] < 0 ? spare : indices[floating->pixels[i]]);
    art_shown_colors(edit->art, floating->colors);
    floating->color_count = FBK_COLORS;
    if (!used[spare]) floating->colors[spare] = 0;
}

void paste(struct editor *editor, int unused)
{
    (void)unused;
    struct sprite_editor *edit = sprite_editor(editor);
    if (!edit->clipboard) {
        editor_say(editor, "Nothing has been copied yet.");
        return;
    }
    const fbk_surface copied = art_frame(edit->clipboard, 0);
    struct art *floating = art_of(edit, &copied);
    if (floating) renumber(edit, floating);
    if (!start_floating(edit, floating)) return;
    fbk_surface frame = art_frame(edit->art, editor->place);
    const fbk_rect from = edit->copied_from;
    edit->selection.area = (fbk_rect){ FBK_MAX(FBK_MIN(from.x, frame.width - from.w), 0),
                                       FBK_MAX(FBK_MIN(from.y, frame.height - from.h), 0), from.w, from.h };
    put_down(&edit->selection, &frame);
    edit->tool = SELECT;
}
