/* The help screen: the editor's guide, and every action that has a key. */
#include "core/memory.h"
#include "tools/editors/common/editor.h"

enum { LEFT = 14, COLUMN = 208, LINE = 10, KEY_WIDTH = 76 };

static const char shared_guide[] =
    "Arrows move the cursor, faster with Shift, and Space is the button. Tab opens the menus, which have every "
    "command. "
    "The wheel zooms, and the middle button pans. Esc takes back a stroke that is under way.";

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

void show_help(struct editor *editor, int unused)
{
    (void)unused;
    struct ui *ui = &editor->ui;
    draw(editor);
    while (ui_next(ui) && ui->event.type != UI_PRESS && (ui->event.type != UI_KEY || ui->event.repeat)) {
    }
}
