#include "fb/image/shrink.h"

#include "core/memory.h"
#include "fb/color/rgb.h"

fbk_point fbk_size_within(fbk_point size, fbk_point most)
{
    const int64_t width = most.x > 0 ? FBK_MIN(most.x, size.x) : size.x;
    const int64_t height = most.y > 0 ? FBK_MIN(most.y, size.y) : size.y;
    if (width * size.y <= height * size.x)
        return (fbk_point){ (int)width, (int)FBK_MAX((width * size.y + size.x / 2) / size.x, 1) };
    return (fbk_point){ (int)FBK_MAX((height * size.x + size.y / 2) / size.y, 1), (int)height };
}

int fbk_image_shrinker_start(struct fbk_image_shrinker *shrinker, fbk_point from, fbk_point to, uint32_t *out)
{
    *shrinker = (struct fbk_image_shrinker){ from, to, .sums = fbk_alloc((size_t)to.x, sizeof *shrinker->sums) };
    shrinker->out = out;
    return shrinker->sums ? 0 : fbk_failure();
}

static inline void add_pixel(uint32_t sum[4], uint32_t argb, uint32_t weight)
{
    weight *= argb >> 24;
    sum[0] += (argb & 255) * weight;
    sum[1] += (argb >> 8 & 255) * weight;
    sum[2] += (argb >> 16 & 255) * weight;
    sum[3] += weight;
}

static inline uint32_t mean_of(const uint64_t sum[4], double area)
{
    if (!sum[3]) return 0;
    const double share = 1 / (double)(int64_t)sum[3];
    uint32_t argb = (uint32_t)((double)(int64_t)sum[3] / area + 0.5) << 24;
    FBK_EACH_CHANNEL (c) argb |= (uint32_t)((double)(int64_t)sum[c] * share + 0.5) << 8 * c;
    return argb;
}

/*
 * Across, an old pixel is to.x units wide and a new one from.x, so that every edge falls on a whole unit. Down is the
 * same. A row's sums fit 32 bits, as from.x is below 65,536.
 */
void fbk_image_shrinker_add_row(struct fbk_image_shrinker *shrinker, const uint32_t *argb)
{
    const fbk_point from = shrinker->from, to = shrinker->to;
    const uint64_t here = (uint64_t)FBK_MIN(to.y, from.y - shrinker->filled), below = (uint64_t)to.y - here;
    const bool completes = shrinker->filled + to.y >= from.y;
    const double area = (double)from.x * from.y;
    int left_of_pixel = to.x;
    for (int x = 0; x < to.x; x++) {
        uint32_t row[4] = { 0 };
        int room = from.x;
        for (; room >= left_of_pixel; room -= left_of_pixel, left_of_pixel = to.x)
            add_pixel(row, *argb++, (uint32_t)left_of_pixel);
        if (room) add_pixel(row, *argb, (uint32_t)room);
        left_of_pixel -= room;
        uint64_t *sum = shrinker->sums[x];
        for (int c = 0; c < 4; c++) sum[c] += row[c] * here;
        if (!completes) continue;
        shrinker->out[x] = mean_of(sum, area);
        for (int c = 0; c < 4; c++) sum[c] = row[c] * below;
    }
    shrinker->filled += to.y - (completes ? from.y : 0);
    if (completes) shrinker->out += to.x;
}

static void pick_indices(uint8_t *to, fbk_point size, const uint8_t *from, struct fbk_picture_frame frame)
{
    for (int y = 0; y < size.y; y++) {
        const uint8_t *row = from + (ptrdiff_t)((2 * y + 1) * frame.height / (2 * size.y)) * frame.width;
        for (int x = 0; x < size.x; x++) *to++ = row[(2 * x + 1) * frame.width / (2 * size.x)];
    }
}

static int mix_colors(uint32_t *to, fbk_point size, const struct fbk_picture *picture, struct fbk_picture_frame frame,
                      uint32_t key)
{
    struct fbk_image_shrinker shrinker = { 0 };
    uint32_t *row = fbk_alloc((size_t)frame.width, sizeof *row);
    const int result =
        row ? fbk_image_shrinker_start(&shrinker, (fbk_point){ frame.width, frame.height }, size, to) : fbk_failure();
    for (size_t at = frame.first; result == 0 && at < frame.first + (size_t)frame.width * (size_t)frame.height;) {
        for (int x = 0; x < frame.width; x++, at++)
            row[x] = fbk_picture_argb(picture, at) == key ? 0 : fbk_picture_argb(picture, at);
        fbk_image_shrinker_add_row(&shrinker, row);
    }
    free(shrinker.sums);
    free(row);
    return result;
}

int fbk_picture_shrink(struct fbk_picture *picture, const char *name, const fbk_image_options *options,
                       bool keep_indices)
{
    const fbk_point most = { options->max_width, options->max_height };
    if (most.x < 0 || most.y < 0) return FBK_FAIL(EINVAL, "cannot load %s: max_width or max_height is negative", name);
    if (!most.x && !most.y) return 0;
    struct fbk_picture small = *picture;
    small.indices = NULL, small.argb = NULL, small.frames = NULL;
    small.pixel_count = small.frame_capacity = 0, small.frame_count = 0;
    int result = 0;
    for (int f = 0; f < picture->frame_count && result == 0; f++) {
        const fbk_point size =
            fbk_size_within((fbk_point){ picture->frames[f].width, picture->frames[f].height }, most);
        result = fbk_picture_add_frame(&small, (struct fbk_source){ .name = name }, size.x, size.y);
    }
    const bool shrinks = result == 0 && small.pixel_count < picture->pixel_count;
    if (shrinks) result = fbk_picture_allocate(&small, keep_indices ? FBK_PLANE_INDICES : FBK_PLANE_ARGB);
    const uint32_t key = picture->magenta_is_clear && options->magenta_key ? FBK_MAGENTA_KEY : 0;
    for (int f = 0; shrinks && f < picture->frame_count && result == 0; f++) {
        const struct fbk_picture_frame old = picture->frames[f];
        struct fbk_picture_frame *frame = &small.frames[f];
        const fbk_point size = { frame->width, frame->height };
        frame->milliseconds = old.milliseconds;
        frame->hot_spot = (fbk_point){ old.hot_spot.x * size.x / old.width, old.hot_spot.y * size.y / old.height };
        if (keep_indices)
            pick_indices(small.indices + frame->first, size, picture->indices + old.first, old);
        else
            result = mix_colors(small.argb + frame->first, size, picture, old, key);
    }
    if (shrinks && result == 0) {
        small.magenta_is_clear &= keep_indices || !key; /* the key has become alpha */
        fbk_picture_release(picture);
        *picture = small;
    } else {
        fbk_picture_release(&small);
    }
    return result;
}
