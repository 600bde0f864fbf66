#include "core/error.h"

#include <grp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static _Thread_local char last_message[FBK_ERROR_SIZE];
static _Thread_local int last_code;

bool fbk_make_printable(char *text)
{
    bool changed = false;
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        const bool c1_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        if (c1_control) at[1] = '?';
        if (c1_control || *at < ' ' || *at == 0x7f) *at = '?', changed = true;
    }
    return changed;
}

int fbk_set_error(int code, const char *format, ...)
{
    const int saved_errno = errno;
    char message[FBK_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fbk_make_printable(message);
    memcpy(last_message, message, strlen(message) + 1);
    last_code = code;
    errno = saved_errno;
    return fbk_last_code();
}

int fbk_last_code(void)
{
    return last_code > 0 ? -last_code : -EIO;
}

int fbk_fail_dropped(const char *what, const char *option)
{
    return FBK_FAIL(ENOTSUP, "cannot use %s: fbkit was built with CONFIG_%s=n", what, option);
}

int fbk_fail_given_null(const char *call)
{
    const bool has_cause = *last_message && !strstr(last_message, " was given NULL");
    return FBK_FAIL(EINVAL, "%s was given NULL%s%s", call, has_cause ? ", after this failure: " : "",
                    has_cause ? last_message : "");
}

int fbk_fail_newer_program(void)
{
    return FBK_FAIL(ENOTSUP, "the program sets an option that fbkit " FBK_VERSION_TEXT " does not have: update fbkit");
}

int fbk_fail_device(int code, const char *path, const char *usual_group)
{
    if (code != EACCES && code != EPERM) return FBK_FAIL(code, "cannot open %s: %s", path, strerror(code));

    struct stat node;
    struct group entry, *owner = NULL;
    char strings[1024];
    if (stat(path, &node) == 0 && node.st_gid != 0) getgrgid_r(node.st_gid, &entry, strings, sizeof strings, &owner);
    const char *group = owner ? owner->gr_name : usual_group;
    return FBK_FAIL(code, "no permission for %s: join the group '%s' (sudo usermod -aG %s $USER) and log in again",
                    path, group, group);
}

const char *fbk_error(void)
{
    return last_message;
}

int fbk_error_code(void)
{
    return -last_code;
}

int fbk_perror(const char *prefix)
{
    const bool prefixed = prefix && *prefix;
    fprintf(stderr, "%s%s%s\n", prefixed ? prefix : "", prefixed ? ": " : "", last_message);
    return 1;
}
