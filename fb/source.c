#include "fb/source.h"

#include <string.h>
#include <strings.h>

bool fbk_source_starts(struct fbk_source source, const char *signature)
{
    const size_t length = strlen(signature);
    return source.size >= length && memcmp(source.data, signature, length) == 0;
}

bool fbk_has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
