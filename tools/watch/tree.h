/*
 * Finding what has changed, by comparing listings. Unlike inotify, that works on shared folders, and cannot be misled
 * by the many ways in which editors save.
 */
#ifndef TOOLS_WATCH_TREE_H
#define TOOLS_WATCH_TREE_H

#include <fbkit/base.h>
#include <limits.h>

enum { MOST_OPTIONS = 64 };

struct tree {
    const char *roots[MOST_OPTIONS + 1], *ignored[MOST_OPTIONS + 1]; /* each ends with NULL */
    struct file *files;                                              /* sorted by path */
    size_t count;
    char changed[PATH_MAX]; /* a file that the last change was to */
};

/* A build or a game may write files of its own, and those must not start the next build for ever. */
enum moment { ANY_TIME, JUST_STARTED, JUST_BUILT };

/* 1 if something has changed since the last scan, 0 if not, or an error. */
int tree_scan(struct tree *tree, enum moment moment);
void tree_release(struct tree *tree);

/* Whether it is compiled code: a program, a library or an object file. */
bool is_compiled(const char *path);

/* Whether a folder has been set up by CMake or by Meson. */
bool is_build_folder(const char *path);

#endif
