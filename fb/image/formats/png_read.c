#include "core/error.h"
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/image/formats/formats.h"

#if CONFIG_PNG
#include <png.h>

enum { DEFLATE_BEST_RATIO = 1032 };

struct reader {
    struct fbk_source source;
    size_t at;
};

static void on_error(png_structp png, png_const_charp message)
{
    const struct reader *reader = png_get_error_ptr(png);
    fbk_fail_corrupt(reader->source, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep to, size_t size)
{
    struct reader *reader = png_get_io_ptr(png);
    if (size > reader->source.size - reader->at) {
        fbk_fail_truncated(reader->source);
        png_longjmp(png, 1);
    }
    memcpy(to, reader->source.data + reader->at, size);
    reader->at += size;
}

static void read_colors(png_structp png, png_infop info, struct fbk_picture *picture)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &picture->color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < picture->color_count; i++)
        picture->colors[i] = (i < alpha_count ? (uint32_t)alphas[i] << 24 : FBK_OPAQUE) |
                             fbk_rgb(colors[i].red, colors[i].green, colors[i].blue);
}

static int read_picture(png_structp png, png_infop info, struct fbk_source source, struct fbk_picture *picture)
{
    /* Text and colour profiles can be compressed bombs, and none of them changes a pixel here. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    const size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (fbk_picture_add_frame(picture, source, (int64_t)width, (int64_t)height) < 0) return fbk_failure();
    if (png_get_rowbytes(png, info) * height / DEFLATE_BEST_RATIO > source.size) return fbk_fail_truncated(source);

    const int type = png_get_color_type(png, info);
    const bool indexed = type == PNG_COLOR_TYPE_PALETTE;
    picture->magenta_is_clear = !(type & PNG_COLOR_MASK_ALPHA) && !png_get_valid(png, info, PNG_INFO_tRNS);
    if (indexed) {
        read_colors(png, info, picture);
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_bgr(png);
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (fbk_picture_allocate(picture, indexed ? FBK_PLANE_INDICES : FBK_PLANE_ARGB) < 0) return fbk_failure();
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, indexed ? &picture->indices[y * width] : (png_bytep)&picture->argb[y * width], NULL);
    png_read_end(png, NULL);
    return 0;
}

static int read_or_jump(png_structp png, png_infop info, struct reader *reader, struct fbk_picture *picture)
{
    if (setjmp(png_jmpbuf(png))) return fbk_failure();
    png_set_read_fn(png, reader, on_read);
    return read_picture(png, info, reader->source, picture);
}

int fbk_png_decode(struct fbk_source source, struct fbk_picture *picture)
{
    struct reader reader = { .source = source };
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const int result = info ? read_or_jump(png, info, &reader, picture) : FBK_FAIL(ENOMEM, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return result;
}

#else

int fbk_png_decode(struct fbk_source source, struct fbk_picture *picture)
{
    (void)picture;
    return FBK_FAIL(ENOTSUP, "%s is a PNG, and fbkit was built without CONFIG_PNG", source.name);
}

#endif
