#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "fb/image/picture.h"
#include "fb/image/png.h"

#if CONFIG_PNG
#include <png.h>

/* Either indices with their 256 colours, or ARGB with none. `stride` is in bytes. */
static int write_png(const char *path, const void *pixels, int width, int height, int stride, const uint32_t *colors,
                     bool alpha)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)width,
        .height = (png_uint_32)height,
        .format = (alpha ? PNG_FORMAT_BGRA : PNG_FORMAT_BGR) | (colors ? PNG_FORMAT_FLAG_COLORMAP : 0),
        .colormap_entries = colors ? FBK_COLORS : 0,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = fbk_alloc(size, 1);
    if (!file) return fbk_failure();
    const int result = png_image_write_to_memory(&image, file, &size, 0, pixels, stride, colors)
                           ? fbk_file_replace(path, file, size, 0666)
                           : FBK_FAIL(EIO, "cannot write %s: %s", path, image.message);
    free(file);
    return result;
}

#else

static int write_png(const char *path, const void *pixels, int width, int height, int stride, const uint32_t *colors,
                     bool alpha)
{
    (void)pixels, (void)width, (void)height, (void)stride, (void)colors, (void)alpha;
    return FBK_FAIL(ENOTSUP, "cannot write %s: fbkit was built without CONFIG_PNG", path);
}

#endif

int fbk_png_write_rgb(const char *path, const uint32_t *rgb, int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *packed = fbk_alloc(count, 3);
    if (!packed) return fbk_failure();
    for (size_t i = 0; i < count; i++) memcpy(&packed[i * 3], &rgb[i], 3);
    const int result = write_png(path, packed, width, height, width * 3, NULL, false);
    free(packed);
    return result;
}

int fbk_png_write_argb(const char *path, const uint32_t *argb, int width, int height)
{
    return write_png(path, argb, width, height, width * 4, NULL, true);
}

int fbk_png_write_indexed(const char *path, const fbk_surface *surface, const fbk_palette *palette)
{
    uint32_t colors[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) colors[i] = fbk_palette_color(palette, i) | (i ? FBK_OPAQUE : 0);
    return write_png(path, surface->pixels, surface->width, surface->height, surface->pitch, colors, true);
}
