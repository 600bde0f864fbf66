#include "core/files/asset.h"

#include "core/error.h"
#include "core/files/pack.h"
#include "core/files/respell.h"
#include "core/memory.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void (*fbk_asset_observer)(const char *path);

static pthread_once_t program_once = PTHREAD_ONCE_INIT;
static char program_path[PATH_MAX];
static const char *program_folder = ".", *program_name;

static void find_program(void)
{
    program_name = program_invocation_short_name;
    char *slash =
        readlink("/proc/self/exe", program_path, sizeof program_path - 1) > 0 ? strrchr(program_path, '/') : NULL;
    if (!slash) return;
    *slash = 0;
    program_folder = program_path;
    program_name = slash + 1;
}

const char *fbk_program_name(void)
{
    pthread_once(&program_once, find_program);
    return program_name;
}

const char *fbk_program_folder(void)
{
    pthread_once(&program_once, find_program);
    return program_folder;
}

static int map_descriptor(int fd, const char *path, struct fbk_asset *asset)
{
    struct stat file;
    if (fstat(fd, &file) < 0) return FBK_FAIL(errno, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(file.st_mode)) return FBK_FAIL(EINVAL, "%s is not a regular file", path);
    if (file.st_size == 0) return FBK_FAIL(EINVAL, "%s is empty", path);
    if (file.st_size > FBK_MAX_ASSET_BYTES) return FBK_FAIL(EFBIG, "%s is larger than the limit of 1 GiB", path);
    const uint8_t *data = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (data == MAP_FAILED) return FBK_FAIL(errno, "cannot read %s: %s", path, strerror(errno));
    asset->data = data;
    asset->size = (size_t)file.st_size;
    return 0;
}

/* Takes over `path`, which is NULL if memory ran out. */
static int map_file(char *path, struct fbk_asset *asset)
{
    if (!path) return fbk_failure();
    const int flags = O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
    int fd = open(path, flags);
    if (fd < 0 && errno == ENOENT) {
        if (fbk_respell_path(path) < 0) {
            free(path);
            return fbk_failure();
        }
        fd = open(path, flags);
    }
    const int result =
        fd < 0 ? FBK_FAIL(errno, "cannot open %s: %s", path, strerror(errno)) : map_descriptor(fd, path, asset);
    if (fd >= 0) close(fd);
    if (result < 0)
        free(path);
    else
        asset->path = path;
    return result;
}

static bool stands_alone(const char *name)
{
    const size_t dots = strspn(name, ".");
    return dots <= 2 && (name[dots] == '/' || (dots && name[dots] == '\\'));
}

int fbk_asset_open_loose(const char *name, struct fbk_asset *asset)
{
    *asset = (struct fbk_asset){ 0 };
    if (!name || !*name) return FBK_FAIL(EINVAL, "no file name was given");
    if (stands_alone(name)) return map_file(fbk_format("%s", name), asset);

    const char *folder = fbk_program_folder(), *program = fbk_program_name();
    int result = map_file(fbk_format("%s/%s", folder, name), asset);
    if (result == -ENOENT) result = map_file(fbk_format("%s/../share/%s/%s", folder, program, name), asset);
    if (result == -ENOENT) result = map_file(fbk_format("./%s", name), asset);
    if (result != -ENOENT) return result;
    return FBK_FAIL(ENOENT, "cannot find %s in %s, in ../share/%s from there, or in the current folder", name, folder,
                    program);
}

int fbk_asset_open(const char *name, struct fbk_asset *asset)
{
    const bool loose_first = !name || !*name || stands_alone(name);
    *asset = (struct fbk_asset){ 0 };
    const int loose = loose_first ? fbk_asset_open_loose(name, asset) : -ENOENT;
    if (loose != -ENOENT || !name) return loose;
    const int packed = fbk_packs_find(name, asset);
    if (packed) return FBK_MIN(packed, 0);
    return loose_first ? loose : fbk_asset_open_loose(name, asset);
}

int fbk_asset_open_as(const char *name, enum fbk_blob_kind kind, struct fbk_asset *asset)
{
    const int result = fbk_asset_open(name, asset);
    if (result < 0 || asset->kind == FBK_BLOB_FILE || asset->kind == kind) return result;
    fbk_set_error(EINVAL, "%s is another kind of file than this call loads", asset->path);
    fbk_asset_close(asset);
    return fbk_failure();
}

int fbk_asset_open_beside(const char *path, const char *name, struct fbk_asset *asset)
{
    *asset = (struct fbk_asset){ 0 };
    if (!*name) return FBK_FAIL(EINVAL, "%s gives an empty file name", path);
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    int result = fbk_packs_find_beside(path, name, asset);
    if (!result) result = map_file(fbk_format("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name), asset);
    if (!result && fbk_asset_observer) fbk_asset_observer(asset->path);
    return result < 0 ? FBK_FAIL(-result, "%s needs another file: %s", path, fbk_error()) : 0;
}

void fbk_asset_close(struct fbk_asset *asset)
{
    const union {
        const uint8_t *data;
        void *mapping;
    } bytes = { asset->data };
    if (asset->pack)
        fbk_pack_release(asset->pack);
    else if (bytes.mapping)
        munmap(bytes.mapping, asset->size);
    free(asset->path);
    *asset = (struct fbk_asset){ 0 };
}
