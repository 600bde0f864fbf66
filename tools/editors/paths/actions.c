/* The path editor's commands. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/editors/paths/paths.h"

static const struct path_editor *seen(const struct editor *editor)
{
    return (const struct path_editor *)editor;
}

static void choose_tool(struct editor *editor, int tool)
{
    path_editor(editor)->tool = (enum path_tool)tool;
}

static bool is_tool(const struct editor *editor, int tool)
{
    return seen(editor)->tool == (enum path_tool)tool;
}

static void toggle(struct editor *editor, int setting)
{
    path_editor(editor)->settings ^= (unsigned)setting;
}

static bool is_on(const struct editor *editor, int setting)
{
    return seen(editor)->settings & (unsigned)setting;
}

static bool is_playing(const struct editor *editor, int part)
{
    return seen(editor)->playback.running && seen(editor)->playback.part == (enum path_part)part;
}

static void step_point(struct editor *editor, int step)
{
    struct path_editor *edit = path_editor(editor);
    choose_point(edit, edit->point + step);
    if (this_path(edit)->count) view_go_to(&editor->view, this_path(edit)->points[edit->point]);
}

static void set_mark(struct editor *editor, int is_x)
{
    fbk_path *path = this_path(path_editor(editor));
    *(is_x ? &path->mark_x : &path->mark_y) = path_editor(editor)->point;
}

static void nudge(struct editor *editor, int key)
{
    struct path_editor *edit = path_editor(editor);
    if (!this_path(edit)->count) return;
    const fbk_point at = this_path(edit)->points[edit->point], way = arrow_direction(key);
    editor_check(editor, fbk_path_set(this_path(edit), edit->point, at.x + way.x, at.y + way.y));
    step_point(editor, 0);
}

static void delete_point(struct editor *editor, int unused)
{
    (void)unused;
    fbk_path_remove(this_path(path_editor(editor)), path_editor(editor)->point, 1);
}

static void reverse(struct editor *editor, int unused)
{
    (void)unused;
    struct path_editor *edit = path_editor(editor);
    fbk_path_reverse(this_path(edit));
    choose_point(edit, this_path(edit)->count - 1 - edit->point);
}

static void step_path(struct editor *editor, int step)
{
    struct path_editor *edit = path_editor(editor);
    editor->place = (editor->place + step + edit->paths->count) % edit->paths->count;
    choose_point(edit, INT_MAX);
}

static void add_path(struct editor *editor, int unused)
{
    (void)unused;
    struct path_editor *edit = path_editor(editor);
    if (!editor_check(editor, fbk_paths_add(edit->paths, NULL) ? 0 : fbk_failure())) return;
    editor->place = edit->paths->count - 1;
    edit->tool = DRAW;
}

static void name_path(struct editor *editor, int unused)
{
    (void)unused;
    const struct path_editor *edit = path_editor(editor);
    fbk_path *path = this_path(edit);
    char name[sizeof path->name];
    memcpy(name, path->name, sizeof name);
    for (const char *text = "A game finds the path by this name.";
         dialog_text(&editor->ui, "Name", text, name, sizeof name); text = "Another path has that name.") {
        const fbk_path *owner = *name ? fbk_paths_find(edit->paths, name) : NULL;
        if (owner && owner != path) continue;
        memcpy(path->name, name, sizeof name);
        return;
    }
}

static void change_speed(struct editor *editor, int step)
{
    path_editor(editor)->speed = FBK_CLAMP(path_editor(editor)->speed + step, 0, FASTEST);
}

static void step_sprite(struct editor *editor, int step)
{
    struct scenery *scenery = &path_editor(editor)->scenery;
    scenery->sprite = (scenery->sprite + step + scenery_sprite_count(scenery)) % scenery_sprite_count(scenery);
}

static bool choose_picture(struct editor *editor, const char *title, char path[PATH_MAX])
{
    editor_path_beside(editor, "", path);
    return choose_file(
        &editor->ui,
        &(struct chooser){ title, "Load", ".png .gif .jpg .jpeg .bmp .pcx .spf .bld .pi1 .mbk .dat .json", false },
        path);
}

static void load_sprites(struct editor *editor, int unused)
{
    (void)unused;
    struct scenery *scenery = &path_editor(editor)->scenery;
    char path[PATH_MAX];
    if (!choose_picture(editor, "Load sprites", path) || !editor_check(editor, scenery_load_sprites(scenery, path)))
        return;
    fbk_point cell = scenery_sprite_size(scenery);
    if (scenery->sprites.sheet->count == 1 &&
        dialog_size(&editor->ui, "Load sprites", "The size of each sprite in it:", &cell))
        editor_check(editor, scenery_cut_sprites(scenery, cell));
}

static void load_background(struct editor *editor, int unused)
{
    (void)unused;
    struct path_editor *edit = path_editor(editor);
    char path[PATH_MAX];
    if (!choose_picture(editor, "Load a background", path) ||
        !editor_check(editor, scenery_load_background(&edit->scenery, path)))
        return;
    edit->settings |= SHOW_BACKGROUND;
    paths_fit(editor);
}

static void set_screen_size(struct editor *editor, int unused)
{
    (void)unused;
    if (dialog_size(&editor->ui, "Screen size", "The game's width and height:", &path_editor(editor)->scenery.size))
        paths_fit(editor);
}

bool suits_playing(const struct action *action)
{
    return action->run == toggle || action->run == change_speed || action->run == step_sprite ||
           action->run == editor_zoom;
}

/* clang-format off */
#define TOOL(tool, label, key, face, icon) \
    { "Edit", label, key, choose_tool, tool, is_tool, { 4, 27 + 21 * (tool), 64, 19 }, face, icon }

const struct action path_actions[] = {
    { "File", "Save for the Definer…", .run = export_for_definer },
    { "File", "Reset…", .run = delete_all, true },

    TOOL(DRAW, "Draw", KEY_D, "Draw", ICON_PENCIL),
    TOOL(MOVE_POINT, "Move a point", KEY_M, "Point", ICON_POINT),
    TOOL(MOVE_PATH, "Move the path", UI_SHIFT | KEY_M, "Path", ICON_PATH),
    TOOL(PAN_VIEW, "Pan", 0, "Pan", ICON_PAN),
    { "Edit", "Previous point", KEY_LEFTBRACE, step_point, -1, .button = { 72, 297, 20, 20 }, "◀" },
    { "Edit", "Next point", KEY_RIGHTBRACE, step_point, 1, .button = { 412, 297, 20, 20 }, "▶" },
    { "Edit", "First point", KEY_HOME, step_point, .argument = -FBK_PATH_MAX_POINTS },
    { "Edit", "Last point", KEY_END, step_point, .argument = FBK_PATH_MAX_POINTS },
    { "Edit", "Nudge it left", UI_CTRL | KEY_LEFT, nudge, KEY_LEFT, .button = { 4, 233, 20, 19 }, "←" },
    { "Edit", "Nudge it right", UI_CTRL | KEY_RIGHT, nudge, KEY_RIGHT, .button = { 48, 233, 20, 19 }, "→" },
    { "Edit", "Nudge it up", UI_CTRL | KEY_UP, nudge, KEY_UP, .button = { 26, 213, 20, 19 }, "↑" },
    { "Edit", "Nudge it down", UI_CTRL | KEY_DOWN, nudge, KEY_DOWN, .button = { 26, 233, 20, 19 }, "↓" },
    { "Edit", "Delete the point", KEY_DELETE, delete_point, .button = { 4, 255, 64, 19 }, "Delete" },

    { "Path", "Previous path", KEY_PAGEUP, step_path, .argument = -1 },
    { "Path", "Next path", KEY_PAGEDOWN, step_path, .argument = 1 },
    { "Path", "Add a path", KEY_A, add_path, .button = { 507, 158, 63, 19 }, "Add" },
    { "Path", "Name it…", KEY_N, name_path, .button = { 573, 158, 63, 19 }, "Name…" },
    { "Path", "Smooth it", KEY_S, smooth_part, WHOLE, NULL, { 4, 129, 64, 19 }, "Smooth", ICON_CURVE },
    { "Path", "Reverse it", KEY_R, reverse, 0, NULL, { 4, 150, 64, 19 }, "Reverse", ICON_MIRROR },
    { "Path", "Delete the path…", UI_SHIFT | KEY_DELETE, delete_part, WHOLE, NULL, { 4, 171, 64, 19 }, "Delete", ICON_ERASER },
    { "Path", "Delete all paths…", .run = delete_all },

    { "Parts", "Mark X here", KEY_X, set_mark, true, .button = { 438, 297, 31, 20 }, "X" },
    { "Parts", "Mark Y here", KEY_Y, set_mark, false, .button = { 471, 297, 31, 20 }, "Y" },
    { "Parts", "Delete start to X…", .run = delete_part, START_TO_X },
    { "Parts", "Delete X to end…", .run = delete_part, X_TO_END },
    { "Parts", "Keep X to Y…", KEY_K, keep_part, .argument = X_TO_Y },
    { "Parts", "Copy start to X…", .run = copy_part, START_TO_X },
    { "Parts", "Copy X to Y…", KEY_C, copy_part, .argument = X_TO_Y },
    { "Parts", "Append X to Y…", UI_SHIFT | KEY_C, append_part, .argument = X_TO_Y },
    { "Parts", "Smooth X to Y", UI_SHIFT | KEY_S, smooth_part, .argument = X_TO_Y },

    { "Play", "Play it all", KEY_ENTER, playback_start, WHOLE, is_playing, .button = { 72, 321, 52, 20 }, "▶ All" },
    { "Play", "Play X to Y", KEY_P, playback_start, X_TO_Y, is_playing, .button = { 126, 321, 52, 20 }, "▶ X-Y" },
    { "Play", "Play up to X", KEY_U, playback_start, START_TO_X, is_playing, .button = { 180, 321, 52, 20 }, "▶ To X" },
    { "Play", "Backwards", KEY_W, toggle, BACKWARDS, is_on, .button = { 238, 321, 62, 20 } },
    { "Play", "Plot the points", KEY_T, toggle, PLOT, is_on, .button = { 302, 321, 36, 20 }, "Plot" },
    { "Play", "Slower", KEY_COMMA, change_speed, .argument = -1 },
    { "Play", "Faster", KEY_DOT, change_speed, .argument = 1 },

    { "View", "Zoom in", KEY_EQUAL, editor_zoom, 1, .button = { 37, 302, 31, 19 }, "+" },
    { "View", "Zoom out", KEY_MINUS, editor_zoom, -1, .button = { 4, 302, 31, 19 }, "-" },
    { "View", "Fit the window", KEY_0, editor_zoom, .button = { 4, 322, 64, 19 }, "Fit" },
    { "View", "Load sprites…", KEY_L, load_sprites, .button = { 507, 297, 129, 20 } },
    { "View", "Previous sprite", UI_SHIFT | KEY_V, step_sprite, -1, .button = { 507, 242, 19, 52 }, "◀" },
    { "View", "Next sprite", KEY_V, step_sprite, 1, .button = { 618, 242, 18, 52 }, "▶" },
    { "View", "Hold it by its corner", .run = toggle, BY_CORNER, is_on },
    { "View", "Load a background…", UI_SHIFT | KEY_B, load_background, .button = { 507, 321, 87, 20 }, "Background…" },
    { "View", "Show the background", KEY_B, toggle, SHOW_BACKGROUND, is_on, .button = { 596, 321, 40, 20 }, "Show" },
    { "View", "Screen size…", .run = set_screen_size },
    { 0 },
};
/* clang-format on */
