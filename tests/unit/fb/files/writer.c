#include "tests/unit/fb/files/writer.h"

#include "fb/image/picture.h"
#include "tests/support/mutate.h"

uint8_t written[1 << 17];
size_t written_size;

void start_file(const void *bytes, size_t size)
{
    written_size = 0;
    put_bytes(bytes, size);
}

void put_bytes(const void *bytes, size_t size)
{
    require(written_size + size <= sizeof written);
    memcpy(written + written_size, bytes, size);
    written_size += size;
}

void put_little(uint32_t value, int size)
{
    for (int i = 0; i < size; i++) put_bytes(&(uint8_t){ (uint8_t)(value >> 8 * i) }, 1);
}

void put_big(uint32_t value, int size)
{
    while (size--) put_little(value >> 8 * size, 1);
}

void pad_to(size_t size)
{
    while (written_size < size) put_little(0, 1);
}

void patch_little(size_t at, uint32_t value, int size)
{
    for (int i = 0; i < size; i++) written[at + i] = (uint8_t)(value >> 8 * i);
}

const char *save_file(const char *name)
{
    return scratch_file(name, written, written_size);
}

uint32_t loaded_argb(const fbk_surface *surface, const fbk_palette *palette, int at)
{
    const int index = fbk_get_pixel(surface, at % surface->width, at / surface->width);
    return index ? OPAQUE | fbk_palette_color(palette, index) : 0;
}

fbk_images *assert_frames(const char *name, int count, const uint32_t *argb)
{
    fbk_palette *palette = fbk_palette_new();
    fbk_images *images = fbk_images_load(save_file(name), palette, &(fbk_image_options){ .magenta_key = true });
    require(palette && images && images->count == count);
    for (int f = 0; f < count; f++) {
        const fbk_surface *surface = images->frames[f].surface;
        for (int i = 0; i < surface->width * surface->height; i++, argb++)
            if (loaded_argb(surface, palette, i) != *argb)
                fail_msg("%s, frame %d, pixel %d: %08x, not %08x", name, f, i, loaded_argb(surface, palette, i), *argb);
    }
    fbk_palette_free(palette);
    try_mutations(name, written_size > 5000 ? 20 : 200, decode_image);
    return images;
}

void assert_image(const char *name, int width, int height, const uint32_t *argb)
{
    fbk_images *images = assert_frames(name, 1, argb);
    require(images->frames[0].surface->width == width && images->frames[0].surface->height == height);
    fbk_images_free(images);
}

void assert_refused(const char *name, const char *words)
{
    fbk_palette *palette = fbk_palette_new();
    require(palette && !fbk_images_load(save_file(name), palette, NULL));
    assert_error_mentions(name);
    assert_error_mentions(words);
    assert_int_equal(fbk_palette_reserve(palette, 240), 16);
    fbk_palette_free(palette);
}

void try_mutations(const char *name, int rounds, int (*decode)(struct fbk_source source))
{
    fbk_random random = seeded_random();
    for (int round = 0; round < rounds; round++) {
        size_t size;
        uint8_t *copy = mutated_copy(&random, written, written_size, &size);
        fbk_set_error(EINVAL, "no message");
        if (decode((struct fbk_source){ copy, size, name }) < 0) assert_error_mentions(name);
        free(copy);
    }
}

int decode_image(struct fbk_source source)
{
    struct fbk_picture picture;
    const int result = fbk_picture_decode(source, &picture);
    require(result < 0 || (picture.frame_count > 0 && (picture.indices || picture.argb)));
    fbk_picture_release(&picture);
    return result;
}
