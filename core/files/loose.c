#include "core/files/loose.h"

#include "core/error.h"
#include "core/files/program.h"
#include "core/files/respell.h"
#include "core/memory.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OWN_FOLDERS = 3, COMPARED_BYTES = 4096 };

static pthread_once_t own_once = PTHREAD_ONCE_INIT;
static char own_folders[OWN_FOLDERS][PATH_MAX]; /* each ends in a slash */

static void name_own_folders(void)
{
    snprintf(own_folders[0], PATH_MAX, "%s/", fbk_program_folder());
    snprintf(own_folders[1], PATH_MAX, "%s/data/", fbk_program_folder());
    snprintf(own_folders[2], PATH_MAX, "%s/../share/%s/", fbk_program_folder(), fbk_program_name());
}

bool fbk_is_explicit_path(const char *name)
{
    const size_t dots = strspn(name, ".");
    return dots <= 2 && (name[dots] == '/' || (dots && name[dots] == '\\'));
}

static int check_file(struct fbk_loose_file *file)
{
    const char *path = file->path;
    struct stat status;
    if (fstat(file->fd, &status) < 0) return FBK_FAIL(errno, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return FBK_FAIL(S_ISDIR(status.st_mode) ? EISDIR : EINVAL, "%s is not a regular file", path);
    if (status.st_size > FBK_MAX_ASSET_BYTES) return FBK_FAIL(EFBIG, "%s is larger than the limit of 1 GiB", path);
    file->size = (size_t)status.st_size;
    return 0;
}

/* For a file that is not there, gives -ENOENT and sets no message, since a search may yet find it. */
static int try_opening(const char *folder, const char *name, struct fbk_loose_file *file)
{
    *file = (struct fbk_loose_file){ .fd = -1, .path = fbk_alloc(strlen(folder) + strlen(name) + 1, 1) };
    if (!file->path) return fbk_failure();
    stpcpy(stpcpy(file->path, folder), name);
    const int flags = O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
    int result = (file->fd = open(file->path, flags)) < 0 ? -errno : 0;
    if (result == -ENOENT) {
        result = fbk_respell_path(file->path, strlen(folder));
        if (result == 0 && (file->fd = open(file->path, flags)) < 0) result = -errno;
    }
    if (result == -ENOTDIR) result = -ENOENT;
    if (result == 0)
        result = check_file(file);
    else if (result != -ENOENT && result != -EINVAL)
        fbk_set_error(-result, "cannot open %s: %s", file->path, strerror(-result));
    if (result < 0) fbk_loose_close(file);
    return result;
}

int fbk_loose_open_in(const char *folder, const char *name, struct fbk_loose_file *file)
{
    const int result = try_opening(folder, name, file);
    return result == -ENOENT ? FBK_FAIL(ENOENT, "cannot open %s%s: %s", folder, name, strerror(ENOENT)) : result;
}

int fbk_loose_open_own(const char *name, struct fbk_loose_file *file)
{
    pthread_once(&own_once, name_own_folders);
    for (int i = 0; i < OWN_FOLDERS; i++) {
        const int result = try_opening(own_folders[i], name, file);
        if (result != -ENOENT && result != -EISDIR) return result;
    }
    return -ENOENT;
}

int fbk_loose_open_last(const char *name, struct fbk_loose_file *file)
{
    const int result = try_opening("./", name, file);
    if (result != -ENOENT) return result;
    return FBK_FAIL(ENOENT, "cannot find %s in %s, in data or ../share/%s from there, or in the current folder", name,
                    fbk_program_folder(), fbk_program_name());
}

int fbk_loose_open(const char *name, struct fbk_loose_file *file)
{
    if (!name || !*name) return FBK_FAIL(EINVAL, "no file name was given");
    if (fbk_is_explicit_path(name)) return fbk_loose_open_in("", name, file);
    const int result = fbk_loose_open_own(name, file);
    return result == -ENOENT ? fbk_loose_open_last(name, file) : result;
}

const char *fbk_loose_own_name(const char *path)
{
    pthread_once(&own_once, name_own_folders);
    /* Backwards, since the others start with the first. */
    for (int i = OWN_FOLDERS - 1; i >= 0; i--)
        if (strncmp(path, own_folders[i], strlen(own_folders[i])) == 0) return path + strlen(own_folders[i]);
    return NULL;
}

int fbk_loose_read(const struct fbk_loose_file *file, size_t offset, void *to, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = pread(file->fd, (uint8_t *)to + done, size - done, (off_t)(file->start + offset + done));
        if (count == 0) return FBK_FAIL(EIO, "%s has changed since it was opened", file->path);
        if (count < 0 && errno != EINTR) return FBK_FAIL(errno, "cannot read %s: %s", file->path, strerror(errno));
        if (count > 0) done += (size_t)count;
    }
    return 0;
}

bool fbk_loose_has_changed(const struct fbk_loose_file *file, const void *start, size_t size)
{
    struct stat status;
    uint8_t now[COMPARED_BYTES];
    size = FBK_MIN(size, sizeof now);
    return fstat(file->fd, &status) < 0 || (size_t)status.st_size < file->start + file->size ||
           fbk_loose_read(file, 0, now, size) < 0 || memcmp(now, start, size) != 0;
}

void fbk_loose_close(struct fbk_loose_file *file)
{
    if (file->path && file->fd >= 0) close(file->fd);
    free(file->path);
    memset(file, 0, sizeof *file);
}
