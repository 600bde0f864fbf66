/* The file of one saved record. docs/saves.md describes it. */
#ifndef CORE_SAVES_SAVE_H
#define CORE_SAVES_SAVE_H

#include <fbkit/save.h>

struct fbk_record {
    int version;
    const uint8_t *data; /* inside the file's bytes */
    size_t size;
};

int fbk_record_decode(const char *path, const uint8_t *bytes, size_t size, struct fbk_record *record);

#endif
