/* FastSPRITE's sprites (SPF) and backgrounds (BLD). Neither holds colours. */
#include "core/files/file.h"
#include "fb/clip.h"
#include "fb/image/formats/formats.h"

enum { SPF_HEADER = 2, SPF_LARGEST = 255, BLD_HEADER = 7, BLD_WIDTH = 320, BLD_HEIGHT = 200, BSAVE_MARK = 0xfd };

static int read_indices(struct fbk_source source, size_t start, int width, int height, struct fbk_picture *picture)
{
    if (fbk_picture_add_frame(picture, source, width, height) < 0) return fbk_failure();
    if (!fbk_source_holds(source, start, picture->pixel_count)) return fbk_fail_truncated(source);
    if (fbk_picture_allocate(picture, FBK_PLANE_INDICES) < 0) return fbk_failure();
    memcpy(picture->indices, source.data + start, picture->pixel_count);
    return 0;
}

bool fbk_is_whole_spf(struct fbk_source source)
{
    return source.size > SPF_HEADER && source.size - SPF_HEADER == (size_t)source.data[0] * source.data[1];
}

int fbk_spf_decode(struct fbk_source source, struct fbk_picture *picture)
{
    if (source.size < SPF_HEADER) return fbk_fail_truncated(source);
    return read_indices(source, SPF_HEADER, source.data[0], source.data[1], picture);
}

int fbk_spf_write(const char *path, const fbk_surface *surface)
{
    const int width = surface->width, height = surface->height;
    if (width > SPF_LARGEST || height > SPF_LARGEST)
        return FBK_FAIL(EFBIG, "cannot write %s: it is %d×%d, and an SPF holds at most 255×255", path, width, height);
    const size_t size = SPF_HEADER + (size_t)(width * height);
    uint8_t *file = fbk_alloc(size, 1);
    if (!file) return fbk_failure();
    file[0] = (uint8_t)width;
    file[1] = (uint8_t)height;
    for (int y = 0; y < height; y++) memcpy(file + SPF_HEADER + y * width, fbk_pixel_at(surface, 0, y), (size_t)width);
    const int result = fbk_file_replace(path, file, size, 0666);
    free(file);
    return result;
}

int fbk_bld_decode(struct fbk_source source, struct fbk_picture *picture)
{
    /* BASIC's BSAVE, whose header a BLD has, ends it with the length of what follows. */
    if (source.size >= BLD_HEADER && source.size < BLD_HEADER + BLD_WIDTH * BLD_HEIGHT &&
        source.data[0] == BSAVE_MARK && fbk_little16(source.data + 5) < BLD_WIDTH * BLD_HEIGHT)
        return FBK_FAIL(ENOTSUP,
                        "%s is a BSAVE file of %d bytes, and only whole 320×200 screens of 256 colours are read",
                        source.name, fbk_little16(source.data + 5));
    picture->wants_plt = true;
    return read_indices(source, BLD_HEADER, BLD_WIDTH, BLD_HEIGHT, picture);
}
