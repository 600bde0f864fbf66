#include "core/error.h"
#include "core/files/pack.h"
#include "core/memory.h"
#include "fb/color/file.h"
#include "sprite/load/files.h"
#include "tools/pack/pack.h"

#include <dirent.h>
#include <fbkit.h>
#include <sys/stat.h>

enum { MAX_FILES = 1 << 18, MAX_DEPTH = 32 };

void free_item(struct item *item)
{
    free(item->name);
    free(item->path);
    free(item->blob.data);
}

struct item *add_item(struct packer *packer, char *name, char *path)
{
    if (packer->count == MAX_FILES) fbk_set_error(EFBIG, "a pack holds at most %d files", MAX_FILES);
    struct item *items = name && path && packer->count < MAX_FILES
                             ? fbk_grow(packer->items, &packer->capacity, packer->count + 1, sizeof *items)
                             : NULL;
    if (!items) {
        free(name);
        free(path);
        return NULL;
    }
    packer->items = items;
    fbk_normalise_name(name);
    items[packer->count] = (struct item){ .name = name, .path = path };
    return &items[packer->count++];
}

static struct item *add_path(struct packer *packer, const char *path)
{
    const size_t length = strlen(packer->root);
    const char *name = strncmp(path, packer->root, length) == 0 ? path + length : path;
    return add_item(packer, fbk_format("%s", name), fbk_format("%s", path));
}

static int compare_items(const void *first, const void *second)
{
    const struct item *a = first, *b = second;
    const int order = fbk_compare_names(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

void sort_items(struct packer *packer)
{
    if (!packer->count) return;
    qsort(packer->items, packer->count, sizeof *packer->items, compare_items);
    struct item *kept = packer->items;
    for (struct item *item = kept + 1; item < packer->items + packer->count; item++) {
        if (compare_items(kept, item) != 0) {
            *++kept = *item;
            continue;
        }
        kept->needed |= item->needed;
        free_item(item);
    }
    packer->count = (size_t)(kept + 1 - packer->items);
}

/* Hidden files, backups, packs, code and the files of editors are nothing that a game loads, or that should ship. */
static bool is_left_out(const char *name)
{
    static const char *const extensions[] = { ".pack", ".bak", ".xcf",           ".psd",           ".kra",
                                              ".c",    ".h",   ".tiled-project", ".tiled-session", ".py" };
    for (int i = 0; i < FBK_COUNT(extensions); i++)
        if (fbk_has_extension(name, extensions[i])) return true;
    return *name == '.' || name[strlen(name) - 1] == '~';
}

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    return path && stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static int add_tree(struct packer *packer, const char *path, int depth)
{
    struct stat file;
    if (stat(path, &file) < 0) return FBK_FAIL(errno, "cannot read %s: %s", path, strerror(errno));
    if (is_same_file(packer->out, &file) || is_same_file(packer->header, &file)) return 0;
    if (!S_ISDIR(file.st_mode)) return !S_ISREG(file.st_mode) || add_path(packer, path) ? 0 : fbk_failure();
    if (depth > MAX_DEPTH)
        return FBK_FAIL(ELOOP, "folders lie more than %d deep, or a link loops: %s", MAX_DEPTH, path);
    DIR *folder = opendir(path);
    if (!folder) return FBK_FAIL(errno, "cannot read %s: %s", path, strerror(errno));
    int result = 0;
    for (const struct dirent *entry; result == 0 && (entry = readdir(folder));) {
        if (is_left_out(entry->d_name)) continue;
        char *inner = fbk_format("%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", entry->d_name);
        result = inner ? add_tree(packer, inner, depth + 1) : fbk_failure();
        free(inner);
    }
    closedir(folder);
    return result;
}

static bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static int add_line(struct packer *packer, const char *list, const struct fbk_lines *lines)
{
    char *name = fbk_format("%.*s", lines->length, lines->text);
    char *folder = name ? fbk_format("%s%s", packer->root, name) : NULL;
    struct fbk_asset file = { 0 };
    const bool added =
        folder && (is_folder(folder) ? add_tree(packer, folder, 0) == 0
                                     : fbk_open_named(list, name, &file) == 0 && add_path(packer, file.path));
    fbk_asset_close(&file);
    free(folder);
    free(name);
    return added ? 0 : FBK_FAIL(-fbk_failure(), "%s (line %d of the list)", fbk_error(), lines->number);
}

/* A DAT list is a sheet too, so it goes in itself, and brings its sprites. */
static int add_list(struct packer *packer, const char *list)
{
    struct fbk_asset file;
    if (fbk_asset_open(list, &file) < 0) return fbk_failure();
    struct fbk_lines lines;
    int result = fbk_asset_lines(&lines, &file);
    const enum file_kind kind = identify(&file);
    if (kind == FILE_SHEET || kind == FILE_MAP)
        result = add_path(packer, file.path) ? 0 : fbk_failure();
    else
        while (result == 0 && fbk_lines_next_uncommented(&lines)) result = add_line(packer, file.path, &lines);
    fbk_asset_close(&file);
    return result;
}

static struct packer *listener;

static void note_needed(const char *path)
{
    struct item *item = add_path(listener, path);
    if (item)
        item->needed = true;
    else
        listener->failure = fbk_failure();
}

/* Loads it as a game would, which finds both its mistakes and the files that it names. */
static int try_loading(const char *path, enum file_kind kind, fbk_palette *palette)
{
    fbk_palette_reset(palette);
    fbk_map *map = kind == FILE_MAP ? fbk_map_load(path, palette, &(fbk_map_options){ .from_zero = false }) : NULL;
    if (!map && kind == FILE_MAP && strstr(fbk_error(), "from_zero"))
        map = fbk_map_load(path, palette, &(fbk_map_options){ .from_zero = true });
    fbk_sheet *sheet = kind == FILE_SHEET ? fbk_sheet_load(path, palette, NULL) : NULL;
    fbk_font *font = kind == FILE_FONT ? fbk_font_load(path) : NULL;
    fbk_paths *paths = kind == FILE_PATHS ? fbk_paths_load(path) : NULL;
    fbk_music *tune = kind == FILE_TUNE ? fbk_music_load(path) : NULL;
    struct fbk_color_list colors;
    const bool loaded = map || sheet || font || paths || tune || kind == FILE_OTHER || kind == FILE_IMAGE ||
                        kind == FILE_SOUND || kind == FILE_MAP_PART ||
                        (kind == FILE_PALETTE && fbk_color_list_load(path, &colors) == 0);
    fbk_map_free(map);
    fbk_sheet_free(sheet);
    fbk_font_free(font);
    fbk_paths_free(paths);
    fbk_music_free(tune);
    return loaded ? 0 : fbk_failure();
}

static int add_needed(struct packer *packer)
{
    fbk_palette *palette = fbk_palette_new();
    int result = palette ? 0 : fbk_failure();
    listener = packer;
    fbk_asset_observer = note_needed;
    for (size_t i = 0, given = packer->count; result == 0 && i < given; i++) {
        const int kind = identify_path(packer->items[i].path);
        result = kind < 0 ? kind : try_loading(packer->items[i].path, (enum file_kind)kind, palette);
        if (packer->failure) result = packer->failure;
    }
    fbk_asset_observer = NULL;
    listener = NULL;
    fbk_palette_free(palette);
    return result;
}

int gather_items(struct packer *packer, const char *source)
{
    const bool folder = is_folder(source);
    const char *list_name = strrchr(source, '/') + 1;
    /* The "/./" tells a path made from the root from a full one that a file gives, even to the same place. */
    packer->root = fbk_format("%.*s/./", folder ? (int)strlen(source) : (int)(list_name - 1 - source), source);
    char *list = packer->root ? fbk_format("%s%s", packer->root, list_name) : NULL;
    int result = !list ? fbk_failure() : folder ? add_tree(packer, packer->root, 0) : add_list(packer, list);
    free(list);
    sort_items(packer);
    if (result == 0) result = add_needed(packer);
    sort_items(packer);
    return result == 0 && !packer->count ? FBK_FAIL(ENOENT, "%s has no files to pack", source) : result;
}
