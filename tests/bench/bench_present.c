/* A wholly changed frame onto three pages in turn, beside SDL2, libyuv and Allegro 4, and beside a plain fill. */
#include "tests/bench/present_stage.h"

#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>
#include <libyuv/convert_from_argb.h>
#include <libyuv/scale_argb.h>

enum { FRAMES = 2 };

struct show {
    struct present_stage stage; /* first, since it is the context of the fills */
    fbk_surface *frames[FRAMES];
    SDL_Surface *sdl_frames[FRAMES];
    struct sdl3_surface *sdl3_frames[FRAMES];
    BITMAP *allegro_frames[FRAMES], *allegro_converted, *allegro_pages[PAGES];
    SDL_Surface *full_color, *shrunk; /* libyuv filters only 32-bit pixels */
    int ours, theirs;
};

static void with_fbkit(void *context)
{
    struct show *show = context;
    for (int turn = 0; turn < PAGES; turn++)
        fbk_display_present(show->stage.display, show->frames[show->ours++ % FRAMES], show->stage.palette, NULL);
}

static void unchanged(void *context)
{
    const struct show *show = context;
    for (int i = 0; i < 10; i++) fbk_display_present(show->stage.display, show->frames[0], show->stage.palette, NULL);
}

static void with_sdl(void *context)
{
    struct show *show = context;
    for (int turn = 0; turn < PAGES; turn++) present_with_sdl(&show->stage, show->sdl_frames[show->theirs++ % FRAMES]);
}

static void with_libyuv(void *context)
{
    struct show *show = context;
    for (int turn = 0; turn < PAGES; turn++)
        present_with_libyuv(&show->stage, show->sdl_frames[show->theirs++ % FRAMES]);
}

static void with_sdl3(void *context)
{
    struct show *show = context;
    for (int turn = 0; turn < PAGES; turn++)
        present_with_sdl3(&show->stage, show->sdl3_frames[show->theirs++ % FRAMES]);
}

static void with_box_filter(void *context)
{
    struct show *show = context;
    SDL_Surface *from = show->full_color, *to = show->shrunk;
    for (int turn = 0; turn < PAGES; turn++) {
        const SDL_Surface *page = present_stage_flip(&show->stage);
        SDL_BlitSurface(show->sdl_frames[show->theirs++ % FRAMES], NULL, from, NULL);
        ARGBScale(from->pixels, from->pitch, from->w, from->h, to->pixels, to->pitch, to->w, to->h, kFilterBox);
        ARGBToRGB565(to->pixels, to->pitch, page->pixels, page->pitch, page->w, page->h);
    }
}

static void present_with_allegro(struct show *show)
{
    struct present_stage *stage = &show->stage;
    BITMAP *frame = show->allegro_frames[show->theirs++ % FRAMES];
    BITMAP *page = show->allegro_pages[stage->page = (stage->page + 1) % PAGES];
    blit(frame, page->w == frame->w ? page : show->allegro_converted, 0, 0, 0, 0, frame->w, frame->h);
    if (page->w != frame->w)
        stretch_blit(show->allegro_converted, page, 0, 0, frame->w, frame->h, 0, 0, page->w, page->h);
}

static void with_allegro(void *context)
{
    for (int turn = 0; turn < PAGES; turn++) present_with_allegro(context);
}

/* Allegro reaches a bitmap's rows through its line pointers, so it can share the others' memory. */
static BITMAP *allegro_view(int depth, const SDL_Surface *surface)
{
    BITMAP *bitmap = create_bitmap_ex(depth, surface->w, surface->h);
    bench_require(bitmap, "an Allegro bitmap");
    for (int y = 0; y < surface->h; y++) bitmap->line[y] = (uint8_t *)surface->pixels + y * surface->pitch;
    return bitmap;
}

/* Noise, in which every cell changes; or a game's picture, repeated and moved sideways, whose flat parts do not. */
static void draw_frame(fbk_surface *frame, const fbk_surface *art, int shift, fbk_random *random)
{
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            frame->pixels[y * frame->pitch + x] =
                art ? art->pixels[y % art->height * art->pitch + (x + shift) % art->width]
                    : (uint8_t)fbk_random_bits(random);
}

static void open_show(struct show *show, struct present_shape shape, const fbk_surface *art, fbk_random *random)
{
    *show = (struct show){ .allegro_converted = create_bitmap_ex(shape.depth, shape.width, shape.height) };
    present_stage_open(&show->stage, shape, random);
    for (int i = 0; i < FRAMES; i++) {
        fbk_surface *frame = show->frames[i] = fbk_surface_new(shape.width, shape.height);
        bench_require(frame, "a frame");
        draw_frame(frame, art, 2 * i, random);
        show->sdl_frames[i] = present_stage_wrap(&show->stage, frame);
        show->sdl3_frames[i] = sdl3_view(show->sdl_frames[i], false);
        show->allegro_frames[i] = allegro_view(8, show->sdl_frames[i]);
    }
    for (int page = 0; page < PAGES; page++)
        show->allegro_pages[page] = allegro_view(shape.depth, show->stage.pages[page]);
    /* Allegro's palettes have six bits a channel, so once it has made its table, that gets the full colours. */
    blit(show->allegro_frames[0], show->allegro_converted, 0, 0, 0, 0, 1, 1);
    for (int i = 0; i < FBK_COLORS; i++) {
        const SDL_Color color = show->stage.sdl_palette->colors[i];
        palette_color[i] = (int)SDL_MapRGB(show->stage.converted->format, color.r, color.g, color.b);
    }
}

static void close_show(struct show *show)
{
    for (int i = 0; i < FRAMES; i++) {
        destroy_bitmap(show->allegro_frames[i]);
        sdl3_free(show->sdl3_frames[i]);
        SDL_FreeSurface(show->sdl_frames[i]);
        fbk_surface_free(show->frames[i]);
    }
    for (int page = 0; page < PAGES; page++) destroy_bitmap(show->allegro_pages[page]);
    destroy_bitmap(show->allegro_converted);
    present_stage_close(&show->stage);
}

static struct bench_case open_case(struct show *show, struct present_shape shape, const fbk_surface *art,
                                   fbk_random *random)
{
    static char name[64];
    set_color_depth(shape.depth);
    open_show(show, shape, art, random);
    snprintf(name, sizeof name, "%dx%d to %dx%dx%d%s", shape.width, shape.height, shape.screen_width,
             shape.screen_height, shape.depth,
             shape.rotate  ? " turned"
             : shape.scale ? " fit"
                           : "");
    return (struct bench_case){ .name = name, .context = show, .operations = PAGES, .fbkit = with_fbkit };
}

static void time_shape(struct present_shape shape, const fbk_surface *art, fbk_random *random)
{
    struct show show;
    struct bench_case work = open_case(&show, shape, art, random);
    const struct bench_peer peers[] = {
        { "SDL2", with_sdl }, { "+libyuv", with_libyuv }, { "Allegro", with_allegro }, sdl3_peer("SDL3", with_sdl3)
    };
    for (int i = 0; i < 4 && peers[i].run && !shape.rotate; i++) {
        work.peers[i] = peers[i];
        if (shape.scale) continue; /* each rounds the places of pixels in its own way */
        show.ours = show.theirs = i;
        with_fbkit(&show);
        peers[i].run(&show);
        present_stage_compare(&show.stage);
    }
    work.limit = present_fastest_fill(&show.stage);
    bench_run(&work);
    close_show(&show);
}

/* The two filters weigh pixels differently, so their pages are not compared. */
static void time_shrinking(struct present_shape shape, fbk_random *random)
{
    struct show show;
    struct bench_case work = open_case(&show, shape, NULL, random);
    const fbk_rect area = show.stage.area;
    show.full_color = SDL_CreateRGBSurfaceWithFormat(0, shape.width, shape.height, 32, SDL_PIXELFORMAT_XRGB8888);
    show.shrunk = SDL_CreateRGBSurfaceWithFormat(0, area.w, area.h, 32, SDL_PIXELFORMAT_XRGB8888);
    bench_require(show.full_color && show.shrunk, "surfaces to filter");
    work.peers[0] = (struct bench_peer){ "SDL2+libyuv", with_box_filter };
    bench_run(&work);
    SDL_FreeSurface(show.full_color);
    SDL_FreeSurface(show.shrunk);
    close_show(&show);
}

int main(void)
{
    static const struct present_shape shapes[] = {
        { 320, 200, 1920, 1080, .depth = 32 },      { 640, 360, 1920, 1080, .depth = 32 },
        { 320, 200, 1920, 1080, .depth = 16 },      { 640, 360, 1920, 1080, .depth = 16 },
        { 320, 240, 640, 480, .depth = 32 },        { 320, 240, 640, 480, .depth = 16 },
        { 1920, 1080, 1920, 1080, .depth = 32 },    { 320, 200, 1080, 1920, 32, .rotate = 90 },
        { 640, 360, 1080, 1920, 32, .rotate = 90 },
    };
    static const struct present_shape rarer[] = {
        { 320, 200, 1920, 1080, 32, .scale = FBK_SCALE_FIT },
        { 256, 224, 1366, 768, 32, .scale = FBK_SCALE_FIT },
        { 320, 200, 800, 480, 16, .scale = FBK_SCALE_FIT },
        { 160, 120, 1920, 1080, .depth = 32 },
        { 320, 200, 3840, 2160, .depth = 32 },
        { 640, 360, 3840, 2160, .depth = 32 },
    };
    static const struct present_shape panels[] = {
        { 320, 240, 240, 240, .depth = 16 },
        { 640, 480, 480, 320, .depth = 16 },
        { 640, 480, 320, 240, .depth = 16 },
        { 320, 200, 128, 128, .depth = 16 },
    };
    fbk_random random = bench_random();
    bench_require(install_allegro(SYSTEM_NONE, &errno, NULL) == 0, "starting Allegro");
    bench_heading("A wholly changed frame, onto three pages in turn");
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) time_shape(shapes[i], NULL, &random);
    bench_summary();

    bench_heading("Scales that are not whole, scales above 6, and 4K");
    for (size_t i = 0; i < sizeof rarer / sizeof *rarer; i++) time_shape(rarer[i], NULL, &random);
    bench_summary();

    bench_heading("Shrinking for a small panel, beside libyuv's box filter");
    for (size_t i = 0; i < sizeof panels / sizeof *panels; i++) time_shrinking(panels[i], &random);
    bench_summary();

    bench_heading("A game's backdrop, scrolled by two pixels");
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *art = palette ? fbk_image_load("games/brawl/data/subway.png", palette, NULL) : NULL;
    bench_require(art, "the backdrop");
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        if (shapes[i].depth == 32 && !shapes[i].rotate) time_shape(shapes[i], art, &random);
    bench_summary();
    fbk_surface_free(art);
    fbk_palette_free(palette);

    bench_heading("An unchanged frame");
    struct show show;
    open_show(&show, shapes[0], NULL, &random);
    bench_run(&(struct bench_case){ .name = "320x200", .context = &show, .operations = 10, .fbkit = unchanged });
    close_show(&show);
    return 0;
}
