#include "fb/image/picture.h"

#include "core/error.h"
#include "core/memory.h"

int fbk_picture_add_frame(struct fbk_picture *picture, struct fbk_source source, int64_t width, int64_t height)
{
    if (width < 1 || height < 1) return fbk_fail_corrupt(source, "its width or height is not above zero");
    if (width > FBK_MAX_SIZE || height > FBK_MAX_SIZE)
        return FBK_FAIL(EFBIG, "%s is %lld×%lld, past the limit of %d×%d", source.name, (long long)width,
                        (long long)height, FBK_MAX_SIZE, FBK_MAX_SIZE);
    if (picture->frame_count == FBK_MAX_FRAMES || picture->pixel_count + (size_t)(width * height) > FBK_MAX_PIXELS)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d frames or %d pixels in all", source.name, FBK_MAX_FRAMES,
                        FBK_MAX_PIXELS);
    struct fbk_picture_frame *frames =
        fbk_grow(picture->frames, &picture->frame_capacity, (size_t)picture->frame_count + 1, sizeof *frames);
    if (!frames) return fbk_failure();
    picture->frames = frames;
    frames[picture->frame_count++] =
        (struct fbk_picture_frame){ .first = picture->pixel_count, .width = (int)width, .height = (int)height };
    picture->pixel_count += (size_t)(width * height);
    return 0;
}

int fbk_picture_allocate(struct fbk_picture *picture, enum fbk_picture_planes planes)
{
    for (int i = picture->color_count; i < FBK_COLORS; i++) picture->colors[i] = FBK_OPAQUE;
    if (planes & FBK_PLANE_INDICES) {
        picture->indices = fbk_alloc(picture->pixel_count, 1);
        if (!picture->indices) return fbk_failure();
    }
    if (planes & FBK_PLANE_ARGB) {
        picture->argb = fbk_alloc(picture->pixel_count, sizeof *picture->argb);
        if (!picture->argb) return fbk_failure();
    }
    return 0;
}

void fbk_picture_release(struct fbk_picture *picture)
{
    free(picture->indices);
    free(picture->argb);
    free(picture->frames);
    *picture = (struct fbk_picture){ 0 };
}

bool fbk_picture_is_plausible(const struct fbk_picture *picture, struct fbk_source source, int ratio)
{
    return picture->pixel_count <= 1 << 22 || picture->pixel_count / (size_t)ratio <= source.size;
}

void fbk_picture_fix_unused_alpha(struct fbk_picture *picture, bool alpha_declared)
{
    uint32_t any = 0, all = FBK_OPAQUE;
    for (size_t i = 0; i < picture->pixel_count; i++) {
        any |= picture->argb[i];
        all &= picture->argb[i];
    }
    /* An alpha byte that is padding is all zeros or all ones. */
    picture->magenta_is_clear = !(any & FBK_OPAQUE) || (all == FBK_OPAQUE && !alpha_declared);
    if (any & FBK_OPAQUE) return;
    for (size_t i = 0; i < picture->pixel_count; i++) picture->argb[i] |= FBK_OPAQUE;
}
