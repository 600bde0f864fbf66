/* The screens that the games share, around a game that only counts its steps. */
#include "script.h"

static int steps, last_tick;
static const char *keys;

static void count_step(void)
{
    steps++;
}

static void start(void)
{
    steps = 0;
}

static struct arcade_controls idle(void)
{
    return (struct arcade_controls){ 0 };
}

/* One character a frame: a pad's ^v<>, south (o) or start (s); Esc (e); a typed capital; a win (!); a long wait (_). */
static void follow_keys(void)
{
    static const char buttons[] = "o???^v<>???????s";
    static int waited;
    const char *button = *keys ? strchr(buttons, *keys) : NULL;
    last_tick = (int)arcade.kit->ticks;
    if (*keys == '_' && ++waited % (9 * SECOND)) return;
    if (button) tap_button(0, (fbk_button)(button - buttons));
    if (*keys == 'e') tap_key(KEY_ESC);
    if (*keys >= 'A' && *keys <= 'Z') fbk_inject_text(arcade.kit->input, (char[]){ *keys, 0 });
    if (*keys == 'A') tap_key(KEY_A); /* which also means "up" */
    if (*keys == '!') {
        arcade.score = 900;
        arcade_finish(true, "Won");
    }
    if (!*keys++) fbk_quit(arcade.kit);
}

static void play(const char *script, const char *home)
{
    static const struct arcade_game game = { .name = "pong",
                                             .modes = { { "One", 1 }, { "Two", 2 } },
                                             .keys = { { .up = KEY_A } },
                                             .par = 800,
                                             .load = draw_nothing,
                                             .start = start,
                                             .step = count_step,
                                             .autopilot = idle };
    keys = script;
    run_script(game, follow_keys, home);
}

static void assert_saved_best(const char *name, int score)
{
    struct {
        int32_t score;
        char name[4];
    } best;
    assert_true(fbk_save_read("scores", 1, &best, sizeof best) > 0);
    assert_string_equal(best.name, name);
    assert_int_equal(best.score, score);
}

static void pause_stops_the_game_until_it_is_resumed(void **state)
{
    (void)state;
    play("o..s.......", "pause");
    assert_int_equal(cabinet.page, PAGE_PAUSE);
    assert_int_equal(steps, 2);
    play("o..s.......s...", "pause");
    assert_int_equal(cabinet.page, PAGE_PLAY);
    assert_int_equal(steps, 5);
    play("o..e.v.v.o.", "pause");
    assert_int_equal(cabinet.page, PAGE_TITLE);
}

static void a_press_ends_the_demo_and_starts_nothing(void **state)
{
    (void)state;
    play("_", "demo");
    assert_true(arcade.demo && steps > 0);
    play("_o..", "demo");
    assert_int_equal(cabinet.page, PAGE_TITLE);
}

static void a_name_is_entered_by_pad_or_typed(void **state)
{
    (void)state;
    play("o.!_^.o.^.^.>.v.o.o.", "pad");
    assert_int_equal(cabinet.page, PAGE_SCORES);
    assert_saved_best("BC!", 900);
    play("o.!_Z.A.K.o.", "typed");
    assert_saved_best("ZAK", 900);
}

static void quitting_loses_no_score(void **state)
{
    (void)state;
    play("o.!_Q.", "naming");
    assert_saved_best("QAA", 900);
    play("o.!.", "ending");
    assert_saved_best("AAA", 900);
}

static void two_players_enter_no_score(void **state)
{
    (void)state;
    play("v.o.!_", "two");
    assert_int_equal(cabinet.finished_games, 1);
    assert_int_equal(cabinet.page, PAGE_TITLE);
}

static void only_an_unlocked_game_can_be_left(void **state)
{
    (void)state;
    static const char *const ways_out[] = { "..e.......", "^.o......." };
    for (int i = 0; i < 4; i++) {
        setenv("FBKIT_LOCKED", i < 2 ? "1" : "0", 1);
        play(ways_out[i % 2], "leaving");
        assert_int_equal(last_tick, i < 2 ? 10 : 3);
    }
}

static void a_kiosk_gives_up_a_deserted_game(void **state)
{
    (void)state;
    setenv("FBKIT_LOCKED", "1", 1);
    play("o.______________", "deserted");
    setenv("FBKIT_LOCKED", "0", 1);
    assert_int_equal(cabinet.page, PAGE_TITLE);
    assert_in_range(steps, 119 * SECOND, 121 * SECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pause_stops_the_game_until_it_is_resumed),
        cmocka_unit_test(a_press_ends_the_demo_and_starts_nothing),
        cmocka_unit_test(a_name_is_entered_by_pad_or_typed),
        cmocka_unit_test(quitting_loses_no_score),
        cmocka_unit_test(two_players_enter_no_score),
        cmocka_unit_test(only_an_unlocked_game_can_be_left),
        cmocka_unit_test(a_kiosk_gives_up_a_deserted_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
