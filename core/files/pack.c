#include "core/files/pack.h"

#include "core/error.h"
#include "core/files/checksum.h"
#include "core/files/respell.h"
#include "core/memory.h"

#include <dirent.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOOSE_FOLDERS = 3 };

struct fbk_pack {
    struct fbk_pack *older;
    struct fbk_asset file; /* its path stands as a folder in the paths of its assets */
    size_t path_length;
    bool mapped;
    atomic_int users;
    const struct fbk_pack_entry *entries;
    uint32_t count;
    /* For the program's own pack: the folders that hold loose copies of its files, and when it was written. */
    char *sources[LOOSE_FOLDERS];
    struct timespec made;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static fbk_pack *newest;
static bool looked_for_own;

void fbk_normalise_name(char *name)
{
    char *const root = name + (*name == '/'), *floor = root, *to = root;
    for (const char *from = root; *from;) {
        size_t length = 0;
        while (from[length] && from[length] != '/' && from[length] != '\\') length++;
        const bool up = length == 2 && from[0] == '.' && from[1] == '.', last = !from[length];
        if (up && to > floor) {
            while (--to > floor && *to != '/') continue;
        } else if (length > 1 || (length && *from != '.')) {
            if (to > root) *to++ = '/';
            to = (char *)memmove(to, from, length) + length;
            if (up) floor = to;
        }
        if (last) break;
        from += length + 1;
    }
    *to = 0;
}

static int folded(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : (uint8_t)character;
}

int fbk_compare_names(const char *first, const char *second)
{
    while (*first && (*first == *second || folded(*first) == folded(*second))) first++, second++;
    return folded(*first) - folded(*second);
}

static int check_directory(const struct fbk_asset *file)
{
    const struct fbk_pack_header *header = (const struct fbk_pack_header *)file->data;
    const size_t covered = offsetof(struct fbk_pack_header, size);
    if (file->size < sizeof *header || memcmp(header->signature, FBK_PACK_SIGNATURE, sizeof header->signature) != 0)
        return FBK_FAIL(EINVAL, "%s is no pack; make one with `fbkit pack`", file->path);
    if (header->version != FBK_PACK_VERSION)
        return FBK_FAIL(ENOTSUP, "%s is a pack of version %u, and this fbkit reads version %d; update fbkit",
                        file->path, (unsigned)header->version, FBK_PACK_VERSION);
    if (header->size > file->size)
        return FBK_FAIL(EINVAL, "%s is truncated: it has %zu of its %u bytes", file->path, file->size,
                        (unsigned)header->size);
    const struct fbk_pack_entry *entries = (const struct fbk_pack_entry *)(header + 1);
    bool sound = header->names_end <= header->size &&
                 sizeof *header + (uint64_t)header->count * sizeof *entries < header->names_end &&
                 !file->data[header->names_end - 1] &&
                 fbk_crc32(0, file->data + covered, header->names_end - covered) == header->checksum;
    for (uint32_t i = 0; sound && i < header->count; i++)
        sound = entries[i].name < header->names_end && entries[i].offset % FBK_PACK_ALIGNMENT == 0 && entries[i].size &&
                (uint64_t)entries[i].offset + entries[i].size <= header->size && entries[i].kind <= FBK_BLOB_TREE;
    return sound ? 0 : FBK_FAIL(EINVAL, "%s is corrupt: its directory fails its checksum", file->path);
}

void fbk_pack_release(fbk_pack *pack)
{
    if (--pack->users) return;
    if (!pack->mapped) pack->file.data = NULL;
    fbk_asset_close(&pack->file);
    for (int i = 0; i < LOOSE_FOLDERS; i++) free(pack->sources[i]);
    free(pack);
}

/* Takes over the file. */
static fbk_pack *make_pack(struct fbk_asset *file, bool mapped)
{
    fbk_pack *pack = check_directory(file) < 0 ? NULL : fbk_alloc(1, sizeof *pack);
    if (!pack) {
        if (!mapped) file->data = NULL;
        fbk_asset_close(file);
        return NULL;
    }
    const struct fbk_pack_header *header = (const struct fbk_pack_header *)file->data;
    *pack = (fbk_pack){ .file = *file,
                        .path_length = strlen(file->path),
                        .mapped = mapped,
                        .users = 1,
                        .entries = (const struct fbk_pack_entry *)(header + 1),
                        .count = header->count };
    return pack;
}

static fbk_pack *mount(fbk_pack *pack)
{
    if (!pack) return NULL;
    pthread_mutex_lock(&lock);
    pack->older = newest;
    newest = pack;
    pthread_mutex_unlock(&lock);
    return pack;
}

fbk_pack *fbk_pack_open(const char *name)
{
    struct fbk_asset file;
    return fbk_asset_open_loose(name, &file) < 0 ? NULL : mount(make_pack(&file, true));
}

fbk_pack *fbk_pack_open_memory(const void *data, size_t size)
{
    static atomic_int opened;
    if (!data || (uintptr_t)data % sizeof(uint32_t))
        return FBK_FAIL_NULL(EINVAL, "a pack in memory must start on a multiple of 4 bytes");
    struct fbk_asset file = { .data = data, .size = size, .path = fbk_format("(linked pack %d)", ++opened) };
    return file.path ? mount(make_pack(&file, false)) : NULL;
}

void fbk_pack_close(fbk_pack *pack)
{
    if (!pack) return;
    pthread_mutex_lock(&lock);
    fbk_pack **link = &newest;
    while (*link != pack) link = &(*link)->older;
    *link = pack->older;
    pthread_mutex_unlock(&lock);
    fbk_pack_release(pack);
}

static const char *name_at(const fbk_pack *pack, uint32_t index)
{
    return (const char *)pack->file.data + pack->entries[index].name;
}

/* The first entry that does not sort before the name. */
static uint32_t first_from(const fbk_pack *pack, const char *name)
{
    uint32_t low = 0;
    for (uint32_t high = pack->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (fbk_compare_names(name_at(pack, middle), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether the pack has a file or a folder of that name. */
static bool holds(const fbk_pack *pack, const char *name)
{
    const size_t length = strlen(name);
    for (uint32_t i = first_from(pack, name); i < pack->count && !strncasecmp(name_at(pack, i), name, length); i++)
        if (!name_at(pack, i)[length] || name_at(pack, i)[length] == '/') return true;
    return false;
}

static bool shares_a_name(const fbk_pack *pack, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) return false;
    const struct dirent *entry;
    while ((entry = readdir(folder)) && (*entry->d_name == '.' || !holds(pack, entry->d_name))) continue;
    closedir(folder);
    return entry;
}

static bool all_are_in_current_folder(const fbk_pack *pack)
{
    for (uint32_t i = 0; i < pack->count; i++)
        if (strcmp(name_at(pack, i), FBK_PACK_PALETTE) != 0 && access(name_at(pack, i), F_OK) < 0) return false;
    return true;
}

/*
 * Looks once for loose files, so that a game shipped without them pays nothing for each load. The current folder could
 * be anyone's, so it counts only if it is plainly the pack's source.
 */
static void find_sources(fbk_pack *pack)
{
    struct stat file;
    if (stat(pack->file.path, &file) < 0) return;
    pack->made = file.st_mtim;
    char **sources = pack->sources;
    sources[0] = fbk_format("%s", fbk_program_folder());
    sources[1] = fbk_format("%s/../share/%s", fbk_program_folder(), fbk_program_name());
    sources[2] = all_are_in_current_folder(pack) ? fbk_format(".") : NULL;
    for (int i = 0; i < LOOSE_FOLDERS; i++) {
        if (!sources[i] || shares_a_name(pack, sources[i])) continue;
        free(sources[i]);
        sources[i] = NULL;
    }
}

/* Opens the loose file instead if it has changed since the pack was made. Returns 1 if so, 0 if not, or an error. */
static int open_edited(const fbk_pack *pack, const char *name, struct fbk_asset *asset)
{
    for (int i = 0; i < LOOSE_FOLDERS; i++) {
        char path[PATH_MAX];
        struct stat file;
        if (!pack->sources[i] || snprintf(path, sizeof path, "%s/%s", pack->sources[i], name) >= PATH_MAX) continue;
        if (stat(path, &file) < 0 && (fbk_respell_path(path) < 0 || stat(path, &file) < 0)) continue;
        const bool newer = file.st_mtim.tv_sec == pack->made.tv_sec ? file.st_mtim.tv_nsec > pack->made.tv_nsec
                                                                    : file.st_mtim.tv_sec > pack->made.tv_sec;
        if (!newer || !S_ISREG(file.st_mode)) return 0;
        return fbk_asset_open_loose(path, asset) < 0 ? fbk_failure() : 1;
    }
    return 0;
}

/* The program's own pack comes after all that it opens. A damaged one fails every load, rather than hiding. */
static int open_own(void)
{
    const char *folder = fbk_program_folder(), *program = fbk_program_name();
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.pack", folder, program);
    if (access(path, F_OK) < 0) snprintf(path, sizeof path, "%s/../share/%s/%s.pack", folder, program, program);
    if (access(path, F_OK) == 0) {
        struct fbk_asset file;
        fbk_pack **link = &newest;
        while (*link) link = &(*link)->older;
        *link = fbk_asset_open_loose(path, &file) < 0 ? NULL : make_pack(&file, true);
        if (!*link) return fbk_failure();
        find_sources(*link);
    }
    looked_for_own = true;
    return 0;
}

/* Any letter case will do, as with files. Returns the entry's index plus 1, or 0, or an error. */
static int search(const fbk_pack *pack, const char *name)
{
    const uint32_t low = first_from(pack, name);
    uint32_t end = low;
    for (; end < pack->count && fbk_compare_names(name_at(pack, end), name) == 0; end++)
        if (strcmp(name_at(pack, end), name) == 0) return (int)end + 1;
    if (end - low < 2) return end > low ? (int)end : 0;
    return FBK_FAIL(EINVAL, "%s could mean several names in %s that differ only in letter case; spell one exactly",
                    name, pack->file.path);
}

static int find_in(fbk_pack *pack, const char *name, struct fbk_asset *asset)
{
    const int found = search(pack, name);
    if (found <= 0) return found;
    const int edited = open_edited(pack, name_at(pack, (uint32_t)found - 1), asset);
    if (edited) return edited;
    const struct fbk_pack_entry entry = pack->entries[found - 1];
    const uint8_t *data = pack->file.data + entry.offset;
    if (fbk_fletcher(data, entry.size) != entry.checksum)
        return FBK_FAIL(EINVAL, "%s is corrupt: %s in it fails its checksum", pack->file.path, name);
    char *path = fbk_alloc(pack->path_length + strlen(name) + 2, 1);
    if (!path) return fbk_failure();
    memcpy(stpcpy(stpcpy(path, pack->file.path), "/"), name_at(pack, (uint32_t)found - 1), strlen(name));
    pack->users++;
    *asset = (struct fbk_asset){ data, entry.size, path, (enum fbk_blob_kind)entry.kind, pack };
    return 1;
}

/* False if it is too long to be a name. */
static bool join(char joined[PATH_MAX], const char *folder, size_t folder_length, const char *name)
{
    const size_t size = strlen(name) + 1;
    if (folder_length + size > PATH_MAX) return false;
    memcpy(mempcpy(joined, folder, folder_length), name, size);
    fbk_normalise_name(joined);
    return true;
}

int fbk_packs_find(const char *name, struct fbk_asset *asset)
{
    char normal[PATH_MAX];
    if (!join(normal, "", 0, name)) return 0;
    pthread_mutex_lock(&lock);
    int result = looked_for_own ? 0 : open_own();
    for (fbk_pack *pack = newest; pack && !result; pack = pack->older) result = find_in(pack, normal, asset);
    pthread_mutex_unlock(&lock);
    return result;
}

int fbk_packs_find_beside(const char *path, const char *name, struct fbk_asset *asset)
{
    pthread_mutex_lock(&lock);
    fbk_pack *pack = newest;
    while (pack && (strncmp(path, pack->file.path, pack->path_length) != 0 || path[pack->path_length] != '/'))
        pack = pack->older;
    int result = 0;
    if (pack) {
        const char *own = path + pack->path_length + 1, *slash = *name == '/' ? NULL : strrchr(own, '/');
        char joined[PATH_MAX];
        if (join(joined, own, slash ? (size_t)(slash + 1 - own) : 0, name)) result = find_in(pack, joined, asset);
        if (!result) result = FBK_FAIL(ENOENT, "the pack has no %s", name);
    }
    pthread_mutex_unlock(&lock);
    return result;
}
