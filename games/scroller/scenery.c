/* What a map's properties add to its picture: a raster sky, water that flows by palette cycling, and drifting motes. */
#include "scroller.h"

#include <stdlib.h>

enum { MOTES = 22, HALF_CYCLE = RAMP_SHADES / 2 };

static int sky, shallows, depths; /* palette entries: one, and two runs that cycle */
static fbk_remap flowing;

/* Water is drawn in the teal and blue ramps, where each shade stands for a step of a cycle. */
void scenery_load(void)
{
    fbk_palette *palette = arcade.kit->palette;
    sky = fbk_palette_reserve(palette, 1 + 2 * RAMP_SHADES);
    arcade_require(sky >= 0);
    shallows = sky + 1;
    depths = shallows + RAMP_SHADES;
    fbk_palette_set(palette, sky, 0x7090ff); /* the colour from which the panels' darkening table is made */
    fbk_palette_cycle(palette, shallows, RAMP_SHADES, 4);
    fbk_palette_cycle(palette, depths, RAMP_SHADES, 9);
    flowing = fbk_remap_identity();
    for (int shade = 0; shade < RAMP_SHADES; shade++) {
        flowing.to[arcade_color(RAMP_TEAL, shade)] = (uint8_t)(shallows + shade);
        flowing.to[arcade_color(RAMP_BLUE, shade)] = (uint8_t)(depths + shade);
    }
}

int scenery_sky(void)
{
    return sky;
}

fbk_map *scenery_load_map(const char *name)
{
    fbk_map *map = fbk_map_load(name, arcade.kit->palette, NULL);
    arcade_require(map);
    for (int i = 0; i < map->layer_count; i++)
        if (fbk_property_number(map->layers[i]->properties, "flows", 0) != 0) map->layers[i]->remap = &flowing;
    return map;
}

/* Tiled writes a colour as #aarrggbb. */
static uint32_t color(const fbk_map *map, const char *name)
{
    const char *text = fbk_property_text(map->properties, name, "");
    return (uint32_t)strtoul(text + (*text == '#'), NULL, 16) & 0xffffff;
}

static void set_wave(int first, uint32_t trough, uint32_t crest)
{
    fbk_palette_gradient(arcade.kit->palette, first, HALF_CYCLE + 1, trough, crest);
    fbk_palette_gradient(arcade.kit->palette, first + HALF_CYCLE, HALF_CYCLE, crest, trough);
}

void scenery_set_colors(const fbk_map *map)
{
    fbk_raster_gradient(arcade.kit->raster, 0, 70, sky, color(map, "sky_top"), color(map, "sky_middle"));
    fbk_raster_gradient(arcade.kit->raster, 70, 60, sky, color(map, "sky_middle"), color(map, "sky_low"));
    set_wave(shallows, color(map, "water"), color(map, "water_light"));
    set_wave(depths, color(map, "water_deep"), color(map, "water"));
}

/* Pollen, glow-worms or embers. Their places follow from the time alone. */
void scenery_draw_motes(const fbk_map *map, fbk_point camera, uint64_t ticks)
{
    const int ink = fbk_palette_nearest(arcade.kit->palette, color(map, "motes"));
    const int time = (int)(ticks % 1000000);
    fbk_random random = { 3 };
    for (int i = 0; i < MOTES; i++) {
        const int phase = (fbk_random_int(&random, 0, 359) + time * (1 + i % 2)) % 360;
        const int x = fbk_random_int(&random, 0, SCREEN_WIDTH) + camera.x * (3 + i % 3) / 4 + time / (3 + i % 4);
        const int y = fbk_random_int(&random, 0, SCREEN_HEIGHT) + camera.y + time / (5 + i % 5);
        const int size = phase % 180 < 40 ? 0 : 1 + (i % 5 == 0);
        fbk_fill_rect(arcade.screen, SCREEN_WIDTH - x % SCREEN_WIDTH,
                      SCREEN_HEIGHT - y % SCREEN_HEIGHT + fbk_round(6 * fbk_sin((float)phase)), size, size, ink);
    }
}
