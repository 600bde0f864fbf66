/* Threads that each have a palette of their own share the list of art, and here a font too. */
#include "fb/image/picture.h"
#include "tests/unit/fb/sharing/paintings.h"

#include <pthread.h>

enum { THREADS = 3 };

struct worker {
    pthread_t thread;
    struct painting smooth, flat;
    const fbk_font *font;
    int inexact_loads, width;
};

static fbk_images *load(struct painting *painting, fbk_palette *palette)
{
    struct fbk_picture_frame frame = { .width = painting->width, .height = painting->height };
    const struct fbk_picture picture = {
        .argb = painting->argb, .pixel_count = (size_t)frame.width * frame.height, .frames = &frame, .frame_count = 1
    };
    return fbk_picture_import(&picture, "it", palette, &(fbk_image_options){ 0 });
}

static void *work(void *context)
{
    struct worker *worker = context;
    for (int round = 0; round < 10; round++) {
        fbk_palette *palette = fbk_palette_new();
        fbk_surface *canvas = fbk_surface_new(200, 30);
        fbk_fill_circle(canvas, 10, 10, 9, FBK_RED);
        fbk_images *smooth = load(&worker->smooth, palette), *flat = load(&worker->flat, palette);
        worker->inexact_loads += !smooth || !flat || fbk_palette_load_distance(palette) > 0;
        fbk_surface_set_palette(canvas, palette);
        const fbk_text_options options = { .font = worker->font };
        fbk_text_with(canvas, 0, 0, &options, "AVЖЩΩ Привет");
        worker->width = fbk_text_measure(&options, "AVЖЩΩ Привет").w;
        fbk_palette_free(palette);
        fbk_images_free(smooth), fbk_images_free(flat), fbk_surface_free(canvas);
    }
    return NULL;
}

static void threads_load_and_write_side_by_side(void **state)
{
    (void)state;
    static struct worker workers[THREADS];
    fbk_random random = seeded_random();
    fbk_font *font = fbk_font_load("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    if (!font) skip_because("it needs CONFIG_FREETYPE and Debian's fonts-dejavu-core");
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){ .smooth = *photograph(i), .flat = *tiles(&random, 64), .font = font };
        require(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) require(pthread_join(workers[i].thread, NULL) == 0);
    for (int i = 0; i < THREADS; i++) require(workers[i].inexact_loads == 0 && workers[i].width == workers[0].width);
    fbk_font_free(font);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(threads_load_and_write_side_by_side) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
