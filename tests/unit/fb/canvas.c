#include "tests/unit/fb/canvas.h"

#include <limits.h>

struct canvas canvas_new(fbk_random *random, int most_width, int most_height, int colors)
{
    const int width = fbk_random_int(random, 1, most_width), height = fbk_random_int(random, 1, most_height);
    struct canvas canvas = { .whole = fbk_surface_new(width + 2 * MARGIN, height + 2 * MARGIN) };
    require(canvas.whole);
    const size_t size = (size_t)canvas.whole->pitch * canvas.whole->height;
    canvas.view = fbk_surface_view(canvas.whole, MARGIN, MARGIN, width, height);
    canvas.expected = malloc(size);
    require(canvas.view && canvas.expected);
    uint32_t noise = fbk_random_bits(random);
    for (size_t i = 0; i < size; i++) {
        noise = noise * 1664525 + 1013904223;
        canvas.expected[i] = canvas.whole->pixels[i] = (uint8_t)((noise >> 16) * colors >> 16);
    }
    fbk_rect clip = { fbk_random_int(random, -2, width / 2), 0, 0, 0 };
    clip.y = fbk_random_int(random, -2, height / 2);
    clip.w = fbk_random_int(random, 0, width + 4);
    clip.h = fbk_random_int(random, 0, height + 4);
    if (fbk_random_int(random, 0, 1)) fbk_clip(canvas.view, &clip);
    return canvas;
}

void canvas_expect(struct canvas canvas, int64_t x, int64_t y, int color)
{
    const fbk_rect clip = canvas.view->clip;
    if (x < clip.x || y < clip.y || x >= clip.x + clip.w || y >= clip.y + clip.h) return;
    canvas.expected[(y + MARGIN) * canvas.whole->pitch + x + MARGIN] = (uint8_t)color;
}

int canvas_expected(struct canvas canvas, int x, int y)
{
    return canvas.expected[(y + MARGIN) * canvas.whole->pitch + x + MARGIN];
}

void canvas_check(struct canvas canvas)
{
    const int pitch = canvas.whole->pitch, size = pitch * canvas.whole->height;
    for (int i = 0; i < size; i++)
        if (canvas.whole->pixels[i] != canvas.expected[i])
            fail_msg("pixel (%d, %d) is %d, not %d", i % pitch - MARGIN, i / pitch - MARGIN, canvas.whole->pixels[i],
                     canvas.expected[i]);
    fbk_surface_free(canvas.view);
    fbk_surface_free(canvas.whole);
    free(canvas.expected);
}

int any_int(fbk_random *random, int size)
{
    switch (fbk_random_int(random, 0, 15)) {
    case 0: return INT_MIN + fbk_random_int(random, 0, 2);
    case 1: return INT_MAX - fbk_random_int(random, 0, 2);
    case 2: return (int)fbk_random_bits(random);
    case 3: return fbk_random_int(random, -300000, 300000);
    default: return fbk_random_int(random, -size / 2, size + size / 2);
    }
}

void assert_picture(const fbk_surface *surface, const char *picture)
{
    assert_int_equal(strlen(picture), surface->width * surface->height);
    for (int i = 0; picture[i]; i++) {
        const int found = surface->pixels[i / surface->width * surface->pitch + i % surface->width];
        const int wanted = picture[i] == '#' ? INK : picture[i] == '.' ? 0 : picture[i] - '0';
        if (found != wanted)
            fail_msg("pixel (%d, %d) is %d, not %d", i % surface->width, i / surface->width, found, wanted);
    }
}
