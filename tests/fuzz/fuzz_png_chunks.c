/*
 * The sprite editor's own walk through a PNG's chunks.
 * Samples: png
 */
#include "tests/fuzz/fuzz.h"
#include "tools/editors/common/editor.h"
#include "tools/editors/sprites/art.h"

#include <stdlib.h>
#include <string.h>

/* In place of the editor's, which would bring the whole editor with it. */
void editor_note_loss(struct editor *editor, const char *format, ...)
{
    (void)editor;
    (void)format;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fbk_bytes file = { malloc(size + 1), size }, extras;
    struct art *sheet = art_new((struct art_shape){ .width = 24, .height = 16, .count = 1 }, NULL);
    if (!file.data || !sheet) abort();
    memcpy(file.data, data, size);
    if (png_keep_extras(NULL, file, &extras) == 0) free(extras.data);
    free(png_restore_frames(sheet, file));
    free(file.data);
    return 0;
}
