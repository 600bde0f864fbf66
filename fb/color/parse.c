/* Palettes as text: GIMP, JASC, and lists of hexadecimal colours. */
#include "core/memory.h"
#include "core/text/lines.h"
#include "fb/color/file.h"
#include "fb/color/rgb.h"

#include <strings.h>

static const char hex_digits[] = "0123456789abcdefABCDEF", separators[] = " \t,;";

struct parser {
    struct fbk_source source;
    struct fbk_color_list *list;
    struct fbk_lines lines;
    char *text, *line;
};

static bool next_line(struct parser *parser)
{
    if (!fbk_lines_next(&parser->lines)) return false;
    parser->line = fbk_lines_cut(&parser->lines, parser->text);
    return true;
}

static bool starts(const char *text, const char *word)
{
    return strncasecmp(text, word, strlen(word)) == 0;
}

static int add(struct parser *parser, uint32_t rgb)
{
    if (parser->list->count == FBK_MAX_LISTED_COLORS) return fbk_fail_too_many_colors(parser->source);
    parser->list->rgb[parser->list->count++] = rgb;
    return 0;
}

static int fail_line(const struct parser *parser, const char *wanted)
{
    return FBK_FAIL(EINVAL, "%s, line %d: expected %s", parser->source.name, parser->lines.number, wanted);
}

/* An alpha or a name may follow the three numbers. */
static int add_decimal(struct parser *parser)
{
    char *at = parser->line;
    uint32_t rgb = 0;
    for (int c = 0; c < 3; c++) {
        char *end;
        const long value = strtol(at, &end, 10);
        if (end == at || value < 0 || value > 255 || *end == '.')
            return fail_line(parser, "three whole numbers from 0 to 255");
        rgb = rgb << 8 | (uint32_t)value;
        at = end + strspn(end, separators);
    }
    return add(parser, rgb);
}

static int parse_gimp(struct parser *parser)
{
    while (next_line(parser)) {
        const char *line = parser->line;
        if (*line == '#' || starts(line, "Name:") || starts(line, "Columns:") || starts(line, "Channels:")) continue;
        if (add_decimal(parser) < 0) return fbk_failure();
    }
    return 0;
}

static int parse_jasc(struct parser *parser)
{
    for (int i = 0; i < 2; i++) /* the version, then the count */
        if (!next_line(parser)) return fbk_fail_truncated(parser->source);
    const long count = strtol(parser->line, NULL, 10);
    if (count < 1) return fail_line(parser, "the number of colours");
    while (parser->list->count < count) {
        if (!next_line(parser)) return fbk_fail_truncated(parser->source);
        if (add_decimal(parser) < 0) return fbk_failure();
    }
    return 0;
}

/* A word that is no colour but was meant as one: it is about as long, and has at most two wrong letters. */
static bool is_typo(const char *word, size_t length)
{
    size_t wrong = 0, decimal = 0;
    for (size_t i = 0; i < length; i++) {
        wrong += !strchr(hex_digits, word[i]);
        decimal += word[i] >= '0' && word[i] <= '9';
    }
    return length >= 5 && length <= 9 && wrong <= 2 && (decimal || !wrong);
}

/* RRGGBB, after # or 0x if the writer likes. Eight digits are Paint.NET's AARRGGBB, or after # the web's RRGGBBAA. */
static int parse_hex_line(struct parser *parser, bool may_be_title)
{
    if (*parser->line == ';' || starts(parser->line, "//")) return 0;
    for (const char *at = parser->line; *at; at += strspn(at, separators)) {
        const bool web = *at == '#';
        const char *word = at + (web ? 1 : 2 * starts(at, "0x"));
        const size_t length = strcspn(word, separators), digits = strspn(word, hex_digits);
        if ((length != 6 && length != 8) || digits < length) {
            const bool is_name = at > parser->line && !web, is_comment = web && (!length || digits < length);
            if (!is_typo(word, length) && (is_name || is_comment || (may_be_title && !web))) return 0;
            return fail_line(parser, "a colour such as ff8800, or a first line of GIMP Palette or JASC-PAL");
        }
        const uint32_t value = (uint32_t)strtoul(word, NULL, 16);
        if (add(parser, (web && length == 8 ? value >> 8 : value) & FBK_RGB_MASK) < 0) return fbk_failure();
        at = word + length;
    }
    return 0;
}

static int parse(struct parser *parser)
{
    if (!next_line(parser)) return 0;
    if (starts(parser->line, "GIMP Palette")) return parse_gimp(parser);
    if (starts(parser->line, "JASC-PAL")) return parse_jasc(parser);
    if (parse_hex_line(parser, true) < 0) return fbk_failure();
    while (next_line(parser))
        if (parse_hex_line(parser, false) < 0) return fbk_failure();
    return 0;
}

int fbk_color_list_parse(struct fbk_source source, struct fbk_color_list *list)
{
    if (source.size > 1 << 20) return FBK_FAIL(EFBIG, "%s is past the limit of 1 MiB for a palette", source.name);
    char *text = fbk_alloc(source.size + 1, 1);
    if (!text) return fbk_failure();
    memcpy(text, source.data, source.size);
    struct parser parser = { .source = source, .list = list, .text = text };
    const int result =
        fbk_lines_start(&parser.lines, source.name, text, source.size) < 0 ? fbk_failure() : parse(&parser);
    free(text);
    return result;
}
