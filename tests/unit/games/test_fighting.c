/* The brawl's rules, with two players placed face to face. */
#include "games/brawl/brawl.h"
#include "script.h"

enum { PLACED = 100, FULL = 200 };

static struct trial {
    float depth, apart, deeper; /* the attacker's y, and how far off the other stands */
    bool backs_away;
    int punches;
} trial;

static void stage(void)
{
    const int tick = (int)arcade.kit->ticks;
    if (tick == 0) tap_button(0, FBK_PAD_DOWN);
    if (tick == 2) tap_button(0, FBK_PAD_SOUTH);
    if (tick == PLACED) {
        fbk_actor *attacker = brawl.fighters[0].actor, *other = brawl.fighters[1].actor;
        attacker->x = 200;
        attacker->y = trial.depth;
        other->x = attacker->x + trial.apart;
        other->y = attacker->y + trial.deeper;
        fbk_inject_button(arcade.kit->input, 1, FBK_PAD_RIGHT, trial.backs_away);
    }
    if (tick >= PLACED && tick % 10 == 0 && trial.punches-- > 0) tap_button(0, FBK_PAD_SOUTH);
    if (tick == PLACED + 90) fbk_quit(arcade.kit);
}

static int damage(struct trial wanted)
{
    static const struct arcade_game game = { .name = "brawl",
                                             .modes = { { "One", 1 }, { "Two", 2 } },
                                             .load = bout_load,
                                             .start = bout_start,
                                             .step = bout_step };
    trial = wanted;
    run_script(game, stage, "fighting");
    return FULL - brawl.fighters[1].health;
}

static void a_punch_lands_only_at_the_same_depth(void **state)
{
    (void)state;
    assert_int_equal(damage((struct trial){ 170, 36, .deeper = 6, .punches = 1 }), 5);
    assert_int_equal(damage((struct trial){ 170, 36, .deeper = 10, .punches = 1 }), 0);
}

static void reach_shrinks_with_distance(void **state)
{
    (void)state;
    assert_int_equal(damage((struct trial){ FLOOR_FRONT, 50, .punches = 1 }), 5);
    assert_int_equal(damage((struct trial){ FLOOR_BACK, 50, .punches = 1 }), 0);
}

static void backing_away_blocks(void **state)
{
    (void)state;
    assert_int_equal(damage((struct trial){ 170, 30, .backs_away = true, .punches = 1 }), 0);
    assert_int_equal(damage((struct trial){ 170, 30, .punches = 1 }), 5);
}

static void punches_in_a_row_make_a_combination(void **state)
{
    (void)state;
    assert_int_equal(damage((struct trial){ 170, 32, .punches = 4 }), 5 + 8 + 13);
    assert_true(brawl.fighters[1].move >= FALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_punch_lands_only_at_the_same_depth),
        cmocka_unit_test(reach_shrinks_with_distance),
        cmocka_unit_test(backing_away_blocks),
        cmocka_unit_test(punches_in_a_row_make_a_combination),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
