/* Loading and playing. What these return lasts until the program ends; a failure ends it with the kit's message. */
#ifndef GAMES_COMMON_ASSETS_H
#define GAMES_COMMON_ASSETS_H

#include <fbkit.h>

/* The rows of palette.png, which games/art/palette.py defines. */
enum ramp {
    RAMP_STEEL,
    RAMP_NIGHT,
    RAMP_BLUE,
    RAMP_TEAL,
    RAMP_GREEN,
    RAMP_GOLD,
    RAMP_FIRE,
    RAMP_RED,
    RAMP_PINK,
    RAMP_PURPLE,
    RAMP_SKIN,
    RAMP_BROWN,
    RAMP_STONE,
    RAMP_BRICK
};
enum { RAMP_SHADES = 8 };

/* The palette index of a shade, from 0 (darkest) to 7. Other shades are clamped. */
int arcade_color(enum ramp ramp, int shade);

/* A table that moves every colour up its own ramp, or down. */
fbk_remap arcade_lighter(int steps);

fbk_surface *arcade_image(const char *name);
fbk_sprite *arcade_sprite(const char *name);
fbk_sheet *arcade_sheet(const char *name, int cell_width, int cell_height);
/* The same for the HUD, and for what shines by itself: a tint leaves it alone. A size of 0 is the whole picture. */
fbk_sheet *arcade_hud_sheet(const char *name, int cell_width, int cell_height);
fbk_font *arcade_font(const char *name, const char *characters, int columns, int rows);
fbk_paths *arcade_paths(const char *name);
fbk_sound *arcade_tone(fbk_tone tone);
fbk_sound *arcade_sound(const char *name);
fbk_music *arcade_music(const char *name);
fbk_scene *arcade_scene(const fbk_scene *model);

/* Make these after loading the images, whose colours they choose among. */
fbk_blend *arcade_blend(fbk_blend_mode mode, float opacity);

/* For the kit's other calls: ends the program if one has failed. */
void arcade_require(bool succeeded);

/* Plays a sound from where the world's x is on the screen. */
void arcade_play(const fbk_sound *sound, float x);
void arcade_play_pitched(const fbk_sound *sound, float x, float pitch);
void arcade_play_music(fbk_music *music);

#endif
