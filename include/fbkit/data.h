/* A game's own files, such as dialogue and tables. They are found as images and sounds are: loose, or in a pack. */
#ifndef FBKIT_DATA_H
#define FBKIT_DATA_H

#include "base.h"

FBK_BEGIN_API

/* Only the library allocates one. */
typedef struct fbk_data {
    const uint8_t *bytes; /* All of the file, aligned for any type. A zero byte follows it */
    size_t size;
    const char *text; /* The same as a C string, without a leading byte order mark */
} fbk_data;

/* Reads a whole file, of up to 1 GiB. */
fbk_data *fbk_data_load(const char *name);
void fbk_data_free(fbk_data *data);

FBK_END_API

#endif
