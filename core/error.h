/* Recording a failure for fbk_error(). A message says what failed, why, and the cure where there is one. */
#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include <errno.h>
#include <fbkit/error.h>

enum { FBK_ERROR_SIZE = 768 };

/* The arguments may include fbk_error() itself, to add context. Leaves errno as it was. */
void fbk_set_error(int code, const char *format, ...) FBK_PRINTF(2);

/* The last failure's errno, negated: for passing on the failure of a call that returned NULL. Never 0 or above. */
int fbk_last_code(void);

static inline int fbk_failure(void)
{
    const int code = fbk_last_code();
    return code < 0 ? code : -EIO;
}

/* Both take an errno and a printf format. `return FBK_FAIL(...)` gives the negated errno, the other NULL. */
#define FBK_FAIL(...) (fbk_set_error(__VA_ARGS__), fbk_failure())
#define FBK_FAIL_NULL(...) (fbk_set_error(__VA_ARGS__), NULL)

/* The failure to open a device node. A refusal names the group that owns it, or else `usual_group`. */
int fbk_fail_device(int code, const char *path, const char *usual_group);

/* Replaces control characters, so that a name from a file or a device cannot steer a terminal. */
void fbk_make_printable(char *text);

#endif
