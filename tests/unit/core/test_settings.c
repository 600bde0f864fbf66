/* The user's fbkit.conf, as people type it. */
#include "core/settings.h"
#include "tests/support/check.h"

static void a_file_gives_defaults_that_the_environment_overrides(void **state)
{
    (void)state;
    static const char text[] =
        "\xef\xbb\xbf# mine\r\n\r\nexport FBKIT_ONE=\"a b\"\r\n fbkit_two = 90 # turned\r\nFBKIT_THREE=x";
    char *copy = strdup(text);
    require(copy);
    fbk_settings_read_text(copy, scratch_file("fbkit.conf", text, sizeof text - 1));
    free(copy);
    setenv("FBKIT_THREE", "y", 1);
    assert_int_equal(fbk_settings_check(), 0);
    assert_string_equal(fbk_setting("FBKIT_ONE"), "a b");
    assert_string_equal(fbk_setting("FBKIT_TWO"), "90");
    assert_string_equal(fbk_setting("FBKIT_THREE"), "y");
    assert_null(fbk_setting("FBKIT_FOUR"));
}

static void any_spacing_quoting_and_line_end_gives_the_same_value(void **state)
{
    (void)state;
    static const char *const spaces[] = { "", " ", "\t " }, *const quotes[] = { "", "'", "\"" };
    static const char *const ends[] = { "", "\n", "\r\n", " # why\n" };
    fbk_random random = seeded_random();
    for (int round = 0; round < 300; round++) {
        char text[80];
        const int value = fbk_random_int(&random, 0, 99999);
        const char *space = spaces[fbk_random_int(&random, 0, 2)], *quote = quotes[fbk_random_int(&random, 0, 2)];
        snprintf(text, sizeof text, "%sFBKIT_ONE%s=%s%s%d%s%s", space, space, space, quote, value, quote,
                 ends[fbk_random_int(&random, 0, 3)]);
        fbk_settings_read_text(text, "fbkit.conf");
        int64_t number = -1;
        assert_int_equal(fbk_setting_number("FBKIT_ONE", 0, 99999, &number), 0);
        assert_int_equal(number, value);
    }
}

static void a_line_that_is_no_setting_is_named(void **state)
{
    (void)state;
    fbk_settings_read_text((char[]){ "FBKIT_ONE=1\nrotate 90\n" }, "mine.conf");
    assert_int_equal(fbk_settings_check(), -EINVAL);
    assert_error_mentions("mine.conf, line 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_defaults_that_the_environment_overrides),
        cmocka_unit_test(any_spacing_quoting_and_line_end_gives_the_same_value),
        cmocka_unit_test(a_line_that_is_no_setting_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
