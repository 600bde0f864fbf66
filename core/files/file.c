#include "core/files/file.h"

#include "core/error.h"
#include "core/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_to_end(int fd, const char *path, size_t limit, struct fbk_bytes *bytes)
{
    for (size_t capacity = 0;;) {
        uint8_t *data = fbk_grow(bytes->data, &capacity, bytes->size + 4096, 1);
        if (!data) return fbk_failure();
        bytes->data = data;
        const ssize_t count = read(fd, data + bytes->size, capacity - bytes->size - 1);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return FBK_FAIL(errno, "cannot read %s: %s", path, strerror(errno));
        bytes->size += (size_t)count;
        if (bytes->size > limit) return FBK_FAIL(EFBIG, "%s is larger than the limit of %zu bytes", path, limit);
        data[bytes->size] = 0;
        if (count == 0) return 0;
    }
}

int fbk_file_read(const char *path, size_t limit, struct fbk_bytes *bytes)
{
    *bytes = (struct fbk_bytes){ 0 };
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0) return FBK_FAIL(errno, "cannot open %s: %s", path, strerror(errno));
    const int result = read_to_end(fd, path, limit, bytes);
    close(fd);
    if (result < 0) {
        free(bytes->data);
        *bytes = (struct fbk_bytes){ 0 };
    }
    return result;
}

bool fbk_file_read_line(const char *path, char *line, size_t size)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    const ssize_t count = fd < 0 ? 0 : read(fd, line, size - 1);
    if (fd >= 0) close(fd);
    line[FBK_MAX(count, 0)] = 0;
    line[strcspn(line, "\n")] = 0;
    return count > 0;
}

int fbk_write_all(int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(fd, (const uint8_t *)data + done, size - done);
        if (count < 0 && errno != EINTR) return -errno;
        if (count > 0) done += (size_t)count;
    }
    return 0;
}

static int write_and_sync(int fd, const void *data, size_t size)
{
    const int result = fbk_write_all(fd, data, size);
    return result == 0 && fsync(fd) < 0 && errno != EINVAL ? -errno : result; /* pipes and devices cannot be synced */
}

static int write_and_close(int fd, const void *data, size_t size)
{
    if (fd < 0) return -errno;
    const int result = write_and_sync(fd, data, size);
    return close(fd) < 0 && result == 0 ? -errno : result;
}

/* Under `sudo -E`, root works in the user's home. What it makes there must be the user's, or they are locked out. */
static void give_to_owner_of(const char *folder, const char *path)
{
    struct stat status;
    if (geteuid() == 0 && stat(folder, &status) == 0 && status.st_uid != 0 && !(status.st_mode & S_ISVTX))
        (void)!lchown(path, status.st_uid, status.st_gid);
}

/* A writer holds a lock on its temporary file. One that nobody holds was left by a kill or a power cut. */
static void remove_abandoned(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (*entry->d_name != '.' || fnmatch(".fbkit-*-*.tmp", entry->d_name, 0) != 0) continue;
        const int fd = openat(dirfd(folder), entry->d_name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) == 0) unlinkat(dirfd(folder), entry->d_name, 0);
        if (fd >= 0) close(fd);
    }
    closedir(folder);
}

static int create_temporary(const char *folder, char *path, size_t path_size, mode_t mode)
{
    static atomic_uint serial;
    for (;;) {
        snprintf(path, path_size, "%s/.fbkit-%d-%x.tmp", folder, (int)getpid(), serial++);
        const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (fd < 0 && errno == EEXIST) continue;
        if (fd < 0) return -errno;
        /* Another writer may have taken it for abandoned before we had the lock. */
        struct stat status;
        const bool contested = flock(fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK;
        if (!contested && (fstat(fd, &status) < 0 || status.st_nlink)) return fd;
        close(fd);
    }
}

/* Writes beside the target, then renames. `old` is the file that stands there, if any. */
static int swap_in(const char *target, const struct stat *old, const void *data, size_t size, mode_t mode)
{
    char copy[PATH_MAX], temporary[PATH_MAX + 64];
    snprintf(copy, sizeof copy, "%s", target);
    const char *folder = dirname(copy);
    remove_abandoned(folder);
    const int fd = create_temporary(folder, temporary, sizeof temporary, old ? 0600 : mode);
    if (fd < 0) return fd;
    if (old) {
        (void)!fchown(fd, old->st_uid, old->st_gid); /* only root can, and only root needs to */
        fchmod(fd, old->st_mode & 0777);
    } else {
        give_to_owner_of(folder, temporary);
    }
    int result = write_and_sync(fd, data, size);
    if (result == 0 && rename(temporary, target) < 0) result = -errno;
    if (result < 0) unlink(temporary);
    close(fd);
    /* The new name lasts through a power cut only once the folder is on disk too. */
    if (result == 0) write_and_close(open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), NULL, 0);
    return result;
}

int fbk_file_replace(const char *path, const void *data, size_t size, mode_t mode)
{
    struct stat old;
    char target[PATH_MAX];
    int result;
    if (stat(path, &old) < 0)
        result = errno == ENOENT ? swap_in(path, NULL, data, size, mode) : -errno;
    else if (!S_ISREG(old.st_mode)) /* /dev/stdout or a pipe must stay what it is */
        result = write_and_close(open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), data, size);
    else if (!realpath(path, target) || faccessat(AT_FDCWD, target, W_OK, AT_EACCESS) < 0)
        result = -errno;
    else
        result = swap_in(target, &old, data, size, mode);
    return result < 0 ? FBK_FAIL(-result, "cannot write %s: %s", path, strerror(-result)) : 0;
}

int fbk_make_parents(const char *path, mode_t mode)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = strchr(folder + (*folder == '/'), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (mkdir(folder, mode) == 0) {
            char parent[PATH_MAX + 3];
            snprintf(parent, sizeof parent, "%s/..", folder);
            give_to_owner_of(parent, folder);
        } else if (errno != EEXIST) {
            return FBK_FAIL(errno, "cannot make the folder %s: %s", folder, strerror(errno));
        }
        *slash = '/';
    }
    return 0;
}

int fbk_open_private(const char *path)
{
    struct stat status;
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0600);
    if (fd < 0) return -errno;
    if (fstat(fd, &status) == 0 && (!S_ISREG(status.st_mode) || (fchmod(fd, 0600) == 0 && ftruncate(fd, 0) == 0)))
        return fd;
    const int code = errno;
    close(fd);
    return -code;
}
