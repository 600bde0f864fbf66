#include "core/pack.h"

#include <string.h>

void fbk_normalise_name(char *name)
{
    char *const root = name + (*name == '/'), *floor = root, *to = root;
    for (const char *from = root; *from;) {
        size_t length = 0;
        while (from[length] && from[length] != '/' && from[length] != '\\') length++;
        const bool up = length == 2 && from[0] == '.' && from[1] == '.', last = !from[length];
        if (up && to > floor) {
            while (--to > floor && *to != '/') continue;
        } else if (length > 1 || (length && *from != '.')) {
            if (to > root) *to++ = '/';
            to = (char *)memmove(to, from, length) + length;
            if (up) floor = to;
        }
        if (last) break;
        from += length + 1;
    }
    *to = 0;
}
