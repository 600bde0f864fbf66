/* Line breaks, revealing, markup and fallbacks. */
#include "core/memory.h"
#include "core/text/utf8.h"
#include "tests/unit/fb/canvas.h"

/* In the built-in font, every character takes one cell, even one that it lacks. */
static void assert_lines(int cells, bool markup, const char *text, const char *wanted)
{
    const fbk_text_options options = { .wrap = cells * FBK_FONT_WIDTH, .markup = markup };
    fbk_text_line lines[16];
    const int count = fbk_text_lines(&options, text, lines, 16);
    char got[2048] = "";
    for (int i = 0; i < count; i++)
        sprintf(strchr(got, 0), "%s%.*s", i ? "|" : "", lines[i].length, text + lines[i].start);
    assert_string_equal(got, wanted);
}

static void lines_break_by_unicode_s_rules(void **state)
{
    (void)state;
    if (!CONFIG_UNISTRING) skip_because("built without CONFIG_UNISTRING");
    assert_lines(6, false, "a 日本語の文章です", "a 日本語の|文章です");
    assert_lines(4, false, "これは本。です", "これは|本。です"); /* no line starts with a full stop */
    assert_lines(4, false, "彼女は「はい」", "彼女は|「はい」"); /* or ends with an opening bracket */
    assert_lines(9, false, "on et oui !", "on et|oui !");
    assert_lines(9, false, "a up/downwards", "a up/|downwards");
    assert_lines(6, false, "ab\u200bcdefg", "ab\u200b|cdefg");
    assert_lines(4, true, "これは本{red}。です", "これは|本{red}。です");
}

static void prose_wraps_at_the_last_space_that_fits(void **state)
{
    (void)state;
    static const char *const words[] = { "a", "the", "Sword,", "north.", "42", "café", "it's", "Go!", "why?" };
    fbk_random random = seeded_random();
    for (int round = 0; round < 500; round++) {
        const int cells = fbk_random_int(&random, 6, 30);
        char text[256] = "", wanted[256] = "";
        for (int i = 0, used = -1; i < 12; i++) {
            const char *word = words[fbk_random_int(&random, 0, round % 2 ? 3 : FBK_COUNT(words) - 1)];
            const int length = (int)strlen(word) - (word[0] == 'c');
            const bool fits = used + 1 + length <= cells;
            used = fits ? used + 1 + length : length;
            sprintf(strchr(text, 0), "%s%s", i ? " " : "", word);
            sprintf(strchr(wanted, 0), "%s%s", !i ? "" : fits ? " " : "|", word);
        }
        assert_lines(cells, false, text, wanted);
    }
}

static void a_long_line_finds_a_break_far_behind(void **state)
{
    (void)state;
    for (int length = 250; length < 600; length += 3) {
        char text[1024], wanted[1024];
        sprintf(text, "ab cd %0*d", length, 0);
        sprintf(wanted, "ab cd|%0*d", length, 0);
        assert_lines(length + 5, false, text, wanted);
        sprintf(text, "%0*d ab cd", length, 0);
        sprintf(wanted, "%0*d ab|cd", length, 0);
        assert_lines(length + 5, false, text, wanted);
    }
}

static void lines_are_described(void **state)
{
    (void)state;
    const fbk_text_options options = { .wrap = 60, .scale = 2, .markup = true };
    const char *text = "{red}été{}  two\n\n{{x";
    fbk_text_line lines[4];
    const fbk_text_line wanted[] = { { 0, 10, 0, 36 }, { 14, 3, 5, 36 }, { 18, 0, 9, 0 }, { 19, 3, 10, 24 } };
    require(fbk_text_lines(&options, text, lines, 4) == 4 && fbk_text_lines(&options, text, NULL, 0) == 4);
    assert_memory_equal(lines, wanted, sizeof lines);
    assert_int_equal(fbk_text_lines(NULL, "", lines, 4), 1);
}

static void revealed_letters_are_where_they_end_up(void **state)
{
    (void)state;
    const char *text = "{yellow}Добро пожаловать{} to the\nold {6}castle";
    const int total = 34;
    fbk_surface *last = fbk_surface_new(100, 60), *now = fbk_surface_new(100, 60);
    const fbk_text_options options = {
        .wrap = 70, .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_MIDDLE, .markup = true
    };
    int steps_with_ink = 0;
    for (int count = 0; count <= total; count++) {
        fbk_clear(now, 0);
        assert_int_equal(fbk_text_reveal(now, 50, 30, &options, count, text), count == total);
        for (int i = 0; i < 100 * 60; i++) require(!last->pixels[i] || last->pixels[i] == now->pixels[i]);
        steps_with_ink += memcmp(last->pixels, now->pixels, 100 * 60) != 0;
        fbk_copy(last, now, NULL, 0, 0);
    }
    assert_int_equal(steps_with_ink, total - 5);
    fbk_clear(now, 0);
    fbk_text_with(now, 50, 30, &options, "%s", text);
    assert_memory_equal(now->pixels, last->pixels, 100 * 60);
    fbk_surface_free(last), fbk_surface_free(now);
}

static void markup_changes_the_colour_and_only_when_asked(void **state)
{
    (void)state;
    fbk_surface *got = fbk_surface_new(100, 30), *wanted = fbk_surface_new(100, 30);
    const fbk_text_options options = { .color = FBK_CYAN, .shadow = FBK_NAVY, .markup = true };
    fbk_text_with(got, 0, -20, &options, "{%d}\n\na{RED}b\nc{}d{{{x}{256}", 200);
    fbk_text(wanted, 1, 1, FBK_NAVY, "ab\ncd{{x}{256}");
    fbk_text(wanted, 0, 0, 200, "a");
    fbk_text(wanted, 0, 0, FBK_RED, " b\nc");
    fbk_text(wanted, 0, 0, FBK_CYAN, "\n d{{x}{256}");
    assert_memory_equal(got->pixels, wanted->pixels, 100 * 30);
    assert_int_equal(fbk_text_measure(NULL, "{red}").w, 5 * FBK_FONT_WIDTH);
    fbk_surface_free(got), fbk_surface_free(wanted);
}

static fbk_font *block_font(const char *characters, int height, int color, const fbk_font *fallback)
{
    fbk_surface *sheet = fbk_surface_new(4, height);
    fbk_clear(sheet, color);
    fbk_font *font =
        fbk_font_new(sheet, 2, height, &(fbk_font_options){ .characters = characters, .fallback = fallback });
    fbk_surface_free(sheet);
    require(font);
    return font;
}

static void fallbacks_are_tried_in_turn_and_share_a_baseline(void **state)
{
    (void)state;
    fbk_font *last = block_font("c漢", 1, 3, NULL), *second = block_font("bc", 3, 2, NULL);
    fbk_font *first = block_font("a?", 2, 1, second);
    fbk_surface *out = fbk_surface_new(10, 3);
    fbk_text_with(out, 0, 0, &(fbk_text_options){ .font = first, .fallback = last }, "Ab漢cz");
    assert_picture(out, "..22..22.."
                        "1122..2211"
                        "1122332211");
    require(fbk_font_height(first) == 3 && fbk_text_measure(&(fbk_text_options){ .fallback = last }, "a漢").w == 8);
    const fbk_text_options to_builtin = { .font = last, .fallback = fbk_font_builtin() };
    const fbk_rect size = fbk_text_measure(&to_builtin, "cЖ");
    require(size.w == 2 + FBK_FONT_WIDTH && size.h == FBK_FONT_HEIGHT);
    fbk_font_free(first), fbk_font_free(second), fbk_font_free(last), fbk_surface_free(out);
}

static uint64_t builtin_dots(uint32_t code)
{
    char text[FBK_UTF8_MAX_BYTES + 1] = "";
    fbk_utf8_encode(code, text);
    fbk_surface *cell = fbk_surface_new(FBK_FONT_WIDTH, FBK_FONT_HEIGHT);
    fbk_text(cell, 0, 0, 1, "%s", text);
    uint64_t dots = 0;
    for (int i = 0; i < FBK_FONT_WIDTH * FBK_FONT_HEIGHT; i++) dots |= (uint64_t)cell->pixels[i] << i;
    fbk_surface_free(cell);
    return dots;
}

static void each_built_in_letter_differs_from_the_rest_of_its_alphabet(void **state)
{
    (void)state;
    static const uint32_t alphabets[][2] = { { 0x100, 0x17f }, { 0x3a3, 0x3ce }, { 0x38e, 0x3a1 }, { 0x400, 0x45f } };
    for (int i = 0; i < FBK_COUNT(alphabets); i++) {
        for (uint32_t code = alphabets[i][0]; code <= alphabets[i][1]; code++) {
            const uint64_t dots = builtin_dots(code);
            require(dots && dots != builtin_dots(0xfffd));
            for (uint32_t other = alphabets[i][0]; other < code; other++)
                if (dots == builtin_dots(other)) fail_msg("U+%04x looks like U+%04x", code, other);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_break_by_unicode_s_rules),
        cmocka_unit_test(prose_wraps_at_the_last_space_that_fits),
        cmocka_unit_test(a_long_line_finds_a_break_far_behind),
        cmocka_unit_test(lines_are_described),
        cmocka_unit_test(revealed_letters_are_where_they_end_up),
        cmocka_unit_test(markup_changes_the_colour_and_only_when_asked),
        cmocka_unit_test(fallbacks_are_tried_in_turn_and_share_a_baseline),
        cmocka_unit_test(each_built_in_letter_differs_from_the_rest_of_its_alphabet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
