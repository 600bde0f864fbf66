/* Reading UTF-8, whatever the program's locale. */
#ifndef CORE_TEXT_UTF8_H
#define CORE_TEXT_UTF8_H

#include <fbkit/base.h>

enum { FBK_REPLACEMENT = 0xfffd };

/* Takes one character from *at, which must be before `end`. A bad sequence gives FBK_REPLACEMENT. */
uint32_t fbk_utf8_next(const char **at, const char *end);

#endif
