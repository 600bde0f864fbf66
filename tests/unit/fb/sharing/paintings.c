#include "tests/unit/fb/sharing/paintings.h"

#include "core/memory.h"
#include "fb/image/picture.h"
#include "fb/palette.h"

#include <math.h>

struct painting *blank_painting(int width, int height)
{
    static struct painting pool[16];
    static int next;
    struct painting *painting = &pool[next++ % FBK_COUNT(pool)];
    *painting = (struct painting){ .width = width, .height = height };
    return painting;
}

const struct painting *photograph(int variant)
{
    struct painting *painting = blank_painting(128, 128);
    for (int i = 0; i < 128 * 128; i++) {
        const int column = i % 128, row = i / 128;
        const double x = column / 40.0 + variant, y = row / 50.0 + variant * 2;
        painting->argb[i] = FBK_OPAQUE | (uint32_t)(130 + 90 * sin(x)) << 16 | (uint32_t)(120 + 80 * sin(x + y)) << 8 |
                            (uint32_t)(125 + 100 * cos(y));
    }
    return painting;
}

const struct painting *coin(int size, uint32_t rgb)
{
    struct painting *painting = blank_painting(size, size);
    for (int i = 0; i < size * size; i++) {
        const int column = i % size, row = i / size;
        const double x = (column + 0.5) / size, y = (row + 0.5) / size;
        if (hypot(x - 0.5, y - 0.5) > 0.5) continue;
        const double light[] = { 1 - 0.5 * x, 1 - 0.6 * hypot(x - 0.3, y - 0.3), 1 - 0.5 * y };
        painting->argb[i] = FBK_OPAQUE;
        for (int c = 0; c < 3; c++) painting->argb[i] |= (uint32_t)((rgb >> 8 * c & 255) * light[c]) << 8 * c;
    }
    return painting;
}

const struct painting *tiles(fbk_random *random, int colors)
{
    struct painting *painting = blank_painting(32, 32);
    for (int i = 0; i < 32 * 32; i++)
        painting->argb[i] = i < colors ? FBK_OPAQUE | fbk_random_bits(random) : painting->argb[i - colors];
    return painting;
}

const struct painting *ramp(int colors, uint32_t first_rgb)
{
    struct painting *painting = blank_painting(colors, 1);
    for (int i = 0; i < colors; i++) painting->argb[i] = FBK_OPAQUE | (first_rgb + ((uint32_t)i << 8));
    return painting;
}

fbk_surface *load_painting(const struct painting *painting, fbk_palette *palette, const fbk_image_options *options)
{
    static struct painting copy;
    copy = *painting;
    struct fbk_picture_frame frame = { .width = copy.width, .height = copy.height };
    const struct fbk_picture picture = {
        .argb = copy.argb, .pixel_count = (size_t)(copy.width * copy.height), .frames = &frame, .frame_count = 1
    };
    const fbk_image_options defaults = { 0 };
    fbk_surface *surface = fbk_images_first(fbk_picture_import(&picture, "it", palette, options ? options : &defaults));
    require(surface);
    return surface;
}

fbk_sprite *load_painted_sprite(const struct painting *painting, fbk_palette *palette, const fbk_image_options *options)
{
    fbk_surface *surface = load_painting(painting, palette, options);
    fbk_sprite *sprite = fbk_sprite_new(surface);
    fbk_surface_free(surface);
    require(sprite);
    return sprite;
}

static double error_of(const fbk_surface *surface, const fbk_sprite *sprite, const fbk_palette *palette,
                       const struct painting *painting)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < painting->width * painting->height; i++) {
        const int x = i % painting->width, y = i / painting->width;
        const int index = sprite ? fbk_sprite_pixel(sprite, x, y) : fbk_get_pixel(surface, x, y);
        require(!index == !(painting->argb[i] >> 31));
        for (int shift = 0; index && shift < 24; shift += 8, count++)
            sum +=
                pow((double)(fbk_palette_color(palette, index) >> shift & 255) - (painting->argb[i] >> shift & 255), 2);
    }
    return sqrt(sum / count);
}

double surface_error(const fbk_surface *surface, const fbk_palette *palette, const struct painting *painting)
{
    return error_of(surface, NULL, palette, painting);
}

double sprite_error(const fbk_sprite *sprite, const fbk_palette *palette, const struct painting *painting)
{
    return error_of(NULL, sprite, palette, painting);
}

int color_difference(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8)
        most = FBK_MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}

uint32_t shown_color(const fbk_palette *palette, int index)
{
    uint32_t rgb[FBK_COLORS];
    fbk_palette_shown(palette, rgb);
    return rgb[index];
}
