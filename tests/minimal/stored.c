/* Prints what version 1 of a pack, a path file and a save hold, and then saves a point more. It opens no kit. */
#include <fbkit.h>
#include <stdio.h>

int main(void)
{
    fbk_palette *palette = fbk_palette_new();
    const fbk_paths *paths = fbk_paths_load("old.paths");
    const fbk_path *path = paths ? fbk_paths_find(paths, "left hook") : NULL;
    uint8_t score = 0;
    if (!palette || !path || fbk_palette_load(palette, FBK_PACK_PALETTE, 16) < 0 ||
        !fbk_sprite_load("hero.png", palette) || !fbk_sound_load("beep.wav") || !fbk_font_load("font.psf") ||
        !fbk_map_load("level.tmx", palette, NULL) || !fbk_map_load("level.tmj", palette, NULL) ||
        !fbk_sheet_load("hero.json", palette, NULL) || !fbk_sheet_load("SPRITES.DAT", palette, NULL) ||
        fbk_save_read("score", 3, &score, sizeof score) < 0)
        return fbk_perror("stored");
    printf("%d,%d %d\n", path->points[0].x, path->points[0].y, score++);
    return fbk_save_write("score", 3, &score, sizeof score) < 0 ? fbk_perror("stored") : 0;
}
