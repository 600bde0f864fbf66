/* UTF-8 that arrives a byte at a time. */
#ifndef INPUT_DECODE_UTF8_H
#define INPUT_DECODE_UTF8_H

#include <fbkit/base.h>

struct fbk_utf8_stream {
    uint32_t character;
    int bytes_left;
};

/* True when the byte ends a character. Stray bytes are dropped. */
static inline bool fbk_utf8_feed(struct fbk_utf8_stream *stream, uint8_t byte)
{
    if (byte >= 0x80 && byte < 0xc0) {
        stream->character = stream->character << 6 | (byte & 0x3f);
        return stream->bytes_left && --stream->bytes_left == 0;
    }
    stream->bytes_left = (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
    stream->character = stream->bytes_left ? byte & 0x3fu >> stream->bytes_left : byte;
    return !stream->bytes_left;
}

#endif
