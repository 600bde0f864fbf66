/* Sixel graphics: bands of six rows, each sent once for every colour in it. */
#include "fb/color/rgb.h"
#include "fb/display/terminal/output.h"

enum { BAND_ROWS = 6, SHORTEST_REPEAT = 4 };

struct fbk_sixel {
    uint32_t colors[FBK_COLORS];
    int color_count;
    uint8_t *sixels; /* one row for each colour of the current band. All zero between bands */
    uint8_t indices[];
};

struct fbk_sixel *fbk_sixel_new(int width, int height)
{
    struct fbk_sixel *sixel = fbk_alloc(1, sizeof *sixel + (size_t)width * (size_t)(height + FBK_COLORS));
    if (sixel) sixel->sixels = sixel->indices + (size_t)width * (size_t)height;
    return sixel;
}

/* Only raster effects and shrinking give a tile more than 256 colours. The rest then take the nearest. */
static uint8_t register_for(struct fbk_sixel *sixel, uint32_t rgb)
{
    for (int i = 0; i < sixel->color_count; i++)
        if (sixel->colors[i] == rgb) return (uint8_t)i;
    if (sixel->color_count < FBK_COLORS) {
        sixel->colors[sixel->color_count] = rgb;
        return (uint8_t)sixel->color_count++;
    }
    int best = 0;
    for (int i = 1; i < FBK_COLORS; i++)
        if (fbk_rgb_distance(sixel->colors[i], rgb) < fbk_rgb_distance(sixel->colors[best], rgb)) best = i;
    return (uint8_t)best;
}

static void index_tile(struct fbk_sixel *sixel, const struct fbk_terminal_tile *tile)
{
    uint8_t *index = sixel->indices;
    sixel->color_count = 0;
    for (int y = 0; y < tile->height; y++) {
        for (int x = 0; x < tile->width; x++, index++) {
            const uint32_t rgb = fbk_terminal_tile_pixel(tile, x, y);
            if (y && sixel->colors[index[-tile->width]] == rgb)
                *index = index[-tile->width];
            else
                *index = x && sixel->colors[index[-1]] == rgb ? index[-1] : register_for(sixel, rgb);
        }
    }
}

static void output_run(struct fbk_output *output, int bits, int count)
{
    if (count >= SHORTEST_REPEAT) FBK_OUTPUT(output, "!%", count);
    for (int i = count >= SHORTEST_REPEAT ? 1 : count; i > 0; i--) fbk_output_byte(output, '?' + bits);
}

static void output_band(struct fbk_output *output, uint8_t *sixels, const uint8_t *indices, int width, int rows)
{
    int ends[FBK_COLORS] = { 0 };
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < rows; y++) {
            const int color = indices[y * width + x];
            sixels[color * width + x] |= (uint8_t)(1 << y);
            ends[color] = x + 1;
        }
    }
    for (int color = 0; color < FBK_COLORS; color++, sixels += width) {
        const int end = ends[color];
        if (!end) continue;
        FBK_OUTPUT(output, "#%", color);
        for (int x = 0, first = 0; x < end; first = x) {
            while (x < end && sixels[x] == sixels[first]) x++;
            output_run(output, sixels[first], x - first);
        }
        fbk_output_byte(output, '$');
        memset(sixels, 0, (size_t)end);
    }
}

static int percent(uint32_t rgb, int channel)
{
    return (fbk_channel(rgb, channel) * 100 + 127) / 255;
}

void fbk_draw_sixel(struct fbk_output *output, struct fbk_sixel *sixel, const struct fbk_terminal_tile *tile)
{
    index_tile(sixel, tile);
    /* Asks for square pixels and a transparent background, since the last band may reach into the next tile. */
    FBK_OUTPUT(output, "\033P0;1q\"1;1;%;%", tile->width, tile->height);
    for (int i = 0; i < sixel->color_count; i++) {
        const uint32_t rgb = sixel->colors[i];
        FBK_OUTPUT(output, "#%;2;%;%;%", i, percent(rgb, 0), percent(rgb, 1), percent(rgb, 2));
    }
    for (int y = 0; y < tile->height; y += BAND_ROWS) {
        if (y) fbk_output_byte(output, '-');
        output_band(output, sixel->sixels, sixel->indices + y * tile->width, tile->width,
                    FBK_MIN(tile->height - y, BAND_ROWS));
    }
    fbk_output_numbers(output, "\033\\", NULL);
}
