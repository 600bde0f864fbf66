/* What a terminal sends, turned into keys, text and the pointer. It touches no descriptor. */
#ifndef INPUT_DECODE_TERMINAL_H
#define INPUT_DECODE_TERMINAL_H

#include "core/text/utf8.h"
#include "input/decode/collector.h"

enum fbk_terminal_state {
    FBK_TERMINAL_GROUND,
    FBK_TERMINAL_ESCAPE,
    FBK_TERMINAL_CSI,
    FBK_TERMINAL_SS3,
    FBK_TERMINAL_LINUX_KEY, /* the console's own F1 to F5 */
    FBK_TERMINAL_STRING,    /* an APC, DCS or OSC reply, which is skipped */
    FBK_TERMINAL_OLD_MOUSE
};

enum { FBK_TERMINAL_FIELDS = 3, FBK_TERMINAL_PARTS = 4 };

/* ESC [ marker fields final. Fields are parted by ';' and their parts by ':'. */
struct fbk_sequence {
    int marker, final;
    int numbers[FBK_TERMINAL_FIELDS][FBK_TERMINAL_PARTS];
    int field, part;
};

struct fbk_terminal_decoder {
    struct fbk_collector *collector;
    int64_t now;
    bool has_releases; /* it speaks the kitty keyboard protocol */

    enum fbk_terminal_state state;
    int64_t last_byte;
    struct fbk_sequence sequence;
    struct fbk_utf8_stream utf8;
    bool alt;

    int64_t release_at[NR_KEYS]; /* without releases, a key is held until it stops repeating */
};

void fbk_terminal_feed(struct fbk_terminal_decoder *decoder, const uint8_t *bytes, size_t count, int64_t now);

/* Acts on what silence means: a lone Esc, and keys that have stopped repeating. Returns the next such time, or 0. */
int64_t fbk_terminal_expire(struct fbk_terminal_decoder *decoder, int64_t now);

/* terminal_keys.c, for the above. */

void fbk_terminal_character(struct fbk_terminal_decoder *decoder, uint32_t character, bool alt);
void fbk_terminal_sequence(struct fbk_terminal_decoder *decoder, const struct fbk_sequence *sequence);
void fbk_terminal_key(struct fbk_terminal_decoder *decoder, int key, int change);

#endif
