#include "sprite/path/path.h"
#include "tests/support/check.h"
#include "tests/support/mutate.h"

static fbk_paths *from_text(const char *text)
{
    return fbk_paths_decode((const uint8_t *)text, strlen(text));
}

/* The article's own examples: the start 1, 4, 0, 95, and the steps 2, 4 and 4, -3. */
static size_t article_file(uint8_t *file, bool counts_steps, bool empty_has_start, bool wide)
{
    size_t size = 4;
    memset(file, 0, 80);
    memcpy(file, (uint8_t[]){ 11, 22, 33, 44 }, 4);
    for (int i = 0; i < 9; i++) {
        size += 1 + wide;
        if (i == 1) file[size - 1] = 3 - counts_steps;
        if (i == 1) memcpy(file + size, (uint8_t[]){ 1, 4, 0, 95, 2, 4, 4, 253 }, 8);
        size += i == 1 ? 8 : empty_has_start ? 4 : 0;
    }
    return size;
}

static void every_reading_of_the_old_format_opens(void **state)
{
    (void)state;
    uint8_t file[80], usual[80];
    const size_t usual_size = article_file(usual, false, false, false);
    for (int reading = 0; reading < 8; reading++) {
        const size_t size = article_file(file, reading & 1, reading & 2, reading & 4);
        fbk_paths *paths = fbk_paths_load(scratch_file("old.pth", file, size));
        require(paths && paths->count == 9);
        for (int i = 0; i < 9; i++) assert_int_equal(paths->paths[i]->count, i == 1 ? 3 : 0);
        assert_memory_equal(paths->paths[1]->points, ((fbk_point[]){ { 260, 95 }, { 262, 99 }, { 266, 96 } }),
                            3 * sizeof(fbk_point));
        struct fbk_bytes bytes;
        require(fbk_paths_encode(paths, FBK_PATH_DEFINER, &bytes) == 0 && bytes.size == usual_size);
        assert_memory_equal(bytes.data, usual, usual_size);
        free(bytes.data);
        fbk_paths_free(paths);
    }
    assert_null(fbk_paths_load(scratch_file("cut.pth", usual, usual_size - 1)));
    assert_error_mentions("cut.pth");
    assert_error_mentions("cut short");
}

static void expect_refusal(fbk_paths *paths, const char *why)
{
    const char *file = scratch_file("kept.pth", "old", 3);
    require(fbk_paths_save(file, paths, FBK_PATH_DEFINER) == -ERANGE);
    assert_error_mentions(why);
    char line[8];
    require(fbk_file_read_line(file, line, sizeof line));
    assert_string_equal(line, "old");
    fbk_paths_free(paths);
}

static void the_old_format_never_truncates(void **state)
{
    (void)state;
    expect_refusal(from_text("fbkit paths 1\npath\n0 0\n128 0\n"), "step");
    expect_refusal(from_text("fbkit paths 1\npath\n0 32768\n"), "start");
    expect_refusal(from_text("fbkit paths 1\npath\npath swoop\n"), "path 2 has a name");
    fbk_paths *paths = fbk_paths_new(10);
    fbk_path_add(paths->paths[9], 1, 1);
    expect_refusal(paths, "above nine");
    paths = fbk_paths_new(1);
    for (int i = 0; i < 256; i++) fbk_path_add(paths->paths[0], i, 0);
    expect_refusal(paths, "255 points");
}

static void version_1_opens_as_people_type_it(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "fbkit paths 1\n\npath left hook\nmarks 1 0\n5 -6\n7 8\n",
        "\xef\xbb\xbf# waves\r\nFBKIT Paths 1,\r\n,\r\n  PATH\tleft%20hook  \r\n5, -6 # start\r\n+7;8;;\r\nMarks 1,0",
        "fbkit paths 1\rpath left hook\r5\t-6\r7\t8\rmarks 1 0\r",
    };
    for (int i = 0; i < 3; i++) {
        fbk_paths *paths = from_text(texts[i]);
        const fbk_path *path = fbk_paths_find(paths, "left hook");
        require(path && paths->count == 1 && path->count == 2 && path->mark_x == 1);
        assert_memory_equal(path->points, ((fbk_point[]){ { 5, -6 }, { 7, 8 } }), 2 * sizeof(fbk_point));
        fbk_paths_free(paths);
    }
    static const char *const wrong[][2] = {
        { "", "not a path file" },
        { "fbkit paths 2\n", "upgrade" },
        { "fbkit paths 1\n1 2\n", "line 2" },
        { "fbkit paths 1\r\npath\r\n1.5 2\r\n", "line 3: expected" },
        { "fbkit paths 1\npath\n1 2 3\n", "two whole numbers" },
        { "fbkit paths 1\npath\n99999999 0\n", "too far" },
    };
    for (int i = 0; i < 6; i++) {
        assert_null(from_text(wrong[i][0]));
        assert_error_mentions(wrong[i][1]);
    }
}

static fbk_paths *random_paths(fbk_random *random, bool old)
{
    fbk_paths *paths = fbk_paths_new(old ? 9 : fbk_random_int(random, 0, 12));
    for (int i = 0; i < paths->count; i++) {
        fbk_path *path = paths->paths[i];
        const int step = old ? 127 : 9999;
        int x = fbk_random_int(random, -30000, 30000), y = fbk_random_int(random, -300, 300);
        for (int left = fbk_random_int(random, -20, i ? 40 : 255); left > 0; left--) {
            x += fbk_random_int(random, -step, step);
            y += fbk_random_int(random, -1, 1);
            require(fbk_path_insert(path, path->count, x, y) == 0);
        }
        if (old) continue;
        for (int j = fbk_random_int(random, -30, 62); j >= 0; j--)
            path->name[j] = (char)(j % 2 ? fbk_random_int(random, 1, 255) : " %,#4a"[fbk_random_int(random, 0, 5)]);
        path->mark_y = fbk_random_int(random, 0, path->count);
    }
    return paths;
}

static void both_formats_round_trip_and_survive_damage(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 60; round++) {
        const fbk_path_format format = round % 2 ? FBK_PATH_DEFINER : FBK_PATH_FBKIT;
        fbk_paths *paths = random_paths(&random, format == FBK_PATH_DEFINER);
        const char *file = scratch_path(round % 2 ? "round.pth" : "round.paths");
        require(fbk_paths_save(file, paths, format) == 0);
        fbk_paths *again = fbk_paths_load(file);
        require(again && again->count == paths->count);
        for (int i = 0; i < paths->count; i++) {
            const fbk_path *a = paths->paths[i], *b = again->paths[i];
            require(a->count == b->count && a->mark_y == b->mark_y && strcmp(a->name, b->name) == 0);
            require(memcmp(a->points, b->points, (size_t)a->count * sizeof(fbk_point)) == 0);
        }
        struct fbk_bytes bytes;
        require(fbk_paths_encode(paths, format, &bytes) == 0);
        for (int i = 0; i < 20; i++) {
            size_t size;
            uint8_t *damaged = mutated_copy(&random, bytes.data, bytes.size, &size);
            fbk_paths_free(fbk_paths_decode(damaged, size));
            free(damaged);
        }
        free(bytes.data);
        fbk_paths_free(paths);
        fbk_paths_free(again);
    }
}

/* fbkit 0.1.0 wrote this file. It must always open, so never write it again. */
static void a_file_from_0_1_0_opens_whole(void **state)
{
    (void)state;
    fbk_paths *paths = fbk_paths_load("./tests/unit/sprite/version-1.paths");
    require(paths && paths->count == 3);
    const fbk_path *swoop = paths->paths[0], *empty = paths->paths[1], *odd = paths->paths[2];
    static const fbk_point points[] = { { -30, 30 }, { 150, 20 }, { 10000000, -10000000 } };
    require(strcmp(swoop->name, "swoop down") == 0 && swoop->count == 3 && swoop->mark_x == 1 && swoop->mark_y == 2);
    assert_memory_equal(swoop->points, points, sizeof points);
    require(!empty->name[0] && empty->count == 0);
    require(strcmp(odd->name, " 100% é\n#;") == 0 && odd->count == 1 && odd->points->x == 7 && odd->points->y == 8);
    fbk_paths_free(paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reading_of_the_old_format_opens),
        cmocka_unit_test(the_old_format_never_truncates),
        cmocka_unit_test(version_1_opens_as_people_type_it),
        cmocka_unit_test(both_formats_round_trip_and_survive_damage),
        cmocka_unit_test(a_file_from_0_1_0_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
