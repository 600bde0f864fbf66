/* A pattern's tracks: from their words to notes in the order of time. */
#include "audio/tune/parser.h"
#include "core/memory.h"

#include <ctype.h>
#include <strings.h>

static int add_note(struct fbk_parser *parser, struct fbk_note note)
{
    struct fbk_tune *tune = parser->tune;
    if (tune->note_count == FBK_TUNE_MAX_NOTES)
        return FBK_PARSE_FAIL(parser, "the patterns hold more than the limit of %d notes", FBK_TUNE_MAX_NOTES);
    struct fbk_note *notes = fbk_grow(tune->notes, &parser->note_capacity, tune->note_count + 1, sizeof note);
    if (!notes) return fbk_failure();
    tune->notes = notes;
    note.serial = tune->note_count;
    notes[tune->note_count++] = note;
    return 0;
}

static struct fbk_track *add_track(struct fbk_parser *parser, const char *name, int instrument, int along)
{
    if (parser->track_count == FBK_TUNE_MAX_TRACKS) {
        (void)FBK_PARSE_FAIL(parser, "a pattern may have %d tracks at most", FBK_TUNE_MAX_TRACKS);
        return NULL;
    }
    struct fbk_track *track = &parser->tracks[parser->track_count++];
    *track = (struct fbk_track){ name, parser->line, instrument, along, .octave = 4 };
    return track;
}

static int advance(struct fbk_parser *parser, struct fbk_track *track, int steps)
{
    track->steps += steps;
    if (track->steps <= FBK_TUNE_MAX_STEPS) return 0;
    return FBK_PARSE_FAIL(parser, "a pattern may have %d steps at most", FBK_TUNE_MAX_STEPS);
}

/* Bars mean nothing to the player. They are there to catch a miscount. */
static int end_bar(struct fbk_parser *parser, struct fbk_track *track)
{
    const int steps = track->steps - track->bar_start;
    track->bar_start = track->steps;
    if (!track->bar_steps) track->bar_steps = steps;
    if (!steps || steps == track->bar_steps) return 0;
    return FBK_PARSE_FAIL(parser, "a bar of %s has %d steps, but its first has %d", track->name, steps,
                          track->bar_steps);
}

static struct fbk_note next_note(const struct fbk_parser *parser, const struct fbk_track *track, int length)
{
    return (struct fbk_note){ .step = track->steps,
                              .length = length,
                              .instrument = (uint8_t)track->instrument,
                              .track = (uint8_t)(track - parser->tracks) };
}

/* Hits, rests and holds: one character to a step. */
static int parse_signs(struct fbk_parser *parser, struct fbk_track *track, const char *signs, int length)
{
    for (; *signs; signs++) {
        struct fbk_note hit = next_note(parser, track, length);
        hit.is_hit = true;
        hit.accent = (int8_t)((*signs == 'X') - (tolower((unsigned char)*signs) == 'o'));
        if (*signs == '-')
            for (int i = track->held_first; i < track->held_end; i++) parser->tune->notes[i].length += length;
        else
            track->held_end = 0;
        if (*signs != '-' && *signs != '.' && add_note(parser, hit) < 0) return fbk_failure();
        if (advance(parser, track, length) < 0) return -EINVAL;
    }
    return 0;
}

/* Reads one pitch, such as c, f#3 or bb2. Returns what follows it, or NULL. */
static const char *parse_pitch(struct fbk_track *track, const char *text, int8_t *pitch)
{
    static const int8_t semitones_from_a[] = { 0, 2, -9, -7, -5, -4, -2 };
    const int letter = tolower((unsigned char)*text++) - 'a';
    if (letter < 0 || letter >= FBK_COUNT(semitones_from_a)) return NULL;
    const int accidental = (*text == '#') - (*text == 'b' || *text == 'B');
    if (accidental) text++;
    if (*text >= '0' && *text <= '9') track->octave = *text++ - '0';
    *pitch = (int8_t)(semitones_from_a[letter] + accidental + 12 * (track->octave - 4));
    return text;
}

static int parse_chord(struct fbk_parser *parser, struct fbk_track *track, const char *word, int length, int accent)
{
    const bool glides = *word == '~' && track->has_pitch;
    struct fbk_note note = next_note(parser, track, length);
    note.accent = (int8_t)accent;
    track->held_first = parser->tune->note_count;
    int move = 0;
    for (const char *text = word + (*word == '~');; text++) {
        text = parse_pitch(track, text, &note.pitch);
        if (!text || (*text && *text != '+'))
            return FBK_PARSE_FAIL(
                parser, "'%.40s' is no note (c4, f#3, bb2), chord (c+e+g), hit (x), rest (.) or hold (-)", word);
        if (parser->tune->note_count == track->held_first) { /* a chord glides as its first note does */
            move = glides ? note.pitch - track->pitch : 0;
            track->pitch = (int)note.pitch;
            track->has_pitch = true;
        }
        note.glide_from = (int8_t)FBK_CLAMP(note.pitch - move, INT8_MIN, INT8_MAX);
        if (add_note(parser, note) < 0) return fbk_failure();
        if (!*text) break;
    }
    track->held_end = parser->tune->note_count;
    return advance(parser, track, length);
}

/* An accent may stand before the length or after it. */
static int take_accent(char *word)
{
    char *mark = word + strcspn(word, "!?");
    const int accent = (*mark == '!') - (*mark == '?');
    if (accent) memmove(mark, mark + 1, strlen(mark));
    return accent;
}

static int parse_length(struct fbk_parser *parser, char *word, int *length)
{
    const char *text = fbk_word_split(word, ':');
    return text && *text ? fbk_parser_whole(parser, text, "a length", 1, 1024, length) : 0;
}

static int parse_step(struct fbk_parser *parser, struct fbk_track *track, char *word, int length)
{
    if (!*word) return 0;
    const bool signs = strchr("xXoO.-", *word) && strchr(":", word[strspn(word, "xXoO.-")]);
    const int accent = signs ? 0 : take_accent(word);
    if (parse_length(parser, word, &length) < 0) return -EINVAL;
    return signs ? parse_signs(parser, track, word, length) : parse_chord(parser, track, word, length, accent);
}

int fbk_parse_track(struct fbk_parser *parser, char *name)
{
    int length = 1;
    if (parse_length(parser, name, &length) < 0) return -EINVAL;
    const int instrument = fbk_word_find(parser->instrument_names, parser->tune->instrument_count, name);
    if (instrument < 0)
        return FBK_PARSE_FAIL(parser,
                              "'%.40s' is no instrument, nor a keyword (tempo, steps, swing, volume, echo, "
                              "instrument, pattern, with, play, loop)",
                              name);
    if (!parser->in_pattern) return FBK_PARSE_FAIL(parser, "notes belong under a line such as 'pattern verse'");
    struct fbk_track *track = parser->tracks;
    while (track < parser->tracks + parser->track_count && track->instrument != instrument) track++;
    if (track == parser->tracks + parser->track_count) track = add_track(parser, name, instrument, -1);
    if (!track) return -EINVAL;

    bool has_bars = track->bar_steps;
    for (char *word; (word = fbk_parser_word(parser));) {
        for (char *after_bar; word; word = after_bar) {
            after_bar = fbk_word_split(word, '|');
            has_bars |= after_bar != NULL;
            if (parse_step(parser, track, word, length) < 0) return fbk_failure();
            if (after_bar && end_bar(parser, track) < 0) return -EINVAL;
        }
    }
    if (has_bars) return end_bar(parser, track);
    track->bar_start = track->steps;
    return 0;
}

int fbk_parse_with(struct fbk_parser *parser)
{
    if (!parser->in_pattern) return FBK_PARSE_FAIL(parser, "'with' belongs under a line such as 'pattern verse'");
    for (char *word; (word = fbk_parser_word(parser));) {
        struct fbk_part part;
        if (fbk_parser_part(parser, word, parser->tune->pattern_count - 1, &part) < 0) return -EINVAL;
        struct fbk_track *track = add_track(parser, word, -1, part.pattern);
        if (!track) return -EINVAL;
        track->transpose = part.transpose;
        track->steps = parser->tune->patterns[part.pattern].steps;
    }
    return 0;
}

/* Copies a note to each round of its track, from the step `from` to the pattern's end. */
static int repeat_note(struct fbk_parser *parser, struct fbk_note note, const struct fbk_track *track, int from,
                       int end)
{
    note.pitch = (int8_t)FBK_CLAMP(note.pitch + track->transpose, INT8_MIN, INT8_MAX);
    note.glide_from = (int8_t)FBK_CLAMP(note.glide_from + track->transpose, INT8_MIN, INT8_MAX);
    for (note.step += from; note.step < end; note.step += track->steps)
        if (add_note(parser, note) < 0) return fbk_failure();
    return 0;
}

static int fill_pattern(struct fbk_parser *parser, const struct fbk_pattern *pattern)
{
    struct fbk_tune *tune = parser->tune;
    for (int i = pattern->first_note, written = tune->note_count; i < written; i++) {
        const struct fbk_track *track = &parser->tracks[tune->notes[i].track];
        if (repeat_note(parser, tune->notes[i], track, track->steps, pattern->steps) < 0) return fbk_failure();
    }
    for (const struct fbk_track *track = parser->tracks; track < parser->tracks + parser->track_count; track++) {
        if (track->along < 0) continue;
        const struct fbk_pattern *other = &tune->patterns[track->along];
        for (int i = 0; i < other->note_count; i++)
            if (repeat_note(parser, tune->notes[other->first_note + i], track, 0, pattern->steps) < 0)
                return fbk_failure();
    }
    return 0;
}

static int compare_notes(const void *first, const void *second)
{
    const struct fbk_note *a = first, *b = second;
    return a->step != b->step ? a->step - b->step : a->serial - b->serial;
}

int fbk_finish_pattern(struct fbk_parser *parser)
{
    if (!parser->in_pattern) return 0;
    struct fbk_tune *tune = parser->tune;
    struct fbk_pattern *pattern = &tune->patterns[tune->pattern_count - 1];
    const struct fbk_track *longest = parser->tracks, *end = parser->tracks + parser->track_count;
    for (const struct fbk_track *track = parser->tracks; track < end; track++)
        if (track->steps > longest->steps) longest = track;
    if (longest == end || !longest->steps) {
        parser->line = parser->pattern_line;
        return FBK_PARSE_FAIL(parser, "this pattern has no steps");
    }
    pattern->steps = longest->steps;
    for (const struct fbk_track *track = parser->tracks; track < end; track++) {
        if (track->steps && pattern->steps % track->steps == 0) continue;
        parser->line = track->line;
        return FBK_PARSE_FAIL(parser, "%s has %d steps, which do not repeat evenly in the %d of %s", track->name,
                              track->steps, pattern->steps, longest->name);
    }
    if (fill_pattern(parser, pattern) < 0) return fbk_failure();
    pattern->note_count = tune->note_count - pattern->first_note;
    if (pattern->note_count)
        qsort(tune->notes + pattern->first_note, pattern->note_count, sizeof *tune->notes, compare_notes);
    parser->in_pattern = false;
    return 0;
}
