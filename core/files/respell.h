/* File names that were written under DOS or Windows, where letter case does not count. */
#ifndef CORE_FILES_RESPELL_H
#define CORE_FILES_RESPELL_H

#include <stddef.h>

/*
 * From byte `first` on, turns backslashes into slashes and gives each part the letter case that it has on disk. Gives
 * -ENOENT, with no message, if a part does not exist. Fails with -EINVAL if a part could mean two files.
 */
int fbk_respell_path(char *path, size_t first);

/* As strcasecmp, but the same in every locale. */
int fbk_compare_names(const char *first, const char *second);

#endif
