/* A port's own RGB565 or XRGB8888 frame, wholly changed, onto three pages of the same format. */
#include "tests/bench/present_stage.h"

enum { FRAMES = 2 };

struct port {
    struct present_stage stage; /* first, since it is the context of the fills */
    SDL_Surface *frames[FRAMES];
    struct sdl3_surface *sdl3_frames[FRAMES];
    int ours, theirs;
};

static void with_fbkit(void *context)
{
    struct port *port = context;
    const fbk_pixel_type type = port->stage.shape.depth == 32 ? FBK_PIXELS_XRGB8888 : FBK_PIXELS_RGB565;
    for (int turn = 0; turn < PAGES; turn++) {
        const SDL_Surface *frame = port->frames[port->ours++ % FRAMES];
        fbk_display_present_pixels(port->stage.display,
                                   &(fbk_pixels){ frame->pixels, frame->w, frame->h, frame->pitch, type }, NULL);
    }
}

static void with_sdl(void *context)
{
    struct port *port = context;
    for (int turn = 0; turn < PAGES; turn++)
        SDL_SoftStretch(port->frames[port->theirs++ % FRAMES], NULL, present_stage_flip(&port->stage), NULL);
}

static void with_libyuv(void *context)
{
    struct port *port = context;
    for (int turn = 0; turn < PAGES; turn++)
        scale_with_libyuv(port->frames[port->theirs++ % FRAMES], present_stage_flip(&port->stage));
}

static void with_sdl3(void *context)
{
    struct port *port = context;
    for (int turn = 0; turn < PAGES; turn++) {
        present_stage_flip(&port->stage);
        sdl3_stretch(port->sdl3_frames[port->theirs++ % FRAMES], port->stage.sdl3_pages[port->stage.page]);
    }
}

static void time_shape(struct present_shape shape, fbk_random *random)
{
    struct port port = { 0 };
    present_stage_open(&port.stage, shape, random);
    for (int i = 0; i < FRAMES; i++) {
        const SDL_Surface *frame = port.frames[i] = SDL_DuplicateSurface(port.stage.converted);
        bench_require(frame, "a frame");
        for (int at = 0; at < frame->h * frame->pitch; at++)
            ((uint8_t *)frame->pixels)[at] = (uint8_t)fbk_random_bits(random);
        port.sdl3_frames[i] = sdl3_view(frame, false);
    }
    char name[64];
    snprintf(name, sizeof name, "%dx%d to %dx%dx%d", shape.width, shape.height, shape.screen_width, shape.screen_height,
             shape.depth);
    const struct bench_case work = {
        .name = name,
        .context = &port,
        .operations = PAGES,
        .fbkit = with_fbkit,
        .peers = { { "SDL2", with_sdl }, { "libyuv", with_libyuv }, sdl3_peer("SDL3", with_sdl3) },
        .limit = present_fastest_fill(&port.stage),
    };
    for (const struct bench_peer *peer = work.peers; peer->run; peer++) {
        port.theirs = port.ours;
        with_fbkit(&port);
        peer->run(&port);
        present_stage_compare(&port.stage);
    }
    bench_run(&work);
    for (int i = 0; i < FRAMES; i++) sdl3_free(port.sdl3_frames[i]), SDL_FreeSurface(port.frames[i]);
    present_stage_close(&port.stage);
}

int main(void)
{
    static const struct present_shape shapes[] = {
        { 320, 200, 1920, 1080, .depth = 32 }, { 640, 360, 1920, 1080, .depth = 32 },
        { 320, 240, 640, 480, .depth = 32 },   { 640, 480, 640, 480, .depth = 32 },
        { 320, 200, 1920, 1080, .depth = 16 }, { 320, 240, 640, 480, .depth = 16 },
    };
    fbk_random random = bench_random();
    bench_heading("A port's own pixels, wholly changed");
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) time_shape(shapes[i], &random);
    bench_summary();
    return 0;
}
