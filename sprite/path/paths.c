/* Sets of paths, and their files. */
#include "sprite/path/path.h"

#include "core/error.h"
#include "core/files/asset.h"
#include "core/memory.h"

struct paths_state {
    fbk_paths paths;
    size_t capacity;
};

fbk_paths *fbk_paths_new(int count)
{
    struct paths_state *state = fbk_alloc(1, sizeof *state);
    if (!state) return NULL;
    for (int i = 0; i < count; i++) {
        if (fbk_paths_add(&state->paths, NULL)) continue;
        fbk_paths_free(&state->paths);
        return NULL;
    }
    return &state->paths;
}

void fbk_paths_free(fbk_paths *paths)
{
    if (!paths) return;
    for (int i = 0; i < paths->count; i++) fbk_path_free(paths->paths[i]);
    free(paths->paths);
    free(paths);
}

fbk_path *fbk_paths_add(fbk_paths *paths, const char *name)
{
    if (!paths) return FBK_FAIL_GIVEN_NULL(), NULL;
    struct paths_state *state = (struct paths_state *)paths;
    const size_t length = name ? strlen(name) : 0, longest = sizeof paths->paths[0]->name - 1;
    if (length > longest) return FBK_FAIL_NULL(ENAMETOOLONG, "a path's name has at most %zu bytes", longest);
    if (paths->count == FBK_PATHS_MAX) return FBK_FAIL_NULL(E2BIG, "a set holds at most %d paths", FBK_PATHS_MAX);
    fbk_path **all = fbk_grow(paths->paths, &state->capacity, (size_t)paths->count + 1, sizeof(fbk_path *));
    if (!all) return NULL;
    paths->paths = all;
    fbk_path *path = fbk_path_new(NULL, 0);
    if (!path) return NULL;
    if (name) memcpy(path->name, name, length + 1);
    return all[paths->count++] = path;
}

fbk_path *fbk_paths_find(const fbk_paths *paths, const char *name)
{
    if (!name || !paths) return NULL;
    for (int i = 0; i < paths->count; i++)
        if (strncmp(paths->paths[i]->name, name, sizeof paths->paths[i]->name) == 0) return paths->paths[i];
    return FBK_FAIL_NULL(ENOENT, "there is no path named \"%s\"", name);
}

fbk_paths *fbk_paths_decode(const uint8_t *data, size_t size)
{
    fbk_paths *paths = fbk_paths_new(0);
    if (!paths) return NULL;
    if ((fbk_definer_recognise(data, size) ? fbk_definer_read : fbk_path_text_read)(data, size, paths) == 0)
        return paths;
    fbk_paths_free(paths);
    return NULL;
}

fbk_paths *fbk_paths_load(const char *name)
{
    struct fbk_asset asset;
    if (fbk_asset_open_as(name, FBK_BLOB_FILE, &asset) < 0) return NULL;
    fbk_paths *paths = fbk_paths_decode(asset.data, asset.size);
    if (!paths) fbk_set_error(-fbk_failure(), "%s: %s", asset.path, fbk_error());
    fbk_asset_close(&asset);
    return paths;
}

int fbk_paths_encode(const fbk_paths *paths, fbk_path_format format, struct fbk_bytes *bytes)
{
    char *data = NULL;
    FILE *out = open_memstream(&data, &bytes->size);
    if (!out) return FBK_FAIL(ENOMEM, "out of memory");
    int result = 0;
    if (format == FBK_PATH_DEFINER)
        result = fbk_definer_write(paths, out);
    else
        fbk_path_text_write(paths, out);
    const bool failed = ferror(out);
    if (fclose(out) != 0 || failed) result = FBK_FAIL(ENOMEM, "out of memory");
    if (result < 0) free(data);
    bytes->data = result < 0 ? NULL : (uint8_t *)data;
    return result;
}

int fbk_paths_save(const char *file, const fbk_paths *paths, fbk_path_format format)
{
    if (!paths) return FBK_FAIL_GIVEN_NULL();
    struct fbk_bytes bytes = { 0 };
    if (fbk_paths_encode(paths, format, &bytes) < 0)
        return FBK_FAIL(-fbk_failure(), "cannot write %s: %s", file, fbk_error());
    const int result = fbk_file_replace(file, bytes.data, bytes.size, 0666);
    free(bytes.data);
    return result;
}
