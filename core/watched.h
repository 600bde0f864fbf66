/* `fbkit watch` gives its game a folder, through which the two talk, and one run leaves things for the next. */
#ifndef CORE_WATCHED_H
#define CORE_WATCHED_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define FBK_WATCH_VARIABLE "FBKIT_WATCH"

#define FBK_WATCH_RESUME "resume.rec" /* the game removes it once it has played all of it */
#define FBK_WATCH_MESSAGE "message"   /* a line that the game shows for as long as the file exists */
#define FBK_WATCH_WINDOW "window"     /* where the window was */

/* False if this program is not being watched. */
static inline bool fbk_watch_path(const char *file, char path[PATH_MAX])
{
    const char *folder = secure_getenv(FBK_WATCH_VARIABLE);
    return folder && *folder && snprintf(path, PATH_MAX, "%s/%s", folder, file) < PATH_MAX;
}

#endif
