#include "cabinet.h"

#include <stdlib.h>

enum { MOST_ASSETS = 160 };

/* One member is set, and the kit's _free calls accept NULL. */
struct asset {
    fbk_surface *image;
    fbk_sprite *sprite;
    fbk_sheet *sheet;
    fbk_font *font;
    fbk_paths *paths;
    fbk_sound *sound;
    fbk_music *music;
    fbk_scene *scene;
    fbk_blend *blend;
};

static struct asset assets[MOST_ASSETS];
static int asset_count;

void arcade_require(bool succeeded)
{
    if (!succeeded) exit(fbk_perror(cabinet.game->name));
}

static struct asset keep(struct asset asset)
{
    arcade_require(asset.image || asset.sprite || asset.sheet || asset.font || asset.paths || asset.sound ||
                   asset.music || asset.scene || asset.blend);
    if (asset_count < MOST_ASSETS) assets[asset_count++] = asset; /* any more are freed when the program exits */
    return asset;
}

void assets_free(void)
{
    while (asset_count) {
        const struct asset *asset = &assets[--asset_count];
        fbk_surface_free(asset->image);
        fbk_sprite_free(asset->sprite);
        fbk_sheet_free(asset->sheet);
        fbk_font_free(asset->font);
        fbk_paths_free(asset->paths);
        fbk_sound_free(asset->sound);
        fbk_music_free(asset->music);
        fbk_scene_free(asset->scene);
        fbk_blend_free(asset->blend);
    }
}

int arcade_color(enum ramp ramp, int shade)
{
    return fbk_get_pixel(cabinet.ramps, shade < 0 ? 0 : shade < RAMP_SHADES ? shade : RAMP_SHADES - 1, (int)ramp);
}

fbk_remap arcade_lighter(int steps)
{
    fbk_remap table = fbk_remap_identity();
    for (enum ramp ramp = RAMP_STEEL; ramp <= RAMP_BRICK; ramp++)
        for (int shade = 0; shade < RAMP_SHADES; shade++)
            table.to[arcade_color(ramp, shade)] = (uint8_t)arcade_color(ramp, shade + steps);
    return table;
}

fbk_surface *arcade_image(const char *name)
{
    return keep((struct asset){ .image = fbk_image_load(name, arcade.kit->palette, NULL) }).image;
}

fbk_sprite *arcade_sprite(const char *name)
{
    return keep((struct asset){ .sprite = fbk_sprite_load(name, arcade.kit->palette) }).sprite;
}

fbk_sheet *arcade_sheet(const char *name, int cell_width, int cell_height)
{
    const fbk_sheet_options grid = { .width = cell_width, .height = cell_height };
    return keep((struct asset){ .sheet = fbk_sheet_load(name, arcade.kit->palette, &grid) }).sheet;
}

fbk_sheet *arcade_hud_sheet(const char *name, int cell_width, int cell_height)
{
    const fbk_image_options image = { .hud = cabinet.game->tints };
    const fbk_sheet_options grid = { .width = cell_width, .height = cell_height, .image = &image };
    return keep((struct asset){ .sheet = fbk_sheet_load(name, arcade.kit->palette, &grid) }).sheet;
}

fbk_font *arcade_font(const char *name, const char *characters, int columns, int rows)
{
    const fbk_image_options image = { .hud = cabinet.game->tints };
    const fbk_surface *cells = keep((struct asset){ .image = fbk_image_load(name, arcade.kit->palette, &image) }).image;
    const fbk_font_options options = { .characters = characters, .proportional = true };
    fbk_font *font = fbk_font_new(cells, cells->width / columns, cells->height / rows, &options);
    return keep((struct asset){ .font = font }).font;
}

fbk_paths *arcade_paths(const char *name)
{
    return keep((struct asset){ .paths = fbk_paths_load(name) }).paths;
}

fbk_sound *arcade_tone(fbk_tone tone)
{
    return keep((struct asset){ .sound = fbk_sound_new_tone(&tone) }).sound;
}

fbk_sound *arcade_sound(const char *name)
{
    return keep((struct asset){ .sound = fbk_sound_load(name) }).sound;
}

fbk_music *arcade_music(const char *name)
{
    return keep((struct asset){ .music = fbk_music_load(name) }).music;
}

fbk_scene *arcade_scene(const fbk_scene *model)
{
    return keep((struct asset){ .scene = fbk_scene_new(model) }).scene;
}

fbk_blend *arcade_blend(fbk_blend_mode mode, float opacity)
{
    return keep((struct asset){ .blend = fbk_blend_new(arcade.kit->palette, mode, opacity) }).blend;
}

void arcade_play_pitched(const fbk_sound *sound, float x, float pitch)
{
    const float across = (x - (float)arcade.camera.x) / SCREEN_WIDTH;
    const float pan = 0.8F * arcade_clamp(2 * across - 1, -1, 1); /* never panned fully to one side */
    fbk_play(arcade.kit->mixer, sound, &(fbk_play_options){ .pan = pan, .pitch = pitch });
}

void arcade_play(const fbk_sound *sound, float x)
{
    arcade_play_pitched(sound, x, 1);
}

void arcade_play_music(fbk_music *music)
{
    fbk_music_play(arcade.kit->mixer, music, &(fbk_music_options){ .fade = 0.3F });
}
