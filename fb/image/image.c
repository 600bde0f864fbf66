/* Loading and saving images by name. */
#include "core/asset.h"
#include "core/error.h"
#include "core/memory.h"
#include "fb/image/formats/formats.h"
#include "fb/image/png.h"

int fbk_picture_decode(struct fbk_source source, struct fbk_picture *picture)
{
    *picture = (struct fbk_picture){ .plays = 1 };
    return fbk_png_decode(source, picture);
}

int fbk_picture_load(const char *name, struct fbk_picture *picture)
{
    struct fbk_asset asset;
    *picture = (struct fbk_picture){ 0 };
    if (fbk_asset_open(name, &asset) < 0) return fbk_failure();
    const int result = fbk_picture_decode((struct fbk_source){ asset.data, asset.size, asset.path }, picture);
    fbk_asset_close(&asset);
    return result;
}

static fbk_images *load(const char *name, fbk_palette *palette, const fbk_image_options *given, size_t size,
                        bool first_only)
{
    fbk_image_options options;
    fbk_copy_sized(&options, sizeof options, given, size);
    struct fbk_picture picture;
    fbk_images *images = NULL;
    if (fbk_picture_load(name, &picture) == 0) {
        /* The other frames' colours must not take up the palette. */
        if (first_only && picture.frame_count > 1) {
            picture.frame_count = 1;
            picture.pixel_count = picture.frames[1].first;
        }
        images = fbk_picture_import(&picture, name, palette, &options);
    }
    fbk_picture_release(&picture);
    return images;
}

fbk_images *fbk_images_load_sized(const char *name, fbk_palette *palette, const fbk_image_options *options, size_t size)
{
    return load(name, palette, options, size, false);
}

fbk_surface *fbk_image_load_sized(const char *name, fbk_palette *palette, const fbk_image_options *options, size_t size)
{
    fbk_images *images = load(name, palette, options, size, true);
    if (!images) return NULL;
    fbk_surface *surface = images->frames[0].surface;
    images->frames[0].surface = NULL;
    fbk_images_free(images);
    return surface;
}

int fbk_image_save(const char *path, const fbk_surface *surface, const fbk_palette *palette)
{
    if (!fbk_has_extension(path, ".png"))
        return FBK_FAIL(EINVAL, "cannot write %s: an image's name must end in .png or .spf", path);
    if (!palette) return FBK_FAIL(EINVAL, "cannot write %s: a PNG needs a palette", path);
    return fbk_png_write_indexed(path, surface, palette);
}
