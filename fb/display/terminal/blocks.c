/* Two pixels to a character cell, as the two colours of a half block. */
#include "fb/color/rgb.h"
#include "fb/display/terminal/output.h"

enum { FOREGROUND = 38, BACKGROUND = 48 };

/* xterm's colours from 16 are a 6×6×6 cube of the levels 0, 95, 135 … 255, and from 232 the greys 8, 18 … 238. */
static int32_t nearest_of_256(uint32_t rgb)
{
    int cube = 0, sum = 0;
    uint32_t cube_rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int value = fbk_channel(rgb, channel), step = value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
        cube = cube * 6 + step;
        cube_rgb = cube_rgb << 8 | (uint32_t)(step ? 55 + 40 * step : 0);
        sum += value;
    }
    const int grey = FBK_CLAMP((sum / 3 - 3) / 10, 0, 23);
    const uint32_t grey_rgb = 0x010101U * (uint32_t)(8 + 10 * grey);
    return fbk_rgb_distance(rgb, grey_rgb) < fbk_rgb_distance(rgb, cube_rgb) ? 232 + grey : 16 + cube;
}

static void set_color(struct fbk_output *output, struct fbk_terminal_state *pen, int which, int32_t color)
{
    int32_t *current = which == FOREGROUND ? &pen->foreground : &pen->background;
    if (*current == color) return;
    *current = color;
    if (pen->few_colors)
        FBK_OUTPUT(output, "\033[%;5;%m", which, color);
    else
        FBK_OUTPUT(output, "\033[%;2;%;%;%m", which, color >> 16, color >> 8 & 255, color & 255);
}

void fbk_draw_half_block(struct fbk_output *output, struct fbk_terminal_state *pen,
                         const struct fbk_terminal_tile *tile)
{
    int32_t colors[2];
    for (int y = 0; y < 2; y++)
        colors[y] = pen->few_colors ? nearest_of_256(fbk_terminal_tile_pixel(tile, 0, y))
                                    : (int32_t)fbk_terminal_tile_pixel(tile, 0, y);
    set_color(output, pen, BACKGROUND, colors[1]);
    if (colors[0] != colors[1]) set_color(output, pen, FOREGROUND, colors[0]);
    fbk_output_numbers(output, colors[0] == colors[1] ? " " : "▀", NULL);
    pen->column++;
}
