/* Text on its way to the terminal, and the three ways to turn pixels into it. */
#ifndef FB_DISPLAY_TERMINAL_OUTPUT_H
#define FB_DISPLAY_TERMINAL_OUTPUT_H

#include "fb/display/paint/frame.h"

enum { FBK_OUTPUT_BYTES = 16384 };

struct fbk_output {
    int fd;
    int failure; /* an errno; once it is set, text is dropped */
    size_t used;
    char text[FBK_OUTPUT_BYTES];
};

void fbk_output_flush(struct fbk_output *output);

static inline void fbk_output_byte(struct fbk_output *output, int byte)
{
    if (output->used == FBK_OUTPUT_BYTES) fbk_output_flush(output);
    output->text[output->used++] = (char)byte;
}

/* Each % stands for the next of `numbers`, none of them negative. printf would take most of a frame's time. */
void fbk_output_numbers(struct fbk_output *output, const char *pattern, const int *numbers);
#define FBK_OUTPUT(output, pattern, ...) fbk_output_numbers(output, pattern, (const int[]){ __VA_ARGS__ })

/* A block of character cells, and its pixels in XRGB8888. */
struct fbk_terminal_tile {
    int number;
    int width, height; /* in pixels */
    struct fbk_rows pixels;
};

static inline uint32_t fbk_terminal_tile_pixel(const struct fbk_terminal_tile *tile, int x, int y)
{
    uint32_t rgb;
    memcpy(&rgb, fbk_rows_at(tile->pixels, x * (int)sizeof rgb, y).pixels, sizeof rgb);
    return rgb;
}

/* What the terminal was last told, so that it is not told again. -1 where that is not known. */
struct fbk_terminal_state {
    int column, row;
    int32_t foreground, background;
    bool few_colors; /* use xterm's 256 colours, not 24-bit colour */
};

/* The tile is one cell, of 1×2 pixels. */
void fbk_draw_half_block(struct fbk_output *output, struct fbk_terminal_state *pen,
                         const struct fbk_terminal_tile *tile);

/* Kitty and sixel images are drawn at the cursor. `width` and `height` are those of the largest tile. */
struct fbk_kitty *fbk_kitty_new(int width, int height);
void fbk_kitty_free(struct fbk_kitty *kitty);
void fbk_draw_kitty(struct fbk_output *output, struct fbk_kitty *kitty, const struct fbk_terminal_tile *tile);

/* To be released with free(). */
struct fbk_sixel *fbk_sixel_new(int width, int height);
void fbk_draw_sixel(struct fbk_output *output, struct fbk_sixel *sixel, const struct fbk_terminal_tile *tile);

#endif
