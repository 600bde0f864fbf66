#include "tools/files/drawable.h"

#include "core/memory.h"
#include "fb/image/picture.h"
#include "fb/text/font.h"
#include "sprite/load/files.h"
#include "sprite/map/map.h"
#include "sprite/sheet.h"

#include <dirent.h>
#include <getopt.h>
#include <stdio.h>
#include <strings.h>

static bool read_size(const char *text, fbk_point *size)
{
    char *end;
    const long width = strtol(text, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : width;
    *size = (fbk_point){ (int)width, (int)height };
    return !*end && width >= 1 && height >= 1 && width <= FBK_MAX_SIZE && height <= FBK_MAX_SIZE;
}

bool read_font_size(const char *text, fbk_font_options *options)
{
    char *end;
    const long size = strtol(text, &end, 10);
    *options = (fbk_font_options){ .size = (int)size, .sharp = strcmp(end, ":sharp") == 0 };
    return size >= 1 && size <= FBK_MAX_FONT_SIZE && (!*end || options->sharp);
}

bool read_drawable_options(int argc, char **argv, struct drawable_options *options)
{
    static const struct option known[] = {
        { "palette", required_argument, NULL, 'p' }, { "tiles", required_argument, NULL, 't' },
        { "cell", required_argument, NULL, 'c' },    { "fit", required_argument, NULL, 'f' },
        { "font", required_argument, NULL, 'F' },    { 0 }
    };
    *options = (struct drawable_options){ .cell = { 16, 16 } };
    fbk_point fit = { 0 };
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (letter == '?') return false;
        if (letter == 'p') options->palette = optarg;
        if (letter == 't') options->tiles = optarg;
        if ((letter == 'c' || letter == 'f') && !read_size(optarg, letter == 'c' ? &options->cell : &fit)) {
            fprintf(stderr, "%s: --%s takes a size, such as 16x16\n", argv[0], letter == 'c' ? "cell" : "fit");
            return false;
        }
        if (letter == 'F' && !read_font_size(optarg, &options->font)) {
            fprintf(stderr, "%s: --font takes a size, such as 16 or 12:sharp\n", argv[0]);
            return false;
        }
    }
    options->image = (fbk_image_options){ .max_width = fit.x, .max_height = fit.y };
    return true;
}

static char *find_plt(const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    const size_t stem = strcspn(name, ".");
    char *folder_path = fbk_format("%.*s", (int)(name - path), path), *found = NULL;
    DIR *folder = folder_path ? opendir(folder_path) : NULL;
    int count = 0;
    bool twin = false;
    for (const struct dirent *entry; folder && !twin && (entry = readdir(folder));) {
        if (!fbk_has_extension(entry->d_name, ".plt")) continue;
        twin = strncasecmp(entry->d_name, name, stem + 1) == 0;
        free(found);
        found = ++count == 1 || twin ? fbk_format("%s%s", folder_path, entry->d_name) : NULL;
    }
    if (folder) closedir(folder);
    free(folder_path);
    return found;
}

int load_index_colors(fbk_palette *palette, const char *path, const struct drawable_options *options)
{
    char *file = options->palette ? typed_path(options->palette) : path ? find_plt(path) : NULL;
    const int result = file ? fbk_palette_load(palette, file, 0) : 0;
    if (!file) fbk_palette_fill(palette);
    free(file);
    return result;
}

int load_picture(const char *path, const fbk_image_options *options, struct fbk_picture *picture)
{
    struct fbk_asset file;
    *picture = (struct fbk_picture){ 0 };
    if (fbk_asset_open(path, &file) < 0) return fbk_failure();
    const int result = fbk_picture_read_within(&file, picture, false, options, true);
    fbk_asset_close(&file);
    return result;
}

static bool has_only_indices(const char *path)
{
    struct fbk_picture picture;
    const fbk_image_options tiny = { .max_width = 1 }; /* so that a photograph is quick */
    const bool bare = load_picture(path, &tiny, &picture) == 0 && !picture.color_count && !picture.argb;
    fbk_picture_release(&picture);
    return bare;
}

static bool lists_spf(const char *path)
{
    struct fbk_asset file;
    struct fbk_lines lines;
    if (!fbk_has_extension(path, ".dat") || fbk_asset_open(path, &file) < 0) return false;
    const bool spf = fbk_asset_lines(&lines, &file) == 0 && fbk_lines_next(&lines) && lines.length > 4 &&
                     strncasecmp(lines.text + lines.length - 4, ".spf", 4) == 0;
    fbk_asset_close(&file);
    return spf;
}

/* A picture keeps its magenta, which a sheet would not. */
static fbk_sheet *load_frames(const char *path, fbk_palette *palette, const fbk_image_options *options)
{
    fbk_images *images = fbk_images_load(path, palette, options);
    fbk_sheet *sheet = images ? fbk_sheet_from_images(images, &(fbk_sheet_options){ 0 }) : NULL;
    fbk_images_free(images);
    return sheet;
}

static int load_sheet(const char *path, enum file_kind kind, const struct drawable_options *options,
                      struct drawable *drawable)
{
    if ((options->palette || lists_spf(path) || has_only_indices(path)) &&
        load_index_colors(drawable->palette, path, options) < 0)
        return fbk_failure();
    drawable->sheet = kind == FILE_IMAGE ? load_frames(path, drawable->palette, &options->image)
                                         : fbk_sheet_load(path, drawable->palette, NULL);
    if (!drawable->sheet) return fbk_failure();
    for (int i = 0; i < drawable->sheet->count; i++) {
        drawable->bounds.w = FBK_MAX(drawable->bounds.w, drawable->sheet->sprites[i]->width);
        drawable->bounds.h = fbk_clamp_coordinate((int64_t)drawable->bounds.h + drawable->sheet->sprites[i]->height);
    }
    return 0;
}

/* The world grows by the layers' offsets, as in the pictures that Tiled exports. */
static fbk_rect map_bounds(const fbk_map *map)
{
    int left = 0, top = 0, right = 0, bottom = 0;
    for (int i = 0; i < map->layer_count; i++) {
        const fbk_layer *layer = map->layers[i];
        const int x = fbk_layer_offset(layer->x), y = fbk_layer_offset(layer->y);
        left = FBK_MIN(left, x), right = FBK_MAX(right, x);
        top = FBK_MIN(top, y), bottom = FBK_MAX(bottom, y);
    }
    return (fbk_rect){ map->bounds.x + left, map->bounds.y + top, map->bounds.w + right - left,
                       map->bounds.h + bottom - top };
}

static int load_map(const char *path, const struct drawable_options *options, struct drawable *drawable)
{
    fbk_map_options how = { .cell_width = options->cell.x, .cell_height = options->cell.y };
    if (options->palette && load_index_colors(drawable->palette, path, options) < 0) return fbk_failure();
    if (options->tiles) {
        char *tiles = typed_path(options->tiles);
        how.tiles = drawable->sheet = fbk_sheet_load(
            tiles, drawable->palette, &(fbk_sheet_options){ .width = options->cell.x, .height = options->cell.y });
        free(tiles);
        if (!how.tiles) return fbk_failure();
    }
    fbk_map *map = drawable->map = fbk_map_load(path, drawable->palette, &how);
    if (!map && strstr(fbk_error(), "from_zero")) {
        how.from_zero = true;
        map = drawable->map = fbk_map_load(path, drawable->palette, &how);
    }
    if (!map) return fbk_failure();
    for (int tile = 1; tile <= map->tile_count; tile++)
        if (!fbk_map_tile(map, (fbk_cell)tile)->sprite)
            fbk_map_set_tile(map, tile, &(fbk_tile){ .color = FBK_BROWN - (tile - 1) % (FBK_BROWN - FBK_BLACK) });
    drawable->bounds = map_bounds(map);
    return 0;
}

int load_drawable(const char *path, enum file_kind kind, const struct drawable_options *options,
                  struct drawable *drawable)
{
    *drawable = (struct drawable){ .palette = fbk_palette_new() };
    if (!drawable->palette) return fbk_failure();
    if (kind == FILE_FONT) {
        fbk_font_options how = options->font;
        how.palette = drawable->palette;
        return (drawable->font = fbk_font_load_with(path, &how)) ? 0 : fbk_failure();
    }
    return kind == FILE_MAP ? load_map(path, options, drawable) : load_sheet(path, kind, options, drawable);
}

void release_drawable(struct drawable *drawable)
{
    fbk_map_free(drawable->map);
    fbk_font_free(drawable->font);
    fbk_sheet_free(drawable->sheet);
    fbk_palette_free(drawable->palette);
}
