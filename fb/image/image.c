/* Loading and saving images by name. */
#include "core/error.h"
#include "core/files/asset.h"
#include "core/memory.h"
#include "core/sized.h"
#include "fb/color/file.h"
#include "fb/image/formats/aseprite/chunks.h"
#include "fb/image/formats/formats.h"
#include "fb/image/packed.h"
#include "fb/image/png.h"
#include "fb/image/shrink.h"

static fbk_image_decoder *decoder_for(struct fbk_source source)
{
    if (fbk_source_starts(source, "\x89PNG")) return fbk_png_decode;
    if (fbk_is_jpeg(source)) return fbk_jpeg_decode;
    if (fbk_source_starts(source, "GIF8")) return fbk_gif_decode;
    if (fbk_is_aseprite(source)) return fbk_aseprite_decode;
    const bool spf = fbk_has_extension(source.name, ".spf");
    if (fbk_is_stos(source)) return fbk_stos_decode;
    /* An SPF's width and height can spell one of the short signatures. */
    if (spf && fbk_is_whole_spf(source)) return fbk_spf_decode;
    if (fbk_source_starts(source, "BM")) return fbk_bmp_decode;
    if (fbk_is_pcx(source)) return fbk_pcx_decode;
    if (spf) return fbk_spf_decode;
    if (fbk_source_starts(source, "\xfd") || fbk_has_extension(source.name, ".bld")) return fbk_bld_decode;
    if (fbk_is_degas(source)) return fbk_degas_decode;
    return NULL;
}

static int decode(struct fbk_source source, struct fbk_picture *picture, bool first_only, fbk_point most)
{
    *picture = (struct fbk_picture){ .plays = 1, .first_only = first_only, .most = most };
    fbk_image_decoder *decoder = decoder_for(source);
    if (decoder) return decoder(source, picture);
    return FBK_FAIL(EINVAL,
                    "%s is no image that fbkit reads: PNG, JPEG, BMP, PCX, GIF, Aseprite, SPF, BLD, Degas or STOS",
                    source.name);
}

int fbk_picture_decode(struct fbk_source source, struct fbk_picture *picture)
{
    return decode(source, picture, false, (fbk_point){ 0 });
}

/* A missing PLT is no failure yet: the indices may be all that the caller wants. */
static int add_plt(const char *path, struct fbk_picture *picture)
{
    const char *slash = strrchr(path, '/'), *stem = slash ? slash + 1 : path, *dot = strrchr(stem, '.');
    char *name = fbk_format("%.*s.PLT", (int)(dot ? (size_t)(dot - stem) : strlen(stem)), stem);
    if (!name) return fbk_failure();
    struct fbk_asset asset;
    struct fbk_color_list list;
    int result = fbk_asset_open_beside(path, name, &asset);
    free(name);
    if (result < 0) return result == -ENOENT ? 0 : result;
    result = fbk_color_list_decode((struct fbk_source){ asset.data, asset.size, asset.path }, &list);
    fbk_asset_close(&asset);
    if (result < 0) return result;
    picture->wants_plt = false;
    picture->color_count = FBK_MIN(list.count, FBK_COLORS);
    for (int i = 0; i < picture->color_count; i++) picture->colors[i] = FBK_OPAQUE | list.rgb[i];
    return 0;
}

bool fbk_is_picture(const struct fbk_asset *file)
{
    if (file->kind != FBK_BLOB_FILE) return file->kind == FBK_BLOB_PICTURE;
    return decoder_for((struct fbk_source){ file->data, file->size, file->path });
}

int fbk_picture_read_within(const struct fbk_asset *file, struct fbk_picture *picture, bool first_only,
                            const fbk_image_options *options, bool for_palette)
{
    const fbk_point most = { options->max_width, options->max_height };
    const struct fbk_source source = { file->data, file->size, file->path };
    const bool packed = file->kind == FBK_BLOB_PICTURE;
    int result = packed ? fbk_picture_unpack(source, picture) : decode(source, picture, first_only, most);
    if (result == 0 && picture->wants_plt && !packed) result = add_plt(file->path, picture);
    /* The other frames' colours must not take up the palette. */
    if (result == 0 && first_only && picture->frame_count > 1) {
        picture->frame_count = 1;
        picture->pixel_count = picture->frames[1].first;
    }
    const bool keep_indices =
        fbk_picture_is_indexed(picture) && (!for_palette || !picture->color_count || options->own_palette);
    return result < 0 ? result : fbk_picture_shrink(picture, file->path, options, keep_indices);
}

int fbk_picture_read(const struct fbk_asset *file, struct fbk_picture *picture, bool first_only)
{
    return fbk_picture_read_within(file, picture, first_only, &(fbk_image_options){ 0 }, true);
}

int fbk_picture_load(const char *name, struct fbk_picture *picture)
{
    struct fbk_asset file;
    *picture = (struct fbk_picture){ 0 };
    if (fbk_asset_open(name, &file) < 0) return fbk_failure();
    const int result = fbk_picture_read(&file, picture, false);
    fbk_asset_close(&file);
    return result;
}

fbk_images *fbk_images_read(const struct fbk_asset *file, fbk_palette *palette, const fbk_image_options *options,
                            bool first_only)
{
    struct fbk_picture picture;
    fbk_images *images = fbk_picture_read_within(file, &picture, first_only, options, palette) < 0
                             ? NULL
                             : fbk_picture_import(&picture, file->path, palette, options);
    fbk_picture_release(&picture);
    return images;
}

fbk_images *fbk_images_load_sized(const char *name, fbk_palette *palette, const fbk_image_options *options, size_t size)
{
    fbk_image_options own;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0) return NULL;
    struct fbk_asset file;
    struct fbk_asset_search search = { .name = name, .kind = FBK_BLOB_PICTURE };
    fbk_images *images = NULL;
    while (!images && fbk_asset_next(&search, &file)) {
        images = fbk_images_read(&file, palette, &own, false);
        fbk_asset_close(&file);
    }
    return images;
}

fbk_surface *fbk_images_first(fbk_images *images)
{
    if (!images) return NULL;
    fbk_surface *surface = images->frames[0].surface;
    images->frames[0].surface = NULL;
    fbk_images_free(images);
    return surface;
}

fbk_surface *fbk_image_load_sized(const char *name, fbk_palette *palette, const fbk_image_options *options, size_t size)
{
    fbk_image_options own;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0) return NULL;
    struct fbk_asset file;
    struct fbk_asset_search search = { .name = name, .kind = FBK_BLOB_PICTURE };
    fbk_surface *surface = NULL;
    while (!surface && fbk_asset_next(&search, &file)) {
        surface = fbk_images_first(fbk_images_read(&file, palette, &own, true));
        fbk_asset_close(&file);
    }
    return surface;
}

int fbk_image_save(const char *path, const fbk_surface *surface, const fbk_palette *palette)
{
    if (!path || !surface) return FBK_FAIL_GIVEN_NULL();
    if (fbk_has_extension(path, ".spf")) return fbk_spf_write(path, surface);
    if (!fbk_has_extension(path, ".png"))
        return FBK_FAIL(EINVAL, "cannot write %s: an image's name must end in .png or .spf", path);
    if (!palette) return FBK_FAIL(EINVAL, "cannot write %s: a PNG needs a palette", path);
    return fbk_png_write_indexed(path, surface, palette);
}
