#include "tests/unit/sprite/pictures.h"

uint8_t *pixel_of(const fbk_surface *surface, int64_t x, int64_t y)
{
    return &surface->pixels[y * surface->pitch + x];
}

bool inside(fbk_rect rect, int64_t x, int64_t y)
{
    return x >= rect.x && y >= rect.y && x < (int64_t)rect.x + rect.w && y < (int64_t)rect.y + rect.h;
}

fbk_surface *random_picture(fbk_random *random, int width, int height)
{
    fbk_surface *picture = fbk_surface_new(width, height);
    require(picture);
    const int shape = fbk_random_int(random, 0, 20) / 4;
    const uint32_t blocks = fbk_random_bits(random);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint32_t bits = fbk_random_bits(random);
            const double across = (2.0 * x + 1) / width - 1, down = (2.0 * y + 1) / height - 1;
            const bool opaque[] = { true,
                                    bits & 1,
                                    across * across + down * down < 1,
                                    bits % 300 == 0,
                                    blocks >> (x / 150 + y / 21 * 5) % 32 & 1,
                                    false };
            *pixel_of(picture, x, y) = opaque[shape] ? (uint8_t)(1 + (bits >> 8) % 255) : 0;
        }
    }
    return picture;
}

static fbk_sprite *sprite_from(fbk_surface *picture)
{
    fbk_sprite *sprite = fbk_sprite_new(picture);
    require(sprite);
    fbk_surface_free(picture);
    return sprite;
}

fbk_sprite *random_sprite(fbk_random *random, int largest)
{
    const int width = fbk_random_int(random, 1, largest);
    return sprite_from(random_picture(random, width, fbk_random_int(random, 1, largest)));
}

fbk_sprite *solid_sprite(int width, int height, int color)
{
    fbk_surface *picture = fbk_surface_new(width, height);
    require(picture);
    fbk_clear(picture, color);
    return sprite_from(picture);
}

fbk_surface *random_target(fbk_random *random, int width, int height)
{
    fbk_surface *target = fbk_surface_new(width, height);
    require(target);
    const uint32_t salt = fbk_random_bits(random) | 1;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) *pixel_of(target, x, y) = (uint8_t)((uint32_t)(y * width + x) * salt >> 24);
    if (fbk_random_int(random, 0, 3) == 0) return target;
    target->clip.x = fbk_random_int(random, 0, width / 3);
    target->clip.y = fbk_random_int(random, 0, height / 3);
    target->clip.w = width - target->clip.x - fbk_random_int(random, 0, width / 3);
    target->clip.h = height - target->clip.y - fbk_random_int(random, 0, height / 3);
    return target;
}

fbk_surface *twin_of(const fbk_surface *surface)
{
    fbk_surface *twin = fbk_surface_new(surface->width, surface->height);
    require(twin);
    for (int y = 0; y < surface->height; y++)
        memcpy(pixel_of(twin, 0, y), pixel_of(surface, 0, y), (size_t)twin->width);
    twin->clip = surface->clip;
    return twin;
}

bool same_picture(const fbk_surface *a, const fbk_surface *b)
{
    for (int y = 0; y < a->height; y++)
        if (memcmp(pixel_of(a, 0, y), pixel_of(b, 0, y), (size_t)a->width) != 0) return false;
    return true;
}
