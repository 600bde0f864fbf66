/* Finding a game's loose files: those that are not in a pack. */
#ifndef CORE_FILES_LOOSE_H
#define CORE_FILES_LOOSE_H

#include <fbkit/base.h>

enum { FBK_MAX_ASSET_BYTES = 1 << 30 };

/* An open regular file, or a part of one. */
struct fbk_loose_file {
    int fd;
    size_t start, size;
    char *path; /* free() it */
};

/* Whether the name starts with /, ./ or ../, and so is not searched for. */
bool fbk_is_explicit_path(const char *name);

/* Opens `folder` + `name`. Where there is no such file, backslashes count as slashes and any letter case will do. */
int fbk_loose_open_in(const char *folder, const char *name, struct fbk_loose_file *file);

/* Looks in the program's own folders: beside it, in data/ there, and in ../share/PROGRAM. */
int fbk_loose_open_own(const char *name, struct fbk_loose_file *file);

/* Looks in the current folder, as the last place. If the file is missing, the message lists all the places. */
int fbk_loose_open_last(const char *name, struct fbk_loose_file *file);

/* An explicit path as it stands. Any other name in the program's folders, and then in the current one. */
int fbk_loose_open(const char *name, struct fbk_loose_file *file);

/* The name that a path has within one of the program's folders, or NULL if it lies in none. */
const char *fbk_loose_own_name(const char *path);

/* Reads exactly `size` bytes. Fails if the file has become shorter. */
int fbk_loose_read(const struct fbk_loose_file *file, size_t offset, void *to, size_t size);

/* Whether it has become shorter since it was opened, or no longer begins as `start` does. */
bool fbk_loose_has_changed(const struct fbk_loose_file *file, const void *start, size_t size);

/* Safe on a file that is all zeros. */
void fbk_loose_close(struct fbk_loose_file *file);

#endif
