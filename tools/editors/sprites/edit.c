/* fbkit edit: the command, and the callbacks that editor.h needs. */
#include "tools/editors/sprites/edit.h"

#include "core/error.h"
#include "core/memory.h"
#include "tools/commands.h"

#include <getopt.h>

static void *copy_of(const void *data, size_t size)
{
    void *copy = fbk_alloc(size, 1);
    return copy ? memcpy(copy, data, size) : NULL;
}

static int snapshot(const struct editor *editor, struct fbk_bytes *bytes)
{
    const struct art *art = ((const struct sprite_editor *)editor)->art;
    *bytes = (struct fbk_bytes){ copy_of(art, art_size(art)), art_size(art) };
    return bytes->data ? 0 : fbk_failure();
}

static int restore(struct editor *editor, struct fbk_bytes bytes)
{
    return edit_replace(sprite_editor(editor), copy_of(bytes.data, bytes.size));
}

static const struct editor_kind kind = {
    .name = "edit",
    .untitled = "sprite.png",
    .opens = ".png .spf .ase .aseprite .gif .jpg .jpeg .bmp .pcx .bld .pi1 .mbk",
    .saves = ".png .spf",
    .guide =
        "Choose a tool and a colour, and drag on the picture. The right button picks a colour. By keyboard, a line "
        "or rectangle takes one tap of Space at each end. The sliders change the colour itself, wherever it is used. "
        "Frames are saved side by side in one PNG; Cut splits any other sheet. Drag inside a selection to move it.",
    .actions = edit_actions,
    .copies = true,
    .start_new = edit_start_new,
    .load = edit_load,
    .write = edit_write,
    .save = edit_save,
    .snapshot = snapshot,
    .restore = restore,
    .handle = edit_handle,
    .stroke = edit_stroke,
    .fit = edit_fit,
    .draw = edit_draw,
};

/* Cutting into the frames that --cell asked for does not count as an unsaved change. */
static int start(struct sprite_editor *edit, const char *file, struct art_grid grid)
{
    struct editor *editor = &edit->editor;
    struct fbk_bytes state;
    if (editor_start(editor, file) < 0) return fbk_failure();
    if (!grid.cell.x) return 0;
    if (!editor->on_disk.st_nlink) {
        edit->art->shape.margin = edit->art->shape.far_margin.x = edit->art->shape.far_margin.y = grid.margin;
        edit->art->shape.spacing = grid.spacing;
    }
    if ((editor->on_disk.st_nlink ? edit_cut(edit, grid) : edit_replace(edit, art_resize(edit->art, grid.cell))) < 0 ||
        snapshot(editor, &state) < 0)
        return fbk_failure();
    history_reset(&editor->history, state);
    return 0;
}

static int run(int argc, char **argv)
{
    static const struct option known[] = { { "cell", required_argument, NULL, 'c' },
                                           { "margin", required_argument, NULL, 'm' },
                                           { "spacing", required_argument, NULL, 's' },
                                           { 0 } };
    struct art_grid grid = { 0 };
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (letter == '?') return usage_error(&edit_command, NULL);
        if (letter == 'c' && !parse_size(optarg, &grid.cell))
            return usage_error(&edit_command, "--cell takes a size, such as 16x16");
        if (letter != 'c' && !parse_number(optarg, 0, FBK_MAX_SIZE, letter == 'm' ? &grid.margin : &grid.spacing))
            return usage_error(&edit_command, "--margin and --spacing take a number of pixels");
    }
    if ((grid.margin || grid.spacing) && !grid.cell.x)
        return usage_error(&edit_command, "--margin and --spacing need --cell");
    if (argc - optind > 1) return usage_error(&edit_command, "it edits one file at a time");
    struct sprite_editor edit = { .editor.kind = &kind, .shown.exact = -1 };
    edit_lay_out(&edit);
    const int status = start(&edit, argv[optind], grid) < 0 ? fbk_perror(argv[0]) : editor_run(&edit.editor, argv[0]);
    history_release(&edit.editor.history);
    selection_release(&edit.selection);
    free(edit.clipboard);
    free(edit.art);
    free(edit.extras.data);
    return status;
}

const struct command edit_command = {
    .name = "edit",
    .summary = "Draw sprites, their frames and their palettes",
    .help =
        "Usage: fbkit edit [OPTION]... [FILE]\n\n"
        "Edits a sprite, by mouse, touch or keyboard. It opens any image that the kit reads, and saves PNG and SPF.\n"
        "A FILE that does not exist starts a new one. F1 shows the keys.\n\n"
        "  --cell WxH   cuts the image into frames of this size; or the size of a new one: 32x32\n"
        "  --margin N   pixels before the first frame: 0\n"
        "  --spacing N  pixels between frames: 0\n",
    .run = run,
};
