/* Sequences are those of xterm's ctlseqs and of the kitty keyboard protocol. */
#include "core/clock.h"
#include "core/memory.h"
#include "tests/unit/input/rig.h"

static int64_t now;

static int open_terminal(void **state)
{
    (void)state;
    now = FBK_SECOND;
    rig_open(FBK_INPUT_NONE, false);
    return 0;
}

/* A byte at a time, as a slow link may bring them. */
static void receive(const char *text, int then_milliseconds)
{
    fbk_input_lock(input);
    for (; *text; text++) fbk_terminal_feed(&input->terminal, (const uint8_t *)text, 1, now);
    now += then_milliseconds * FBK_MILLISECOND;
    fbk_terminal_expire(&input->terminal, now);
    fbk_input_unlock(input);
    fbk_input_take(input);
}

static void sequences_name_keys(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int key;
        unsigned modifiers;
    } cases[] = {
        { "a", KEY_A, 0 },
        { "?", KEY_SLASH, FBK_MOD_SHIFT },
        { "\r", KEY_ENTER, 0 },
        { "\177", KEY_BACKSPACE, 0 },
        { "\023", KEY_S, FBK_MOD_CTRL },
        { "\033x", KEY_X, FBK_MOD_ALT },
        { "\033[A", KEY_UP, 0 },
        { "\033OD", KEY_LEFT, 0 },
        { "\033OR", KEY_F3, 0 },
        { "\033[1;5C", KEY_RIGHT, FBK_MOD_CTRL },
        { "\033[3~", KEY_DELETE, 0 },
        { "\033[24;2~", KEY_F12, FBK_MOD_SHIFT },
        { "\033[[B", KEY_F2, 0 },
        { "\033[Z", KEY_TAB, FBK_MOD_SHIFT },
    };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        receive(cases[i].text, 0);
        assert_true(fbk_key_get(input, cases[i].key).pressed);
        assert_int_equal(fbk_key_modifiers(input) & ~(unsigned)FBK_MOD_LOCKS, cases[i].modifiers);
        receive("", 200);
        assert_true(fbk_key_get(input, cases[i].key).released);
    }
    receive("Gr\303\274\303\237e \360\237\216\256\377\200", 0);
    assert_string_equal(fbk_key_text(input), "Grüße 🎮");
    assert_int_equal(quits, 0);
}

static void repeats_hold_a_key(void **state)
{
    (void)state;
    receive("\033[C", 33);
    for (int i = 0; i < 20; i++) {
        receive("\033[C", 33);
        const fbk_press key = fbk_key_get(input, KEY_RIGHT);
        assert_true(key.held && !key.pressed && !key.released && fbk_key_typed(input, KEY_RIGHT) == 1);
    }
    receive("", 120);
    assert_true(fbk_key_get(input, KEY_RIGHT).released);
}

static void only_a_lone_escape_quits(void **state)
{
    (void)state;
    receive("\033", 20);
    receive("[B", 100);
    receive("\033_Gi=1;OK\033\\\033P>|xterm\033\\\033]11;rgb:0/0/0\007\033[?62;4c\033[12;40R\033[4;600;800t\033[I", 0);
    assert_null(fbk_event_get(input, 0));
    assert_int_equal(quits, 0);
    receive("\033", 60);
    assert_int_equal(quits, 1);
    receive("\003\033]unended\003\033[1;\003", 0);
    assert_int_equal(input->collector.requests.interrupts, 3);
}

static void kitty_gives_releases(void **state)
{
    (void)state;
    receive("\033[?27u\033[97;1;97u\033[A\033[57441;2u\033[98;2;66u\033[252;2;220u", 5000);
    assert_true(fbk_key_get(input, KEY_A).held && fbk_key_get(input, KEY_UP).held &&
                fbk_key_get(input, KEY_LEFTSHIFT).held);
    assert_string_equal(fbk_key_text(input), "aBÜ");
    receive("\033[97;2:3u\033[1;2:3A\033[98;66:2;98u", 0);
    assert_true(fbk_key_get(input, KEY_A).released && fbk_key_get(input, KEY_UP).released &&
                !fbk_key_get(input, KEY_B).pressed);
    assert_int_equal(fbk_key_modifiers(input), FBK_MOD_SHIFT | FBK_MOD_CAPS_LOCK);
    receive("\033[O", 0);
    assert_true(fbk_key_get(input, KEY_B).released && fbk_key_get(input, KEY_LEFTSHIFT).released);
    receive("\033", 500);
    receive("[99;5u", 0);
    assert_int_equal(input->collector.requests.interrupts, 1);
}

static void kitty_keys_go_by_place_and_shortcuts_by_letter(void **state)
{
    (void)state;
    receive("\033[?31u\033[1092::97;1;1092u", 0); /* a Russian layout has ф in the place of A */
    assert_true(fbk_key_get(input, KEY_A).pressed);
    assert_string_equal(fbk_key_text(input), "ф");
    receive("\033[106::99;5u", 0); /* Dvorak's Ctrl+J, in the place of C */
    assert_int_equal(input->collector.requests.interrupts, 0);
    receive("\033[99::105;5u\033[1089::99;5u", 0); /* Dvorak's Ctrl+C, and the Russian one */
    assert_int_equal(input->collector.requests.interrupts, 2);
}

static void the_mouse_maps_through_cells(void **state)
{
    (void)state;
    const fbk_pointer *pointer = fbk_pointer_get(input);
    fbk_input_set_view(input, &(fbk_input_view){ 320, 200, 800, 480, 10, 20, { 80, 40, 640, 400 }, 0 });
    receive("\033[<0;11;4M", 0); /* that cell's middle is at 105, 70 */
    assert_true(pointer->x == 12 && pointer->y == 15 && pointer->pressed);
    receive("\033[<32;80;1M\033[<0;80;1m\033[<64;80;1M\033[<64;80;1M\033[<2;80;1M", 0);
    assert_true(pointer->x == 319 && pointer->y == 0 && pointer->released && pointer->wheel == 2 &&
                fbk_key_get(input, BTN_RIGHT).held);
    receive("\033[M#+$", 0);
    assert_true(pointer->x == 12 && fbk_key_get(input, BTN_RIGHT).released && !*fbk_key_text(input));
}

#define TERMINAL_TEST(name) cmocka_unit_test_setup_teardown(name, open_terminal, rig_close)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TERMINAL_TEST(sequences_name_keys),          TERMINAL_TEST(repeats_hold_a_key),
        TERMINAL_TEST(only_a_lone_escape_quits),     TERMINAL_TEST(kitty_gives_releases),
        TERMINAL_TEST(the_mouse_maps_through_cells), TERMINAL_TEST(kitty_keys_go_by_place_and_shortcuts_by_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
