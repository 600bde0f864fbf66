/* Sets of paths. */
#include "sprite/path/path.h"

#include "core/made.h"
#include "core/memory.h"

struct paths_state {
    fbk_paths paths;
    size_t capacity;
};

fbk_paths *fbk_paths_new(int count)
{
    struct paths_state *state = fbk_alloc(1, sizeof *state);
    if (!state) return NULL;
    state->paths.self = state;
    for (int i = 0; i < count; i++) {
        if (fbk_paths_add(&state->paths, NULL)) continue;
        fbk_paths_free(&state->paths);
        return NULL;
    }
    return &state->paths;
}

void fbk_paths_free(fbk_paths *paths)
{
    if (!FBK_MADE_BY(paths, "fbk_paths_new")) return;
    for (int i = 0; i < paths->count; i++) fbk_path_free(paths->paths[i]);
    free(paths->paths);
    free(paths);
}

fbk_path *fbk_paths_add(fbk_paths *paths, const char *name)
{
    if (!FBK_MADE_BY(paths, "fbk_paths_new")) return NULL;
    struct paths_state *state = paths->self;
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
    if (!paths) return NULL;
    if (!name) name = "";
    for (int i = 0; i < paths->count; i++)
        if (strncmp(paths->paths[i]->name, name, sizeof paths->paths[i]->name) == 0) return paths->paths[i];
    return FBK_FAIL_NULL(ENOENT, "there is no path named \"%s\"", name);
}
