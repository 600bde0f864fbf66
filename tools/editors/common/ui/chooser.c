/* The file chooser. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/editors/common/ui/dialog.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>

struct listing {
    char **names; /* a folder's ends with a slash */
    size_t count, capacity;
};

int absolute_path(const char *typed, char path[PATH_MAX])
{
    const char *name = basename(typed);
    char folder[PATH_MAX], real[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - typed), typed);
    if (!realpath(folder, real)) return FBK_FAIL(errno, "cannot find the folder of %s: %s", typed, strerror(errno));
    if (snprintf(folder, sizeof folder, "%s/%s", real[1] ? real : "", name) >= PATH_MAX)
        return FBK_FAIL(ENAMETOOLONG, "that name is too long");
    memcpy(path, folder, PATH_MAX);
    return 0;
}

static bool is_wanted(const char *name, const char *extensions)
{
    const char *dot = strrchr(name, '.'), *found = extensions && dot ? strcasestr(extensions, dot) : NULL;
    return !extensions || (found && found[strlen(dot)] <= ' ');
}

static int folders_first(const void *left, const void *right)
{
    const char *a = *(char *const *)left, *b = *(char *const *)right;
    const int kind = !strchr(a, '/') - !strchr(b, '/');
    return kind ? kind : strverscmp(a, b);
}

static void add(struct listing *listing, const char *name, bool is_folder)
{
    char **names = fbk_grow(listing->names, &listing->capacity, listing->count + 1, sizeof *names);
    if (!names) return;
    listing->names = names;
    names[listing->count] = fbk_format("%s%s", name, is_folder ? "/" : "");
    if (names[listing->count]) listing->count++;
}

static struct listing list_folder(const char *path, const char *extensions)
{
    struct listing listing = { 0 };
    if (path[1]) add(&listing, "..", true);
    const size_t unsorted = listing.count;
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat status;
        if (*entry->d_name == '.' || fstatat(dirfd(folder), entry->d_name, &status, 0) < 0) continue;
        if (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && is_wanted(entry->d_name, extensions)))
            add(&listing, entry->d_name, S_ISDIR(status.st_mode));
    }
    if (folder) closedir(folder);
    if (listing.count) qsort(listing.names + unsorted, listing.count - unsorted, sizeof(char *), folders_first);
    return listing;
}

static bool ask(struct ui *ui, const struct chooser *chooser, const char *folder, char name[PATH_MAX])
{
    const struct listing listing = list_folder(folder, chooser->extensions);
    const size_t length = strlen(folder), cut = length > 56 ? length - 55 : 0;
    char place[64];
    snprintf(place, sizeof place, "%s%.56s", cut ? "…" : "", folder + cut);
    fbk_make_printable(place);
    struct dialog dialog = { .title = chooser->title,
                             .text = place,
                             .buttons = { chooser->button, "Cancel" },
                             .items = listing.names,
                             .count = (int)listing.count,
                             .chosen = -1,
                             .field_size = PATH_MAX };
    dialog.field = name;
    const bool answered = dialog_run(ui, &dialog) == 0;
    for (size_t i = 0; i < listing.count; i++) free(listing.names[i]);
    free(listing.names);
    return answered;
}

/* What a typed name means in a folder. A folder comes back with a slash at its end. */
static int resolve(const struct chooser *chooser, const char *folder, const char *name, char path[PATH_MAX])
{
    const char *home = getenv("HOME");
    if (home && name[0] == '~' && (!name[1] || name[1] == '/'))
        folder = home, name++;
    else if (name[0] == '/')
        folder = "";
    char joined[3 * PATH_MAX];
    const int length = snprintf(joined, sizeof joined - 16, "%.4095s%s", folder, name);
    struct stat status;
    const bool exists = stat(joined, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        snprintf(joined + length, 16, "/");
    else if (exists ? !S_ISREG(status.st_mode) : !chooser->saving)
        return FBK_FAIL(ENOENT, "There is no file named %s.", name);
    else if (!exists && chooser->extensions && !strchr(basename(name), '.'))
        snprintf(joined + length, 16, "%.*s", (int)strcspn(chooser->extensions, " "), chooser->extensions);
    return absolute_path(joined, path);
}

bool choose_file(struct ui *ui, const struct chooser *chooser, char path[PATH_MAX])
{
    char folder[PATH_MAX], name[PATH_MAX], found[PATH_MAX] = "";
    snprintf(folder, sizeof folder, "%.*s", (int)(basename(path) - path), path);
    snprintf(name, sizeof name, "%s", chooser->saving ? basename(path) : "");
    while (ask(ui, chooser, folder, name)) {
        if (resolve(chooser, folder, name, found) < 0) {
            dialog_tell(ui, chooser->title, fbk_error());
        } else if (*basename(found)) {
            memcpy(path, found, PATH_MAX);
            return true;
        } else {
            memcpy(folder, found, PATH_MAX);
            snprintf(name, sizeof name, "%s", chooser->saving ? basename(path) : "");
        }
    }
    return false;
}
