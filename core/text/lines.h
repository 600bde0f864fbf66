/* Splits text into lines, as people save it: with any line ends, a byte order mark, or DOS's closing Ctrl+Z. */
#ifndef CORE_TEXT_LINES_H
#define CORE_TEXT_LINES_H

#include <fbkit/base.h>

struct fbk_lines {
    const char *rest, *end;
    const char *text; /* the current line, without blanks at either end. No zero byte ends it */
    int length;
    int number; /* counted from 1 */
};

/* The lines of a file. Fails if it is not text, or is UTF-16. `name` is for the message. */
int fbk_lines_start(struct fbk_lines *lines, const char *name, const void *data, size_t size);

/* The lines of a C string. */
struct fbk_lines fbk_lines_of(const char *text);

/* Steps to the next line that is not blank. False at the end. */
bool fbk_lines_next(struct fbk_lines *lines);

/* The same, but also passes over lines that start with #. */
bool fbk_lines_next_uncommented(struct fbk_lines *lines);

/* For lines of a writable `buffer`: ends the current line there with a zero byte, and returns it. */
char *fbk_lines_cut(const struct fbk_lines *lines, char *buffer);

#endif
