#include "tests/bench/present_stage.h"

#include <libyuv/scale.h>
#include <libyuv/scale_argb.h>
#if defined(__x86_64__)
#include <immintrin.h>

enum { ROWS_TOGETHER = 5 };
#endif

void present_stage_open(struct present_stage *stage, struct present_shape shape, fbk_random *random)
{
    char device[64];
    snprintf(device, sizeof device, "memory:%dx%dx%d", shape.screen_width, shape.screen_height, shape.depth);
    unsetenv("FBKIT_DISPLAY");
    const int bytes = shape.depth / 8, pitch = shape.screen_width * bytes;
    const size_t page_size = (size_t)pitch * shape.screen_height;
    const uint32_t format = shape.depth == 32 ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_RGB565;
    *stage = (struct present_stage){
        .shape = shape,
        .display = fbk_display_open(&(fbk_display_options){ .device = device,
                                                            .width = shape.width,
                                                            .height = shape.height,
                                                            .rotate = shape.rotate,
                                                            .scale = shape.scale }),
        .palette = fbk_palette_new(),
        .sdl_palette = SDL_AllocPalette(FBK_COLORS),
        .converted = SDL_CreateRGBSurfaceWithFormat(0, shape.width, shape.height, shape.depth, format),
        .memory = aligned_alloc(4096, (PAGES * page_size + 4095) / 4096 * 4096),
    };
    bench_require(stage->display && stage->palette && stage->converted && stage->memory, "opening the displays");
    const fbk_rect area = stage->area = fbk_display_query(stage->display).area;
    for (int i = 0; i < FBK_COLORS; i++) {
        const uint32_t rgb = fbk_random_bits(random) >> 8;
        fbk_palette_set(stage->palette, i, rgb);
        SDL_SetPaletteColors(stage->sdl_palette, &(SDL_Color){ rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255 }, i, 1);
    }
    for (int page = 0; page < PAGES; page++)
        stage->pages[page] =
            SDL_CreateRGBSurfaceWithFormatFrom(stage->memory + page * page_size + area.y * pitch + area.x * bytes,
                                               area.w, area.h, shape.depth, pitch, format);
    sdl3_set_colors(stage->sdl_palette);
    stage->sdl3_converted = sdl3_view(stage->converted, false);
    for (int page = 0; page < PAGES; page++) stage->sdl3_pages[page] = sdl3_view(stage->pages[page], false);
}

void present_stage_close(struct present_stage *stage)
{
    sdl3_free(stage->sdl3_converted);
    for (int page = 0; page < PAGES; page++) sdl3_free(stage->sdl3_pages[page]);
    for (int page = 0; page < PAGES; page++) SDL_FreeSurface(stage->pages[page]);
    SDL_FreeSurface(stage->converted);
    SDL_FreePalette(stage->sdl_palette);
    free(stage->memory);
    fbk_palette_free(stage->palette);
    fbk_display_close(stage->display);
}

SDL_Surface *present_stage_wrap(const struct present_stage *stage, const fbk_surface *frame)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(frame->pixels, frame->width, frame->height, 8,
                                                              frame->pitch, SDL_PIXELFORMAT_INDEX8);
    bench_require(surface && SDL_SetSurfacePalette(surface, stage->sdl_palette) == 0, "an SDL surface");
    return surface;
}

SDL_Surface *present_stage_flip(struct present_stage *stage)
{
    return stage->pages[stage->page = (stage->page + 1) % PAGES];
}

/* The page that is left to scale onto, or NULL if the frame could go straight there. */
static SDL_Surface *convert(struct present_stage *stage, SDL_Surface *frame)
{
    SDL_Surface *page = present_stage_flip(stage);
    SDL_BlitSurface(frame, NULL, page->w == frame->w ? page : stage->converted, NULL);
    return page->w == frame->w ? NULL : page;
}

void present_with_sdl(struct present_stage *stage, SDL_Surface *frame)
{
    SDL_Surface *page = convert(stage, frame);
    if (page) SDL_SoftStretch(stage->converted, NULL, page, NULL);
}

void scale_with_libyuv(const SDL_Surface *from, const SDL_Surface *page)
{
    if (page->format->BytesPerPixel == 4)
        ARGBScale(from->pixels, from->pitch, from->w, from->h, page->pixels, page->pitch, page->w, page->h,
                  kFilterNone);
    else
        ScalePlane_16(from->pixels, from->pitch / 2, from->w, from->h, page->pixels, page->pitch / 2, page->w, page->h,
                      kFilterNone);
}

void present_with_libyuv(struct present_stage *stage, SDL_Surface *frame)
{
    const SDL_Surface *page = convert(stage, frame);
    if (page) scale_with_libyuv(stage->converted, page);
}

static SDL_Surface part_of(const SDL_Surface *whole, const SDL_Rect *rect, int scale)
{
    SDL_Surface part = *whole;
    part.pixels = (uint8_t *)whole->pixels + scale * (rect->y * whole->pitch + rect->x * whole->format->BytesPerPixel);
    part.w = scale * rect->w;
    part.h = scale * rect->h;
    return part;
}

void present_rectangles(struct present_stage *stage, SDL_Surface *frame, const SDL_Rect *rects, int count)
{
    SDL_Surface *page = present_stage_flip(stage);
    for (const SDL_Rect *rect = rects; rect < rects + count; rect++) {
        if (SDL_RectEmpty(rect)) continue;
        SDL_BlitSurface(frame, rect, stage->converted, &(SDL_Rect){ rect->x, rect->y, 0, 0 });
        const SDL_Surface from = part_of(stage->converted, rect, 1), to = part_of(page, rect, page->w / frame->w);
        scale_with_libyuv(&from, &to);
    }
}

void present_with_sdl3(struct present_stage *stage, struct sdl3_surface *frame)
{
    struct sdl3_surface *page = stage->sdl3_pages[stage->page = (stage->page + 1) % PAGES];
    const bool scales = stage->area.w != stage->shape.width;
    sdl3_blit(frame, scales ? stage->sdl3_converted : page, 0, 0);
    if (scales) sdl3_stretch(stage->sdl3_converted, page);
}

static void fill_with_memset(void *context)
{
    const struct present_stage *stage = context;
    const size_t bytes = (size_t)stage->area.w * stage->shape.depth / 8;
    for (int turn = 0; turn < PAGES; turn++) {
        const SDL_Surface *page = stage->pages[turn];
        if (bytes == (size_t)page->pitch)
            memset(page->pixels, turn, bytes * page->h);
        else
            for (int y = 0; y < page->h; y++) memset((uint8_t *)page->pixels + y * page->pitch, y, bytes);
    }
}

#if defined(__x86_64__)
/* A cache line to each of several rows in turn. Rows are whole lines, and pages a multiple of that many rows. */
static inline __attribute__((always_inline, target("avx2"))) void fill_lines(const struct present_stage *stage,
                                                                             int rows, bool streaming)
{
    const ptrdiff_t bytes = stage->area.w * stage->shape.depth / 8, pitch = stage->pages[0]->pitch;
    const __m256i color = _mm256_set1_epi32(stage->page);
    for (int turn = 0; turn < PAGES; turn++) {
        for (int y = 0; y < stage->area.h; y += rows) {
            uint8_t *first = (uint8_t *)stage->pages[turn]->pixels + y * pitch;
            for (ptrdiff_t at = 0; at < bytes; at += 64) {
#pragma GCC unroll 16
                for (int i = 0; i < 2 * rows; i++) {
                    __m256i *to = (__m256i *)(first + i / 2 * pitch + at) + i % 2;
                    if (streaming)
                        _mm256_stream_si256(to, color);
                    else
                        _mm256_store_si256(to, color);
                }
            }
        }
    }
    _mm_sfence();
}

static __attribute__((target("avx2"))) void fill_streaming(void *context)
{
    fill_lines(context, 1, true);
}

static __attribute__((target("avx2"))) void fill_rows_together(void *context)
{
    fill_lines(context, ROWS_TOGETHER, false);
}
#endif

struct bench_peer present_fastest_fill(struct present_stage *stage)
{
    struct bench_peer fills[3] = { { "memset", fill_with_memset } }, best = fills[0];
#if defined(__x86_64__)
    const int bytes = stage->shape.depth / 8;
    if (__builtin_cpu_supports("avx2") && stage->area.h % ROWS_TOGETHER == 0 &&
        (stage->area.x * bytes | stage->area.w * bytes | stage->pages[0]->pitch) % 64 == 0) {
        fills[1] = (struct bench_peer){ "streaming fill", fill_streaming };
        fills[2] = (struct bench_peer){ "fill by 5 rows", fill_rows_together };
    }
#endif
    int64_t least = INT64_MAX;
    for (int i = 0; i < 3 && fills[i].run; i++) {
        for (int round = 0; round < 20; round++) {
            const int64_t start = fbk_now();
            fills[i].run(stage);
            const int64_t time = fbk_now() - start;
            if (time >= least) continue;
            least = time;
            best = fills[i];
        }
    }
    return best;
}

void present_stage_compare(const struct present_stage *stage)
{
    const fbk_page ours = fbk_display_page(stage->display);
    const SDL_Surface *theirs = stage->pages[stage->page];
    const int bytes = stage->shape.depth / 8;
    for (int y = 0; y < theirs->h; y++) {
        const uint8_t *our_row = ours.pixels + (stage->area.y + y) * ours.pitch + stage->area.x * bytes;
        const uint8_t *their_row = (const uint8_t *)theirs->pixels + y * theirs->pitch;
        for (int at = 0; at < theirs->w * bytes; at += bytes)
            bench_require(memcmp(our_row + at, their_row + at, bytes == 4 ? 3 : 2) == 0, "the pages agree");
    }
}
