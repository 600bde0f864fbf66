/* The actions that both editors have, and the help screen that lists them with the editor's own. */
#include "core/memory.h"
#include "tools/editors/common/editor.h"

#include <ctype.h>
#include <stdio.h>

enum { LEFT = 14, COLUMN = 208, LINE = 10, KEY_WIDTH = 76 };

static const char shared_guide[] =
    "Arrows move the cursor, faster with Shift, and Space is the button. Tab opens the menus, which have every "
    "command. "
    "The wheel zooms, and the middle button pans. Esc takes back a stroke that is under way.";

static void travel(struct editor *editor, int direction)
{
    const int place = history_travel(&editor->history, direction);
    if (place < 0) {
        editor_say(editor, "%s", fbk_error());
        return;
    }
    editor->place = place;
    editor_check(editor, editor->kind->restore(editor, editor->history.state));
}

static const struct action shared[] = {
    { "File", "New…", UI_CTRL | KEY_N, .run = document_new },
    { "File", "Open…", UI_CTRL | KEY_O, .run = document_open },
    { "File", "Save", UI_CTRL | KEY_S, document_save, .button = { 554, 2, 40, 18 } },
    { "File", "Save as…", UI_CTRL | UI_SHIFT | KEY_S, document_save, .argument = true },
    { "Edit", "Undo", UI_CTRL | KEY_Z, travel, -1, .button = { 466, 2, 40, 18 } },
    { "Edit", "Redo", UI_CTRL | KEY_Y, travel, 1, .button = { 508, 2, 40, 18 } },
};

static void show_help(struct editor *editor, int unused);

static const struct action closing[] = {
    { "File", "Help", KEY_F1, show_help, .button = { 596, 2, 40, 18 } },
    { "File", "Quit", KEY_ESC, .run = document_quit },
};

const struct action *action_at(const struct editor *editor, int number)
{
    if (number < FBK_COUNT(shared)) return &shared[number];
    number -= FBK_COUNT(shared);
    for (const struct action *own = editor->kind->actions; own->label; own++)
        if (number-- == 0) return own;
    return number < FBK_COUNT(closing) ? &closing[number] : NULL;
}

const char *action_key_name(const struct action *action, char name[32])
{
    static const char *const signs[] = {
        [KEY_RESERVED] = "",     [KEY_MINUS] = "-",    [KEY_EQUAL] = "+",    [KEY_LEFTBRACE] = "[",
        [KEY_RIGHTBRACE] = "]",  [KEY_COMMA] = ",",    [KEY_DOT] = ".",      [KEY_LEFT] = "←",
        [KEY_RIGHT] = "→",       [KEY_UP] = "↑",       [KEY_DOWN] = "↓",     [KEY_PAGEUP] = "PgUp",
        [KEY_PAGEDOWN] = "PgDn", [KEY_DELETE] = "Del", [KEY_INSERT] = "Ins",
    };
    const int key = action->key & UI_KEY_MASK;
    const char *sign = key < FBK_COUNT(signs) ? signs[key] : NULL;
    const int start =
        snprintf(name, 32, "%s%s", action->key & UI_CTRL ? "Ctrl+" : "", action->key & UI_SHIFT ? "Shift+" : "");
    snprintf(name + start, 20, "%s", sign ? sign : fbk_key_name(key));
    for (char *letter = name + start + 1; !sign && *letter; letter++) *letter = (char)tolower(*letter);
    return name;
}

static void draw(const struct editor *editor)
{
    const struct ui *ui = &editor->ui;
    const fbk_text_options prose = { .color = UI_TEXT, .wrap = UI_WIDTH - 2 * LEFT, .line_spacing = 1 };
    const fbk_rect head = { LEFT, 0, UI_WIDTH - 2 * LEFT, 30 };
    fbk_clear(ui->screen, UI_PANEL);
    ui_fill(ui, (fbk_rect){ 0, 0, UI_WIDTH, head.h }, UI_WELL);
    fbk_text_with(ui->screen, LEFT, 6, &(fbk_text_options){ .color = UI_ACCENT, .scale = 2 }, "fbkit %s",
                  editor->kind->name);
    ui_label(ui, head, FBK_ALIGN_RIGHT, UI_DIM, "Any key or click goes back");
    fbk_text_with(ui->screen, LEFT, 37, &prose, "%s\n%s", editor->kind->guide, shared_guide);
    const int top = 51 + fbk_text_measure(&prose, "%s\n%s", editor->kind->guide, shared_guide).h;
    ui_fill(ui, (fbk_rect){ 0, top - 8, UI_WIDTH, UI_HEIGHT }, UI_WELL);

    const struct action *action;
    int count = 0;
    for (int i = 0; (action = action_at(editor, i)); i++) count += action->key != 0;
    const int rows = FBK_MAX((count + 2) / 3, 1), height = FBK_MAX(LINE, (UI_HEIGHT - top - 4) / rows);
    for (int i = 0, line = 0; (action = action_at(editor, i)); i++) {
        if (!action->key) continue;
        char key[32];
        const int x = 6 + line / rows * COLUMN, y = top + line % rows * height;
        ui_label(ui, (fbk_rect){ x, y, KEY_WIDTH - 2, LINE }, FBK_ALIGN_RIGHT, UI_CYAN, "%s",
                 action_key_name(action, key));
        fbk_text(ui->screen, x + KEY_WIDTH + 6, y, UI_TEXT, "%s", action->label);
        line++;
    }
}

static void show_help(struct editor *editor, int unused)
{
    (void)unused;
    struct ui *ui = &editor->ui;
    draw(editor);
    while (ui_next(ui) && ui->event.type != UI_PRESS && (ui->event.type != UI_KEY || ui->event.repeat)) {
    }
}
