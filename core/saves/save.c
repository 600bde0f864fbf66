#include "core/saves/save.h"

#include "core/error.h"
#include "core/files/checksum.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/recording/recording.h"
#include "core/saves/folder.h"
#include "core/settings.h"

#include <endian.h>
#include <stdio.h>
#include <unistd.h>

enum { FORMAT = 1, MAX_NAME = 64 };
#define SIGNATURE "fbksave\n"

/* The numbers are little-endian. The checksum covers all that follows it, to the file's end. */
struct header {
    char signature[8];
    uint32_t format, checksum, version, size;
};

static char game_name[MAX_NAME + 1];

static uint32_t checksum_of(const uint8_t *bytes, size_t size)
{
    const size_t skipped = offsetof(struct header, version);
    return htole32(fbk_crc32(0, bytes + skipped, size - skipped));
}

int fbk_record_decode(const char *path, const uint8_t *bytes, size_t size, struct fbk_record *record)
{
    struct header header;
    fbk_copy_sized(&header, sizeof header, bytes, size);
    const bool has_header = size >= sizeof header && memcmp(header.signature, SIGNATURE, sizeof header.signature) == 0;
    if (has_header && le32toh(header.format) > FORMAT)
        return FBK_FAIL(EBADMSG, "%s was saved by a newer fbkit, or is damaged: upgrade the game", path);
    if (!has_header || le32toh(header.format) != FORMAT || le32toh(header.size) != size - sizeof header ||
        header.checksum != checksum_of(bytes, size))
        return FBK_FAIL(EBADMSG, "%s is damaged, or is no saved record", path);
    *record = (struct fbk_record){ (int)le32toh(header.version), bytes + sizeof header, size - sizeof header };
    return 0;
}

static int check_name(const char *name)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (name && *name && !name[strspn(name, allowed)] && strlen(name) <= MAX_NAME) return 0;
    return FBK_FAIL(EINVAL, "'%.80s' cannot name a save: use 1 to %d letters, digits, - and _", name ? name : "",
                    MAX_NAME);
}

int fbk_save_set_game(const char *game)
{
    if (game && check_name(game) < 0) return fbk_failure();
    snprintf(game_name, sizeof game_name, "%s", game ? game : "");
    return 0;
}

static bool is_replayed(void)
{
    return fbk_replaying() && !fbk_resuming();
}

/* NULL in a replay too, which touches no file. */
static char *record_path(const char *name, bool for_writing)
{
    if (is_replayed() || check_name(name) < 0) return NULL;
    char *folder = fbk_save_folder(game_name, for_writing);
    char *path = folder ? fbk_format("%s/%s.save", folder, name) : NULL;
    free(folder);
    return path;
}

/* Ends each call: frees its path, and gives the result that a replay must repeat. */
static int finish(char *path, int32_t result)
{
    free(path);
    fbk_observe(FBK_OBSERVED_SAVE, &result, sizeof result);
    if (result < 0 && is_replayed()) return FBK_FAIL(-result, "a save failed in the recording: %s", strerror(-result));
    return result;
}

/* The caller frees file->data. */
static int load(const char *path, struct fbk_bytes *file, struct fbk_record *record)
{
    const int result = fbk_file_read(path, sizeof(struct header) + FBK_SAVE_MAX_BYTES, file);
    return result < 0 ? result : fbk_record_decode(path, file->data, file->size, record);
}

/* A record that is damaged, or that a later version wrote, is copied before it is replaced. */
static int keep_if_strange(const char *path, int version)
{
    struct fbk_bytes file;
    struct fbk_record record = { 0 };
    int result = load(path, &file, &record);
    if (result == -EBADMSG || (result == 0 && record.version > version)) {
        char *copy = fbk_format("%s.%08x", path, fbk_crc32(0, file.data, file.size));
        result = copy ? fbk_file_replace(copy, file.data, file.size, 0600) : fbk_failure();
        free(copy);
    }
    free(file.data);
    return result == -ENOENT ? 0 : result;
}

static int write_record(const char *path, int version, const void *data, size_t size)
{
    if (size && !data) return FBK_FAIL(EINVAL, "cannot write %s: its data is NULL", path);
    if (size > FBK_SAVE_MAX_BYTES) return FBK_FAIL(EFBIG, "cannot write %s: a record's limit is 1 MiB", path);
    if (fbk_make_parents(path, 0700) < 0 || keep_if_strange(path, version) < 0) return fbk_failure();
    struct header *header = fbk_alloc(1, sizeof *header + size);
    if (!header) return fbk_failure();
    *header = (struct header){ SIGNATURE, htole32(FORMAT), 0, htole32((uint32_t)version), htole32((uint32_t)size) };
    if (size) memcpy(header + 1, data, size);
    header->checksum = checksum_of((const uint8_t *)header, sizeof *header + size);
    const int result = fbk_file_replace(path, header, sizeof *header + size, 0600);
    free(header);
    return result;
}

/* A game that saves after fbk_close must not store what happened in a replay either. */
static bool replay_is_over(void)
{
    return !fbk_replaying() && fbk_setting("FBKIT_REPLAY");
}

int fbk_save_write(const char *name, int version, const void *data, size_t size)
{
    if (replay_is_over()) return 0;
    char *path = record_path(name, true);
    return finish(path, path ? write_record(path, version, data, size) : fbk_failure());
}

static int read_record(const char *path, int version, void *data, size_t size)
{
    struct fbk_bytes file;
    struct fbk_record record = { 0 };
    int result = load(path, &file, &record);
    if (result == 0 && record.version != version)
        result = FBK_FAIL(ENOMSG, "%s has version %d, not %d", path, record.version, version);
    if (result == 0 && size && record.size) memcpy(data, record.data, FBK_MIN(size, record.size));
    free(file.data);
    return result < 0 ? result : (int)record.size;
}

int fbk_save_read(const char *name, int version, void *data, size_t size)
{
    if (!data) size = 0;
    char *path = record_path(name, false);
    const int result = finish(path, path ? read_record(path, version, data, size) : fbk_failure());
    if (result > 0 && size) fbk_observe(FBK_OBSERVED_SAVE, data, FBK_MIN(size, (size_t)result));
    return result;
}

int fbk_save_remove(const char *name)
{
    if (replay_is_over()) return 0;
    char *path = record_path(name, true);
    int result = path ? 0 : fbk_failure();
    if (path && unlink(path) < 0 && errno != ENOENT)
        result = FBK_FAIL(errno, "cannot remove %s: %s", path, strerror(errno));
    return finish(path, result);
}
