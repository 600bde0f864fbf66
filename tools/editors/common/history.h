/* Undo and redo for any document that can be written as bytes. A step keeps only the stretch that changed. */
#ifndef TOOLS_EDITORS_COMMON_HISTORY_H
#define TOOLS_EDITORS_COMMON_HISTORY_H

#include "core/files/file.h"

/* Start from all zeros. */
struct history {
    struct fbk_bytes state; /* the document, as last committed */
    struct history_step *steps;
    size_t capacity;
    int count, done;
    int saved;     /* `done` when the document was as its file is; negative if no step leads there */
    size_t budget; /* The oldest steps are dropped past this many bytes. Default: 256 MB. */
};

/* Both take ownership of the bytes. A commit that changes nothing is no step. `place` is the frame or path that
 * changed. */
void history_reset(struct history *history, struct fbk_bytes state);
int history_commit(struct history *history, struct fbk_bytes state, int place);

/* A direction of -1 undoes and 1 redoes. Returns the step's place, or a negative errno. */
int history_travel(struct history *history, int direction);

static inline bool history_unsaved(const struct history *history)
{
    return history->done != history->saved;
}

void history_release(struct history *history);

#endif
