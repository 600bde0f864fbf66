/*
 * Path files of both formats. Whatever opens must survive being saved and opened again.
 * Seeds: test_path_files
 */
#include "sprite/path/path.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static bool same_path(const fbk_path *a, const fbk_path *b)
{
    return a->count == b->count && strcmp(a->name, b->name) == 0 && fbk_path_at(a, 9).x == fbk_path_at(b, 9).x &&
           memcmp(a->points, b->points, (size_t)a->count * sizeof *a->points) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fbk_paths *paths = fbk_paths_decode(data, size);
    for (int format = FBK_PATH_FBKIT; paths && format <= FBK_PATH_DEFINER; format++) {
        struct fbk_bytes bytes;
        if (fbk_paths_encode(paths, (fbk_path_format)format, &bytes) < 0) continue;
        fbk_paths *again = fbk_paths_decode(bytes.data, bytes.size);
        if (!again) abort();
        for (int i = 0; i < paths->count; i++)
            if (i < again->count ? !same_path(paths->paths[i], again->paths[i]) : paths->paths[i]->count) abort();
        fbk_paths_free(again);
        free(bytes.data);
    }
    fbk_paths_free(paths);
    return 0;
}
