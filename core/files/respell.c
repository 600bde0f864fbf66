#include "core/files/respell.h"

#include "core/error.h"

#include <dirent.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* `name` is the end of `path`. Returns how many of its folder's entries match it, and copies the only one over it. */
static int match_in_folder(char *path, char *name)
{
    const char first = *name;
    *name = 0;
    DIR *folder = opendir(*path ? path : ".");
    *name = first;
    if (!folder) return 0;
    const size_t length = strlen(name);
    char found[sizeof((struct dirent *)0)->d_name];
    int matches = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcasecmp(entry->d_name, name) != 0) continue;
        memcpy(found, entry->d_name, length);
        matches++;
    }
    closedir(folder);
    if (matches == 1) memcpy(name, found, length);
    return matches;
}

int fbk_respell_path(char *path)
{
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = strchrnul(name, '/');
        const char separator = *end;
        *end = 0;
        const int matches = access(path, F_OK) == 0 ? 1 : match_in_folder(path, name);
        if (matches > 1)
            return FBK_FAIL(EINVAL, "%s could mean %d names that differ only in letter case; spell one exactly", path,
                            matches);
        *end = separator;
        if (!matches) break;
        name = end;
    }
    return 0;
}
