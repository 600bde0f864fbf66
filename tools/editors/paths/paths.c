/* fbkit paths: the command, and the editor's side of what editor.h asks. */
#include "tools/editors/paths/paths.h"

#include "core/error.h"
#include "core/memory.h"
#include "sprite/path/path.h"
#include "tools/commands.h"

#include <getopt.h>

static int nearest_point(const fbk_path *path, int point)
{
    return FBK_MAX(0, FBK_MIN(point, path->count - 1));
}

void choose_point(struct path_editor *edit, int point)
{
    edit->point = nearest_point(this_path(edit), point);
}

struct span span_of(const fbk_path *path, enum path_part part)
{
    const int x = nearest_point(path, path->mark_x), y = nearest_point(path, path->mark_y);
    if (!path->count || part == WHOLE) return (struct span){ 0, path->count };
    if (part == X_TO_Y) return (struct span){ FBK_MIN(x, y), abs(y - x) + 1 };
    return part == START_TO_X ? (struct span){ 0, x + 1 } : (struct span){ x, path->count - x };
}

int paths_replace(struct path_editor *edit, fbk_paths *paths)
{
    if (!paths || (!paths->count && !fbk_paths_add(paths, NULL))) {
        fbk_paths_free(paths);
        return fbk_failure();
    }
    fbk_paths_free(edit->paths);
    edit->paths = paths;
    edit->editor.place = FBK_MIN(edit->editor.place, paths->count - 1);
    return 0;
}

/* The game's screen and this path. */
void paths_fit(struct editor *editor)
{
    const struct path_editor *edit = path_editor(editor);
    const fbk_path *path = this_path(edit);
    fbk_point low = { 0, 0 }, high = edit->scenery.size;
    for (int i = 0; i < path->count; i++) {
        low = (fbk_point){ FBK_MIN(low.x, path->points[i].x), FBK_MIN(low.y, path->points[i].y) };
        high = (fbk_point){ FBK_MAX(high.x, path->points[i].x), FBK_MAX(high.y, path->points[i].y) };
    }
    view_fit(&editor->view, (fbk_rect){ low.x, low.y, high.x - low.x, high.y - low.y });
}

void paths_reset_settings(struct path_editor *edit)
{
    edit->tool = DRAW;
    edit->settings = SHOW_BACKGROUND | PLOT;
    edit->speed = 20;
    scenery_reset(&edit->scenery);
}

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
            "  --background IMAGE  to draw the paths on\n"
            "  --screen WxH        the game's size: the background's, or 320x200\n",
    .run = run,
};
