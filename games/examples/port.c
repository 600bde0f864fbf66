/* The platform layer of a ported engine, which makes its own true-colour pixels and its own samples. Space resizes. */
#include <fbkit.h>

enum { RATE = 22050, LARGEST = 400 };

/* The engine. It knows nothing of fbkit. */
static uint32_t picture[LARGEST * LARGEST];

static void render(int width, int height, int time)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            picture[y * width + x] =
                (uint32_t)(x * 255 / width << 16 | y * 255 / height << 8 | (((x + time) ^ y) & 255));
}

static void synthesise(int16_t *samples, int count)
{
    static int t;
    for (int i = 0; i < count; i++, t++) samples[i] = (int16_t)(((t * (2 + (t >> 12 & 3)) & 255) - 128) * 16);
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    fbk_stream *stream = kit ? fbk_stream_new(kit->mixer, RATE, 1) : NULL;
    if (!stream) return fbk_perror("port");
    for (bool large = false; fbk_frame(kit); large ^= kit->pressed[KEY_SPACE]) {
        const fbk_pixels pixels = { picture, large ? LARGEST : 320, large ? 300 : 200, .type = FBK_PIXELS_XRGB8888 };
        render(pixels.width, pixels.height, (int)kit->ticks);
        fbk_present_pixels(kit, &pixels);

        int16_t samples[RATE / 60];
        synthesise(samples, RATE / 60);
        fbk_stream_push(stream, samples, RATE / 60);
    }
    fbk_stream_free(stream);
    fbk_close(kit);
}
