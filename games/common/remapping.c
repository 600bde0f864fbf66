/* The page on which a player chooses the controls of a game that names its buttons. */
#include "cabinet.h"

enum { WIDTH = 248, ROW = 13 };

static fbk_menu *menu;
static int defaults_item, done_item;
static bool changed, unsaved;

/* On a kiosk, one visitor's choice would puzzle the next. */
bool remapping_offered(void)
{
    return cabinet.game->buttons[BUTTON_A] && !fbk_locked(arcade.kit);
}

bool remapping_changed(void)
{
    return changed;
}

static int add(const char *label, const char *action)
{
    const int item = fbk_menu_add(menu, &(fbk_menu_item){ .label = label, .action = action, .player = FBK_ANY_PLAYER });
    arcade_require(item >= 0);
    return item;
}

void remapping_load(void)
{
    if (!remapping_offered()) return;
    changed = fbk_action_load(arcade.kit->input, "controls") == 0;
    menu = fbk_menu_new(arcade.kit, &(fbk_menu){ .x = (SCREEN_WIDTH - WIDTH) / 2,
                                                 .y = 54,
                                                 .width = WIDTH,
                                                 .row_height = ROW,
                                                 .bare = true,
                                                 .move_sound = cabinet.move_sound,
                                                 .choose_sound = cabinet.choose_sound });
    arcade_require(menu);
    add("Up", "up");
    add("Down", "down");
    add("Left", "left");
    add("Right", "right");
    for (int i = 0; i < ARCADE_BUTTONS && cabinet.game->buttons[i]; i++)
        add(cabinet.game->buttons[i], controls_actions[i]);
    add("Pause", "pause");
    defaults_item = add("Defaults", NULL);
    done_item = add("Done", NULL);
}

void remapping_free(void)
{
    fbk_menu_free(menu);
    menu = NULL;
    changed = false;
}

bool remapping_step(void)
{
    const int chosen = fbk_menu_step(menu);
    if (chosen == done_item || chosen == FBK_MENU_BACK) {
        menu->chosen = 0;
        return true;
    }
    if (chosen < 0) return false;
    changed = chosen != defaults_item;
    if (!changed) controls_bind();
    unsaved = (changed ? fbk_action_save(arcade.kit->input, "controls") : fbk_save_remove("controls")) < 0;
    return false;
}

void remapping_draw(void)
{
    arcade_text(SCREEN_WIDTH / 2, 24, FACE_HEADING, FBK_ALIGN_CENTER, "Controls");
    arcade_panel(menu->area.x, menu->area.y, menu->area.w, menu->area.h);
    lettering_for_menu(menu);
    fbk_menu_draw(menu);
    if (unsaved) arcade_text(SCREEN_WIDTH / 2, 182, FACE_GOLD, FBK_ALIGN_CENTER, "These could not be saved");
}
