/* Which fbkit this is. */
#ifndef FBKIT_VERSION_H
#define FBKIT_VERSION_H

#include "base.h"

FBK_BEGIN_API

/* The version of these headers. */
#define FBK_VERSION_MAJOR 0
#define FBK_VERSION_MINOR 2
#define FBK_VERSION_PATCH 0

/* A version as one number, for comparing: `#if FBK_VERSION >= FBK_MAKE_VERSION(0, 2, 0)`. */
#define FBK_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))
#define FBK_VERSION FBK_MAKE_VERSION(FBK_VERSION_MAJOR, FBK_VERSION_MINOR, FBK_VERSION_PATCH)

/* The version of the library that the program is running with, as a number like FBK_VERSION. */
int fbk_version(void);

/* The same as text, such as "0.2.0". */
const char *fbk_version_text(void);

FBK_END_API

#endif
