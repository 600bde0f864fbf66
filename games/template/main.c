/* Fly the rocket with the arrows or a pad. Gold scores, and red ends the round. */
#include <fbkit.h>

enum { ROCKET = 1, GOLD, MINE };      /* kinds of actor */
enum { RED_BALL = 1, GOLD_BALL = 4 }; /* in balls.png */

static fbk_kit *kit;
static fbk_sheet *rocket, *balls, *explosion;
static const fbk_animation *flight, *blast;
static fbk_sound *chime, *bang;
static fbk_music *music;
static int score, best;

static void steer(fbk_actor *self)
{
    self->dx = 2 * fbk_action_axis(kit->input, 0, "left", "right");
    self->dy = 2 * fbk_action_axis(kit->input, 0, "up", "down");
    self->style.angle = 6 * self->dy;
}

static void touch(fbk_actor *self, fbk_actor *other)
{
    fbk_kill(other);
    if (other->kind == GOLD) {
        score++;
        fbk_play(kit->mixer, chime, &(fbk_play_options){ .pan = self->x / 160 - 1 });
        return;
    }
    fbk_kill(self);
    fbk_play(kit->mixer, bang, NULL);
    fbk_spawn(self->scene, &(fbk_actor){ .animation = blast,
                                         .lifetime = fbk_animation_ticks(blast),
                                         .x = self->x,
                                         .y = self->y,
                                         .style.anchor = FBK_MIDDLE,
                                         .shape = FBK_SHAPE_NONE });
    if (score > best) {
        best = score;
        fbk_save_write("best", 1, &best, sizeof best);
    }
}

static void start_round(fbk_scene *scene)
{
    score = 0;
    fbk_scene_kill(scene, FBK_ANY_KIND);
    fbk_spawn(scene, &(fbk_actor){ .kind = ROCKET,
                                   .animation = flight,
                                   .x = 50,
                                   .y = 100,
                                   .style.anchor = FBK_MIDDLE,
                                   .shape = FBK_SHAPE_PIXELS,
                                   .at_edge = FBK_STOP,
                                   .task = steer,
                                   .hit = touch });
}

static void throw_ball(fbk_scene *scene)
{
    const bool gold = fbk_random_int(kit->random, 0, 1);
    fbk_spawn(scene, &(fbk_actor){ .kind = gold ? GOLD : MINE,
                                   .sprite = balls->sprites[gold ? GOLD_BALL : RED_BALL],
                                   .x = 320,
                                   .y = fbk_random_float(kit->random, 12, 184),
                                   .dx = -1.5F - (float)score / 20,
                                   .at_edge = FBK_DIE });
}

/* Files are found in data/ beside the program, whatever the current folder. */
static bool load(void)
{
    rocket = fbk_sheet_load("rocket.png", kit->palette, &(fbk_sheet_options){ .columns = 2 });
    balls = fbk_sheet_load("balls.png", kit->palette, &(fbk_sheet_options){ .columns = 5 });
    explosion = fbk_sheet_load("explosion.png", kit->palette, &(fbk_sheet_options){ .columns = 8 });
    flight = fbk_sheet_animate(rocket, NULL, NULL);
    blast = fbk_sheet_animate(explosion, NULL, &(fbk_animation_options){ .plays = 1 });
    chime = fbk_sound_new_tone(&(fbk_tone){ .hz = 990, .slide = 7, .decay = 0.15F, .volume = 0.3F });
    bang = fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_NOISE, .hz = 120, .slide = -18, .decay = 0.7F });
    music = fbk_music_load("night_drive.tune");
    return balls && flight && blast && chime && bang && music;
}

int main(void)
{
    kit = fbk_open(&(fbk_config){ .width = 320, .height = 200, .pause_hidden = true });
    fbk_scene *scene = kit && load() ? fbk_scene_new(NULL) : NULL;
    if (!scene) return fbk_perror("game");
    fbk_action_bind_directions(kit->input, 0, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN);
    fbk_action_bind_key(kit->input, 0, "start", KEY_SPACE);
    fbk_action_bind_button(kit->input, 0, "start", FBK_PAD_SOUTH);
    fbk_raster_gradient(kit->raster, 0, 200, 0, 0x080820, 0x603070);
    fbk_save_read("best", 1, &best, sizeof best);
    fbk_music_play(kit->mixer, music, NULL);

    start_round(scene);
    while (fbk_frame(kit)) {
        if (kit->ticks % 20 == 0) throw_ball(scene);
        fbk_scene_run(kit->screen, scene);
        fbk_text(kit->screen, 4, 2, FBK_WHITE, "Score %d   Best %d", score, best);
        if (fbk_scene_count(scene, ROCKET) > 0) continue;
        fbk_text_with(kit->screen, 160, 90, &(fbk_text_options){ .align = FBK_ALIGN_CENTER, .scale = 2 },
                      "Press Space");
        if (fbk_action_get(kit->input, 0, "start").pressed) start_round(scene);
    }
    fbk_scene_free(scene);
    fbk_close(kit);
}
