#include "fb/text/builtin.h"
#include "tests/unit/fb/canvas.h"

#include <limits.h>

static void expect_dot(struct canvas canvas, int64_t x, int64_t y, int scale, int color)
{
    for (int i = 0; i < scale * scale; i++) canvas_expect(canvas, x + i % scale, y + i / scale, color);
}

/* Straight from the font's source, which begins with ASCII from the space. */
static void expect_builtin(struct canvas canvas, int64_t x, int64_t y, const char *text, fbk_text_options options,
                           int color)
{
    const int scale = options.scale, advance = (FBK_FONT_WIDTH + options.spacing) * scale;
    const int pitch = (FBK_FONT_HEIGHT + options.line_spacing) * scale;
    int lines = 1;
    for (const char *at = text; *at; at++) lines += *at == '\n';
    y -= ((lines - 1) * pitch + FBK_FONT_HEIGHT * scale) * (int)options.valign / 2;
    for (; lines > 0; lines--, y += pitch) {
        const int length = (int)strcspn(text, "\n"), width = length ? length * advance - options.spacing * scale : 0;
        for (int i = 0; i < length * FBK_FONT_WIDTH * FBK_FONT_HEIGHT; i++) {
            const int column = i % FBK_FONT_WIDTH, row = i / FBK_FONT_WIDTH % FBK_FONT_HEIGHT,
                      place = i / FBK_FONT_WIDTH / FBK_FONT_HEIGHT;
            const int glyph = text[place] - ' ';
            if (fbk_builtin_strips[glyph / 16].rows[row][glyph % 16 * FBK_FONT_WIDTH + column] == '#')
                expect_dot(canvas, x - width * (int)options.align / 2 + place * advance + column * scale,
                           y + row * scale, scale, color);
        }
        text += length + 1;
    }
}

static void the_builtin_font_draws_its_pictures(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int round = 0; round < 400; round++) {
            const bool long_line = round % 10 < 2, plain = round % 2;
            const struct canvas canvas = canvas_new(&random, long_line ? 1200 : 150, 40, 9);
            char text[160] = { 0 };
            for (int i = fbk_random_int(&random, 0, long_line ? 159 : 30) - 1; i >= 0; i--)
                text[i] =
                    (char)(long_line || fbk_random_int(&random, 0, 12) ? fbk_random_int(&random, ' ', '~') : '\n');
            const int x = any_int(&random, 60), y = any_int(&random, 20);
            fbk_text_options options = { .color = INK, .scale = 1 };
            if (!plain) {
                options.scale = round % 32 ? fbk_random_int(&random, 1, 3) : 11;
                options.align = (fbk_align)fbk_random_int(&random, 0, 2);
                options.valign = (fbk_valign)fbk_random_int(&random, 0, 2);
                options.spacing = round % 3 ? 0 : fbk_random_int(&random, -3, 3);
                options.line_spacing = fbk_random_int(&random, -3, 3);
                options.shadow = round % 7 ? 0 : 77;
            }
            if (options.shadow)
                expect_builtin(canvas, (int64_t)x + options.scale, (int64_t)y + options.scale, text, options, 77);
            expect_builtin(canvas, x, y, text, options, INK);
            if (plain)
                fbk_text(canvas.view, x, y, INK, "%s", text);
            else
                fbk_text_with(canvas.view, x, y, &options, "%s", text);
            canvas_check(canvas);
        }
    }
}

static void sheet_fonts_draw_their_cells(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int round = 0; round < 100; round++) {
            const int width = fbk_random_int(&random, 1, round % 8 ? 20 : 128),
                      height = fbk_random_int(&random, 1, round % 8 ? 30 : 128);
            fbk_surface *sheet = fbk_surface_new(2 * width + (width > 1), 2 * height);
            require(sheet);
            for (int i = 0; i < sheet->pitch * sheet->height; i++)
                sheet->pixels[i] = (uint8_t)(fbk_random_bits(&random) % 3 * 100);
            fbk_font *font = fbk_font_new(sheet, width, height, &(fbk_font_options){ .characters = "Zé€😀" });
            assert_int_equal(fbk_font_height(font), height);
            const struct canvas canvas = canvas_new(&random, 200, 60, 9);
            const fbk_text_options options = { .font = font, .scale = 1 + round % 3, .color = round % 2 * 77 };
            const int x = any_int(&random, 40), y = any_int(&random, 20), cells[] = { 3, 0, 2, 1, 0, 1 };
            for (int i = 0; i < 6 * width * height; i++) {
                const int column = i % width, row = i / width % height, place = i / width / height;
                const int pixel =
                    fbk_get_pixel(sheet, cells[place] % 2 * width + column, cells[place] / 2 * height + row);
                if (pixel)
                    expect_dot(canvas, (int64_t)x + (place * width + column) * options.scale,
                               (int64_t)y + row * options.scale, options.scale, options.color ? options.color : pixel);
            }
            fbk_text_with(canvas.view, x, y, &options, "😀Z€ézÉ");
            canvas_check(canvas);
            fbk_font_free(font);
            fbk_surface_free(sheet);
        }
    }
}

static void proportional_fonts_are_trimmed(void **state)
{
    (void)state;
    fbk_surface *sheet = fbk_surface_new(12, 1), *out = fbk_surface_new(12, 3);
    require(sheet && out);
    memcpy(sheet->pixels, "\0\0\0\0\0\1\0\0\2\0\3\0", 12);
    fbk_font *font = fbk_font_new(sheet, 4, 1, &(fbk_font_options){ .proportional = true });
    require(font);
    fbk_text_with(out, 0, 0, &(fbk_text_options){ .font = font }, "!\" !x");
    fbk_text_with(out, 8, 2, &(fbk_text_options){ .font = font, .outline = 5 }, "!");
    assert_picture(out, "1.2.3...1..."
                        ".......555.."
                        ".......515..");
    require(!fbk_font_new(sheet, 4, 2, NULL) && !fbk_font_new(sheet, 0, 1, NULL) && !fbk_font_new(NULL, 1, 1, NULL));
    require(!fbk_font_new(sheet, 4, 1, &(fbk_font_options){ .characters = "abcd" }));
    assert_error_mentions("4 characters from a sheet of 3 cells");
    fbk_font_free(font);
    fbk_surface_free(sheet);
    fbk_surface_free(out);
}

static bool look_alike(fbk_text_options options, const char *text, const char *plain)
{
    fbk_surface *a = fbk_surface_new(200, 100), *b = fbk_surface_new(200, 100);
    require(a && b);
    fbk_text_with(a, 100, 0, &options, "%s", text);
    const fbk_rect size = fbk_text_measure(&options, "%s", text);
    options.wrap = 0;
    fbk_text_with(b, 100, 0, &options, "%s", plain);
    const fbk_rect plain_size = fbk_text_measure(&options, "%s", plain);
    const bool same =
        memcmp(a->pixels, b->pixels, (size_t)200 * 100) == 0 && memcmp(&size, &plain_size, sizeof size) == 0;
    fbk_surface_free(a);
    fbk_surface_free(b);
    return same;
}

static void lines_break_where_a_reader_would(void **state)
{
    (void)state;
    const fbk_text_options seven = { .wrap = 7 * FBK_FONT_WIDTH, .align = FBK_ALIGN_RIGHT };
    require(look_alike(seven, "one two three   four", "one two\nthree\nfour"));
    require(look_alike(seven, "a abcdefghijk", "a\nabcdefg\nhijk"));
    require(look_alike(seven, "well-known", "well-\nknown"));
    require(look_alike(seven, "a\u00adb c", "ab c"));
    require(!CONFIG_UNISTRING || look_alike(seven, "Ha\u00adfen\u00adbe\u00adcken", "Hafen-\nbecken"));
    require(look_alike(seven, "is at -100", "is at\n-100"));
    require(look_alike(seven, "1234567 \r\n\n  x", "1234567\n\n  x"));
    require(look_alike(seven, "ab 10\u00a0km/h", "ab\n10 km/h"));
    require(look_alike(seven, "äöüäöüäö", "äöüäöüä\nö"));
    require(look_alike((fbk_text_options){ .wrap = 1 }, "ab c", "a\nb\nc"));
    require(look_alike((fbk_text_options){ .wrap = 40, .scale = 2 }, "ab cd", "ab\ncd"));
    require(look_alike((fbk_text_options){ 0 },
                       "\xef\xbb\xbf"
                       "a\tb\r\nabcd\te",
                       "a   b\nabcd    e"));
    require(look_alike((fbk_text_options){ .spacing = 2 }, "a\tb", "a   b"));
}

static void latin_1_is_covered_and_bad_bytes_show(void **state)
{
    (void)state;
    const fbk_text_options usual = { 0 };
    for (int code = 0xa1; code <= 0xff; code++) {
        const char text[] = { (char)(0xc0 | code >> 6), (char)(0x80 | (code & 63)), 0 };
        const char other_case[] = { text[0], (char)(text[1] ^ 0x20), 0 };
        require(!look_alike(usual, text, "\ufffd") && !look_alike(usual, text, " ") &&
                !look_alike(usual, text, other_case));
    }
    require(look_alike(usual,
                       "a\xff"
                       "b\xe2\x82"
                       "c\xc0\x80漢\xf0",
                       "a\ufffdb\ufffdc\ufffd\ufffd\ufffd"));
}

static void measuring_follows_format_and_options(void **state)
{
    (void)state;
    const fbk_rect centred = fbk_text_measure(
        &(fbk_text_options){ .scale = 2, .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_BOTTOM }, "%03d%%\né", 7);
    require(centred.x == -24 && centred.y == -40 && centred.w == 48 && centred.h == 40);
    assert_int_equal(fbk_text_measure(NULL, "%9000d", 1).w, 9000 * FBK_FONT_WIDTH);
    assert_int_equal(fbk_text_measure(&(fbk_text_options){ .scale = INT_MAX }, "%30000d", 1).w, INT_MAX);
}

static void any_options_stay_inside_the_clip(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 1000; round++) {
        const struct canvas canvas = canvas_new(&random, 50, 20, 9);
        int n[8];
        for (int i = 0; i < 8; i++) n[i] = any_int(&random, i < 6 ? 3 : 40);
        const fbk_text_options options = { NULL, INK, n[0], (fbk_align)(n[1] & 3), (fbk_valign)(n[2] & 3), n[3], n[4],
                                           n[5], 1,   2,    .markup = round % 2 };
        fbk_text_with(canvas.view, n[6], n[7], &options, "█\tWide é-\n%d \xff", round);
        fbk_clear(canvas.view, 7);
        for (int i = 0; i < 50 * 20; i++) canvas_expect(canvas, i % 50, i / 50, 7);
        canvas_check(canvas);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_builtin_font_draws_its_pictures),   cmocka_unit_test(sheet_fonts_draw_their_cells),
        cmocka_unit_test(proportional_fonts_are_trimmed),        cmocka_unit_test(lines_break_where_a_reader_would),
        cmocka_unit_test(latin_1_is_covered_and_bad_bytes_show), cmocka_unit_test(measuring_follows_format_and_options),
        cmocka_unit_test(any_options_stay_inside_the_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
