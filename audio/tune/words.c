/* The words, names and numbers of a tune's line. */
#include "audio/tune/parser.h"
#include "core/memory.h"

#include <strings.h>

void fbk_parser_locate_error(const struct fbk_parser *parser)
{
    fbk_set_error(EINVAL, "%s, line %d: %s", parser->name, parser->line, fbk_error());
}

char *fbk_parser_word(struct fbk_parser *parser)
{
    char *word = parser->rest + strspn(parser->rest, " \t");
    if (!*word || *word == '#') return NULL;
    parser->rest = word + strcspn(word, " \t");
    if (*parser->rest) *parser->rest++ = 0;
    return word;
}

char *fbk_word_split(char *word, char mark)
{
    char *at = strchr(word, mark);
    if (at) *at++ = 0;
    return at;
}

int fbk_word_find(const char *const *names, int count, const char *word)
{
    while (count-- > 0)
        if (strcasecmp(names[count], word) == 0) break;
    return count;
}

int fbk_parser_number(struct fbk_parser *parser, const char *text, const char *what, float low, float high,
                      float *value)
{
    if (!text || !*text) return FBK_PARSE_FAIL(parser, "%s needs a number from %g to %g", what, low, high);
    char *end;
    *value = strtof_l(text, &end, parser->c_locale);
    if (!*end && *value >= low && *value <= high) return 0;
    return FBK_PARSE_FAIL(parser, "%s must be a number from %g to %g, not '%.40s'%s", what, low, high, text,
                          *end == ',' ? ": decimals follow a point" : "");
}

int fbk_parser_whole(struct fbk_parser *parser, const char *text, const char *what, int low, int high, int *value)
{
    float number;
    if (fbk_parser_number(parser, text, what, (float)low, (float)high, &number) < 0) return -EINVAL;
    *value = (int)number;
    return (float)*value == number ? 0 : FBK_PARSE_FAIL(parser, "%s must be a whole number, not '%.40s'", what, text);
}

int fbk_parser_part(struct fbk_parser *parser, char *word, int known, struct fbk_part *part)
{
    char *sign = word + strcspn(word, "+-");
    part->transpose = 0;
    if (*sign && fbk_parser_whole(parser, sign, "a transposition", -48, 48, &part->transpose) < 0) return -EINVAL;
    *sign = 0;
    part->pattern = fbk_word_find(parser->pattern_names, known, word);
    return part->pattern < 0 ? FBK_PARSE_FAIL(parser, "there is no pattern '%.40s' above this line", word) : 0;
}
