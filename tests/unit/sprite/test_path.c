#include "tests/unit/sprite/pictures.h"

#include <limits.h>

#define POINTS(...) \
    (const fbk_point[]){ __VA_ARGS__ }, (int)(sizeof((const fbk_point[]){ __VA_ARGS__ }) / sizeof(fbk_point))

static void expect_points(const fbk_path *path, const fbk_point *points, int count)
{
    assert_int_equal(path->count, count);
    assert_memory_equal(path->points, points, (size_t)count * sizeof *points);
}

/* (0, 0), (10, 1), (20, 2) and so on, marked at 2 and 4. */
static fbk_path *marked_line(void)
{
    fbk_path *path = fbk_path_new(NULL, 0);
    for (int i = 0; i < 12; i++) require(fbk_path_add(path, i / 2 * 10, i / 2) == 0);
    require(path->count == 6);
    path->mark_x = 2;
    path->mark_y = 4;
    return path;
}

static void deleting_and_keeping(void **state)
{
    (void)state;
    fbk_path *path = marked_line();
    fbk_path_remove(path, 0, 2);
    require(path->count == 4 && path->points[0].x == 20 && path->mark_x == 0 && path->mark_y == 2);
    fbk_path_remove(path, 2, INT_MAX);
    expect_points(path, POINTS({ 20, 2 }, { 30, 3 }));
    assert_int_equal(path->mark_y, 1);
    fbk_path_free(path);

    path = marked_line();
    fbk_path_keep(path, 2, 3);
    expect_points(path, POINTS({ 20, 2 }, { 30, 3 }, { 40, 4 }));
    require(path->mark_x == 0 && path->mark_y == 2);
    fbk_path_keep(path, INT_MIN, 5);
    require(path->count == 0 && fbk_path_length(path) == 0 && fbk_path_at(path, 3).x == 0);
    fbk_path_free(path);
}

static void copying_and_joining_even_to_itself(void **state)
{
    (void)state;
    fbk_path *line = marked_line(), *path = fbk_path_new(POINTS({ 7, 7 }));
    require(fbk_path_append(path, line, 4, 9) == 0 && fbk_path_append(path, line, 5, 1) == 0);
    expect_points(path, POINTS({ 7, 7 }, { 40, 4 }, { 50, 5 }));
    require(fbk_path_continue(path, path, 0, 3) == 0);
    expect_points(path, POINTS({ 7, 7 }, { 40, 4 }, { 50, 5 }, { 83, 2 }, { 93, 3 }));
    require(fbk_path_copy(path, line, 1, 4) == 0 && path->mark_x == 1 && path->mark_y == 3);
    require(fbk_path_copy(path, path, 2, 2) == 0);
    expect_points(path, POINTS({ 30, 3 }, { 40, 4 }));
    fbk_path_free(path);
    fbk_path_free(line);
}

static void inserting_moving_and_reversing(void **state)
{
    (void)state;
    fbk_path *path = marked_line();
    require(fbk_path_insert(path, 3, 25, 9) == 0 && fbk_path_set(path, 2, 21, 0) == 0);
    require(path->mark_x == 2 && path->mark_y == 5);
    fbk_path_reverse(path);
    require(fbk_path_shift(path, 1, -1) == 0 && path->mark_x == 1 && path->mark_y == 4);
    require(fbk_path_shift(path, FBK_PATH_MAX_COORDINATE - 5, 0) == -ERANGE &&
            fbk_path_add(path, INT_MIN, 0) == -ERANGE);
    require(fbk_path_set(path, 7, 0, 0) == -EINVAL);
    expect_points(path, POINTS({ 51, 4 }, { 41, 3 }, { 31, 2 }, { 26, 8 }, { 22, -1 }, { 11, 0 }, { 1, -1 }));
    fbk_path_free(path);
}

static void smoothing_cuts_corners_and_settles(void **state)
{
    (void)state;
    fbk_path *path = fbk_path_new(POINTS({ 0, 0 }, { 80, 0 }, { 80, 40 }, { 0, 40 }));
    path->mark_y = 3;
    require(fbk_path_smooth(path, 0, 4) == 0);
    expect_points(path, POINTS({ 0, 0 }, { 60, 0 }, { 80, 10 }, { 80, 30 }, { 60, 40 }, { 0, 40 }));
    assert_int_equal(path->mark_y, 5);
    for (int i = 0; i < 30; i++) require(fbk_path_smooth(path, 0, path->count) == 0);
    require(path->count < 200 && path->points[path->count - 1].y == 40);
    fbk_path_free(path);
}

static void places_go_by_distance(void **state)
{
    (void)state;
    fbk_path *path = fbk_path_new(POINTS({ 0, 0 }, { 30, 40 }, { 30, 40 }, { 30, 60 }, { 30, 60 }));
    require(fbk_path_length(path) == 70 && fbk_path_distance(path, 1) == 50);
    fbk_path_place place = fbk_path_at(path, 10);
    require(place.x == 6 && place.y == 8 && place.point == 0 && place.angle > 53.1F && place.angle < 53.2F);
    place = fbk_path_at(path, 55);
    require(place.x == 30 && place.y == 45 && place.point == 2 && place.angle == 90);
    place = fbk_path_at(path, 1e9F);
    require(place.y == 60 && place.point == 4 && place.angle == 90 && fbk_path_at(path, -4).x == 0);
    fbk_path_free(path);
}

static void distances_follow_every_edit(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_path *path = fbk_path_new(NULL, 0);
    for (int edit = 0; edit < 600; edit++) {
        const int point = fbk_random_int(&random, 0, path->count), x = fbk_random_int(&random, -90, 90);
        if (point < path->count && fbk_random_int(&random, 1, 2) == 1)
            require(fbk_path_set(path, point, x, 0) == 0);
        else if (fbk_random_int(&random, 1, 6) == 1)
            fbk_path_remove(path, point, 2);
        else
            require(fbk_path_insert(path, point, x, 0) == 0);
        int length = 0;
        for (int i = 1; i < path->count; i++) {
            const int from = path->points[i - 1].x, step = path->points[i].x - from;
            require(!step || fbk_path_at(path, (float)length + 0.5F).x == (float)from + (step < 0 ? -0.5F : 0.5F));
            length += abs(step);
            require(fbk_path_distance(path, i) == (float)length);
        }
        require(fbk_path_length(path) == (float)length);
    }
    fbk_path_free(path);
}

static void expect_walk(fbk_ending ending, float speed, const float xs[5], bool alive)
{
    fbk_path *path = fbk_path_new(POINTS({ 10, 5 }, { 14, 5 }, { 20, 5 }));
    fbk_scene *scene = fbk_scene_new(NULL);
    const fbk_actor *actor = fbk_spawn(
        scene, &(fbk_actor){ .path = path, .path_speed = speed, .at_path_end = ending, .path_offset = { 0, 2 } });
    for (int i = 0; i < 5; i++) {
        if (i) fbk_scene_step(scene);
        require(actor->x == xs[i] && actor->y == 7);
    }
    assert_int_equal(fbk_scene_count(scene, FBK_ANY_KIND), alive);
    fbk_scene_free(scene);
    fbk_path_free(path);
}

static void actors_follow_either_way_at_any_speed(void **state)
{
    (void)state;
    expect_walk(FBK_GO_ON, 0, (float[]){ 10, 11, 12, 13, 14 }, true);
    expect_walk(FBK_GO_ON, 4, (float[]){ 10, 14, 18, 22, 26 }, true);
    expect_walk(FBK_GO_ON, -4, (float[]){ 20, 16, 12, 8, 4 }, true);
    expect_walk(FBK_STOP, -3.5F, (float[]){ 20, 16.5F, 13, 10, 10 }, true);
    expect_walk(FBK_WRAP, 4, (float[]){ 10, 14, 18, 12, 16 }, true);
    expect_walk(FBK_WRAP, -24, (float[]){ 20, 16, 12, 18, 14 }, true);
    expect_walk(FBK_BOUNCE, 7, (float[]){ 10, 17, 16, 11, 18 }, true);
    expect_walk(FBK_BOUNCE, 27, (float[]){ 10, 17, 16, 11, 18 }, true);
    expect_walk(FBK_DIE, 3, (float[]){ 10, 13, 16, 19, 20 }, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deleting_and_keeping),           cmocka_unit_test(copying_and_joining_even_to_itself),
        cmocka_unit_test(inserting_moving_and_reversing), cmocka_unit_test(smoothing_cuts_corners_and_settles),
        cmocka_unit_test(places_go_by_distance),          cmocka_unit_test(actors_follow_either_way_at_any_speed),
        cmocka_unit_test(distances_follow_every_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
