/* Seeded random input: anything at all must be survived, and any edits must be undone and redone exactly. */
#include "core/files/file.h"
#include "core/memory.h"
#include "tests/unit/editors/robot.h"
#include "tools/editors/paths/paths.h"
#include "tools/editors/sprites/edit.h"

static fbk_random dice;

static int roll(int low, int high)
{
    return fbk_random_int(&dice, low, high);
}

static int key_from(const struct action *actions)
{
    int count = 1;
    while (actions[count].label) count++;
    return actions[roll(0, count - 1)].key;
}

static void do_anything(const struct action *actions)
{
    static const int keys[] = { KEY_ENTER,       KEY_ENTER,       KEY_TAB,         KEY_SPACE,
                                KEY_LEFT,        KEY_RIGHT,       KEY_UP,          KEY_DOWN,
                                KEY_BACKSPACE,   KEY_F1,          KEY_3,           UI_SHIFT | KEY_LEFT,
                                UI_CTRL | KEY_Z, UI_CTRL | KEY_Y, UI_CTRL | KEY_S, UI_CTRL | KEY_O,
                                BTN_RIGHT };
    static const char *const texts[] = { "7", "3x5", "80ff00", "é€", "a.spf", "a.png", "%s" };
    const int x = roll(0, UI_WIDTH - 1), y = roll(0, UI_HEIGHT - 1), choice = roll(0, 19);
    if (choice < 6)
        tap(key_from(actions));
    else if (choice < 10)
        tap(keys[roll(0, FBK_COUNT(keys) - 1)]);
    else if (choice < 13)
        click(x, y);
    else if (choice < 15)
        point_at(x, y);
    else if (choice == 15)
        hold(roll(0, 2) ? BTN_LEFT : roll(0, 1) ? BTN_MIDDLE : KEY_SPACE, roll(0, 1));
    else if (choice == 16)
        turn_wheel(roll(-4, 4));
    else if (choice == 17)
        answer(texts[roll(0, FBK_COUNT(texts) - 1)]);
    else if (choice == 18)
        touch(x, y, roll(0, 1));
    else
        tap(KEY_ESC);
}

/* ROUNDS asks for a longer run. */
static void survive(const struct command *command, const struct action *actions)
{
    const char *asked = getenv("ROUNDS");
    const long rounds = asked ? strtol(asked, NULL, 10) : is_set("EMULATOR") ? 1 : 8;
    dice = seeded_random();
    for (long round = 0; round < rounds; round++) {
        for (int i = 0; i < 200; i++) do_anything(actions);
        robot_run(command, "");
    }
}

static void the_sprite_editor_survives(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("CONFIG_PNG is off");
    survive(&edit_command, edit_actions);
}

static void the_path_editor_survives(void **state)
{
    (void)state;
    survive(&paths_command, path_actions);
}

enum { EDITS = 40 };

static const char *file;
static struct fbk_bytes versions[4];
static int version_count;

static void keep_version(fbk_kit *kit)
{
    (void)kit;
    require(fbk_file_read(file, 1 << 24, &versions[version_count++]) == 0);
}

static void save_and_keep(void)
{
    tap(UI_CTRL | KEY_S);
    then(keep_version);
}

static bool same_versions(int a, int b)
{
    return versions[a].size == versions[b].size && memcmp(versions[a].data, versions[b].data, versions[a].size) == 0;
}

static void undo_and_redo(const struct command *command, const char *name, const int *keys, int key_count)
{
    dice = seeded_random();
    file = name;
    for (int round = 0; round < (is_set("EMULATOR") ? 1 : 3); round++) {
        save_and_keep();
        drag(200, 100, 300, 200);
        for (int i = 1; i < EDITS; i++) {
            if (roll(0, 2))
                tap(keys[roll(0, key_count - 1)]);
            else
                drag(roll(150, 390), roll(40, 280), roll(80, 460), roll(30, 280));
        }
        save_and_keep();
        taps(UI_CTRL | KEY_Z, EDITS);
        save_and_keep();
        taps(UI_CTRL | KEY_Y, EDITS);
        save_and_keep();
        robot_run(command, name);
        require(version_count == 4 && !same_versions(0, 1) && same_versions(0, 2) && same_versions(1, 3));
        while (version_count) free(versions[--version_count].data);
    }
}

static void sprite_edits_are_undone_and_redone(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("CONFIG_PNG is off");
    static const int keys[] = { KEY_P,
                                KEY_E,
                                KEY_L,
                                KEY_R,
                                KEY_B,
                                KEY_F,
                                KEY_M,
                                KEY_U,
                                KEY_N,
                                KEY_D,
                                KEY_DOT,
                                KEY_PAGEDOWN,
                                KEY_LEFTBRACE,
                                UI_CTRL | KEY_UP,
                                UI_SHIFT | KEY_DELETE,
                                UI_SHIFT | KEY_LEFTBRACE };
    undo_and_redo(&edit_command, "a.png", keys, FBK_COUNT(keys));
}

static void path_edits_are_undone_and_redone(void **state)
{
    (void)state;
    static const int keys[] = {
        KEY_D,      KEY_M,         UI_SHIFT | KEY_M, KEY_S,           KEY_R, KEY_X, KEY_Y, KEY_A, KEY_1,
        KEY_DELETE, KEY_LEFTBRACE, UI_SHIFT | KEY_S, UI_CTRL | KEY_UP
    };
    undo_and_redo(&paths_command, "a.paths", keys, FBK_COUNT(keys));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_sprite_editor_survives, enter_new_home),
        cmocka_unit_test_setup(the_path_editor_survives, enter_new_home),
        cmocka_unit_test_setup(sprite_edits_are_undone_and_redone, enter_new_home),
        cmocka_unit_test_setup(path_edits_are_undone_and_redone, enter_new_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
