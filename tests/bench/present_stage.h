/* A screen of three pages for each contender, and SDL2's best ways from an 8-bit frame to them. */
#ifndef TESTS_BENCH_PRESENT_STAGE_H
#define TESTS_BENCH_PRESENT_STAGE_H

#include "tests/bench/sdl3.h"

/* A batch writes every page, so that the untimed one leaves no contender with another's pages in the caches. */
enum { PAGES = 3 };

struct present_shape {
    int width, height, screen_width, screen_height, depth, rotate;
    fbk_scale scale;
};

struct present_stage {
    struct present_shape shape;
    fbk_display *display;
    fbk_palette *palette;
    fbk_rect area;
    SDL_Palette *sdl_palette;
    SDL_Surface *converted, *pages[PAGES]; /* the frame in the screen's pixels; the picture's area of each page */
    struct sdl3_surface *sdl3_converted, *sdl3_pages[PAGES];
    uint8_t *memory;
    int page;
};

void present_stage_open(struct present_stage *stage, struct present_shape shape, fbk_random *random);
void present_stage_close(struct present_stage *stage);

/* The same pixels, for SDL. */
SDL_Surface *present_stage_wrap(const struct present_stage *stage, const fbk_surface *frame);

/* Each converts the frame, and scales it onto the next page. */
void present_with_sdl(struct present_stage *stage, SDL_Surface *frame);
void present_with_libyuv(struct present_stage *stage, SDL_Surface *frame);
void present_with_sdl3(struct present_stage *stage, struct sdl3_surface *frame);
void present_rectangles(struct present_stage *stage, SDL_Surface *frame, const SDL_Rect *rects, int count);

SDL_Surface *present_stage_flip(struct present_stage *stage); /* returns the next page */
void scale_with_libyuv(const SDL_Surface *from, const SDL_Surface *page);

/* Whichever plain fill of the picture's area is the fastest here. Its context is the stage. */
struct bench_peer present_fastest_fill(struct present_stage *stage);

/* Ends the program unless the peers' last page is what fbkit's display shows. */
void present_stage_compare(const struct present_stage *stage);

#endif
