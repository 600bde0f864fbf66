#include "sprite/load/files.h"

#include "fb/image/picture.h"
#include "sprite/sprite.h"

enum { MAX_LOADED_PIXELS = 2 * FBK_MAX_PIXELS, MIN_COUNTED_PIXELS = 256 };

const char *fbk_last_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    return name;
}

int fbk_open_named(const char *path, const char *name, struct fbk_asset *file)
{
    const int result = fbk_asset_open_beside(path, name, file);
    const bool full_path = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    return (result == -ENOENT || result == -EACCES) && full_path
               ? fbk_asset_open_beside(path, fbk_last_name(name), file)
               : result;
}

static int count_pixels(struct fbk_loading *loading, const char *path, int64_t pixels)
{
    loading->pixels += FBK_MAX(pixels, MIN_COUNTED_PIXELS);
    if (loading->pixels <= MAX_LOADED_PIXELS) return 0;
    return FBK_FAIL(EFBIG, "%s is past the limit of %d pixels for one map's or sheet's images and sprites", path,
                    MAX_LOADED_PIXELS);
}

static void make_clear(uint32_t *colors, size_t count, uint32_t clear)
{
    for (size_t i = 0; i < count; i++)
        if (colors[i] == clear) colors[i] = 0;
}

fbk_surface *fbk_loading_image(struct fbk_loading *loading, struct fbk_asset *file, uint32_t clear)
{
    struct fbk_picture picture;
    fbk_surface *image = NULL;
    if (fbk_picture_read(file, &picture, true) == 0 &&
        count_pixels(loading, file->path, (int64_t)picture.pixel_count) == 0) {
        if (clear) make_clear(picture.colors, FBK_COLORS, clear);
        if (clear && picture.argb) make_clear(picture.argb, picture.pixel_count, clear);
        image = loading->import
                    ? loading->import(loading, &picture)
                    : fbk_images_first(fbk_picture_import(&picture, file->path, loading->palette, &loading->image));
    }
    fbk_picture_release(&picture);
    fbk_asset_close(file);
    return image;
}

int fbk_loading_cut(struct fbk_loading *loading, const char *path, fbk_sheet *sheet, const char *name,
                    const fbk_surface *image, fbk_rect part, fbk_rect place)
{
    if (part.x < 0 || part.y < 0 || part.w < 0 || part.h < 0 || part.w > image->width - part.x ||
        part.h > image->height - part.y)
        return FBK_FAIL(EINVAL, "%s wants %d×%d at (%d, %d) from an image of only %d×%d; export both again", path,
                        part.w, part.h, part.x, part.y, image->width, image->height);
    if (count_pixels(loading, path, (int64_t)part.w * part.h) < 0) return fbk_failure();
    const int number = fbk_sheet_add(
        sheet, name, fbk_sprite_from_part(image, part, (fbk_point){ place.x, place.y }, place.w, place.h));
    return number < 0 ? FBK_FAIL(-number, "%s: %s", path, fbk_error()) : number;
}

int fbk_asset_lines(struct fbk_lines *lines, const struct fbk_asset *file)
{
    if (file->kind != FBK_BLOB_FILE) return FBK_FAIL(EINVAL, "%s is not plain text", file->path);
    return fbk_lines_start(lines, file->path, file->data, file->size);
}
