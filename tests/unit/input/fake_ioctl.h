/* Puts fake_ioctl in the C library's place. It is no file of its own, or every test program would link it. */
#ifndef TESTS_UNIT_INPUT_FAKE_IOCTL_H
#define TESTS_UNIT_INPUT_FAKE_IOCTL_H

#include "tests/unit/input/fake.h"

#include <stdarg.h>

#define REPLACE_IOCTL(name, symbol)                                                                      \
    __attribute__((visibility("default"))) int name(int fd, unsigned long request, ...) __asm__(symbol); \
    int name(int fd, unsigned long request, ...)                                                         \
    {                                                                                                    \
        va_list arguments;                                                                               \
        va_start(arguments, request);                                                                    \
        void *argument = va_arg(arguments, void *);                                                      \
        va_end(arguments);                                                                               \
        return fake_ioctl(fd, request, argument);                                                        \
    }

/* The second is its name on 32-bit machines with 64-bit time. */
REPLACE_IOCTL(replaced_ioctl, "ioctl")            /* NOLINT(misc-definitions-in-headers) */
REPLACE_IOCTL(replaced_ioctl64, "__ioctl_time64") /* NOLINT(misc-definitions-in-headers) */

#endif
