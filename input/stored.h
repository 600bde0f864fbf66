/* The text files that hold pad mappings and touch calibrations: one device a line. */
#ifndef INPUT_STORED_H
#define INPUT_STORED_H

#include "core/text/lines.h"

/* Returns 1 if it found what it wanted, 0 if not, or an error. */
typedef int fbk_stored_search(const char *text, const char *origin, void *context);

/* Searches one file. One that does not exist, or a NULL path, holds nothing. */
int fbk_stored_search_file(const char *path, fbk_stored_search *search, void *context);

/* Searches the user's file of that name, then the machine's. */
int fbk_stored_search_settings(const char *name, fbk_stored_search *search, void *context);

/* Whether two lines are about the same device. */
typedef bool fbk_stored_same(const char *line, size_t length, const char *new_line);

/* Adds `new_line` to a file, and drops the lines that it replaces. All else stays. A new file starts with `heading`. */
int fbk_stored_update(const char *path, const char *heading, const char *new_line, fbk_stored_same *same);

#endif
