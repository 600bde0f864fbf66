/* Why a call failed. */
#ifndef FBKIT_ERROR_H
#define FBKIT_ERROR_H

#include "base.h"

FBK_BEGIN_API

/* The last failure on this thread: what failed, why, and the cure. Empty if there was none. */
const char *fbk_error(void);

/* The same failure as a negative errno, such as -ENOENT for a missing file. 0 if there was none. */
int fbk_error_code(void);

/* Prints "prefix: " and fbk_error() to stderr. Returns 1, so that main can `return fbk_perror("game");`. */
int fbk_perror(const char *prefix);

FBK_END_API

#endif
