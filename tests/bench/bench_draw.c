/* Shapes and text, beside Allegro 4 and SDL2, all on 8-bit surfaces of 320×200. */
#define ALLEGRO_NO_MAGIC_MAIN
#define SDL_MAIN_HANDLED
#include "tests/bench/harness.h"

#include <SDL.h>
#include <allegro.h>

enum { WIDTH = 320, HEIGHT = 200, JOBS = 512, CORNERS = 10 };

/* A rectangle, which may cross the screen's edge, with points in it and text for it. */
struct job {
    int x, y, w, h;
    fbk_point points[CORNERS];
    char text[21];
};

static struct job jobs[JOBS];
static fbk_surface *ours, *ours_source;
static BITMAP *theirs, *their_source;
static SDL_Surface *sdl, *sdl_source;
static SDL_Renderer *renderer;
static fbk_font *colored_font;
static COLOR_MAP darkness;

#define BATCH(name, statement)                                     \
    static void name(void *context)                                \
    {                                                              \
        (void)context;                                             \
        for (int i = 0; i < JOBS; i++) {                           \
            const struct job *job = &jobs[i];                      \
            const int color = 1 + i % 255, x = job->x, y = job->y; \
            (void)color, (void)x, (void)y;                         \
            statement;                                             \
        }                                                          \
    }

static void sdl_line(const struct job *job)
{
    SDL_RenderDrawLine(renderer, job->x, job->y, job->x + job->w, job->y + job->h);
    if (job == &jobs[JOBS - 1]) SDL_RenderFlush(renderer);
}

static void our_maze(int color)
{
    fbk_flood_fill(ours, 0, 0, 2 + color % 2);
}

/* clang-format off */
BATCH(our_pixel, fbk_put_pixel(ours, x, y, color))
BATCH(bare_pixel, if ((unsigned)x < WIDTH && (unsigned)y < HEIGHT) ours->pixels[y * ours->pitch + x] = (uint8_t)color)
BATCH(bare_clear, memset(ours->pixels, color, WIDTH * HEIGHT))
BATCH(their_pixel, putpixel(theirs, x, y, color))
BATCH(our_line, fbk_line(ours, x, y, x + job->w, y + job->h, color))
BATCH(their_line, fastline(theirs, x, y, x + job->w, y + job->h, color))
BATCH(sdl_lines, sdl_line(job))
BATCH(our_frame, fbk_draw_rect(ours, x, y, job->w, job->h, color))
BATCH(their_frame, rect(theirs, x, y, x + job->w - 1, y + job->h - 1, color))
BATCH(our_box, fbk_fill_rect(ours, x, y, job->w, job->h, color))
BATCH(their_box, rectfill(theirs, x, y, x + job->w - 1, y + job->h - 1, color))
BATCH(sdl_box, SDL_FillRect(sdl, &(SDL_Rect){ x, y, job->w, job->h }, (Uint32)color))
BATCH(our_clear, fbk_clear(ours, color))
BATCH(their_clear, clear_to_color(theirs, color))
BATCH(sdl_clear, SDL_FillRect(sdl, NULL, (Uint32)color))
BATCH(our_ring, fbk_draw_circle(ours, x + job->w / 2, y + job->w / 2, job->w / 2, color))
BATCH(their_ring, circle(theirs, x + job->w / 2, y + job->w / 2, job->w / 2, color))
BATCH(our_disc, fbk_fill_circle(ours, x + job->w / 2, y + job->w / 2, job->w / 2, color))
BATCH(their_disc, circlefill(theirs, x + job->w / 2, y + job->w / 2, job->w / 2, color))
BATCH(our_oval, fbk_fill_ellipse(ours, x + job->w / 2, y + job->h / 2, job->w / 2, job->h / 2, color))
BATCH(their_oval, ellipsefill(theirs, x + job->w / 2, y + job->h / 2, job->w / 2, job->h / 2, color))
BATCH(our_triangle, fbk_fill_polygon(ours, job->points, 3, color))
BATCH(their_triangle, triangle(theirs, job->points[0].x, job->points[0].y, job->points[1].x, job->points[1].y,
                               job->points[2].x, job->points[2].y, color))
BATCH(our_polygon, fbk_fill_polygon(ours, job->points, CORNERS, color))
BATCH(their_polygon, polygon(theirs, CORNERS, (const int *)job->points, color))
BATCH(our_flood, if (i < 8) our_maze(color))
BATCH(their_flood, if (i < 8) floodfill(theirs, 0, 0, 2 + color % 2))
BATCH(our_copy, fbk_copy(ours, ours_source, &(fbk_rect){ 5, 5, job->w, job->h }, x, y))
BATCH(their_copy, blit(their_source, theirs, 5, 5, x, y, job->w, job->h))
BATCH(sdl_copy, SDL_BlitSurface(sdl_source, &(SDL_Rect){ 5, 5, job->w, job->h }, sdl, &(SDL_Rect){ x, y, 0, 0 }))
BATCH(our_scroll, fbk_scroll(ours, -1, -1, 0))
BATCH(their_scroll, blit(theirs, theirs, 1, 1, 0, 0, WIDTH - 1, HEIGHT - 1); vline(theirs, WIDTH - 1, 0, HEIGHT - 1, 0);
                    hline(theirs, 0, HEIGHT - 1, WIDTH - 1, 0))
BATCH(our_dim, if (i < 8) fbk_remap_rect(ours, 0, 0, WIDTH, HEIGHT, darkness.data[color]))
BATCH(their_dim, if (i < 8) rectfill(theirs, 0, 0, WIDTH - 1, HEIGHT - 1, color))
BATCH(our_text, fbk_text(ours, x, y, color, "%s", job->text))
BATCH(their_text, textout_ex(theirs, font, job->text, x, y, color, -1))
BATCH(our_score, fbk_text(ours, x, y, color, "Score %06d  Lives %d", i * 731, i % 5))
BATCH(their_score, textprintf_ex(theirs, font, x, y, color, -1, "Score %06d  Lives %d", i * 731, i % 5))
BATCH(our_centred, fbk_text_with(ours, x + 60, y, &(fbk_text_options){ .align = FBK_ALIGN_CENTER }, "%s", job->text))
BATCH(their_centred, textout_centre_ex(theirs, font, job->text, x + 60, y, color, -1))
BATCH(our_scaled, fbk_text_with(ours, x / 3, y, &(fbk_text_options){ .scale = 2 }, "%s", job->text))
BATCH(our_wrapped, fbk_text_with(ours, x, y, &(fbk_text_options){ .wrap = 50 }, "%s", job->text))
BATCH(our_prose, fbk_text_with(ours, x, y, &(fbk_text_options){ .wrap = 50 }, "Go north, then dig."))
BATCH(our_colored, fbk_text_with(ours, x, y, &(fbk_text_options){ .font = colored_font }, "%s", job->text))
/* clang-format on */

/* Sides from half to one and a half times these. A tenth of the jobs are clipped. */
static void invent_jobs(int width, int height)
{
    fbk_random random = bench_random();
    for (struct job *job = jobs; job < jobs + JOBS; job++) {
        job->w = fbk_random_int(&random, width / 2, width * 3 / 2);
        job->h = fbk_random_int(&random, height / 2, height * 3 / 2);
        const int spill = fbk_random_int(&random, 0, 9) ? 0 : width / 2;
        job->x = fbk_random_int(&random, -spill, WIDTH - job->w + spill);
        job->y = fbk_random_int(&random, -spill / 2, HEIGHT - job->h + spill / 2);
        for (int i = 0; i < CORNERS; i++) {
            job->points[i].x = job->x + fbk_random_int(&random, 0, job->w);
            job->points[i].y = job->y + fbk_random_int(&random, 0, job->h);
        }
        for (int i = 0; i < 20; i++)
            job->text[i] = (char)(fbk_random_int(&random, 0, 5) ? fbk_random_int(&random, '0', 'z') : ' ');
    }
}

enum { OTHER_FONT = 100 };

/* Curves and slopes round differently, so `percent` of the pixels may differ. */
static void race(const char *name, int percent, bench_batch *fbkit, bench_batch *allegro, bench_batch *sdl2)
{
    const bool whole_screen = fbkit == our_flood || fbkit == our_dim;
    struct bench_case work = { .name = name, .operations = whole_screen ? 8 : JOBS, .fbkit = fbkit };
    work.peers[0] = (struct bench_peer){ "Allegro", allegro };
    work.peers[1] = (struct bench_peer){ "SDL2", sdl2 };
    if (fbkit == our_pixel) work.limit = (struct bench_peer){ "a bare store", bare_pixel };
    if (fbkit == our_clear) work.limit = (struct bench_peer){ "memset", bare_clear };
    for (int y = 0; y < HEIGHT; y++) {
        memcpy(ours->pixels + y * WIDTH, ours_source->pixels + y * WIDTH, WIDTH);
        memcpy(theirs->line[y], their_source->line[y], WIDTH);
    }
    fbkit(NULL);
    if (allegro) allegro(NULL);
    int different = 0;
    for (int i = 0; i < WIDTH * HEIGHT && allegro; i++)
        different += ours->pixels[i] != theirs->line[i / WIDTH][i % WIDTH];
    bench_require(different <= WIDTH * HEIGHT / 100 * percent, name);
    bench_run(&work);
}

static void set_up(void)
{
    bench_require(install_allegro(SYSTEM_NONE, &errno, atexit) == 0, "Allegro starts");
    ours = fbk_surface_new(WIDTH, HEIGHT);
    ours_source = fbk_surface_new(WIDTH, HEIGHT);
    theirs = create_bitmap_ex(8, WIDTH, HEIGHT);
    their_source = create_bitmap_ex(8, WIDTH, HEIGHT);
    sdl = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_RGB332);
    sdl_source = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_RGB332);
    SDL_SetHint(SDL_HINT_RENDER_LINE_METHOD, "2");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    renderer = SDL_CreateSoftwareRenderer(sdl);
    bench_require(ours && ours_source && theirs && their_source && sdl_source && renderer, "the surfaces are made");
    invent_jobs(20, 20);
    for (int i = 0; i < 40; i++) fbk_draw_circle(ours_source, jobs[i].x + 20, jobs[i].y + 20, jobs[i].w / 2, 1);
    for (int y = 0; y < HEIGHT; y++) memcpy(their_source->line[y], ours_source->pixels + y * WIDTH, WIDTH);
    for (int i = 0; i < 256 * 256; i++) darkness.data[i / 256][i % 256] = (unsigned char)(i * 7 + i / 256);
    for (int i = 0; i < 96; i++) fbk_text(ours, i % 40 * 8, i / 40 * 10, 1 + i, "%c", ' ' + i);
    colored_font = fbk_font_new(ours, 8, 10, NULL);
}

static void race_shapes(void)
{
    bench_heading("Lines and filled shapes, on 320×200");
    invent_jobs(12, 12);
    race("line, 12 px", 5, our_line, their_line, sdl_lines);
    race("rectangle, 12×12", 0, our_box, their_box, sdl_box);
    race("disc, radius 6", 20, our_disc, their_disc, NULL);
    race("triangle in 12×12", 10, our_triangle, their_triangle, NULL);
    invent_jobs(64, 64);
    race("rectangle, 64×64", 0, our_box, their_box, sdl_box);
    race("disc, radius 32", 10, our_disc, their_disc, NULL);
    race("ellipse, 64×64", 10, our_oval, their_oval, NULL);
    race("triangle in 64×64", 20, our_triangle, their_triangle, NULL);
    race("tangle of 10 corners in 64×64", 30, our_polygon, their_polygon, NULL);
    invent_jobs(200, 120);
    race("line, 200 px", 30, our_line, their_line, sdl_lines);
    race("rectangle, 200×120", 0, our_box, their_box, sdl_box);
    race("ellipse, 200×120", 10, our_oval, their_oval, NULL);
    race("triangle in 200×120", 20, our_triangle, their_triangle, NULL);
    bench_summary();
}

int main(void)
{
    set_up();
    race_shapes();

    bench_heading("Other drawing, on 320×200");
    invent_jobs(64, 64);
    race("pixel", 0, our_pixel, their_pixel, NULL);
    race("rectangle outline, 64×64", 0, our_frame, their_frame, NULL);
    race("circle outline, radius 32", 40, our_ring, their_ring, NULL);
    race("copy, 64×64", 0, our_copy, their_copy, sdl_copy);
    race("clear", 0, our_clear, their_clear, sdl_clear);
    race("scroll", 0, our_scroll, their_scroll, NULL);
    race("flood fill around 40 rings", 0, our_flood, their_flood, NULL);
    color_map = &darkness;
    drawing_mode(DRAW_MODE_TRANS, NULL, 0, 0);
    race("dim the screen", 0, our_dim, their_dim, NULL);
    solid_mode();

    bench_heading("Text of 20 characters: fbkit's font is 6×10, and Allegro's 8×8");
    invent_jobs(120, 10);
    race("plain", OTHER_FONT, our_text, their_text, NULL);
    race("centred", OTHER_FONT, our_centred, their_centred, NULL);
    race("with two numbers", OTHER_FONT, our_score, their_score, NULL);
    race("twice the size", 0, our_scaled, NULL, NULL);
    race("wrapped", 0, our_wrapped, NULL, NULL);
    race("wrapped, in plain words", 0, our_prose, NULL, NULL);
    race("from a coloured sheet, 8×10", 0, our_colored, NULL, NULL);
    return 0;
}
