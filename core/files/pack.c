#include "core/files/pack.h"

#include "core/error.h"
#include "core/files/checksum.h"
#include "core/files/program.h"
#include "core/memory.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* Only the directory is held. Each blob is read when it is asked for. */
struct fbk_pack {
    struct fbk_pack *older;
    struct fbk_loose_file file; /* its path stands as a folder in the paths of its assets */
    size_t path_length;
    const uint8_t *data; /* the directory; or all of a pack in memory, which has no descriptor */
    uint8_t *owned;
    const struct fbk_pack_entry *entries;
    uint32_t count;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static fbk_pack *newest, *own;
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

static int check_header(const struct fbk_loose_file *file, const struct fbk_pack_header *header)
{
    if (memcmp(header->signature, FBK_PACK_SIGNATURE, sizeof header->signature) != 0)
        return FBK_FAIL(EINVAL, "%s is no pack; make one with `fbkit pack`", file->path);
    if (header->version != FBK_PACK_VERSION)
        return FBK_FAIL(ENOTSUP, "%s is a pack of version %u, and this fbkit reads version %d; update fbkit",
                        file->path, (unsigned)header->version, FBK_PACK_VERSION);
    if (header->size > file->size)
        return FBK_FAIL(EINVAL, "%s is truncated: it has %zu of its %u bytes", file->path, file->size,
                        (unsigned)header->size);
    return 0;
}

static int read_part(const fbk_pack *pack, size_t offset, size_t size, const uint8_t **data, uint8_t **owned)
{
    if (pack->file.fd < 0) {
        *data = pack->data + offset;
        return 0;
    }
    *data = *owned = fbk_alloc_unzeroed(size, 1);
    return *owned ? fbk_loose_read(&pack->file, offset, *owned, size) : fbk_failure();
}

static int read_directory(fbk_pack *pack)
{
    struct fbk_pack_header header = { 0 };
    if (pack->file.size >= sizeof header && pack->data) memcpy(&header, pack->data, sizeof header);
    if (pack->file.size >= sizeof header && !pack->data && fbk_loose_read(&pack->file, 0, &header, sizeof header) < 0)
        return fbk_failure();
    if (check_header(&pack->file, &header) < 0) return fbk_failure();
    bool valid = header.names_end <= header.size &&
                 sizeof header + (uint64_t)header.count * sizeof *pack->entries < header.names_end;
    if (valid && read_part(pack, 0, header.names_end, &pack->data, &pack->owned) < 0) return fbk_failure();
    const size_t covered = offsetof(struct fbk_pack_header, size);
    valid = valid && !pack->data[header.names_end - 1] &&
            fbk_crc32(0, pack->data + covered, header.names_end - covered) == header.checksum;
    const struct fbk_pack_entry *entries = valid ? (const struct fbk_pack_entry *)(pack->data + sizeof header) : NULL;
    for (uint32_t i = 0; valid && i < header.count; i++)
        valid = entries[i].name < header.names_end && entries[i].offset % FBK_PACK_ALIGNMENT == 0 &&
                (uint64_t)entries[i].offset + entries[i].size <= header.size && entries[i].kind <= FBK_BLOB_TREE;
    pack->entries = entries;
    pack->count = header.count;
    return valid ? 0 : FBK_FAIL(EINVAL, "%s is corrupt: its directory fails its checksum", pack->file.path);
}

static void free_pack(fbk_pack *pack)
{
    fbk_loose_close(&pack->file);
    free(pack->owned);
    free(pack);
}

/* Takes over the file. `memory` is NULL for a pack on disk. */
static fbk_pack *make_pack(struct fbk_loose_file *file, const uint8_t *memory)
{
    fbk_pack *pack = fbk_alloc(1, sizeof *pack);
    if (!pack) {
        fbk_loose_close(file);
        return NULL;
    }
    *pack = (fbk_pack){ .file = *file, .path_length = strlen(file->path), .data = memory };
    if (read_directory(pack) == 0) return pack;
    free_pack(pack);
    return NULL;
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
    struct fbk_loose_file file;
    return fbk_loose_open(name, &file) < 0 ? NULL : mount(make_pack(&file, NULL));
}

fbk_pack *fbk_pack_open_memory(const void *data, size_t size)
{
    static atomic_int opened;
    if (!data || (uintptr_t)data % sizeof(uint32_t))
        return FBK_FAIL_NULL(EINVAL, "a pack in memory must start on a multiple of 4 bytes");
    struct fbk_loose_file file = { .fd = -1, .size = size, .path = fbk_format("(linked pack %d)", ++opened) };
    return file.path ? mount(make_pack(&file, data)) : NULL;
}

void fbk_pack_close(fbk_pack *pack)
{
    if (!pack) return;
    pthread_mutex_lock(&lock);
    fbk_pack **link = &newest;
    while (*link != pack) link = &(*link)->older;
    *link = pack->older;
    pthread_mutex_unlock(&lock);
    free_pack(pack);
}

static const char *name_at(const fbk_pack *pack, uint32_t index)
{
    return (const char *)pack->data + pack->entries[index].name;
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

/* A damaged pack fails every load that reaches it, so that the damage is not hidden. */
static int open_own(void)
{
    struct fbk_loose_file file;
    char *name = fbk_format("%s.pack", fbk_program_name());
    const int result = name ? fbk_loose_open_own(name, &file) : fbk_failure();
    free(name);
    if (result == 0) own = make_pack(&file, NULL);
    looked_for_own = own || result == -ENOENT;
    return looked_for_own ? 0 : fbk_failure();
}

/* Any letter case will do, as with files. Returns the entry's index. */
static int search(const fbk_pack *pack, const char *name)
{
    const uint32_t low = first_from(pack, name);
    uint32_t end = low;
    for (; end < pack->count && fbk_compare_names(name_at(pack, end), name) == 0; end++)
        if (strcmp(name_at(pack, end), name) == 0) return (int)end;
    if (end - low < 2) return end > low ? (int)low : -ENOENT;
    return FBK_FAIL(EINVAL, "%s could mean several names in %s that differ only in letter case; spell one exactly",
                    name, pack->file.path);
}

/* Reads a piece at a time, so that a long piece of music never has to fit in memory. */
static bool file_has_checksum(const struct fbk_loose_file *file, uint32_t checksum)
{
    struct fbk_sums sums = { 0 };
    uint32_t words[4096];
    for (size_t at = 0;; at += sizeof words) {
        const size_t size = FBK_MIN(file->size - at, sizeof words);
        if (fbk_loose_read(file, at, words, size) < 0) return false;
        for (size_t i = 0; i < size / 4; i++) fbk_sums_add(&sums, words[i]);
        if (size < sizeof words) return fbk_fletcher_finish(sums, words + size / 4, size % 4) == checksum;
    }
}

static int read_blob(const fbk_pack *pack, uint32_t index, size_t most_bytes, struct fbk_asset *asset)
{
    const struct fbk_pack_entry entry = pack->entries[index];
    const bool streams = most_bytes && entry.size > most_bytes && pack->file.fd >= 0;
    asset->size = streams ? most_bytes : entry.size;
    asset->kind = (enum fbk_blob_kind)entry.kind;
    asset->path = fbk_alloc(pack->path_length + strlen(name_at(pack, index)) + 2, 1);
    if (!asset->path || read_part(pack, entry.offset, asset->size, &asset->data, &asset->owned) < 0)
        return fbk_failure();
    stpcpy(stpcpy(stpcpy(asset->path, pack->file.path), "/"), name_at(pack, index));
    if (streams) {
        const int fd = fcntl(pack->file.fd, F_DUPFD_CLOEXEC, 0);
        if (fd < 0) return FBK_FAIL(errno, "cannot open %s: %s", asset->path, strerror(errno));
        asset->large = (struct fbk_loose_file){ fd, entry.offset, entry.size, fbk_format("%s", asset->path) };
        if (!asset->large.path) return close(fd), fbk_failure();
    }
    if (streams ? file_has_checksum(&asset->large, entry.checksum)
                : fbk_fletcher(asset->data, entry.size) == entry.checksum)
        return 0;
    return FBK_FAIL(EINVAL, "%s is corrupt, or has changed since it was opened: %s in it fails its checksum",
                    pack->file.path, name_at(pack, index));
}

static int find_in(const fbk_pack *pack, const char *name, struct fbk_asset *asset, size_t most_bytes)
{
    char normal[PATH_MAX];
    if (!pack || !memccpy(normal, name, 0, sizeof normal)) return -ENOENT;
    fbk_normalise_name(normal);
    const int index = search(pack, normal);
    if (index < 0) return index;
    *asset = (struct fbk_asset){ 0 };
    if (read_blob(pack, (uint32_t)index, most_bytes, asset) == 0) return 0;
    fbk_asset_close(asset);
    return fbk_failure();
}

int fbk_packs_find(const char *name, struct fbk_asset *asset, size_t most_bytes)
{
    int result = -ENOENT;
    pthread_mutex_lock(&lock);
    for (const fbk_pack *pack = newest; pack && result == -ENOENT; pack = pack->older)
        result = find_in(pack, name, asset, most_bytes);
    pthread_mutex_unlock(&lock);
    return result;
}

int fbk_own_pack_find(const char *name, struct fbk_asset *asset, size_t most_bytes)
{
    pthread_mutex_lock(&lock);
    const int result = looked_for_own || open_own() == 0 ? find_in(own, name, asset, most_bytes) : fbk_failure();
    pthread_mutex_unlock(&lock);
    return result;
}

static bool is_within(const fbk_pack *pack, const char *path)
{
    return pack && strncmp(path, pack->file.path, pack->path_length) == 0 && path[pack->path_length] == '/';
}

static const fbk_pack *pack_of(const char *path)
{
    for (const fbk_pack *pack = newest; pack; pack = pack->older)
        if (is_within(pack, path)) return pack;
    return is_within(own, path) ? own : NULL;
}

int fbk_packs_find_with(const char *path, const char *name, struct fbk_asset *asset)
{
    pthread_mutex_lock(&lock);
    const int result = find_in(pack_of(path), name, asset, 0);
    pthread_mutex_unlock(&lock);
    return result;
}

const char *fbk_packs_name_of(const char *path, bool *is_own)
{
    pthread_mutex_lock(&lock);
    const fbk_pack *pack = pack_of(path);
    const char *name = pack ? path + pack->path_length + 1 : NULL;
    *is_own = pack == own;
    pthread_mutex_unlock(&lock);
    return name;
}
