/* How the user picks an action: the menu bar, buttons and keys. */
#include "core/memory.h"
#include "tools/editors/common/editor.h"

enum { MOST_MENUS = 8, MOST_ITEMS = 20, ITEM_HEIGHT = 17, MENU_WIDTH = 236 };

struct menu {
    const char *name;
    fbk_rect title;
    const struct action *items[MOST_ITEMS];
    int count;
};

static int gather(const struct editor *editor, struct menu menus[MOST_MENUS])
{
    int count = 0, x = 2;
    const struct action *action;
    for (int i = 0; (action = action_at(editor, i)); i++) {
        int at = 0;
        while (at < count && strcmp(menus[at].name, action->menu) != 0) at++;
        if (at == MOST_MENUS) continue;
        if (at == count) {
            menus[count++] =
                (struct menu){ .name = action->menu,
                               .title = { x, 0, FBK_FONT_WIDTH * (int)strlen(action->menu) + 14, BAR_HEIGHT } };
            x += menus[at].title.w;
        }
        if (menus[at].count < MOST_ITEMS) menus[at].items[menus[at].count++] = action;
    }
    return count;
}

static bool is_lit(const struct editor *editor, const struct action *action)
{
    return action->lit && action->lit(editor, action->argument);
}

static fbk_rect item_area(const struct menu *menu, int item)
{
    return (fbk_rect){ menu->title.x + 1, BAR_HEIGHT + 3 + item * ITEM_HEIGHT, MENU_WIDTH, ITEM_HEIGHT };
}

static void draw_title(const struct ui *ui, const struct menu *menu, bool open)
{
    if (open || ui_hovers(ui, menu->title)) ui_fill(ui, menu->title, open ? UI_BLUE : UI_FACE);
    ui_label(ui, menu->title, FBK_ALIGN_CENTER, UI_TEXT, "%s", menu->name);
}

static void draw_menu(const struct editor *editor, const struct menu *menu, int chosen)
{
    const struct ui *ui = &editor->ui;
    draw_title(ui, menu, true);
    ui_window(ui, (fbk_rect){ menu->title.x + 1, BAR_HEIGHT + 1, MENU_WIDTH, menu->count * ITEM_HEIGHT + 4 });
    for (int i = 0; i < menu->count; i++) {
        const fbk_rect area = item_area(menu, i), text = { area.x + 16, area.y, area.w - 24, area.h };
        char key[32];
        if (i == chosen) ui_fill(ui, area, UI_BLUE);
        if (is_lit(editor, menu->items[i])) fbk_text(ui->screen, area.x + 5, area.y + 4, UI_ACCENT, "✓");
        ui_label(ui, text, FBK_ALIGN_LEFT, UI_TEXT, "%s", menu->items[i]->label);
        ui_label(ui, text, FBK_ALIGN_RIGHT, i == chosen ? UI_TEXT : UI_DIM, "%s", action_key_name(menu->items[i], key));
    }
}

static int title_at(const struct menu *menus, int count, fbk_point at)
{
    while (--count >= 0 && !ui_inside(menus[count].title, at)) {
    }
    return count;
}

static const struct action *run_menus(struct editor *editor, const struct menu *menus, int count, int open)
{
    struct ui *ui = &editor->ui;
    fbk_surface *backdrop = backdrop_begin(ui, false);
    const struct action *picked = NULL;
    /* A touch is a move and then a press. The move opens the menu, so the press must not close it. */
    int chosen = ui->pointing ? -1 : 0, pressed_open = open;
    while (backdrop && !picked && ui_next(ui)) {
        const enum ui_event_type type = ui->event.type;
        const int key = ui_key(ui), title = title_at(menus, count, ui->pointer);
        const fbk_point way = arrow_direction(key == KEY_TAB ? KEY_RIGHT : key);
        if (way.x) open = (open + way.x + count) % count, chosen = 0;
        if (way.y) chosen = (FBK_MAX(chosen, way.y < 0 ? 0 : -1) + way.y + menus[open].count) % menus[open].count;
        if (type == UI_MOVE || type == UI_PRESS || type == UI_RELEASE) {
            if (title >= 0) open = title;
            for (chosen = menus[open].count - 1;
                 chosen >= 0 && !ui_inside(item_area(&menus[open], chosen), ui->pointer);)
                chosen--;
        }
        if (key == KEY_ESC || key == KEY_F10 ||
            (type == UI_PRESS && chosen < 0 && (title < 0 || title == pressed_open)))
            break;
        if (type == UI_PRESS) pressed_open = open;
        if (chosen >= 0 && (key == KEY_ENTER || type == UI_RELEASE)) picked = menus[open].items[chosen];
        if (type != UI_DRAW) continue;
        fbk_copy(ui->screen, backdrop, NULL, 0, 0);
        draw_menu(editor, &menus[open], chosen);
    }
    backdrop_end(ui, backdrop);
    return picked;
}

const struct action *menus_handle(struct editor *editor)
{
    const struct ui *ui = &editor->ui;
    const int key = ui_key(ui) == (UI_CTRL | UI_SHIFT | KEY_Z) ? UI_CTRL | KEY_Y : ui_key(ui);
    if ((!key && ui->event.type != UI_PRESS) || (key == KEY_ESC && ui->event.repeat)) return NULL;
    const struct action *action;
    for (int i = 0; (action = action_at(editor, i)); i++)
        if ((key && key == action->key) || ui_pressed(ui, action->button)) return action;
    struct menu menus[MOST_MENUS];
    const int count = gather(editor, menus);
    const int open = key == KEY_TAB || key == KEY_F10 ? 0 : key ? -1 : title_at(menus, count, ui->pointer);
    return open < 0 || open >= count || editor->view.stroking ? NULL : run_menus(editor, menus, count, open);
}

void menus_draw(const struct editor *editor)
{
    const struct ui *ui = &editor->ui;
    struct menu menus[MOST_MENUS];
    const int count = gather(editor, menus);
    int x = 0;
    ui_fill(ui, (fbk_rect){ 0, 0, UI_WIDTH, BAR_HEIGHT }, UI_WELL);
    for (int i = 0; i < count; x = menus[i].title.x + menus[i].title.w, i++) draw_title(ui, &menus[i], false);
    const bool unsaved = history_unsaved(&editor->history);
    ui_label(ui, (fbk_rect){ x + 4, 0, 454 - x, BAR_HEIGHT }, FBK_ALIGN_RIGHT, unsaved ? UI_ACCENT : UI_DIM, "%s%s",
             document_name(editor), unsaved ? " •" : "");

    const struct action *action, *hovered = NULL;
    for (int i = 0; (action = action_at(editor, i)); i++) {
        if (!action->button.w) continue;
        ui_button(ui, action->button, action->icon, action->face ? action->face : action->label,
                  is_lit(editor, action));
        if (ui_hovers(ui, action->button)) hovered = action;
    }
    const fbk_rect line = { 5, STATUS_TOP, 420, UI_HEIGHT - STATUS_TOP };
    char key[32];
    if (ui->kit->ticks < editor->message_until)
        ui_label(ui, line, FBK_ALIGN_LEFT, UI_ACCENT, "%s", editor->message);
    else if (hovered)
        ui_label(ui, line, FBK_ALIGN_LEFT, UI_DIM, "%s   %s", hovered->label, action_key_name(hovered, key));
}
