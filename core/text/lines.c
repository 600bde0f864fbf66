#include "core/text/lines.h"

#include "core/error.h"
#include "core/text/utf8.h"

#include <string.h>

enum { PNG_FIRST_BYTE = 0x89 };

int fbk_lines_start(struct fbk_lines *lines, const char *name, const void *data, size_t size)
{
    const char *text = size ? data : "", *stop = memchr(text, '\x1a', size);
    *lines = (struct fbk_lines){ .rest = text, .end = stop ? stop : text + size };
    /* PNG has a Ctrl+Z in its signature, ahead of its first zero byte. */
    if (memchr(text, 0, (size_t)(lines->end - text)) || (uint8_t)*text == PNG_FIRST_BYTE)
        return FBK_FAIL(EINVAL, "%s is not plain text; if it is UTF-16, save it as UTF-8", name);
    return 0;
}

struct fbk_lines fbk_lines_of(const char *text)
{
    return (struct fbk_lines){ .rest = text, .end = text + strlen(text) };
}

bool fbk_lines_next(struct fbk_lines *lines)
{
    while (lines->rest < lines->end) {
        const char *start = lines->rest, *stop = start;
        while (stop < lines->end && *stop != '\n' && *stop != '\r') stop++;
        lines->rest = stop + (stop < lines->end) + (lines->end - stop > 1 && stop[0] == '\r' && stop[1] == '\n');
        lines->number++;
        /* Any line may start with a byte order mark, where files were joined. */
        start = fbk_utf8_skip_mark(start, (size_t)(stop - start));
        while (start < stop && (*start == ' ' || *start == '\t')) start++;
        while (start < stop && (stop[-1] == ' ' || stop[-1] == '\t')) stop--;
        lines->text = start;
        lines->length = (int)(stop - start);
        if (lines->length) return true;
    }
    return false;
}

bool fbk_lines_next_uncommented(struct fbk_lines *lines)
{
    while (fbk_lines_next(lines))
        if (*lines->text != '#') return true;
    return false;
}

char *fbk_lines_cut(const struct fbk_lines *lines, char *buffer)
{
    char *line = buffer + (lines->text - buffer);
    line[lines->length] = 0;
    return line;
}
