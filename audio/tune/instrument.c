/* A tune's instruments, and those that every tune has. */
#include "audio/tune/parser.h"
#include "core/memory.h"

#include <strings.h>

/* Tunes depend on how these sound: add to them, and change none. */
const char fbk_built_in_instruments[] =
    "instrument kick sine hz=170 slide=-22 slide_time=0.07 decay=0.26 attack=0.001 fm=0.6 volume=0.62\n"
    "instrument snare triangle hz=240 slide=-8 slide_time=0.05 noise=0.62 decay=0.2 attack=0.001 highpass=140"
    " lowpass=9000 volume=0.5\n"
    "instrument clap noise hz=900 decay=0.18 attack=0.006 highpass=900 lowpass=2600 resonance=0.4 volume=0.5 echo=0.2\n"
    "instrument hat noise hz=1500 decay=0.055 attack=0.001 highpass=7500 volume=0.17 pan=0.25\n"
    "instrument openhat hat decay=0.3 volume=0.14\n"
    "instrument crash noise hz=1500 decay=1.6 highpass=4200 lowpass=9000 sweep=12 volume=0.2 pan=-0.25\n"
    "instrument tom sine hz=190 slide=-9 decay=0.3 noise=0.05 volume=0.45\n"
    "instrument bass saw decay=0.22 sustain=0.55 lowpass=200 sweep=34 resonance=0.35 volume=0.36 gate=0.85\n"
    "instrument sub triangle release=0.04 volume=0.36\n"
    "instrument lead square duty=0.3 attack=0.005 decay=0.25 sustain=0.65 release=0.08 vibrato=0.12 lowpass=5200"
    " volume=0.24 echo=0.35\n"
    "instrument chip square decay=0.12 sustain=0.5 volume=0.14\n"
    "instrument pluck saw decay=0.4 release=0.12 lowpass=500 sweep=42 resonance=0.25 volume=0.24 echo=0.4\n"
    "instrument pad saw detune=0.14 attack=0.25 release=0.5 lowpass=900 sweep=10 volume=0.12 gate=1 echo=0.3\n"
    "instrument brass saw detune=0.08 attack=0.035 decay=0.3 sustain=0.7 release=0.08 lowpass=600 sweep=32 volume=0.24"
    " echo=0.2\n"
    "instrument flute sine fm=0.7 fm_ratio=2 noise=0.02 attack=0.04 release=0.1 vibrato=0.14 vibrato_hz=5 volume=0.2"
    " echo=0.35\n"
    "instrument organ sine fm=1.1 fm_ratio=3 detune=0.06 attack=0.006 release=0.05 volume=0.13\n"
    "instrument piano sine fm=2.2 decay=1.8 release=0.2 volume=0.2 gate=1 echo=0.2\n"
    "instrument bell sine fm=2 fm_ratio=3.5 decay=1.8 release=1.5 volume=0.18 echo=0.4\n";

static int parse_setting(struct fbk_parser *parser, struct fbk_instrument *instrument, char *word)
{
    const char *value = fbk_word_split(word, '=');
    if (!strcasecmp(word, "pan")) return fbk_parser_number(parser, value, word, -1, 1, &instrument->pan);
    if (!strcasecmp(word, "echo")) return fbk_parser_number(parser, value, word, 0, 1, &instrument->echo);
    if (!strcasecmp(word, "gate")) return fbk_parser_number(parser, value, word, 0.01F, 1, &instrument->gate);
    if (!strcasecmp(word, "glide")) return fbk_parser_number(parser, value, word, 0.001F, 60, &instrument->glide);
    for (const struct fbk_tone_field *field = fbk_tone_fields; field < fbk_tone_fields + FBK_TONE_FIELDS; field++) {
        if (strcasecmp(word, field->name) != 0) continue;
        float *number = fbk_tone_value(&instrument->tone, field);
        if (fbk_parser_number(parser, value, word, field->low, field->high, number) < 0) return -EINVAL;
        if (instrument->tone.volume == 0) instrument->tone.volume = 1e-9F; /* whoever writes 0 means silence */
        return 0;
    }
    return FBK_PARSE_FAIL(parser, "an instrument has no '%.40s': it has pan, echo, gate, glide and fbk_tone's numbers",
                          word);
}

int fbk_parse_instrument(struct fbk_parser *parser, struct fbk_instrument *instrument)
{
    static const char *const waves[] = { "square", "triangle", "saw", "sine", "noise" };
    const char *base = fbk_parser_word(parser);
    const int wave = base ? fbk_word_find(waves, FBK_COUNT(waves), base) : -1;
    const int other = base ? fbk_word_find(parser->instrument_names, parser->tune->instrument_count, base) : -1;
    if (wave >= 0)
        *instrument =
            (struct fbk_instrument){ { .wave = (fbk_wave)wave, .volume = 0.25F }, .gate = 0.9F, .glide = 0.08F };
    else if (other >= 0)
        *instrument = parser->tune->instruments[other];
    else
        return FBK_PARSE_FAIL(parser, "after its name, an instrument needs square, triangle, saw, sine, noise or the "
                                      "instrument to start from");
    for (char *word; (word = fbk_parser_word(parser));)
        if (parse_setting(parser, instrument, word) < 0) return -EINVAL;
    return 0;
}
