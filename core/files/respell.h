/* File names that were written under DOS or Windows. */
#ifndef CORE_FILES_RESPELL_H
#define CORE_FILES_RESPELL_H

/*
 * Turns backslashes into slashes, and gives each part the letter case that it has on disk, as far as the parts exist.
 * Fails only if a part could mean two files.
 */
int fbk_respell_path(char *path);

#endif
