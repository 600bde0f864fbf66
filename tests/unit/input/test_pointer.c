#include "core/files/file.h"
#include "core/memory.h"
#include "tests/unit/input/fake_ioctl.h"
#include "tests/unit/input/rig.h"

/* A 200×100 picture, doubled, in the middle of a 1000×1000 screen. */
static void set_view(int rotate)
{
    const fbk_rect area = rotate % 180 ? (fbk_rect){ 400, 300, 200, 400 } : (fbk_rect){ 300, 400, 400, 200 };
    fbk_input_set_view(input, &(fbk_input_view){ 200, 100, 1000, 1000, .area = area, .rotate = rotate });
}

static void assert_at(int x, int y)
{
    assert_int_equal(fbk_pointer_get(input)->x, x);
    assert_int_equal(fbk_pointer_get(input)->y, y);
}

static void touch_follows_every_rotation(void **state)
{
    (void)state;
    /* Where the picture's pixel (10, 20) lands. A quarter turn clockwise takes its top left corner to the top right. */
    static const fbk_point places[] = { { 320, 440 }, { 559, 320 }, { 679, 559 }, { 440, 679 } };
    struct fake *screen = plug("screen", MODEL_TOUCHSCREEN);
    rig_open(FBK_INPUT_GRABBING, false);
    for (int turn = 0; turn < 4; turn++) {
        char words[128];
        snprintf(words, sizeof words,
                 "ABS_MT_TRACKING_ID=%d ABS_MT_POSITION_X=%d ABS_MT_POSITION_Y=%d, ABS_MT_TRACKING_ID=-1", turn,
                 places[turn].x, places[turn].y);
        set_view(turn * 90);
        play(screen, words);
        const fbk_touch *touch = fbk_touch_get(input, 0);
        require(touch && touch->pressed && touch->released && touch->x == 10 && touch->y == 20);
        assert_at(10, 20);
        assert_true(fbk_pointer_get(input)->pressed && !fbk_pointer_get(input)->visible);
        float x, y;
        fbk_view_to_screen(&input->collector.view, (fbk_point){ 10, 20 }, &x, &y);
        assert_float_equal(x * 1000, (float)places[turn].x + 0.5f, 0.6f);
        assert_float_equal(y * 1000, (float)places[turn].y + 0.5f, 0.6f);
    }
}

static void the_first_finger_is_the_pointer(void **state)
{
    (void)state;
    struct fake *screen = plug("screen", MODEL_TOUCHSCREEN);
    rig_open(FBK_INPUT_GRABBING, false);
    set_view(0);
    play(screen, "ABS_MT_TRACKING_ID=7 ABS_MT_POSITION_X=400 ABS_MT_POSITION_Y=500 BTN_TOUCH=1 ABS_X=1");
    play(screen, "ABS_MT_SLOT=3 ABS_MT_TRACKING_ID=8 ABS_MT_POSITION_X=999 ABS_MT_POSITION_Y=0");
    const fbk_touch *second = fbk_touch_get(input, 1);
    require(second && second->id == 1 && second->x == 199 && second->y == 0);
    assert_at(50, 50);
    play(screen, "ABS_MT_SLOT=0 ABS_MT_TRACKING_ID=-1");
    assert_true(fbk_pointer_get(input)->released);
    play(screen, "ABS_MT_SLOT=2 ABS_MT_POSITION_X=500"); /* a resync may move a slot that has no finger */
    require(fbk_touch_get(input, 0)->id == 1 && !fbk_touch_get(input, 1));
    fake_drop(screen, "ABS_MT_SLOT=3 ABS_MT_TRACKING_ID=-1");
    fbk_input_take(input);
    assert_true(fbk_touch_get(input, 0)->released);
}

static void a_resistive_screen_is_calibrated_under_rotation(void **state)
{
    (void)state;
    /* Its axes are swapped, and one is upside down. */
    write_setting(FBK_TOUCH_FILE,
                  "\xef\xbb\xbfVersion 1\r\n1 0 0 0 1 0 Other\r\n0, 1.0, 0, -1, 0, 1\tads7846 touchscreen \r\n");
    struct fake *screen = plug("ADS7846 Touchscreen", "id=1c:0:0:0 ABS_X-ABS_Y:0:999 ABS_PRESSURE:0:255");
    rig_open(FBK_INPUT_GRABBING, false);
    set_view(90);
    play(screen, "ABS_X=679 ABS_Y=559 ABS_PRESSURE=90");
    assert_at(10, 20);
    play(screen, "ABS_X=0 ABS_Y=0 ABS_PRESSURE=0");
    assert_true(fbk_pointer_get(input)->released);
    assert_at(10, 20);
}

static void a_calibration_is_stored_and_faults_are_named(void **state)
{
    (void)state;
    const char *path = write_setting(FBK_TOUCH_FILE, "");
    struct fbk_calibration first = { { 1, 2, 3, 4, 5, 6 } }, second = { { -0.5f, 0, 1, 0, 0.25f, 0 } }, loaded;
    require(fbk_calibration_store(path, "a", &second) == 0 && fbk_calibration_store(path, "b", &second) == 0);
    require(fbk_calibration_store(path, "a", &first) == 0 && fbk_calibration_load("a", &loaded) == 1);
    assert_memory_equal(&loaded, &first, sizeof loaded);
    assert_int_equal(fbk_calibration_load("b", &loaded), 1);
    assert_memory_equal(&loaded, &second, sizeof loaded);
    assert_int_equal(fbk_calibration_search("version 2\n", "t.conf", "a", &loaded), -ENOTSUP);
    assert_int_equal(fbk_calibration_search("#\n1 0 nan 0 1 0 a\n", "t.conf", "a", &loaded), -EINVAL);
    assert_error_mentions("t.conf, line 2");
}

static void a_calibration_by_the_first_release_is_read(void **state)
{
    (void)state;
    struct fbk_bytes file;
    struct fbk_calibration read;
    require(fbk_file_read("tests/unit/input/released/touch.conf", 4096, &file) == 0);
    write_setting(FBK_TOUCH_FILE, (const char *)file.data);
    free(file.data);
    assert_int_equal(fbk_calibration_load("ADS7846 Touchscreen", &read), 1);
    const float stored[] = { 0, 1.125f, -0.0625f, -1.25f, 0, 1.09375f };
    assert_memory_equal(read.m, stored, sizeof stored);
}

static void a_mouse_keeps_its_speed_and_direction(void **state)
{
    (void)state;
    struct fake *mouse = plug("mouse", MODEL_MOUSE);
    rig_open(FBK_INPUT_GRABBING, false);
    set_view(90);
    assert_at(100, 50);
    play(mouse, "REL_X=1, REL_X=1, REL_X=1, BTN_RIGHT=1 REL_X=1 REL_Y=-20");
    assert_at(102, 40);
    const fbk_event *click = fbk_event_get(input, count_events(FBK_EVENT_POINTER) + count_events(FBK_EVENT_MOTION));
    require(click && click->code == BTN_RIGHT && click->x == 102 && click->y == 40);
    play(mouse, "REL_X=1000");
    assert_at(199, 40);
    assert_true(fbk_pointer_get(input)->dx == 500 && fbk_pointer_get(input)->visible);
}

static void the_waking_touch_is_no_click(void **state)
{
    (void)state;
    struct fake *screen = plug("screen", MODEL_TOUCHSCREEN);
    rig_open(FBK_INPUT_GRABBING, false);
    fbk_input_swallow_next(input, true);
    static const char *const reports[] = { "ABS_MT_TRACKING_ID=1", "ABS_MT_POSITION_X=500", "ABS_MT_TRACKING_ID=-1" };
    for (int i = 0; i < FBK_COUNT(reports); i++) {
        play(screen, reports[i]);
        const fbk_pointer *pointer = fbk_pointer_get(input);
        assert_false(fbk_touch_get(input, 0) || pointer->held || pointer->released || pointer->visible);
    }
    play(screen, "ABS_MT_TRACKING_ID=2");
    assert_true(fbk_pointer_get(input)->pressed);
    assert_at(160, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(touch_follows_every_rotation),
        RIG_TEST(the_first_finger_is_the_pointer),
        RIG_TEST(a_resistive_screen_is_calibrated_under_rotation),
        RIG_TEST(a_calibration_is_stored_and_faults_are_named),
        RIG_TEST(a_calibration_by_the_first_release_is_read),
        RIG_TEST(a_mouse_keeps_its_speed_and_direction),
        RIG_TEST(the_waking_touch_is_no_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
