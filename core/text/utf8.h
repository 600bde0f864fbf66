/* Reading and writing UTF-8, whatever the program's locale. */
#ifndef CORE_TEXT_UTF8_H
#define CORE_TEXT_UTF8_H

#include <fbkit/base.h>

enum { FBK_REPLACEMENT = 0xfffd, FBK_UTF8_MAX_BYTES = 4 };

/* Takes one character from *at, which must be before `end`. A bad sequence gives FBK_REPLACEMENT. */
uint32_t fbk_utf8_next(const char **at, const char *end);

/* What follows a byte order mark, or the text itself if it starts with none. */
const char *fbk_utf8_skip_mark(const char *text, size_t size);

/* Writes a character, with no zero byte after it. Returns how many bytes it took. */
int fbk_utf8_encode(uint32_t character, char bytes[FBK_UTF8_MAX_BYTES]);

/* For text that arrives a byte at a time. Start with all zeros. */
struct fbk_utf8_stream {
    char bytes[FBK_UTF8_MAX_BYTES];
    int length;
    uint32_t character;
};

/* True when the byte completes stream->character. Stray bytes are dropped. */
bool fbk_utf8_feed(struct fbk_utf8_stream *stream, uint8_t byte);

#endif
