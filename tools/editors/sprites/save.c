/* From art to PNG, which holds all of it, or to SPF, which holds one picture's indices. */
#include "core/memory.h"
#include "fb/source.h"
#include "tools/editors/sprites/edit.h"

#include <stdio.h>

enum { SPF_LARGEST = 255 };

int edit_write(struct editor *editor, const char *path)
{
    return png_write_art(path, sprite_editor(editor)->art, sprite_editor(editor)->extras);
}

static enum saved offer_png(struct editor *editor, const char *title, const char *text)
{
    struct dialog dialog = { .title = title, .text = text, .buttons = { "Save as PNG…", "Cancel" } };
    return dialog_run(&editor->ui, &dialog) == 0 ? SAVE_ELSEWHERE : NOT_SAVED;
}

static bool clear_is_only_zero(const struct art *art, const fbk_surface *frame)
{
    uint32_t argb[FBK_COLORS];
    art_shown_colors(art, argb);
    for (int i = 0; i < frame->width * frame->height; i++)
        if (argb[frame->pixels[i]] >> 24 != (frame->pixels[i] ? 255U : 0U)) return false;
    return true;
}

static enum saved save_spf(struct editor *editor, const char *path)
{
    struct art *art = sprite_editor(editor)->art;
    const fbk_surface frame = art_frame(art, editor->place);
    char text[NOTE_SIZE];
    if (frame.width > SPF_LARGEST || frame.height > SPF_LARGEST) {
        snprintf(text, sizeof text, "An SPF holds up to 255×255 pixels, and this is %d×%d.", frame.width, frame.height);
        return offer_png(editor, "Too large for an SPF", text);
    }
    uint32_t colors[FBK_COLORS];
    const bool keeps_colors =
        spf_colors(path, colors) == 0 && memcmp(colors, art->colors, art->color_count * sizeof *colors) == 0;
    const bool keeps_clear = clear_is_only_zero(art, &frame),
               whole = keeps_colors && keeps_clear && art->shape.count == 1;
    if (!whole) {
        snprintf(text, sizeof text, "An SPF holds the indices of one picture, so it will lack:%s%s%s",
                 keeps_colors ? "" : "\n• the palette",
                 keeps_clear ? "" : "\n• the transparency, as just index 0 is clear",
                 art->shape.count == 1 ? "" : "\n• all frames but the one being edited");
        struct dialog dialog = { .title = basename(path),
                                 .text = text,
                                 .buttons = { "Save as PNG…", "Write the SPF", "Cancel" } };
        const int answer = dialog_run(&editor->ui, &dialog);
        if (answer != 1) return answer == 0 ? SAVE_ELSEWHERE : NOT_SAVED;
    }
    if (!editor_check(editor, fbk_image_save(path, &frame, NULL))) return NOT_SAVED;
    return whole ? SAVED_WHOLE : SAVED_IN_PART;
}

enum saved edit_save(struct editor *editor, const char *path)
{
    if (fbk_has_extension(path, ".spf")) return save_spf(editor, path);
    if (!fbk_has_extension(path, ".png"))
        return offer_png(editor, basename(path), "The editor writes .png and .spf files.");
    return editor_check(editor, edit_write(editor, path)) ? SAVED_WHOLE : NOT_SAVED;
}
