#include "tools/watch/tree.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/files/checksum.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "tools/watch/output.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 100000, MOST_CHECKED_BYTES = 4 << 20, MOST_ECHOES = 4 };

struct file {
    char *path;
    struct stamp {
        int64_t inode, size, modified;
    } stamp;
    uint32_t checksum; /* 0 if it is unknown */
    bool compiled;
    int echoes; /* how often in a row it changed just after a build or a start */
};

struct listing {
    const struct tree *tree;
    struct file *files;
    size_t count, capacity;
};

/* The folders that lead to one, since a link may lead back to any of them. */
struct ancestry {
    const struct stat *folder;
    const struct ancestry *parent;
};

/* What editors, builds and running games leave about. */
static const char *const litter[] = {
    ".*",  "*~",    "#*#",   "*.bak", "*.tmp",      "*.log",       "*.rec",           "*.rec.*", "*.d",
    "*.a", "*.deb", "build", "./deb", "CMakeFiles", "__pycache__", "*.tiled-session", NULL
};

bool is_compiled(const char *path)
{
    char head[sizeof "\177ELF"];
    return fbk_file_read_line(path, head, sizeof head) && strcmp(head, "\177ELF") == 0;
}

static bool has(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX && access(path, F_OK) == 0;
}

bool is_build_folder(const char *path)
{
    return has(path, "CMakeCache.txt") || has(path, "meson-private");
}

static const char *plain(const char *path)
{
    return strncmp(path, "./", 2) == 0 ? path + 2 : path;
}

static bool matches(const char *const *patterns, const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    for (; *patterns; patterns++)
        if (strchr(*patterns, '/') ? fnmatch(plain(*patterns), plain(path), 0) == 0 : fnmatch(*patterns, name, 0) == 0)
            return true;
    return false;
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_own_output(const struct stat *status)
{
    struct stat output;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &output) == 0 && is_same(&output, status)) return true;
    return false;
}

static int add_file(struct listing *listing, const char *path, const struct stat *status)
{
    if (listing->count == MOST_FILES)
        return FBK_FAIL(E2BIG, "there are over %d files here: start in the game's folder, or use --ignore", MOST_FILES);
    struct file *files = fbk_grow(listing->files, &listing->capacity, listing->count + 1, sizeof *files);
    if (!files) return fbk_failure();
    listing->files = files;
    files[listing->count] = (struct file){
        .path = fbk_format("%s", plain(path)),
        .stamp = { (int64_t)status->st_ino, status->st_size, fbk_nanoseconds(status->st_mtim) },
    };
    if (!files[listing->count].path) return fbk_failure();
    listing->count++;
    return 0;
}

/* What vanishes meanwhile, or cannot be read, is left out. */
static int list(struct listing *listing, const char *path, const struct ancestry *parent)
{
    struct stat status;
    if (stat(path, &status) < 0) return 0;
    if (S_ISREG(status.st_mode)) return is_own_output(&status) ? 0 : add_file(listing, path, &status);
    for (const struct ancestry *above = parent; above; above = above->parent)
        if (is_same(above->folder, &status)) return 0;
    DIR *folder = S_ISDIR(status.st_mode) && !(parent && is_build_folder(path)) ? opendir(path) : NULL;
    if (!folder) return 0;
    int result = 0;
    for (const struct dirent *entry; result == 0 && (entry = readdir(folder));) {
        char inner[PATH_MAX];
        if (snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) < PATH_MAX && !matches(litter, inner) &&
            !matches(listing->tree->ignored, inner))
            result = list(listing, inner, &(struct ancestry){ &status, parent });
    }
    closedir(folder);
    return result;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct file *)a)->path, ((const struct file *)b)->path);
}

static void examine(struct file *file)
{
    struct fbk_bytes bytes = { 0 };
    file->compiled = is_compiled(file->path);
    if (!file->compiled && fbk_file_read(file->path, MOST_CHECKED_BYTES, &bytes) == 0)
        file->checksum = fbk_crc32(1, bytes.data, bytes.size);
    free(bytes.data);
}

/*
 * A file may be saved after the compiler has read it. make misses that, unless it is newer than the program. The
 * kernel's own "now" is too coarse for that.
 */
static void renew_date(struct file *file)
{
    const struct timespec now = fbk_timespec(fbk_read_clock(CLOCK_REALTIME));
    struct stat status;
    if (utimensat(AT_FDCWD, file->path, (struct timespec[]){ now, now }, 0) == 0 && stat(file->path, &status) == 0)
        file->stamp.modified = fbk_nanoseconds(status.st_mtim);
}

/* `old` is NULL for a new file. */
static bool has_changed(struct file *file, const struct file *old, enum moment moment)
{
    if (old && memcmp(&old->stamp, &file->stamp, sizeof file->stamp) == 0) {
        *file = (struct file){ file->path, file->stamp, old->checksum, old->compiled, old->echoes };
        return false;
    }
    examine(file);
    if (file->compiled || moment == ANY_TIME) return !file->compiled;
    file->echoes = old ? old->echoes : 0;
    if (moment == JUST_BUILT && old && file->checksum && file->checksum == old->checksum) return false;
    if (++file->echoes == MOST_ECHOES + 1)
        output_say("%s changes after every build, so that no longer starts another", file->path);
    if (file->echoes > MOST_ECHOES) return false;
    if (moment == JUST_BUILT && old) renew_date(file);
    return true;
}

int tree_scan(struct tree *tree, enum moment moment)
{
    struct listing listing = { .tree = tree };
    int result = 0;
    for (const char *const *root = tree->roots; *root && result == 0; root++) result = list(&listing, *root, NULL);
    if (listing.count) qsort(listing.files, listing.count, sizeof *listing.files, compare_paths);

    for (size_t was = 0, is = 0; result >= 0 && (was < tree->count || is < listing.count);) {
        const int order = was == tree->count    ? 1
                          : is == listing.count ? -1
                                                : compare_paths(&tree->files[was], &listing.files[is]);
        const struct file *old = order <= 0 ? &tree->files[was++] : NULL;
        struct file *file = order >= 0 ? &listing.files[is++] : NULL;
        if (file ? !has_changed(file, old, moment) : old->compiled) continue;
        result = 1;
        snprintf(tree->changed, sizeof tree->changed, "%s", file ? file->path : old->path);
    }
    tree_release(tree);
    tree->files = listing.files;
    tree->count = listing.count;
    return result;
}

void tree_release(struct tree *tree)
{
    for (size_t i = 0; i < tree->count; i++) free(tree->files[i].path);
    free(tree->files);
}
