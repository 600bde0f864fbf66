/* Fireflies wander, and explode when they touch. Actors are spawned and killed from inside callbacks. */
#include <fbkit.h>

enum { SWARM = 30 };

static fbk_kit *kit;
static const fbk_animation *blast;
static fbk_sound *pop;

static void arrive(fbk_actor *fly)
{
    fly->x = fbk_random_float(kit->random, 0, 320);
    fly->y = fbk_random_float(kit->random, 0, 200);
    fly->animation_ticks = fbk_random_int(kit->random, 0, 20);
}

static void wander(fbk_actor *fly)
{
    fly->dx = 0.98F * fly->dx + fbk_random_float(kit->random, -0.2F, 0.2F);
    fly->dy = 0.98F * fly->dy + fbk_random_float(kit->random, -0.2F, 0.2F);
    fly->style.flip = fly->dx < 0 ? FBK_FLIP_X : 0;
}

static void explode(fbk_actor *fly, fbk_actor *other)
{
    fbk_kill(fly);
    fbk_kill(other);
    fbk_spawn(fly->scene, &(fbk_actor){ .animation = blast,
                                        .lifetime = fbk_animation_ticks(blast),
                                        .x = (fly->x + other->x) / 2,
                                        .y = (fly->y + other->y) / 2,
                                        .style.anchor = FBK_MIDDLE,
                                        .shape = FBK_SHAPE_NONE });
    fbk_play_at(kit->mixer, pop, 1, fly->x / 160 - 1);
}

int main(void)
{
    kit = fbk_open(NULL);
    if (!kit) return fbk_perror("fireflies");
    fbk_sheet *fly = fbk_sheet_load("firefly.png", kit->palette, &(fbk_sheet_options){ .columns = 3 });
    const fbk_animation *flutter = fbk_sheet_animate(fly, NULL, &(fbk_animation_options){ .ping_pong = true });
    fbk_sheet *explosion = fbk_sheet_load("explosion.png", kit->palette, &(fbk_sheet_options){ .columns = 8 });
    blast = fbk_sheet_animate(explosion, NULL, &(fbk_animation_options){ .milliseconds = 70, .plays = 1 });
    pop = fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_NOISE, .hz = 400, .slide = -24, .decay = 0.25F });
    fbk_scene *night = fbk_scene_new(&(fbk_scene){ .color = fbk_palette_claim(kit->palette, 0x0c1428) });
    if (!flutter || !blast || !pop || !night) return fbk_perror("fireflies");

    while (fbk_frame(kit)) {
        if (fbk_scene_count(night, FBK_ANY_KIND) < SWARM)
            fbk_spawn(night, &(fbk_actor){ .animation = flutter,
                                           .style.anchor = FBK_MIDDLE,
                                           .at_edge = FBK_WRAP,
                                           .setup = arrive,
                                           .task = wander,
                                           .hit = explode });
        fbk_scene_run(kit->screen, night);
    }
    fbk_scene_free(night);
    fbk_sound_free(pop);
    fbk_sheet_free(explosion);
    fbk_sheet_free(fly);
    fbk_close(kit);
}
