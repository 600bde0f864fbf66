/* What the parts of the tune parser share. */
#ifndef AUDIO_TUNE_PARSER_H
#define AUDIO_TUNE_PARSER_H

#include "audio/tune/tune.h"
#include "core/error.h"

#include <locale.h>

enum { FBK_TUNE_MAX_TRACKS = 64, FBK_TUNE_NAME_SIZE = 32 };

/* One instrument's line through the pattern being read, or another pattern played along with it. */
struct fbk_track {
    const char *name;
    int line;
    int instrument, along; /* one of them is -1 */
    int transpose;
    int steps, bar_start, bar_steps;
    int octave, pitch;
    bool has_pitch;
    int held_first, held_end; /* the notes that a '-' makes longer */
};

struct fbk_parser {
    struct fbk_tune *tune;
    const char *name;
    int line;
    char *rest; /* of the line */
    locale_t c_locale;
    size_t note_capacity;
    const char *instrument_names[FBK_TUNE_MAX_NAMES], *pattern_names[FBK_TUNE_MAX_NAMES];
    int built_in_count;
    bool in_pattern, has_loop;
    int pattern_line;
    struct fbk_track tracks[FBK_TUNE_MAX_TRACKS];
    int track_count;
};

/* words.c */

/* Puts the file and line before the error that was set last. */
void fbk_parser_locate_error(const struct fbk_parser *parser);
#define FBK_PARSE_FAIL(parser, ...) (FBK_FAIL(EINVAL, __VA_ARGS__), fbk_parser_locate_error(parser), -EINVAL)

/* NULL at the end of the line, or at a comment. */
char *fbk_parser_word(struct fbk_parser *parser);

/* Ends the word at `mark` and returns what followed, or NULL if it has none. */
char *fbk_word_split(char *word, char mark);

/* The index of the last such name, in any letter case; or -1. */
int fbk_word_find(const char *const *names, int count, const char *word);

/* `text` may be NULL, which is an error. `what` names it in the message. */
int fbk_parser_number(struct fbk_parser *parser, const char *text, const char *what, float low, float high,
                      float *value);
int fbk_parser_whole(struct fbk_parser *parser, const char *text, const char *what, int low, int high, int *value);

/* Reads NAME, NAME+N or NAME-N, which must be among the first `known` patterns. */
int fbk_parser_part(struct fbk_parser *parser, char *word, int known, struct fbk_part *part);

/* instrument.c */
extern const char fbk_built_in_instruments[];
int fbk_parse_instrument(struct fbk_parser *parser, struct fbk_instrument *instrument);

/* pattern.c */
int fbk_parse_track(struct fbk_parser *parser, char *name);
int fbk_parse_with(struct fbk_parser *parser);
int fbk_finish_pattern(struct fbk_parser *parser);

#endif
