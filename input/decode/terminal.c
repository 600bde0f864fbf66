/* Splitting a terminal's bytes into characters and sequences. */
#include "input/decode/terminal.h"

#include "core/clock.h"
#include "core/memory.h"

enum { ESC = 0x1b, BEL = 7, CANCEL = 0x18, LARGEST_NUMBER = 0x110000, FIRST_FUNCTION_KEY = 11 };

/* How long the rest of a sequence may take to follow, over SSH say. */
#define ESCAPE_TIMEOUT (50 * FBK_MILLISECOND)
#define SEQUENCE_TIMEOUT FBK_SECOND

static void feed_ground(struct fbk_terminal_decoder *decoder, uint8_t byte)
{
    if (!fbk_utf8_feed(&decoder->utf8, byte)) return;
    fbk_terminal_character(decoder, decoder->utf8.character, decoder->alt);
    decoder->alt = false;
}

static void feed_escape(struct fbk_terminal_decoder *decoder, uint8_t byte)
{
    decoder->sequence = (struct fbk_sequence){ 0 };
    decoder->state = FBK_TERMINAL_GROUND;
    if (byte == '[') {
        decoder->state = FBK_TERMINAL_CSI;
    } else if (byte == 'O') {
        decoder->state = FBK_TERMINAL_SS3;
    } else if (byte == '_' || byte == 'P' || byte == ']') {
        decoder->state = FBK_TERMINAL_STRING;
    } else if (byte != '\\') { /* which ends a string */
        decoder->alt = true;
        feed_ground(decoder, byte);
    }
}

static void feed_sequence(struct fbk_terminal_decoder *decoder, uint8_t byte)
{
    struct fbk_sequence *sequence = &decoder->sequence;
    const bool is_bare = !sequence->marker && !sequence->field && !sequence->numbers[0][0];
    if (byte >= '0' && byte <= '9') {
        if (sequence->field >= FBK_TERMINAL_FIELDS || sequence->part >= FBK_TERMINAL_PARTS) return;
        int *number = &sequence->numbers[sequence->field][sequence->part];
        *number = FBK_MIN(*number * 10 + byte - '0', LARGEST_NUMBER);
    } else if (byte == ';') {
        sequence->field = FBK_MIN(sequence->field + 1, FBK_TERMINAL_FIELDS);
        sequence->part = 0;
    } else if (byte == ':') {
        sequence->part = FBK_MIN(sequence->part + 1, FBK_TERMINAL_PARTS);
    } else if (byte >= ' ' && byte < '@') {
        sequence->marker = byte;
    } else if (is_bare && decoder->state == FBK_TERMINAL_CSI && (byte == '[' || byte == 'M')) {
        decoder->state = byte == '[' ? FBK_TERMINAL_LINUX_KEY : FBK_TERMINAL_OLD_MOUSE;
    } else {
        if (decoder->state == FBK_TERMINAL_SS3) sequence->marker = 'O';
        sequence->final = byte;
        decoder->state = FBK_TERMINAL_GROUND;
        if (byte < ' ')
            feed_ground(decoder, byte); /* Ctrl+C must get through whatever came before it */
        else
            fbk_terminal_sequence(decoder, sequence);
    }
}

/* A terminal without SGR reports sends button, column and row as three bytes. */
static void feed_old_mouse(struct fbk_terminal_decoder *decoder, uint8_t byte)
{
    struct fbk_sequence *sequence = &decoder->sequence;
    sequence->numbers[sequence->field++][0] = FBK_MAX(byte - ' ', 0);
    if (sequence->field < FBK_TERMINAL_FIELDS) return;
    sequence->marker = '<';
    sequence->final = 'M';
    decoder->state = FBK_TERMINAL_GROUND;
    fbk_terminal_sequence(decoder, sequence);
}

static void feed_byte(struct fbk_terminal_decoder *decoder, uint8_t byte)
{
    if (byte == ESC) {
        if (decoder->state == FBK_TERMINAL_ESCAPE) fbk_terminal_character(decoder, ESC, false);
        decoder->state = FBK_TERMINAL_ESCAPE;
        return;
    }
    switch (decoder->state) {
    case FBK_TERMINAL_GROUND: feed_ground(decoder, byte); break;
    case FBK_TERMINAL_ESCAPE: feed_escape(decoder, byte); break;
    case FBK_TERMINAL_CSI:
    case FBK_TERMINAL_SS3: feed_sequence(decoder, byte); break;
    case FBK_TERMINAL_OLD_MOUSE: feed_old_mouse(decoder, byte); break;
    case FBK_TERMINAL_LINUX_KEY:
        decoder->state = FBK_TERMINAL_GROUND;
        if (byte >= 'A' && byte <= 'E')
            fbk_terminal_sequence(
                decoder, &(struct fbk_sequence){ .final = '~', .numbers[0][0] = FIRST_FUNCTION_KEY + byte - 'A' });
        break;
    case FBK_TERMINAL_STRING:
        if (byte == BEL || byte == CANCEL || byte == ('C' & 0x1f)) decoder->state = FBK_TERMINAL_GROUND;
        if (byte == ('C' & 0x1f)) feed_ground(decoder, byte);
        break;
    }
}

void fbk_terminal_feed(struct fbk_terminal_decoder *decoder, const uint8_t *bytes, size_t count, int64_t now)
{
    decoder->now = decoder->last_byte = now;
    for (size_t i = 0; i < count; i++) feed_byte(decoder, bytes[i]);
}

int64_t fbk_terminal_expire(struct fbk_terminal_decoder *decoder, int64_t now)
{
    int64_t next = 0;
    decoder->now = now;
    if (decoder->state != FBK_TERMINAL_GROUND) {
        /* With the kitty protocol, the Esc key has a sequence of its own. */
        const bool may_be_key = decoder->state == FBK_TERMINAL_ESCAPE && !decoder->has_releases;
        next = decoder->last_byte + (may_be_key ? ESCAPE_TIMEOUT : SEQUENCE_TIMEOUT);
        if (now >= next) {
            next = 0;
            decoder->state = FBK_TERMINAL_GROUND;
            if (may_be_key) fbk_terminal_character(decoder, ESC, false);
        }
    }
    for (int key = 0; key < NR_KEYS; key++) {
        const int64_t due = decoder->release_at[key];
        if (due && now >= due) fbk_terminal_key(decoder, key, FBK_UP);
        if (now < due && (!next || due < next)) next = due;
    }
    return next;
}
