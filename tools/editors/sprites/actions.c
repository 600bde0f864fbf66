/* The sprite editor's commands. */
#include "core/memory.h"
#include "fb/color/file.h"
#include "fb/color/rgb.h"
#include "tools/editors/sprites/edit.h"

#include <stdio.h>

static const struct sprite_editor *seen(const struct editor *editor)
{
    return (const struct sprite_editor *)editor;
}

static void choose_tool(struct editor *editor, int tool)
{
    struct sprite_editor *edit = sprite_editor(editor);
    if (edit->tool != PICK && edit->tool != PAN && edit->tool != ERASER && edit->tool != SELECT)
        edit->tool_before = edit->tool;
    edit->tool = (enum paint_tool)tool;
}

static bool is_tool(const struct editor *editor, int tool)
{
    return seen(editor)->tool == (enum paint_tool)tool;
}

static void toggle(struct editor *editor, int setting)
{
    sprite_editor(editor)->settings ^= (unsigned)setting;
}

static bool is_on(const struct editor *editor, int setting)
{
    return seen(editor)->settings & (unsigned)setting;
}

static fbk_surface this_frame(struct editor *editor)
{
    return art_frame(sprite_editor(editor)->art, editor->place);
}

static void exchange(uint8_t *a, uint8_t *b, int count)
{
    for (int i = 0; i < count; i++) {
        const uint8_t kept = a[i];
        a[i] = b[i], b[i] = kept;
    }
}

static void flip(struct editor *editor, int way)
{
    const fbk_surface frame = selected_part(sprite_editor(editor));
    for (int y = 0; y < frame.height; y++) {
        uint8_t *row = frame.pixels + y * frame.pitch;
        if (way == FBK_FLIP_Y && y < frame.height / 2)
            exchange(row, frame.pixels + (frame.height - 1 - y) * frame.pitch, frame.width);
        for (int x = 0; way == FBK_FLIP_X && x < frame.width / 2; x++) exchange(row + x, row + frame.width - 1 - x, 1);
    }
}

static void shift(struct editor *editor, int key)
{
    fbk_surface frame = edit_frame(sprite_editor(editor));
    fbk_scroll(&frame, arrow_direction(key).x, arrow_direction(key).y, FBK_SCROLL_WRAP);
}

static void step_frame(struct editor *editor, int step)
{
    const int count = sprite_editor(editor)->art->shape.count;
    editor->place = (editor->place + step + count) % count;
}

static void move_frame(struct editor *editor, int step)
{
    const fbk_surface frame = this_frame(editor);
    editor->place = FBK_CLAMP(editor->place + step, 0, sprite_editor(editor)->art->shape.count - 1);
    exchange(frame.pixels, this_frame(editor).pixels, frame.width * frame.height);
}

static void add_frame(struct editor *editor, int copy)
{
    struct sprite_editor *edit = sprite_editor(editor);
    if (!editor_check(editor, edit_replace(edit, art_splice(edit->art, editor->place + 1, 1)))) return;
    const fbk_surface frame = this_frame(editor);
    editor->place++;
    if (copy) memcpy(this_frame(editor).pixels, frame.pixels, (size_t)frame.width * (size_t)frame.height);
}

static void delete_frame(struct editor *editor, int unused)
{
    (void)unused;
    struct sprite_editor *edit = sprite_editor(editor);
    const int result = edit_replace(edit, art_splice(edit->art, editor->place, -1));
    editor_say(editor, "%s", result < 0 ? fbk_error() : "The frame is deleted. Undo brings it back.");
}

static void change_size(struct editor *editor, int cut)
{
    struct sprite_editor *edit = sprite_editor(editor);
    fbk_point size = { edit->art->shape.width, edit->art->shape.height };
    if (dialog_size(&editor->ui, cut ? "Cut into frames" : "Resize",
                    cut ? "The size of each frame. The sheet itself stays as it is."
                        : "The size of every frame. They grow or shrink at the right and the bottom.",
                    &size))
        editor_check(editor, cut ? edit_cut(edit, (struct art_grid){ .cell = size })
                                 : edit_replace(edit, art_resize(edit->art, size)));
}

static void cut_with_gaps(struct editor *editor, int unused)
{
    (void)unused;
    static const char title[] = "Cut into frames";
    struct sprite_editor *edit = sprite_editor(editor);
    const struct art_shape shape = edit->art->shape;
    struct art_grid grid = { { shape.width, shape.height }, shape.margin, shape.spacing };
    if (dialog_size(&editor->ui, title, "The size of each frame:", &grid.cell) &&
        dialog_number(&editor->ui, title, "The margin, before the first frame:", 0, FBK_MAX_SIZE, &grid.margin) &&
        dialog_number(&editor->ui, title, "The spacing, between frames:", 0, FBK_MAX_SIZE, &grid.spacing))
        editor_check(editor, edit_cut(edit, grid));
}

static void choose_preview(struct editor *editor, int all)
{
    static const char title[] = "Preview one animation";
    struct sprite_editor *edit = sprite_editor(editor);
    const int most = edit->art->shape.count - 1;
    int first = editor->place, last = most;
    if (!all && (!dialog_number(&editor->ui, title, "Its first frame:", 0, most, &first) ||
                 !dialog_number(&editor->ui, title, "Its last frame:", first, most, &last)))
        return;
    edit->preview_first = all ? 0 : first;
    edit->preview_count = all ? 0 : last - first + 1;
    edit->settings &= ~(unsigned)PAUSED;
}

static void set_pace(struct editor *editor, int unused)
{
    (void)unused;
    dialog_number(&editor->ui, "Speed", "Milliseconds for each frame:", 1, ART_MOST_MILLISECONDS,
                  &sprite_editor(editor)->art->milliseconds);
}

static void step_color(struct editor *editor, int step)
{
    edit_choose_color(sprite_editor(editor), (sprite_editor(editor)->color + step + FBK_COLORS) % FBK_COLORS);
}

static void type_color(struct editor *editor, int unused)
{
    (void)unused;
    struct sprite_editor *edit = sprite_editor(editor);
    const uint32_t old = edit->art->colors[edit->color];
    char field[16];
    snprintf(field, sizeof field, "%06x%02x", (unsigned)(old & FBK_RGB_MASK), (unsigned)(old >> 24));
    if (old >> 24 == 255) field[6] = 0;
    while (dialog_text(&editor->ui, "Colour", "In hex: RRGGBB, or RRGGBBAA where 00 is clear.", field, sizeof field)) {
        const char *digits = field + strspn(field, " #");
        const size_t length = strspn(digits, "0123456789abcdefABCDEF");
        if ((length != 6 && length != 8) || digits[length + strspn(digits + length, " ")]) continue;
        const uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
        edit_set_color(edit, edit->color, length == 6 ? value | 0xff000000 : value >> 8 | value << 24);
        return;
    }
}

static void make_ramp(struct editor *editor, int unused)
{
    (void)unused;
    struct sprite_editor *edit = sprite_editor(editor);
    int last = FBK_MIN(edit->color + 7, FBK_COLORS - 1);
    if (!dialog_number(&editor->ui, "Ramp", "Blend the entries between this one and number:", 0, FBK_COLORS - 1, &last))
        return;
    const int low = FBK_MIN(edit->color, last), high = FBK_MAX(edit->color, last);
    const uint32_t from = edit->art->colors[low], to = edit->art->colors[high];
    for (int i = low + 1; i < high; i++)
        edit_set_color(edit, i, 0xff000000 | fbk_rgb_mix(from, to, 256 * (i - low) / FBK_MAX(high - low, 1)));
}

/* Palette files have no transparency, so the entries keep theirs. */
static void load_palette(struct editor *editor, int unused)
{
    (void)unused;
    struct sprite_editor *edit = sprite_editor(editor);
    struct fbk_color_list list;
    char path[PATH_MAX];
    memcpy(path, editor->path, sizeof path);
    if (!choose_file(&editor->ui, &(struct chooser){ "Load a palette", "Load", ".gpl .hex .pal .plt .act", false },
                     path) ||
        !editor_check(editor, fbk_color_list_load(path, &list)))
        return;
    for (int i = 0; i < FBK_MIN(list.count, FBK_COLORS); i++)
        edit_set_color(edit, i, (edit->art->colors[i] & 0xff000000) | list.rgb[i]);
    if (list.count > FBK_COLORS) editor_say(editor, "Took the first 256 of its %d colours.", list.count);
}

static void save_palette(struct editor *editor, int unused)
{
    (void)unused;
    const struct art *art = sprite_editor(editor)->art;
    uint32_t rgb[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) rgb[i] = art->colors[i] & FBK_RGB_MASK;
    char path[PATH_MAX];
    editor_path_beside(editor, "palette.gpl", path);
    if (document_choose_target(editor, "Save the palette", ".gpl .hex", path) &&
        editor_check(editor, fbk_color_list_save(path, rgb, art->color_count)))
        editor_say(editor, "Saved %s", path);
}

/* clang-format off */
#define TOOL(tool, label, key, icon) \
    { "Tools", label, key, choose_tool, tool, is_tool, { 4, 27 + 21 * (tool), 64, 19 }, NULL, icon }

const struct action edit_actions[] = {
    { "Edit", "Mirror", KEY_M, flip, FBK_FLIP_X, NULL, { 4, 212, 31, 19 }, "", ICON_MIRROR },
    { "Edit", "Turn upside down", KEY_U, flip, FBK_FLIP_Y, NULL, { 37, 212, 31, 19 }, "", ICON_FLIP },
    { "Edit", "Shift left", UI_CTRL | KEY_LEFT, shift, KEY_LEFT, .button = { 4, 267, 20, 19 }, "←" },
    { "Edit", "Shift right", UI_CTRL | KEY_RIGHT, shift, KEY_RIGHT, .button = { 48, 267, 20, 19 }, "→" },
    { "Edit", "Shift up", UI_CTRL | KEY_UP, shift, KEY_UP, .button = { 26, 247, 20, 19 }, "↑" },
    { "Edit", "Shift down", UI_CTRL | KEY_DOWN, shift, KEY_DOWN, .button = { 26, 267, 20, 19 }, "↓" },
    { "Edit", "Clear", KEY_DELETE, .run = erase_selected },
    { "Edit", "Resize…", UI_CTRL | KEY_R, .run = change_size },
    { "Edit", "Cut", UI_CTRL | KEY_X, copy_selected, .argument = true },
    { "Edit", "Copy", UI_CTRL | KEY_C, .run = copy_selected },
    { "Edit", "Paste", UI_CTRL | KEY_V, .run = paste },
    { "Edit", "Select all", UI_CTRL | KEY_A, select_all, .argument = true },
    { "Edit", "Select nothing", UI_CTRL | KEY_D, .run = select_all },

    TOOL(PENCIL, "Pencil", KEY_P, ICON_PENCIL),
    TOOL(ERASER, "Eraser", KEY_E, ICON_ERASER),
    TOOL(LINE, "Line", KEY_L, ICON_LINE),
    TOOL(RECTANGLE, "Rect", KEY_R, ICON_RECTANGLE),
    TOOL(BOX, "Box", KEY_B, ICON_BOX),
    TOOL(FILL, "Fill", KEY_F, ICON_FILL),
    TOOL(PICK, "Pick", KEY_I, ICON_PICK),
    { "Tools", "Pan", 0, choose_tool, PAN, is_tool, { 4, 174, 31, 19 }, "", ICON_PAN },
    { "Tools", "Select", KEY_S, choose_tool, SELECT, is_tool, { 37, 174, 31, 19 }, "", ICON_SELECT },

    { "Frames", "Previous frame", KEY_LEFTBRACE, step_frame, -1, .button = { 72, 295, 18, 46 }, "◀" },
    { "Frames", "Next frame", KEY_RIGHTBRACE, step_frame, 1, .button = { 375, 295, 18, 46 }, "▶" },
    { "Frames", "Add a frame", KEY_N, add_frame, .button = { 397, 295, 35, 22 }, "Add" },
    { "Frames", "Copy the frame", KEY_D, add_frame, true, .button = { 434, 295, 36, 22 }, "Copy" },
    { "Frames", "Delete the frame", UI_SHIFT | KEY_DELETE, delete_frame, .button = { 397, 319, 35, 22 }, "Del" },
    { "Frames", "Move it earlier", UI_SHIFT | KEY_LEFTBRACE, move_frame, .argument = -1 },
    { "Frames", "Move it later", UI_SHIFT | KEY_RIGHTBRACE, move_frame, .argument = 1 },
    { "Frames", "Cut into frames…", UI_CTRL | KEY_K, change_size, true, .button = { 434, 319, 36, 22 }, "Cut…" },
    { "Frames", "Speed…", KEY_T, .run = set_pace },
    { "Frames", "Cut, with gaps…", UI_SHIFT | KEY_K, .run = cut_with_gaps },
    { "Frames", "Preview some…", KEY_A, .run = choose_preview },
    { "Frames", "Preview all", UI_SHIFT | KEY_A, choose_preview, .argument = true },

    { "Palette", "Previous colour", KEY_COMMA, step_color, .argument = -1 },
    { "Palette", "Next colour", KEY_DOT, step_color, .argument = 1 },
    { "Palette", "Colour above", KEY_PAGEUP, step_color, .argument = -16 },
    { "Palette", "Colour below", KEY_PAGEDOWN, step_color, .argument = 16 },
    { "Palette", "Type the colour…", KEY_C, type_color, .button = { 598, 261, 38, 18 }, "Hex…" },
    { "Palette", "Make a ramp…", UI_SHIFT | KEY_C, .run = make_ramp },
    { "Palette", "Load a palette…", .run = load_palette },
    { "Palette", "Save the palette…", .run = save_palette },

    { "View", "Zoom in", KEY_EQUAL, editor_zoom, 1, .button = { 37, 302, 31, 19 }, "+" },
    { "View", "Zoom out", KEY_MINUS, editor_zoom, -1, .button = { 4, 302, 31, 19 }, "-" },
    { "View", "Fit the window", KEY_0, editor_zoom, .button = { 4, 322, 64, 19 }, "Fit" },
    { "View", "Grid", KEY_G, toggle, SHOW_GRID, .lit = is_on },
    { "View", "Onion skin", KEY_O, toggle, SHOW_ONION, .lit = is_on },
    { "View", "Pause the preview", KEY_ENTER, toggle, PAUSED, .lit = is_on },
    { 0 },
};
/* clang-format on */
