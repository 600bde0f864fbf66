/* What stays in its place: lights, fires, flowers, gates and ways out. */
#include "quest.h"

static const fbk_rect small_base = { -7, -11, 14, 9 };

static void shine_in_the_dark(fbk_actor *self)
{
    self->hidden = quest.progress.land == ISLAND && !sky_is_night();
}

/* A pool of light is a soft-edged picture that lies on the ground. */
static fbk_actor light(void (*task)(fbk_actor *self))
{
    return (fbk_actor){ .kind = KIND_OTHER,
                        .shape = FBK_SHAPE_NONE,
                        .sprite = art.warm_glow,
                        .z = 6,
                        .style.anchor = FBK_MIDDLE,
                        .task = task };
}

void fixtures_spawn_lights(fbk_scene *scene)
{
    const fbk_actor model = light(shine_in_the_dark);
    arcade_require(fbk_spawn_objects(scene, "light", &model) >= 0);
}

static void follow_hero(fbk_actor *self)
{
    self->x = quest.hero->x;
    self->y = quest.hero->y;
    self->hidden = !sky_is_night();
}

static void kindle(const fbk_actor *place, float height)
{
    spawn_at(place,
             (fbk_actor){ .kind = KIND_OTHER, .shape = FBK_SHAPE_NONE, .animation = art.flame, .y = 1, .z = height });
    spawn_at(place, light(shine_in_the_dark))->layer = LAYER_LIGHT;
}

static void kindle_hearth(fbk_actor *self)
{
    kindle(self, 8);
}

/* A flower's or brazier's own bit, by the number that the map gives it. */
static uint32_t bit_of(const fbk_actor *self)
{
    return 1U << (unsigned)arcade_clamp((float)fbk_property_number(self->object->properties, "number", 0), 0,
                                        FLOWERS - 1);
}

void fixtures_open_gate(fbk_actor *gate)
{
    fbk_kill(gate);
    quest.scene->shake = 5;
    arcade_play(sounds.rumble, gate->x);
    arcade_burst((struct burst){ gate->x, gate->y - 14, 50, RAMP_GOLD, .gravity = 0.05F, .ticks = 45, .size = 3 });
}

static void remove_if_open(fbk_actor *self)
{
    if (quest.progress.land == ISLAND ? quest.progress.opened_temple
                                      : progress_count(quest.progress.braziers) == BRAZIERS)
        fbk_kill(self);
}

static void open_by_fire(fbk_actor *self)
{
    if (quest.progress.land != TEMPLE || progress_count(quest.progress.braziers) < BRAZIERS) return;
    fixtures_open_gate(self);
    arcade_banner("The gate opens", NULL);
}

static void burn_if_lit(fbk_actor *self)
{
    if (!(quest.progress.braziers & bit_of(self))) return;
    self->kind = KIND_OTHER;
    self->hit = NULL;
    kindle(self, 19);
}

static void strike_brazier(fbk_actor *self, fbk_actor *other)
{
    if (other->kind != KIND_BLOW) return;
    quest.progress.braziers |= bit_of(self);
    burn_if_lit(self);
    arcade.score += 300;
    arcade_play(sounds.fire, self->x);
    arcade_burst((struct burst){ self->x, self->y - 22, 30, RAMP_FIRE, .angle = -90, .spread = 50, .size = 2 });
    progress_save();
}

static void remove_if_picked(fbk_actor *self)
{
    if (quest.progress.flowers & bit_of(self)) fbk_kill(self);
}

static void draw_bloom(const fbk_actor *self, fbk_surface *target, int x, int y)
{
    if (!sky_is_night()) return;
    const fbk_style centred = { .anchor = FBK_MIDDLE };
    fbk_blit_styled(target, art.cold_glow, x, y - 12, &centred);
    fbk_blit_styled(target, fbk_animation_sprite(art.flower, (uint64_t)self->age), x, y - 18, &centred);
}

static void pick(fbk_actor *self, fbk_actor *other)
{
    if (other->kind != KIND_HERO || !sky_is_night()) return;
    fbk_kill(self);
    quest.progress.flowers |= bit_of(self);
    arcade.score += 500;
    arcade_play(sounds.treasure, self->x);
    arcade_ring(self->x, self->y - 18, 36, RAMP_BLUE);
    arcade_burst((struct burst){ self->x, self->y - 18, 40, RAMP_BLUE, .ticks = 50, .size = 2 });
    arcade_popup(self->x, self->y - 40, "Flower %d of %d", progress_count(quest.progress.flowers), FLOWERS);
    progress_save();
}

static void leave(fbk_actor *self, fbk_actor *other)
{
    (void)self;
    if (other->kind == KIND_HERO && !quest.passage) quest.passage = TRAVELLING;
}

static fbk_actor speaker(enum speaker which, fbk_rect feet)
{
    return (fbk_actor){ .kind = KIND_SPEAKER, .state = (int)which, .solid = true, .feet = feet, .box = feet };
}

void fixtures_spawn(void)
{
    fbk_actor hearth = speaker(SPEAKER_HEARTH, (fbk_rect){ -11, -13, 22, 11 }),
              chest = speaker(SPEAKER_CHEST, small_base);
    fbk_actor gate = speaker(SPEAKER_GATE, (fbk_rect){ -16, -16, 32, 14 });
    hearth.setup = kindle_hearth;
    chest.sprite = art.things[quest.progress.opened_chest ? OPEN_CHEST : CHEST];
    gate.setup = remove_if_open;
    gate.task = open_by_fire;
    spawn_all("hearth", hearth);
    spawn_all("chest", chest);
    spawn_all("gate", gate);
    spawn_all("tablet", speaker(SPEAKER_TABLET, small_base));
    spawn_all("wellside", (fbk_actor){ .kind = KIND_SPEAKER, .state = SPEAKER_WELL, .box = { -17, -24, 34, 21 } });
    spawn_all(
        "brazier",
        (fbk_actor){
            .kind = KIND_BRAZIER, .solid = true, .feet = small_base, .setup = burn_if_lit, .hit = strike_brazier });
    spawn_all("flower",
              (fbk_actor){
                  .kind = KIND_FLOWER, .box = small_base, .setup = remove_if_picked, .hit = pick, .draw = draw_bloom });
    spawn_all("exit", (fbk_actor){ .kind = KIND_EXIT, .hit = leave });
    fixtures_spawn_lights(quest.scene);
    spawn_at(quest.hero, light(follow_hero))->layer = LAYER_LIGHT;
}
