/* Depth: nearer walkers are in front, larger and louder. Up and down move the first of them. */
#include <fbkit.h>

enum { HORIZON = 60, NEAREST = 195, STEP_TICKS = 24 };

static fbk_kit *kit;
static fbk_sound *footstep;

static void walk(fbk_actor *walker)
{
    const bool steered = walker == fbk_scene_next(walker->scene, NULL, FBK_ANY_KIND);
    if (steered && kit->key[KEY_UP] && walker->y > HORIZON + 15) walker->y--;
    if (steered && kit->key[KEY_DOWN] && walker->y < NEAREST) walker->y++;

    const float nearness = (walker->y - HORIZON) / (NEAREST - HORIZON);
    walker->style.scale = 0.4F + 2 * nearness;
    walker->dx = (walker->style.flip ? -0.6F : 0.6F) * walker->style.scale;
    if (steered && walker->age % STEP_TICKS == 0) fbk_play_at(kit->mixer, footstep, nearness, walker->x / 160 - 1);
}

int main(void)
{
    kit = fbk_open(NULL);
    if (!kit) return fbk_perror("walker");
    fbk_sheet *frames = fbk_sheet_load("walker.png", kit->palette, &(fbk_sheet_options){ .width = 32 });
    const fbk_animation *stride = fbk_sheet_animate(frames, "walk", NULL);
    footstep = fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_NOISE, .hz = 60, .decay = 0.08F, .lowpass = 900 });
    fbk_surface *square = fbk_surface_new(320, 200);
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .background = square, .sort_by_y = true });
    if (!stride || !footstep || !square || !scene) return fbk_perror("walker");

    fbk_clear(square, fbk_palette_claim(kit->palette, 0xa8d8f8));
    fbk_clip(square, &(fbk_rect){ 0, HORIZON, 320, 200 });
    fbk_clear(square, FBK_GRAY);
    for (int i = -12; i <= 12; i++) fbk_line(square, 160, HORIZON - 28, 160 + 90 * i, 200, FBK_DARK_GRAY);
    for (int i = 0; i < 9; i++) fbk_line(square, 0, HORIZON + 2 * i * i, 320, HORIZON + 2 * i * i, FBK_DARK_GRAY);

    for (int i = 0; i < 6; i++)
        fbk_spawn(scene, &(fbk_actor){ .animation = stride,
                                       .animation_ticks = 7 * i,
                                       .x = (float)(i * 97 % 320),
                                       .y = (float)(185 - 21 * i),
                                       .at_edge = FBK_WRAP,
                                       .task = walk,
                                       .style = { .anchor = FBK_FEET, .flip = i % 2 ? FBK_FLIP_X : 0 } });
    while (fbk_frame(kit)) fbk_scene_run(kit->screen, scene);

    fbk_scene_free(scene);
    fbk_surface_free(square);
    fbk_sound_free(footstep);
    fbk_sheet_free(frames);
    fbk_close(kit);
}
