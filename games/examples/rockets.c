/* Two rockets meet, to the pixel, and explode. When no actor is left, two more set off. */
#include <fbkit.h>

enum { EASTBOUND = 1, WESTBOUND };

static fbk_kit *kit;
static const fbk_animation *blast;
static fbk_sound *bang;

static void explode(fbk_actor *rocket, fbk_actor *other)
{
    fbk_kill(rocket);
    fbk_spawn(rocket->scene, &(fbk_actor){ .animation = blast,
                                           .lifetime = fbk_animation_ticks(blast),
                                           .x = rocket->x,
                                           .y = rocket->y,
                                           .style = { .anchor = FBK_MIDDLE, .scale = 2 },
                                           .shape = FBK_SHAPE_NONE });
    if (!other->dead) fbk_play(kit->mixer, bang, NULL); /* once for the two */
}

static void launch(fbk_scene *scene, const fbk_animation *flight, int kind)
{
    const bool west = kind == WESTBOUND;
    fbk_spawn(scene, &(fbk_actor){ .kind = kind,
                                   .animation = flight,
                                   .x = west ? 340 : -20,
                                   .y = fbk_random_float(kit->random, 95, 105),
                                   .dx = west ? -1.6F : 1.6F,
                                   .style = { .anchor = FBK_MIDDLE, .flip = west ? FBK_FLIP_X : 0 },
                                   .shape = FBK_SHAPE_PIXELS,
                                   .at_edge = FBK_DIE,
                                   .hit = explode });
}

int main(void)
{
    kit = fbk_open(NULL);
    if (!kit) return fbk_perror("rockets");
    fbk_sheet *rocket = fbk_sheet_load("rocket.png", kit->palette, &(fbk_sheet_options){ .columns = 2 });
    const fbk_animation *flight = fbk_sheet_animate(rocket, NULL, NULL);
    fbk_sheet *explosion = fbk_sheet_load("explosion.png", kit->palette, &(fbk_sheet_options){ .columns = 8 });
    blast = fbk_sheet_animate(explosion, NULL, &(fbk_animation_options){ .milliseconds = 90, .plays = 1 });
    bang = fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_NOISE, .hz = 120, .slide = -18, .decay = 0.7F });
    fbk_surface *space = fbk_surface_new(320, 200);
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .background = space });
    if (!flight || !blast || !bang || !space || !scene) return fbk_perror("rockets");
    for (int x = 0; x < 320; x += 3)
        fbk_put_pixel(space, x, fbk_random_int(kit->random, 0, 199), FBK_DARK_GRAY + x % 4);

    while (fbk_frame(kit)) {
        if (fbk_scene_count(scene, FBK_ANY_KIND) == 0) {
            launch(scene, flight, EASTBOUND);
            launch(scene, flight, WESTBOUND);
        }
        fbk_scene_run(kit->screen, scene);
    }
    fbk_scene_free(scene);
    fbk_surface_free(space);
    fbk_sound_free(bang);
    fbk_sheet_free(explosion);
    fbk_sheet_free(rocket);
    fbk_close(kit);
}
