#include "tests/unit/sprite/pictures.h"

static fbk_kit *open_kit(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .display = "memory", .keep_escape = true });
    require(kit && fbk_frame(kit));
    return kit;
}

static int ask(fbk_kit *kit)
{
    return fbk_alert(kit, "Save first?", &(fbk_alert_options){ .buttons = "Yes|No|Later", .chosen = 1, .ticks = 5 });
}

static void tap(fbk_kit *kit, int key)
{
    fbk_inject_key(kit->input, key, true);
    fbk_inject_key(kit->input, key, false);
}

static void keys_pads_and_time_answer(void **state)
{
    (void)state;
    fbk_kit *kit = open_kit();
    fbk_text(kit->screen, 140, 95, FBK_RED, "behind");
    fbk_clip(kit->screen, &(fbk_rect){ 1, 2, 3, 4 });
    fbk_surface *before = twin_of(kit->screen);
    require(ask(kit) == 1 && kit->ticks == 5);
    tap(kit, KEY_RIGHT);
    tap(kit, KEY_ENTER);
    require(ask(kit) == 2 && kit->ticks == 6 && !kit->pressed[KEY_ENTER]);
    fbk_inject_button(kit->input, 0, FBK_PAD_LEFT, true);
    fbk_inject_button(kit->input, 0, FBK_PAD_SOUTH, true);
    require(ask(kit) == 0 && kit->ticks == 7);
    require(ask(kit) == 1 && kit->ticks == 12); /* a button that is still held does not answer again */
    tap(kit, KEY_ESC);
    require(ask(kit) == -ECANCELED);
    require(same_picture(kit->screen, before) && kit->screen->clip.w == 3);
    require(fbk_alert(kit, "", &(fbk_alert_options){ .buttons = "a|b|c|d|e" }) == -EINVAL);
    fbk_quit(kit);
    require(fbk_alert(kit, "Bye", NULL) == -ECANCELED);
    fbk_surface_free(before);
    fbk_close(kit);
}

static void a_touch_answers_only_on_a_button(void **state)
{
    (void)state;
    fbk_kit *kit = open_kit();
    const fbk_point touches[] = { { 110, 108 }, { 195, 108 }, { 10, 10 } };
    const int answers[] = { 0, 2, 1 };
    for (int i = 0; i < 3; i++) {
        fbk_inject_touch(kit->input, 0, touches[i].x, touches[i].y, true);
        fbk_inject_touch(kit->input, 0, touches[i].x, touches[i].y, false);
        assert_int_equal(ask(kit), answers[i]);
    }
    assert_int_equal(kit->ticks, 7);
    fbk_close(kit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_pads_and_time_answer),
        cmocka_unit_test(a_touch_answers_only_on_a_button),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
