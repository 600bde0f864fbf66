/* The feel of the scroller's jump, on a ledge of 10 cells with a floor far below. */
#include "games/scroller/motion.c" /* NOLINT(bugprone-suspicious-include): it is in no library */
#include "tests/support/check.h"

enum { LEDGE_TOP = 160, LEDGE_END = 160 };

static fbk_map *map;

static int make_map(void **state)
{
    (void)state;
    map = fbk_map_new(16, 16);
    fbk_layer *ground = fbk_map_add_layer(map, "ground", (fbk_rect){ 0, 0, 40, 40 });
    require(ground && fbk_map_set_tile(map, 1, &(fbk_tile){ .flags = FBK_SOLID }) == 0);
    for (int column = 0; column < 40; column++) fbk_layer_set(ground, column, column < 10 ? 10 : 39, 1);
    return 0;
}

static int free_map(void **state)
{
    (void)state;
    fbk_map_free(map);
    return 0;
}

static void step(struct motion *motion, float stick, bool pressed, bool held)
{
    motion_step(motion, map, &(struct arcade_controls){ .x = stick, .pressed = { pressed }, .held = { held } });
}

static int height_of_jump(int held_ticks)
{
    struct motion motion = motion_standing_at((fbk_point){ 40, LEDGE_TOP });
    step(&motion, 0, false, false);
    int top = LEDGE_TOP;
    for (int tick = 0; tick < 100; tick++) {
        step(&motion, 0, tick == 0, tick < held_ticks);
        const int feet = motion_box(&motion).y + FOX_HEIGHT;
        if (feet < top) top = feet;
    }
    require(motion_grounded(&motion));
    return LEDGE_TOP - top;
}

static void a_longer_press_jumps_higher(void **state)
{
    (void)state;
    assert_in_range(height_of_jump(1), 16, 31);
    assert_in_range(height_of_jump(8), 32, 47);
    assert_in_range(height_of_jump(100), 48, 63); /* the levels count on three cells, and never four */
}

static void a_jump_works_for_a_tenth_of_a_second_past_the_edge(void **state)
{
    (void)state;
    for (int late = 0; late < 10; late++) {
        struct motion motion = motion_standing_at((fbk_point){ LEDGE_END - 40, LEDGE_TOP });
        do step(&motion, 1, false, false);
        while (motion_grounded(&motion));
        for (int tick = 0; tick < late; tick++) step(&motion, 1, false, false);
        step(&motion, 1, true, true);
        assert_int_equal(motion.jumped, late < 6);
        step(&motion, 1, true, true);
        assert_false(motion.jumped);
    }
}

static void a_press_just_before_landing_is_kept(void **state)
{
    (void)state;
    const struct motion dropped = motion_standing_at((fbk_point){ 40, LEDGE_TOP - 100 });
    int fall_ticks = 0;
    for (struct motion motion = dropped; !motion_grounded(&motion); fall_ticks++) step(&motion, 0, false, false);
    for (int early = 0; early < 12; early++) {
        struct motion motion = dropped;
        for (int tick = 0; tick <= fall_ticks; tick++) step(&motion, 0, tick == fall_ticks - early, true);
        assert_int_equal(motion.jumped, early <= 7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_longer_press_jumps_higher),
        cmocka_unit_test(a_jump_works_for_a_tenth_of_a_second_past_the_edge),
        cmocka_unit_test(a_press_just_before_landing_is_kept),
    };
    return cmocka_run_group_tests(tests, make_map, free_map);
}
