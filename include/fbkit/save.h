/*
 * Small named records that outlast the program: scores, settings, progress. A power cut leaves the old record or the
 * new one. Names have 1 to 64 letters, digits, '-' and '_'. A replay repeats the results and touches no file.
 */
#ifndef FBKIT_SAVE_H
#define FBKIT_SAVE_H

#include "base.h"

FBK_BEGIN_API

enum { FBK_SAVE_MAX_BYTES = 1 << 20 };

/* Writes a record, and returns when it is on the disk. `version` is yours: raise it when the meaning of the bytes
 * changes. */
int fbk_save_write(const char *name, int version, const void *data, size_t size);

/*
 * Copies up to `size` bytes, and returns how many the record has. The rest of `data` keeps your defaults, and all of
 * it does after a failure: -ENOENT if there is no record, -ENOMSG if it has another version, -EBADMSG if it is damaged.
 */
int fbk_save_read(const char *name, int version, void *data, size_t size);

/* Deletes a record. It is not an error if there is none. */
int fbk_save_remove(const char *name);

/*
 * Names the folder for later calls. Programs that give the same name share their records. Default, and after NULL: a
 * folder for this program file alone.
 */
int fbk_save_set_game(const char *game);

FBK_END_API

#endif
