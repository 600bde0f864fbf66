/* The small foes. They stroll until the hero is near, and then find a way to her. */
#include "quest.h"

enum breed { BREED_WOLF, BREED_CRAB, BREED_SLIME, BREED_SKELETON };
enum { REEL_TICKS = 22, THINKING_TICKS = 10, FORGOTTEN_BEYOND = 260 };

static const struct {
    enum beast beast;
    int health, score;
    float speed, sight;
    enum ramp remains;
    fbk_rect body;
} breeds[] = {
    [BREED_WOLF] = { WOLF, 3, 200, 1.15F, 120, RAMP_STEEL, { -10, -18, 20, 14 } },
    [BREED_CRAB] = { CRAB, 2, 100, 0.7F, 60, RAMP_RED, { -8, -15, 16, 11 } },
    [BREED_SLIME] = { SLIME, 2, 100, 0.5F, 80, RAMP_PINK, { -7, -14, 14, 10 } },
    [BREED_SKELETON] = { BEASTS, 3, 250, 0.8F, 100, RAMP_STONE, { -6, -22, 12, 19 } },
};

static void vanish(fbk_actor *self)
{
    arcade_burst((struct burst){ self->x, self->y - 10, 24, breeds[self->state].remains, .gravity = 0.04F, .size = 3 });
    fbk_kill(self);
}

static void choose_way(fbk_actor *self)
{
    const float distance = distance_to(self, quest.hero), speed = breeds[self->state].speed;
    if (distance < breeds[self->state].sight)
        head(self, way_to(self, feet_of(quest.hero), self->feet), speed);
    else if (distance > FORGOTTEN_BEYOND)
        head(self, 0, 0);
    else if (fbk_random_int(arcade.kit->random, 0, 5) == 0)
        head(self, arcade_random(0, 360), speed * 0.4F);
}

static void prowl(fbk_actor *self)
{
    self->style.remap = self->value[FOE_REELING] > REEL_TICKS / 2 ? &art.flash : NULL;
    if (self->value[FOE_REELING]) {
        self->dx *= 0.85F;
        self->dy *= 0.85F;
        if (--self->value[FOE_REELING] < REEL_TICKS - 8 && self->value[FOE_HEALTH] <= 0) {
            arcade.score += breeds[self->state].score;
            quest.foes_beaten++;
            arcade_play(sounds.beaten, self->x);
            loot_drop(self->x, self->y, 70);
            vanish(self);
        }
        return;
    }
    if (self->state == BREED_WOLF && !sky_is_night()) vanish(self);
    if ((self->id + (unsigned)self->age) % THINKING_TICKS == 0) choose_way(self);
    if (self->dx == 0 && self->dy == 0) return;
    if (self->state == BREED_SKELETON)
        art_turn(self, SKELETON, fbk_atan2(self->dy, self->dx), true);
    else if (arcade_abs(self->dx) > 0.1F)
        self->style.flip = self->dx < 0 ? FBK_FLIP_X : 0;
}

static void take_blow(fbk_actor *self, fbk_actor *other)
{
    if (other->kind != KIND_BLOW || self->value[FOE_REELING]) return;
    self->value[FOE_HEALTH] -= other->state;
    self->value[FOE_REELING] = REEL_TICKS;
    head(self, angle_to(quest.hero, self), 4);
    arcade_play(sounds.hit, self->x);
    arcade_burst((struct burst){ self->x, self->y - 12, 8, RAMP_GOLD, .speed = 3, .ticks = 12, .streaks = true });
    arcade_freeze(3);
}

static fbk_actor foe(enum breed breed)
{
    return (fbk_actor){ .kind = KIND_FOE,
                        .state = (int)breed,
                        .value[FOE_HEALTH] = breeds[breed].health,
                        .animation = breed == BREED_SKELETON ? art.people[SKELETON][FRONT].walking
                                                             : art.beasts[breeds[breed].beast],
                        .box = breeds[breed].body,
                        .feet = figure_feet,
                        .walled = true,
                        .solid = true,
                        .slip = 4,
                        .task = prowl,
                        .hit = take_blow };
}

/* One wolf comes out each night. `state` is whether it has. */
static void keep_den(fbk_actor *self)
{
    if (sky_is_night() && !self->state) spawn_at(self, foe(BREED_WOLF));
    self->state = sky_is_night();
}

static void follow_own_line(fbk_actor *self)
{
    self->path = fbk_map_path(self->scene->map, self->object->name);
    self->at_path_end = self->object->point_count > 2 ? FBK_WRAP : FBK_BOUNCE;
}

void foes_spawn(void)
{
    spawn_all("crab", foe(BREED_CRAB));
    spawn_all("slime", foe(BREED_SLIME));
    spawn_all("skeleton", foe(BREED_SKELETON));
    spawn_all("den", (fbk_actor){ .kind = KIND_OTHER, .shape = FBK_SHAPE_NONE, .task = keep_den });
    spawn_all("blade", (fbk_actor){ .kind = KIND_FOE,
                                    .animation = art.beasts[BLADE],
                                    .box = { -7, -14, 14, 8 },
                                    .path_speed = 1.1F,
                                    .setup = follow_own_line });
}

void foes_spawn_slime(const fbk_actor *place)
{
    spawn_at(place, foe(BREED_SLIME));
}
