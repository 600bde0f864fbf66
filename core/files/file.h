/* Whole files, by their path. Games' assets go through core/files/asset.h. */
#ifndef CORE_FILES_FILE_H
#define CORE_FILES_FILE_H

#include <fbkit/base.h>
#include <sys/types.h>

struct fbk_bytes {
    uint8_t *data; /* free() it. A zero byte follows the last, so text needs no copy */
    size_t size;
};

/* Refuses a file of more than `limit` bytes. Works on /proc and /sys too. */
int fbk_file_read(const char *path, size_t limit, struct fbk_bytes *bytes);

/* The first line of a small file, as in /sys. False, with no error set, if there is none. */
bool fbk_file_read_line(const char *path, char *line, size_t size);

/* Writes all of it, through signals and short writes. Returns 0 or a negative errno, and sets no error. */
int fbk_write_all(int fd, const void *data, size_t size);

/*
 * Replaces a file so that a failure or a power cut leaves the old one or the new one, whole. An existing file keeps its
 * permissions, and a link keeps pointing at it; a new one gets `mode` less the umask.
 */
int fbk_file_replace(const char *path, const void *data, size_t size, mode_t mode);

/* Empties or makes a file for what was typed: even an old one becomes its owner's alone. Sets no error. */
int fbk_open_private(const char *path);

/* Makes the folders that lead to the file `path`. */
int fbk_make_parents(const char *path, mode_t mode);

#endif
