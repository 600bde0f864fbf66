/* Loading maps and sheets by name: which format a file is, and FastSPRITE's DAT lists. */
#include "core/memory.h"
#include "core/sized.h"
#include "core/text/tree.h"
#include "fb/image/formats/aseprite/chunks.h"
#include "fb/image/picture.h"
#include "fb/sharing/claim.h"
#include "sprite/load/sheets/sheets.h"

#include <limits.h>

static fbk_map *decode_map(struct fbk_asset *file, fbk_palette *palette, const fbk_map_options *options)
{
    struct fbk_tree tree = { 0 };
    fbk_map *map = NULL;
    if (!fbk_is_tree(file))
        map = fbk_grid_read(file, options);
    else if (fbk_tiled_open_tree(&tree, file) == 0)
        map = fbk_tiled_read(&tree, palette, options);
    fbk_tree_close(&tree);
    fbk_asset_close(file);
    return map;
}

fbk_map *fbk_map_load_sized(const char *name, fbk_palette *palette, const fbk_map_options *options, size_t size,
                            size_t image_size)
{
    fbk_map_options own;
    fbk_image_options image;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0 ||
        fbk_take_sized(&image, sizeof image, own.image, image_size) < 0)
        return NULL;
    own.image = &image;
    struct fbk_asset file;
    struct fbk_asset_search search = { .name = name, .any_kind = true };
    fbk_map *map = NULL;
    while (!map && fbk_asset_next(&search, &file)) {
        struct fbk_palette_load load;
        fbk_palette_begin_load(&load, palette);
        map = decode_map(&file, palette, &own);
        fbk_palette_end_load(&load, map);
    }
    return map;
}

/* The sprite is named by its file, less the folder and the extension. */
static int add_listed(const char *path, const struct fbk_lines *lines, struct fbk_loading *loading, fbk_sheet *sheet)
{
    char name[PATH_MAX];
    const int length = FBK_MIN(lines->length, PATH_MAX - (int)sizeof ".SPF");
    memcpy(name, lines->text, (size_t)length);
    name[length] = 0;
    char *stem = name + (fbk_last_name(name) - name), *dot = strrchr(stem, '.');
    if (!dot) dot = memcpy(name + length, ".SPF", sizeof ".SPF");
    struct fbk_asset file;
    fbk_surface *image = fbk_open_named(path, name, &file) < 0 ? NULL : fbk_loading_image(loading, &file, 0);
    if (!image) return FBK_FAIL(-fbk_failure(), "%s (line %d of the list)", fbk_error(), lines->number);
    *dot = 0;
    const int result = fbk_loading_cut(loading, path, sheet, stem, image, image->clip, image->clip);
    fbk_surface_free(image);
    return result;
}

static int read_list(const struct fbk_asset *file, struct fbk_loading *loading, fbk_sheet *sheet)
{
    struct fbk_lines lines;
    if (fbk_asset_lines(&lines, file) < 0) return fbk_failure();
    while (fbk_lines_next(&lines))
        if (add_listed(file->path, &lines, loading, sheet) < 0) return fbk_failure();
    return sheet->count ? 0 : FBK_FAIL(EINVAL, "%s lists no sprites", file->path);
}

static fbk_sheet *cut_image(const struct fbk_asset *file, fbk_palette *palette, const fbk_sheet_options *options)
{
    fbk_images *images = fbk_images_read(file, palette, options->image, false);
    if (!images) return NULL;
    fbk_sheet *sheet = fbk_sheet_from_images(images, options);
    fbk_images_free(images);
    if (!sheet) return FBK_FAIL_NULL(-fbk_failure(), "%s: %s", file->path, fbk_error());
    const struct fbk_source source = { file->data, file->size, file->path };
    if (file->kind != FBK_BLOB_FILE || !fbk_is_aseprite(source) || fbk_aseprite_tags_read(source, sheet) == 0)
        return sheet;
    fbk_sheet_free(sheet);
    return NULL;
}

static fbk_sheet *decode_sheet(struct fbk_asset *file, fbk_palette *palette, const fbk_sheet_options *options)
{
    /* An SPF has no signature, and its width may be the code of a brace. */
    const bool image = fbk_is_picture(file), described = !image && fbk_is_tree(file);
    struct fbk_tree tree = { 0 };
    fbk_sheet *sheet;
    if (described || (!image && fbk_has_extension(file->path, ".dat"))) {
        struct fbk_loading loading = { .palette = palette, .image = *options->image };
        sheet = fbk_sheet_new();
        if (sheet && (described ? fbk_tree_open(&tree, file) < 0 || fbk_atlas_read(&tree, &loading, sheet) < 0
                                : read_list(file, &loading, sheet) < 0)) {
            fbk_sheet_free(sheet);
            sheet = NULL;
        }
    } else {
        sheet = cut_image(file, palette, options);
    }
    fbk_tree_close(&tree);
    fbk_asset_close(file);
    return sheet;
}

fbk_sheet *fbk_sheet_load_sized(const char *name, fbk_palette *palette, const fbk_sheet_options *options, size_t size,
                                size_t image_size)
{
    fbk_sheet_options own;
    fbk_image_options image;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0 ||
        fbk_take_sized(&image, sizeof image, own.image, image_size) < 0)
        return NULL;
    image = fbk_sprite_image_options(image);
    own.image = &image;
    struct fbk_asset file;
    struct fbk_asset_search search = { .name = name, .any_kind = true };
    fbk_sheet *sheet = NULL;
    while (!sheet && fbk_asset_next(&search, &file)) {
        struct fbk_palette_load load;
        fbk_palette_begin_load(&load, palette);
        sheet = decode_sheet(&file, palette, &own);
        fbk_palette_end_load(&load, sheet);
    }
    return sheet;
}
