/* fbkit paths: the command, and the callbacks that editor.h needs. */
#include "tools/editors/paths/paths.h"

#include "core/error.h"
#include "core/memory.h"
#include "sprite/path/path.h"
#include "tools/commands.h"

#include <getopt.h>

static int snapshot(const struct editor *editor, struct fbk_bytes *bytes)
{
    return fbk_paths_encode(((const struct path_editor *)editor)->paths, FBK_PATH_FBKIT, bytes);
}

static int restore(struct editor *editor, struct fbk_bytes bytes)
{
    return paths_replace(path_editor(editor), fbk_paths_decode(bytes.data, bytes.size));
}

static const struct editor_kind kind = {
    .name = "paths",
    .untitled = "untitled.paths",
    .saves = ".paths",
    .guide =
        "Draw adds a point at each click, or a trail as you drag. Point drags a point, or makes one in a line. Path "
        "drags them all. Choose a point, also with the slider or by stopping a play, and mark it X or Y: the Parts "
        "and Play menus work from these marks. The keys 1 to 9 choose a path.",
    .actions = path_actions,
    .start_new = paths_start_new,
    .load = paths_load,
    .write = paths_write,
    .save = paths_save,
    .snapshot = snapshot,
    .restore = restore,
    .handle = paths_handle,
    .stroke = paths_stroke,
    .fit = paths_fit,
    .draw = paths_draw,
};

struct options {
    const char *sprites, *background;
    fbk_point cell, screen;
};

static int start(struct path_editor *edit, const struct options *options, const char *file)
{
    char path[PATH_MAX];
    if (options->sprites &&
        (absolute_path(options->sprites, path) < 0 || scenery_load_sprites(&edit->scenery, path) < 0 ||
         (options->cell.x && scenery_cut_sprites(&edit->scenery, options->cell) < 0)))
        return fbk_failure();
    if (options->background &&
        (absolute_path(options->background, path) < 0 || scenery_load_background(&edit->scenery, path) < 0))
        return fbk_failure();
    if (options->screen.x) edit->scenery.size = options->screen;
    return editor_start(&edit->editor, file);
}

static int run(int argc, char **argv)
{
    static const struct option known[] = { { "sprites", required_argument, NULL, 's' },
                                           { "cell", required_argument, NULL, 'c' },
                                           { "background", required_argument, NULL, 'b' },
                                           { "screen", required_argument, NULL, 'w' },
                                           { 0 } };
    struct options options = { 0 };
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (letter == '?') return usage_error(&paths_command, NULL);
        if (letter == 's') options.sprites = optarg;
        if (letter == 'b') options.background = optarg;
        if ((letter == 'c' || letter == 'w') && !parse_size(optarg, letter == 'c' ? &options.cell : &options.screen))
            return usage_error(&paths_command, "--cell and --screen take a size, such as 16x16");
    }
    if (argc - optind > 1) return usage_error(&paths_command, "it edits one file at a time");
    struct path_editor edit = { .editor.kind = &kind };
    paths_lay_out(&edit);
    paths_reset_settings(&edit);
    const int status =
        start(&edit, &options, argv[optind]) < 0 ? fbk_perror(argv[0]) : editor_run(&edit.editor, argv[0]);
    history_release(&edit.editor.history);
    scenery_reset(&edit.scenery);
    fbk_paths_free(edit.paths);
    free(edit.comments);
    return status;
}

const struct command paths_command = {
    .name = "paths",
    .summary = "Lay out the paths that actors follow",
    .help = "Usage: fbkit paths [OPTION]... [FILE]\n\n"
            "Edits paths, by mouse, touch or keyboard, in fbkit's format or the Sprite Path Definer's.\n"
            "A FILE that does not exist starts a new one. F1 shows the keys.\n\n"
            "  --sprites FILE      an image, sheet or bank, to try the paths with\n"
            "  --cell WxH          the size of each sprite in that image\n"
            "  --background FILE   an image or a map to draw the paths on\n"
            "  --screen WxH        the game's size: the background's, or 320x200\n",
    .run = run,
};
