/* Each shape against a test of every single pixel, in exact arithmetic. */
#include "tests/unit/fb/canvas.h"

#include <limits.h>

enum { SIZE = 48, ROUNDS = 500 };

/* Without 128 bits the references reach less far. Then any_coordinates_stay_inside_the_clip covers the rest. */
#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;
enum { FARTHEST_SHIFT = 0, RADIUS_SHIFT = 0 };
#else
typedef int64_t wide;
typedef uint64_t unsigned_wide;
enum { FARTHEST_SHIFT = 3, RADIUS_SHIFT = 16 };
#endif

static int coordinate(fbk_random *random)
{
    const int value = any_int(random, SIZE);
    return value < -1000 || value > 1000 ? value / (1 << FARTHEST_SHIFT) : value;
}

static fbk_point any_point(fbk_random *random)
{
    const int x = coordinate(random);
    return (fbk_point){ x, coordinate(random) };
}

/* Often opposite `other`, so that the longest lines cross the canvas too. */
static fbk_point next_point(fbk_random *random, fbk_point other)
{
    if (fbk_random_int(random, 0, 2) || other.x < INT_MIN + 2 * SIZE || other.y < INT_MIN + 2 * SIZE)
        return any_point(random);
    const int x = fbk_random_int(random, 0, SIZE) - other.x;
    return (fbk_point){ x, fbk_random_int(random, 0, SIZE) - other.y };
}

static int64_t distance(int a, int b)
{
    return llabs((int64_t)a - b);
}

/* Within half a pixel of the true line, along the shorter axis. A tie goes away from the lower end. */
static bool on_line(fbk_point a, fbk_point b, int x, int y)
{
    if (distance(a.y, b.y) > distance(a.x, b.x)) return on_line((fbk_point){ a.y, a.x }, (fbk_point){ b.y, b.x }, y, x);
    if (a.x > b.x) return on_line(b, a, x, y);
    if (x < a.x || x > b.x) return false;
    if (a.x == b.x) return y == a.y;
    const wide run = distance(a.x, b.x), up = b.y >= a.y ? (int64_t)y - a.y : (int64_t)a.y - y;
    const wide error = 2 * (up * run - (wide)distance(x, a.x) * distance(a.y, b.y));
    return error > -run && error <= run;
}

static bool in_polygon(const fbk_point *points, int count, int x, int y)
{
    bool inside = false;
    for (int i = 0; i < count; i++) {
        const fbk_point a = points[i], b = points[(i + 1) % count];
        if ((a.y > y) == (b.y > y)) continue;
        const wide side = ((wide)b.x - a.x) * ((wide)y - a.y) - ((wide)x - a.x) * ((wide)b.y - a.y);
        inside ^= (side > 0) == (b.y > a.y);
    }
    return inside;
}

enum kind { POLYLINE, OUTLINE, FILLED };

static void check_points(struct canvas canvas, const fbk_point *points, int count, enum kind kind)
{
    const int edges = kind == POLYLINE && count > 1 ? count - 1 : count;
    for (int y = 0; y < canvas.view->height; y++) {
        for (int x = 0; x < canvas.view->width; x++) {
            bool covered = kind == FILLED && in_polygon(points, count, x, y);
            for (int i = 0; i < edges && !covered; i++) covered = on_line(points[i], points[(i + 1) % count], x, y);
            if (covered) canvas_expect(canvas, x, y, INK);
        }
    }
    (kind == POLYLINE  ? fbk_polyline
     : kind == OUTLINE ? fbk_draw_polygon
                       : fbk_fill_polygon)(canvas.view, points, count, INK);
    canvas_check(canvas);
}

static void lines_and_polygons_match_their_definition(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int round = 0; round < ROUNDS; round++) {
            fbk_point points[8] = { any_point(&random) };
            for (int i = 1; i < 8; i++) points[i] = next_point(&random, points[i - 1]);
            const int count = fbk_random_int(&random, 0, 8);
            check_points(canvas_new(&random, SIZE, SIZE, 9), points, 2, POLYLINE);
            check_points(canvas_new(&random, SIZE, SIZE, 9), points, count, round % 4 < 2 ? round % 4 : FILLED);
        }
    }
}

static void tall_and_wide_polygons_cross_bands(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 24; round++) {
        const struct canvas canvas = round % 2 ? canvas_new(&random, 9000, 40, 9) : canvas_new(&random, 10, 5000, 9);
        fbk_point points[6];
        for (int i = 0; i < 6; i++) {
            points[i].x = fbk_random_int(&random, -5, canvas.view->width + 5);
            points[i].y = fbk_random_int(&random, -5, canvas.view->height + 5);
        }
        check_points(canvas, points, round % 4 < 2 ? 3 : 6, FILLED);
    }
}

/* Unclipped lines take a shorter way, whose rounding matters most in the longest. */
static void the_longest_whole_lines_match_their_definition(void **state)
{
    (void)state;
    enum { ACROSS = 7 };
    fbk_random random = seeded_random();
    for (int round = 0; round < 16; round++) {
        const bool steep = round & 1;
        const int end = FBK_MAX_SIZE - 1 - fbk_random_int(&random, 0, 3), side = fbk_random_int(&random, 1, ACROSS - 1);
        const int from = round & 2 ? 0 : side, to = side - from;
        const fbk_point a = { steep ? from : 0, steep ? 0 : from }, b = { steep ? to : end, steep ? end : to };
        fbk_surface *surface = fbk_surface_new(steep ? ACROSS : FBK_MAX_SIZE, steep ? FBK_MAX_SIZE : ACROSS);
        require(surface);
        fbk_polyline(surface, (fbk_point[]){ round & 4 ? a : b, round & 4 ? b : a }, 2, 1);
        for (int i = 0; i < ACROSS * FBK_MAX_SIZE; i++)
            require(surface->pixels[i] == on_line(a, b, i % surface->width, i / surface->width));
        fbk_surface_free(surface);
    }
}

static bool in_ellipse(int64_t x, int64_t y, int radius_x, int radius_y)
{
    if (llabs(x) > radius_x || llabs(y) > radius_y) return false;
    const unsigned_wide width = 2 * (int64_t)radius_x + 1, height = 2 * (int64_t)radius_y + 1;
    const unsigned_wide across = 2 * llabs(x) * height, down = 2 * llabs(y) * width, all = width * height;
    return across * across < all * all - down * down;
}

static int any_radius(fbk_random *random)
{
    const int radius = any_int(random, 60);
    return radius > 1000 ? radius >> RADIUS_SHIFT : radius;
}

static void ellipses_match_their_definition(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int round = 0; round < ROUNDS; round++) {
            const struct canvas canvas = canvas_new(&random, 2 * SIZE, round % 16 ? SIZE : 600, 9);
            const bool small = round % 5 == 4; /* and so often whole */
            const int radius_x = small ? fbk_random_int(&random, 0, canvas.view->width / 2) : any_radius(&random);
            const int radius_y = small       ? fbk_random_int(&random, 0, canvas.view->height / 2)
                                 : round % 3 ? any_radius(&random)
                                             : radius_x;
            fbk_point centre =
                small ? (fbk_point){ canvas.view->width / 2, canvas.view->height / 2 } : any_point(&random);
            if (round % 5 < 3 && radius_x > 0 && radius_y > 0) { /* the edge runs through the canvas */
                const int *direction = (const int[][2]){ { 3, 4 }, { 5, 0 }, { 0, 5 } }[round % 5];
                centre = (fbk_point){ 9 - radius_x / 5 * direction[0], 9 - radius_y / 5 * direction[1] };
            }
            const bool filled = round % 2;
            for (int i = 0; i < canvas.view->width * canvas.view->height; i++) {
                const int column = i % canvas.view->width, row = i / canvas.view->width;
                const int64_t x = distance(column, centre.x), y = distance(row, centre.y);
                const bool edge =
                    !in_ellipse(x + 1, y, radius_x, radius_y) || !in_ellipse(x, y + 1, radius_x, radius_y);
                if (in_ellipse(x, y, radius_x, radius_y) && (filled || edge)) canvas_expect(canvas, column, row, INK);
            }
            if (radius_x == radius_y)
                (filled ? fbk_fill_circle : fbk_draw_circle)(canvas.view, centre.x, centre.y, radius_x, INK);
            else
                (filled ? fbk_fill_ellipse : fbk_draw_ellipse)(canvas.view, centre.x, centre.y, radius_x, radius_y,
                                                               INK);
            canvas_check(canvas);
        }
    }
}

static void every_small_circle_matches_its_definition(void **state)
{
    (void)state;
    enum { MIDDLE = 130 };
    fbk_surface *surface = fbk_surface_new(2 * MIDDLE + 1, 2 * MIDDLE + 1);
    require(surface);
    for (int radius = 0; radius < MIDDLE; radius++) {
        fbk_fill_circle(surface, MIDDLE, MIDDLE, radius, 1);
        for (int y = 0; y <= radius + 1; y++)
            for (int x = 0; x <= radius + 1; x++)
                require(fbk_get_pixel(surface, MIDDLE + x, MIDDLE - y) == in_ellipse(x, y, radius, radius));
    }
    fbk_surface_free(surface);
}

static void rectangles_match_their_definition(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    uint8_t table[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) table[i] = (uint8_t)fbk_random_bits(&random);
    FOR_EACH_CPU_LEVEL (level) {
        for (int round = 0; round < ROUNDS; round++) {
            const int size = round % 8 ? 150 : 2500;
            const struct canvas canvas = canvas_new(&random, size, 8, 256);
            const int x = any_int(&random, 20), y = any_int(&random, 4), w = any_int(&random, size),
                      h = any_int(&random, 8);
            for (int i = 0; i < canvas.view->width * canvas.view->height; i++) {
                const int column = i % canvas.view->width, row = i / canvas.view->width;
                const int64_t across = (int64_t)column - x, down = (int64_t)row - y;
                if (across < 0 || down < 0 || across >= w || down >= h) continue;
                if (round % 3 == 0 && across && down && across < w - 1 && down < h - 1) continue;
                canvas_expect(canvas, column, row, round % 3 == 2 ? table[canvas_expected(canvas, column, row)] : INK);
            }
            if (round % 3 == 2)
                fbk_remap_rect(canvas.view, x, y, w, h, table);
            else
                (round % 3 ? fbk_fill_rect : fbk_draw_rect)(canvas.view, x, y, w, h, INK);
            canvas_check(canvas);
        }
    }
}

static void any_coordinates_stay_inside_the_clip(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < ROUNDS; round++) {
        const struct canvas canvas = canvas_new(&random, SIZE, SIZE, 9);
        int n[8];
        for (int i = 0; i < 8; i++) n[i] = i % 2 == round % 3 ? (int)fbk_random_bits(&random) : any_int(&random, SIZE);
        fbk_fill_polygon(canvas.view, (fbk_point[]){ { n[0], n[1] }, { n[2], n[3] }, { n[4], n[5] }, { n[6], n[7] } },
                         4, INK);
        fbk_draw_ellipse(canvas.view, n[0], n[1], n[2], n[3], INK);
        fbk_fill_ellipse(canvas.view, n[4], n[5], n[6], n[7], INK);
        fbk_clear(canvas.view, 7);
        for (int i = 0; i < SIZE * SIZE; i++) canvas_expect(canvas, i % SIZE, i / SIZE, 7);
        canvas_check(canvas);
    }
}

static void small_shapes_look_right(void **state)
{
    (void)state;
    fbk_surface *surface = fbk_surface_new(21, 7);
    require(surface);
    fbk_draw_circle(surface, 3, 3, 3, INK);
    fbk_fill_polygon(surface, (fbk_point[]){ { 8, 0 }, { 12, 4 }, { 8, 6 } }, 3, 1);
    fbk_line(surface, 20, 2, 14, 0, 2);
    fbk_fill_ellipse(surface, 17, 5, 3, 1, 3);
    /* clang-format off */
    assert_picture(surface, "..###...1.....22....."
                            ".#...#..11......222.."
                            "#.....#.111........22"
                            "#.....#.1111........."
                            "#.....#.11111..33333."
                            ".#...#..111...3333333"
                            "..###...1......33333.");
    /* clang-format on */
    fbk_surface_free(surface);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_and_polygons_match_their_definition),
        cmocka_unit_test(tall_and_wide_polygons_cross_bands),
        cmocka_unit_test(ellipses_match_their_definition),
        cmocka_unit_test(rectangles_match_their_definition),
        cmocka_unit_test(the_longest_whole_lines_match_their_definition),
        cmocka_unit_test(every_small_circle_matches_its_definition),
        cmocka_unit_test(any_coordinates_stay_inside_the_clip),
        cmocka_unit_test(small_shapes_look_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
