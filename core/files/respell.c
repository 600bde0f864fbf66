/* Each folder is read once and its names kept, so that loading all of its files does not read it for each. */
#include "core/files/respell.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"

#include <dirent.h>
#include <pthread.h>
#include <search.h>
#include <sys/stat.h>
#include <unistd.h>

/* A folder's time of change advances in steps. A listing made within one step of a change may have missed the next. */
#define TIME_STEP (20 * FBK_MILLISECOND)

struct listing {
    dev_t device;
    ino_t inode;
    int64_t changed;
    bool settled;
    struct dirent **entries; /* in the order of fbk_compare_names */
    int count;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *listings; /* a tree for tsearch */

static int folded(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : (uint8_t)character;
}

int fbk_compare_names(const char *first, const char *second)
{
    while (*first && (*first == *second || folded(*first) == folded(*second))) first++, second++;
    return folded(*first) - folded(*second);
}

static int compare_entries(const struct dirent **first, const struct dirent **second)
{
    return fbk_compare_names((*first)->d_name, (*second)->d_name);
}

static int compare_with_entry(const void *name, const void *entry)
{
    return fbk_compare_names(name, (*(struct dirent *const *)entry)->d_name);
}

static int compare_folders(const void *first, const void *second)
{
    const struct listing *a = first, *b = second;
    return a->inode != b->inode ? (a->inode < b->inode ? -1 : 1) : (a->device > b->device) - (a->device < b->device);
}

/* NULL if there is no such folder. */
static const struct listing *list_folder(const char *path)
{
    struct stat folder;
    if (stat(path, &folder) < 0) return NULL;
    const struct listing key = { .device = folder.st_dev, .inode = folder.st_ino };
    struct listing **found = tfind(&key, &listings, compare_folders), *listing = found ? *found : malloc(sizeof key);
    if (!listing) return NULL;
    if (!found) {
        *listing = key;
        if (!tsearch(listing, &listings, compare_folders)) return free(listing), NULL;
    }
    if (listing->settled && listing->changed == fbk_nanoseconds(folder.st_ctim)) return listing;

    while (listing->count > 0) free(listing->entries[--listing->count]);
    free(listing->entries);
    listing->entries = NULL;
    listing->changed = fbk_nanoseconds(folder.st_ctim);
    const int64_t age = fbk_read_clock(CLOCK_REALTIME) - listing->changed;
    listing->count = scandir(path, &listing->entries, NULL, compare_entries);
    listing->settled = listing->count >= 0 && llabs(age) > TIME_STEP;
    return listing;
}

/* `name` is the last part of `path`. Returns how many entries it could mean, and takes the spelling of an only one. */
static int respell_part(char *path, char *name)
{
    const char first = *name;
    *name = 0;
    const struct listing *listing = list_folder(*path ? path : ".");
    *name = first;
    if (!listing) return 0;
    if (listing->count <= 0) return access(path, F_OK) == 0; /* a folder may be open to enter, but not to list */
    struct dirent *const *const entries = listing->entries, *const *const end = entries + listing->count;
    struct dirent *const *match = bsearch(name, entries, (size_t)listing->count, sizeof(void *), compare_with_entry);
    if (!match) return 0;
    while (match > entries && compare_with_entry(name, match - 1) == 0) match--;
    int count = 0;
    for (; match + count < end && compare_with_entry(name, match + count) == 0; count++)
        if (strcmp(name, match[count]->d_name) == 0) return 1;
    if (count == 1) memcpy(name, (*match)->d_name, strlen(name));
    return count;
}

int fbk_respell_path(char *path, size_t first)
{
    for (char *at = path + first; (at = strchr(at, '\\'));) *at = '/';
    int result = 0;
    pthread_mutex_lock(&lock);
    for (char *name = path + first + strspn(path + first, "/"); *name && !result; name += strspn(name, "/")) {
        char *end = strchrnul(name, '/');
        const char separator = *end;
        *end = 0;
        /* The folders on the way are usually spelt right, and then need no listing. */
        const int matches = separator && access(path, F_OK) == 0 ? 1 : respell_part(path, name);
        if (matches > 1)
            result = FBK_FAIL(EINVAL, "%s could mean %d names that differ only in letter case; spell one exactly", path,
                              matches);
        if (!matches) result = -ENOENT;
        *end = separator;
        name = end;
    }
    pthread_mutex_unlock(&lock);
    return result;
}
