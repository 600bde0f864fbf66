/* A game that uses every kind of file, and prints the colours of its last frame. */
#include <fbkit.h>
#include <stdio.h>

int main(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 64, .height = 48 });
    if (!kit) return fbk_perror("game");
    fbk_palette_load(kit->palette, "colors.hex", 20);
    fbk_map *xml = fbk_map_load("level.tmx", kit->palette, NULL), *json = fbk_map_load("level.tmj", kit->palette, NULL);
    fbk_sheet *hero = fbk_sheet_load("hero.json", kit->palette, NULL),
              *bank = fbk_sheet_load("sprites.dat", kit->palette, NULL);
    fbk_map *plain = fbk_map_load("plain.txt", kit->palette, &(fbk_map_options){ .tiles = hero });
    fbk_sprite *planet = fbk_sprite_load("ringed_planet.bmp", kit->palette),
               *balls = fbk_sprite_load("balls.png", kit->palette);
    fbk_font *font = fbk_font_load("font.psf.gz");
    fbk_paths *paths = fbk_paths_load("flight.paths");
    fbk_sound *beep = fbk_sound_load("beep.wav");
    fbk_music *tune = fbk_music_load("night_drive.tune"), *loop = fbk_music_load("beep.wav");
    if (!xml || !json || !hero || !bank || !plain || !planet || !balls || !font || !paths || !beep || !tune || !loop)
        return fbk_perror("game");
    fbk_play(kit->mixer, beep, NULL);
    while (fbk_frame(kit) && kit->ticks < 30) {
        fbk_music_play(kit->mixer, kit->ticks < 15 ? tune : loop, NULL);
        fbk_blit(kit->screen, planet, 0, 0);
        fbk_blit(kit->screen, balls, 0, 30);
        fbk_map_draw(kit->screen, xml, (fbk_point){ 0, 0 }, kit->ticks);
        fbk_map_draw(kit->screen, json, (fbk_point){ -10, -3 }, kit->ticks);
        fbk_map_draw(kit->screen, plain, (fbk_point){ -20, 0 }, kit->ticks);
        fbk_blit(kit->screen, fbk_animation_sprite(fbk_sheet_animation(hero, "wave"), kit->ticks), 40, 0);
        fbk_blit(kit->screen, bank->sprites[1], fbk_floor(fbk_path_at(paths->paths[0], 50).x) & 31, 20);
        fbk_text_with(kit->screen, 50, 0, &(fbk_text_options){ .font = font }, "A");
    }
    for (int i = 0; i < 64 * 48; i++)
        printf("%06x\n", (unsigned)fbk_palette_color(kit->palette, kit->screen->pixels[i]));
    return fbk_close(kit) < 0;
}
