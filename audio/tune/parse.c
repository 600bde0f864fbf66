/* A tune's lines: its settings, its names and the order of its patterns. */
#include "audio/tune/parser.h"
#include "core/memory.h"
#include "core/text/lines.h"

enum keyword { TEMPO, STEPS, SWING, VOLUME, ECHO, INSTRUMENT, PATTERN, WITH, PLAY, LOOP, KEYWORDS };
static const char *const keywords[KEYWORDS] = { "tempo",      "steps",   "swing", "volume", "echo",
                                                "instrument", "pattern", "with",  "play",   "loop" };

/* Reads the name of a new instrument or pattern into names[count]. It may hide one before `first_own`. */
static int parse_name(struct fbk_parser *parser, const char **names, int first_own, int count)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *name = fbk_parser_word(parser);
    if (!name || name[strspn(name, letters)] || strlen(name) >= FBK_TUNE_NAME_SIZE)
        return FBK_PARSE_FAIL(parser, "a name must follow, of up to %d letters, digits and _", FBK_TUNE_NAME_SIZE - 1);
    if (fbk_word_find(names, count, name) >= first_own ||
        (names == parser->instrument_names && fbk_word_find(keywords, KEYWORDS, name) >= 0))
        return FBK_PARSE_FAIL(parser, "the name '%s' is taken", name);
    if (count == FBK_TUNE_MAX_NAMES) return FBK_PARSE_FAIL(parser, "a tune may have %d of these at most", count);
    names[count] = name;
    return 0;
}

static int start_instrument(struct fbk_parser *parser)
{
    struct fbk_tune *tune = parser->tune;
    if (parse_name(parser, parser->instrument_names, parser->built_in_count, tune->instrument_count) < 0 ||
        fbk_parse_instrument(parser, &tune->instruments[tune->instrument_count]) < 0)
        return -EINVAL;
    tune->instrument_count++;
    return 0;
}

static int start_pattern(struct fbk_parser *parser)
{
    struct fbk_tune *tune = parser->tune;
    if (parse_name(parser, parser->pattern_names, 0, tune->pattern_count) < 0) return -EINVAL;
    tune->patterns[tune->pattern_count++].first_note = tune->note_count;
    parser->in_pattern = true;
    parser->pattern_line = parser->line;
    parser->track_count = 0;
    return 0;
}

static int parse_order(struct fbk_parser *parser, bool loops)
{
    struct fbk_tune *tune = parser->tune;
    if (parser->has_loop && !loops) return FBK_PARSE_FAIL(parser, "'play' must come before 'loop', which never ends");
    if (loops && !parser->has_loop) tune->loop_part = tune->part_count;
    parser->has_loop = loops;
    const int before = tune->part_count;
    for (char *word; (word = fbk_parser_word(parser));) {
        const char *count = fbk_word_split(word, '*');
        struct fbk_part part;
        int times = 1;
        if (count && fbk_parser_whole(parser, count, "a repeat", 1, FBK_TUNE_MAX_PARTS, &times) < 0) return -EINVAL;
        if (fbk_parser_part(parser, word, tune->pattern_count, &part) < 0) return -EINVAL;
        if (tune->part_count + times > FBK_TUNE_MAX_PARTS)
            return FBK_PARSE_FAIL(parser, "a tune may play %d patterns at most", FBK_TUNE_MAX_PARTS);
        while (times--) tune->parts[tune->part_count++] = part;
    }
    return tune->part_count > before ? 0 : FBK_PARSE_FAIL(parser, "the names of patterns must follow");
}

static int parse_value(struct fbk_parser *parser, const char *what, float low, float high, float *value)
{
    return fbk_parser_number(parser, fbk_parser_word(parser), what, low, high, value);
}

static int parse_statement(struct fbk_parser *parser, char *word)
{
    struct fbk_tune *tune = parser->tune;
    const int keyword = fbk_word_find(keywords, KEYWORDS, word);
    if (keyword < 0) return fbk_parse_track(parser, word);
    if (keyword == WITH) return fbk_parse_with(parser);
    if (keyword <= ECHO && tune->pattern_count)
        return FBK_PARSE_FAIL(parser, "%s holds for the whole tune: put it before the first pattern", word);
    if (fbk_finish_pattern(parser) < 0) return fbk_failure();
    switch (keyword) {
    case TEMPO: return parse_value(parser, word, 10, 1000, &tune->tempo);
    case STEPS: return parse_value(parser, word, 1, 48, &tune->steps_a_beat);
    case SWING: return parse_value(parser, word, 0, 0.9F, &tune->swing);
    case VOLUME: return parse_value(parser, word, 0, 4, &tune->volume);
    case ECHO:
        if (parse_value(parser, "the echo's delay in steps", 0.1F, 64, &tune->echo_steps) < 0) return -EINVAL;
        return parse_value(parser, "the echo's feedback", 0, 0.9F, &tune->echo_feedback);
    case INSTRUMENT: return start_instrument(parser);
    case PATTERN: return start_pattern(parser);
    default: return parse_order(parser, keyword == LOOP);
    }
}

/* Cuts the text into its words, to which the names then point. */
static int parse_lines(struct fbk_parser *parser, char *text, size_t size)
{
    struct fbk_lines lines;
    if (fbk_lines_start(&lines, parser->name, text, size) < 0) return fbk_failure();
    while (fbk_lines_next(&lines)) {
        parser->line = lines.number;
        parser->rest = fbk_lines_cut(&lines, text);
        char *word = fbk_parser_word(parser);
        if (word && parse_statement(parser, word) < 0) return fbk_failure();
        if (word && (word = fbk_parser_word(parser)))
            return FBK_PARSE_FAIL(parser, "'%.40s' is one word too many", word);
    }
    return fbk_finish_pattern(parser);
}

static int finish_tune(struct fbk_tune *tune, const char *name)
{
    if (!tune->pattern_count) return FBK_FAIL(EINVAL, "%s has no line such as 'pattern verse', so it is no tune", name);
    if (!tune->part_count)
        for (; tune->part_count < tune->pattern_count; tune->part_count++)
            tune->parts[tune->part_count].pattern = tune->part_count;
    int steps = 0;
    for (int i = 0; i < tune->part_count; i++) steps += tune->patterns[tune->parts[i].pattern].steps;
    if (steps * fbk_tune_step_seconds(tune) > FBK_TUNE_MAX_SECONDS)
        return FBK_FAIL(EFBIG, "%s is longer than a tune's limit of %d minutes", name, FBK_TUNE_MAX_SECONDS / 60);
    if (tune->echo_steps * fbk_tune_step_seconds(tune) > FBK_TUNE_MAX_ECHO_SECONDS)
        return FBK_FAIL(EINVAL, "%s: the echo's delay is over the limit of %d seconds", name,
                        FBK_TUNE_MAX_ECHO_SECONDS);
    return 0;
}

static int parse_texts(struct fbk_parser *parser, char *built_in, char *text)
{
    if (parse_lines(parser, built_in, strlen(built_in)) < 0) return fbk_failure();
    parser->built_in_count = parser->tune->instrument_count;
    return parse_lines(parser, text, strlen(text)) < 0 ? fbk_failure() : finish_tune(parser->tune, parser->name);
}

int fbk_tune_parse(struct fbk_tune *tune, const char *name, const char *text, size_t size)
{
    if (size > FBK_TUNE_MAX_BYTES) return FBK_FAIL(EFBIG, "%s is larger than a tune's limit of 1 MiB", name);
    if (memchr(text, 0, size)) return FBK_FAIL(EINVAL, "%s holds a zero byte, so it is no tune", name);
    tune->tempo = 120;
    tune->steps_a_beat = 4;
    tune->volume = 1;
    tune->echo_feedback = 0.35F;

    struct fbk_parser parser = { .tune = tune, .name = name, .c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0) };
    char *built_in = strdup(fbk_built_in_instruments), *copy = strndup(text, size);
    const int result =
        built_in && copy && parser.c_locale ? parse_texts(&parser, built_in, copy) : FBK_FAIL(ENOMEM, "out of memory");
    if (parser.c_locale) freelocale(parser.c_locale);
    free(built_in);
    free(copy);
    return result;
}
