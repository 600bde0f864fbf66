#include "core/text/utf8.h"

uint32_t fbk_utf8_next(const char **at, const char *end)
{
    static const uint32_t smallest[] = { 0, 0x80, 0x800, 0x10000 };
    uint32_t code = (uint8_t) * (*at)++;
    if (code < 0x80) return code;
    if (code < 0xc0 || code >= 0xf8) return FBK_REPLACEMENT;
    const int following = 1 + (code >= 0xe0) + (code >= 0xf0);
    code &= 0x3fU >> following;
    for (int i = 0; i < following; i++) {
        if (*at == end || (**at & 0xc0) != 0x80) return FBK_REPLACEMENT;
        code = code << 6 | (*(*at)++ & 0x3f);
    }
    return code < smallest[following] ? FBK_REPLACEMENT : code;
}
