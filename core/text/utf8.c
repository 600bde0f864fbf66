#include "core/text/utf8.h"

#include <string.h>

static int continuation_bytes(uint32_t first_byte)
{
    return (first_byte >= 0xc0) + (first_byte >= 0xe0) + (first_byte >= 0xf0);
}

uint32_t fbk_utf8_next(const char **at, const char *end)
{
    static const uint32_t smallest[] = { 0, 0x80, 0x800, 0x10000 };
    uint32_t code = (uint8_t) * (*at)++;
    if (code < 0x80) return code;
    if (code < 0xc0 || code >= 0xf8) return FBK_REPLACEMENT;
    const int following = continuation_bytes(code);
    code &= 0x3fU >> following;
    for (int i = 0; i < following; i++) {
        if (*at == end || (**at & 0xc0) != 0x80) return FBK_REPLACEMENT;
        code = code << 6 | (*(*at)++ & 0x3f);
    }
    return code < smallest[following] ? FBK_REPLACEMENT : code;
}

const char *fbk_utf8_skip_mark(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

int fbk_utf8_encode(uint32_t character, char bytes[FBK_UTF8_MAX_BYTES])
{
    const int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    bytes[0] = (char)(character >> 6 * following | (following ? 0xff80U >> following : 0));
    for (int i = 1; i <= following; i++) bytes[i] = (char)(0x80 | (character >> 6 * (following - i) & 0x3f));
    return 1 + following;
}

bool fbk_utf8_feed(struct fbk_utf8_stream *stream, uint8_t byte)
{
    const bool continues = (byte & 0xc0) == 0x80;
    if (continues && !stream->length) return false;
    if (!continues) stream->length = 0;
    stream->bytes[stream->length++] = (char)byte;
    if (stream->length <= continuation_bytes((uint8_t)stream->bytes[0])) return false;
    const char *at = stream->bytes;
    stream->character = fbk_utf8_next(&at, at + stream->length);
    stream->length = 0;
    return true;
}
