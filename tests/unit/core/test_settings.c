/* The user's fbkit.conf, as people type it. */
#include "core/settings.h"
#include "tests/support/check.h"

#include <sys/wait.h>
#include <unistd.h>

static void a_file_gives_defaults_that_the_environment_overrides(void **state)
{
    (void)state;
    static const char text[] =
        "\xef\xbb\xbf# mine\r\n\r\nexport FBKIT_AUDIO=\"a b\"\r\n fbkit_rotate = 90 # turned\r\nFBKIT_SCALE=x";
    char *copy = strdup(text);
    require(copy);
    fbk_settings_read_text(copy, strlen(copy), scratch_file("fbkit.conf", text, sizeof text - 1));
    free(copy);
    setenv("FBKIT_SCALE", "y", 1);
    assert_int_equal(fbk_settings_check(), 0);
    assert_string_equal(fbk_setting("FBKIT_AUDIO"), "a b");
    assert_string_equal(fbk_setting("FBKIT_ROTATE"), "90");
    assert_string_equal(fbk_setting("FBKIT_SCALE"), "y");
    assert_null(fbk_setting("FBKIT_PLANE"));
}

static void any_spacing_quoting_and_line_end_gives_the_same_value(void **state)
{
    (void)state;
    static const char *const spaces[] = { "", " ", "\t " }, *const quotes[] = { "", "'", "\"" };
    static const char *const ends[] = { "", "\n", "\r", "\t# why\r\n" };
    fbk_random random = seeded_random();
    for (int round = 0; round < 300; round++) {
        char text[80];
        const int value = fbk_random_int(&random, 0, 99999);
        const char *space = spaces[fbk_random_int(&random, 0, 2)], *quote = quotes[fbk_random_int(&random, 0, 2)];
        snprintf(text, sizeof text, "%sFBKIT_AUDIO%s=%s%s%d%s%s", space, space, space, quote, value, quote,
                 ends[fbk_random_int(&random, 0, 3)]);
        fbk_settings_read_text(text, strlen(text), "fbkit.conf");
        int64_t number = -1;
        assert_int_equal(fbk_setting_number("FBKIT_AUDIO", 0, 99999, &number), 0);
        assert_int_equal(number, value);
    }
}

/* The first fault stands for the life of a process, so each case has its own. */
static void expect_fault(const char *text, size_t size, const char *message)
{
    const pid_t child = fork();
    if (child == 0) {
        char copy[400] = "";
        fbk_settings_read_text(memcpy(copy, text, size), size, "mine.conf");
        const bool named = fbk_settings_check() == -EINVAL && strstr(fbk_error(), message);
        if (!named) fprintf(stderr, "got '%s'\n", fbk_error());
        _exit(!named);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

#define EXPECT_FAULT(text, message) expect_fault(text, sizeof(text) - 1, message)

static void a_fault_is_named_with_its_file_and_line(void **state)
{
    (void)state;
    EXPECT_FAULT("FBKIT_AUDIO=1\nrotate 90\n", "mine.conf, line 2: expected");
    EXPECT_FAULT("# kiosk\rFBKIT_LOCK=1\r", "line 2: there is no setting FBKIT_LOCK: did you mean FBKIT_LOCKED?");
    EXPECT_FAULT("FBKIT_STAF_EXIT=F1", "did you mean FBKIT_STAFF_EXIT?");
    EXPECT_FAULT("locked=1", "did you mean FBKIT_LOCKED?");
    EXPECT_FAULT("FBKIT_BANANA=1", "no setting FBKIT_BANANA");
    EXPECT_FAULT("FBKIT_AUDIO=\"hw:0\nFBKIT_LOCKED=1", "line 1: the value's quotation mark");
    EXPECT_FAULT("FBKIT_AUDIO='hw:0' FBKIT_LOCKED=1", "follows the quoted value");
    EXPECT_FAULT("\xff\xfe#\0\n\0F\0", "mine.conf is not plain text; if it is UTF-16");
}

static void only_a_misspelt_variable_is_refused(void **state)
{
    (void)state;
    setenv("FBKIT_DIR", "/opt", 1);
    setenv("FBKIT_ROOT", "/opt", 1);
    assert_int_equal(fbk_settings_check(), 0);
    setenv("FBKIT_LOCK", "1", 1);
    assert_int_equal(fbk_settings_check(), -EINVAL);
    assert_error_mentions("did you mean FBKIT_LOCKED?");
    unsetenv("FBKIT_LOCK");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_defaults_that_the_environment_overrides),
        cmocka_unit_test(any_spacing_quoting_and_line_end_gives_the_same_value),
        cmocka_unit_test(a_fault_is_named_with_its_file_and_line),
        cmocka_unit_test(only_a_misspelt_variable_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
