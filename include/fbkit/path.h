/* Paths: lines of points for actors to follow. Points are numbered from 0. Ranges are clamped to the path. */
#ifndef FBKIT_PATH_H
#define FBKIT_PATH_H

#include "base.h"

FBK_BEGIN_API

enum {
    FBK_PATH_MAX_POINTS = 1000000,
    FBK_PATH_MAX_COORDINATE = 10000000, /* positive or negative */
    FBK_PATHS_MAX = 10000
};

/* Only the library allocates one. */
typedef struct fbk_path {
    const fbk_point *points; /* Read-only. The calls below change them, and may move the array. */
    int count;
    int mark_x, mark_y; /* Two point numbers that you may set. Edits keep them on their points. */
    char name[64];      /* You may set it. */
    void *self;         /* Private. */
} fbk_path;

/* A place on a path. */
typedef struct fbk_path_place {
    float x, y;
    float angle; /* The forward direction, in degrees clockwise from the right. */
    int point;   /* The last point that was passed. */
} fbk_path_place;

/* Starts with `count` points, which may be 0. */
fbk_path *fbk_path_new(const fbk_point *points, int count);
void fbk_path_free(fbk_path *path);

/* Editing. A call that fails leaves the path as it was. */

/* Adds a point at the end, unless the last one is the same. */
int fbk_path_add(fbk_path *path, int x, int y);
int fbk_path_insert(fbk_path *path, int before, int x, int y);
int fbk_path_set(fbk_path *path, int point, int x, int y);

/* `remove` deletes a range, and `keep` deletes everything else. */
void fbk_path_remove(fbk_path *path, int first, int count);
void fbk_path_keep(fbk_path *path, int first, int count);

/*
 * These take a range of `from`, which may be the path itself. Copying replaces all the points. Appending adds them
 * where they are, and continuing adds their steps, going on from the path's end.
 */
int fbk_path_copy(fbk_path *path, const fbk_path *from, int first, int count);
int fbk_path_append(fbk_path *path, const fbk_path *from, int first, int count);
int fbk_path_continue(fbk_path *path, const fbk_path *from, int first, int count);

/* Makes the path run the other way. */
void fbk_path_reverse(fbk_path *path);
int fbk_path_shift(fbk_path *path, int dx, int dy);

/* Rounds the corners in a range and keeps its ends. It adds points, so each call rounds it further. */
int fbk_path_smooth(fbk_path *path, int first, int count);

/* Following. Distances are in pixels along the path from its start. */

/* The distance to the path's end, or to one of its points. */
float fbk_path_length(const fbk_path *path);
float fbk_path_distance(const fbk_path *path, int point);

/* A distance past either end gives that end. */
fbk_path_place fbk_path_at(const fbk_path *path, float distance);

/* The paths of one file. Only the library allocates one, and it owns them. docs/paths.md has the formats. */
typedef struct fbk_paths {
    fbk_path **paths;
    int count;
    void *self; /* Private. */
} fbk_paths;

typedef enum fbk_path_format {
    FBK_PATH_FBKIT,  /* text; holds any paths, with their names and marks */
    FBK_PATH_DEFINER /* the Sprite Path Definer's: nine paths of short steps. What it cannot hold is an error */
} fbk_path_format;

/* Starts with `count` empty paths. */
fbk_paths *fbk_paths_new(int count);
fbk_paths *fbk_paths_load(const char *name);
void fbk_paths_free(fbk_paths *paths);

/* Adds an empty path. The name may be NULL. */
fbk_path *fbk_paths_add(fbk_paths *paths, const char *name);

/* The first path of that name. */
fbk_path *fbk_paths_find(const fbk_paths *paths, const char *name);

/* A failure or a power cut leaves an existing file whole. */
int fbk_paths_save(const char *file, const fbk_paths *paths, fbk_path_format format);

FBK_END_API

#endif
