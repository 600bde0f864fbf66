/* Recording a failure for fbk_error(). A message says what failed, why, and the cure where there is one. */
#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include <errno.h>
#include <fbkit/error.h>

enum { FBK_ERROR_SIZE = 768 };

/* The arguments may include fbk_error() itself, to add context. Returns fbk_last_code(). Leaves errno as it was. */
int fbk_set_error(int code, const char *format, ...) FBK_PRINTF(2);

/* The last failure's errno, negated: for passing on the failure of a call that returned NULL. Never 0 or above. */
int fbk_last_code(void);

/* Tells the compiler and the analyser what both of those promise, at no cost in code. */
static inline __attribute__((always_inline)) int fbk_negative(int code)
{
    if (code >= 0) __builtin_unreachable();
    return code;
}

static inline __attribute__((always_inline)) int fbk_failure(void)
{
    return fbk_negative(fbk_last_code());
}

/* Both take an errno and a printf format. `return FBK_FAIL(...)` gives the negated errno, the other NULL. */
#define FBK_FAIL(...) fbk_negative(fbk_set_error(__VA_ARGS__))
#define FBK_FAIL_NULL(...) (fbk_set_error(__VA_ARGS__), NULL)

/* The failure of something that needs a library which the build left out. */
int fbk_fail_dropped(const char *what, const char *option);
#define FBK_FAIL_DROPPED(what, option) fbk_negative(fbk_fail_dropped(what, #option))

/* The failure of a public call that was given NULL. It keeps the message before, which often says where that came from.
 */
int fbk_fail_given_null(const char *call);
#define FBK_FAIL_GIVEN_NULL() fbk_negative(fbk_fail_given_null(__func__))

/* The failure of a program that uses a struct member which this version lacks. */
int fbk_fail_newer_program(void);

/* The failure to open a device node. A refusal names the group that owns it, or else `usual_group`. */
int fbk_fail_device(int code, const char *path, const char *usual_group);

/* Replaces control characters, so that a name from a file or a device cannot steer a terminal. True if there were any.
 */
bool fbk_make_printable(char *text);

#endif
