/* Iris. Her one button speaks to whoever is in front of her, or else swings the sword. Held, it makes her whirl. */
#include "quest.h"

/* The meaning of her `value`. The first three count ticks. */
enum { STRIKING, CHARGE, SAFE, WHIRLING };
enum { SWING_TICKS = 12, WHIRL_TICKS = 24, FULL_CHARGE = 40, SAFE_TICKS = 80, THROWN_TICKS = 10, WAIST = 11 };

#define SPEED 1.45F

/* A square that reaches out from her waist the way that she faces. */
static fbk_rect in_front(int distance, int size)
{
    return (fbk_rect){ fbk_round((float)distance * fbk_cos(quest.facing)) - size / 2,
                       fbk_round((float)distance * fbk_sin(quest.facing)) - size / 2 - WAIST, size, size };
}

static void cut_bushes(const fbk_actor *blow)
{
    fbk_map *map = quest.scene->map;
    const fbk_spot spot = fbk_map_find(map, fbk_actor_box(blow), FBK_BREAKABLE);
    const fbk_rect cell = fbk_map_spot_rect(map, spot);
    if (!fbk_map_break(map, spot)) return;
    const float x = (float)cell.x + 8, y = (float)cell.y + 16;
    const bool is_pot = quest.progress.land == TEMPLE;
    quest.bushes_cut++;
    arcade_play(is_pot ? sounds.beaten : sounds.rustle, x);
    arcade_burst((struct burst){ x, y - 10, 18, is_pot ? RAMP_FIRE : RAMP_GREEN, .gravity = 0.06F, .size = 2 });
    loot_drop(x, y, is_pot ? 80 : 45);
}

/* A blow's `state` is the harm that it does. */
static void follow_hand(fbk_actor *self)
{
    self->x = quest.hero->x;
    self->y = quest.hero->y;
    self->style.angle = quest.facing;
    cut_bushes(self);
}

static void strike(fbk_actor *self, bool whirls)
{
    self->value[STRIKING] = whirls ? WHIRL_TICKS : SWING_TICKS;
    self->value[WHIRLING] = whirls;
    fbk_rect reach = whirls ? in_front(0, 56) : in_front(13, 28);
    reach.y += WAIST; /* `z` lifts it again */
    spawn_at(self, (fbk_actor){ .kind = KIND_BLOW,
                                .state = 1 + whirls,
                                .animation = art.sword,
                                .z = WAIST,
                                .box = reach,
                                .style = { .anchor = FBK_MIDDLE, .angle = quest.facing },
                                .lifetime = self->value[STRIKING] - 1,
                                .task = follow_hand });
    arcade_play_pitched(sounds.swish, self->x, whirls ? 0.6F : 1);
    if (whirls) arcade_ring(self->x, self->y - WAIST, 32, RAMP_BLUE);
}

/* On a diagonal she keeps the way that she faces, if that is one of the two. */
static void walk(fbk_actor *self, const struct arcade_controls *controls)
{
    const float lean = fbk_sqrt(controls->x * controls->x + controls->y * controls->y);
    const float angle = fbk_atan2(controls->y, controls->x);
    if (lean > 0 && fbk_cos(angle - quest.facing) < 0.65F) quest.facing = 90 * (float)fbk_round(angle / 90);
    head(self, angle, arcade_clamp(lean, 0, 1) * (self->value[CHARGE] > SWING_TICKS ? 0.65F * SPEED : SPEED));
    art_turn(self, IRIS, quest.facing, lean > 0);
}

static void use_button(fbk_actor *self, const struct arcade_controls *controls)
{
    const bool was_charged = self->value[CHARGE] >= FULL_CHARGE;
    if (controls->pressed[BUTTON_A] && quest.listener)
        quest.speaks = true;
    else if (quest.progress.has_sword && (controls->pressed[BUTTON_A] || (was_charged && !controls->held[BUTTON_A])))
        strike(self, was_charged);
    const bool charging = controls->held[BUTTON_A] && (self->value[CHARGE] || self->value[STRIKING]);
    self->value[CHARGE] = charging ? self->value[CHARGE] + 1 : 0;
    if (self->value[CHARGE] == FULL_CHARGE) arcade_play(sounds.charged, self->x);
}

/* Nobody is spoken to while a foe is at hand. */
static void find_listener(const fbk_actor *self)
{
    const fbk_point at = feet_of(self);
    const fbk_rect near = in_front(10, 20);
    const fbk_actor *speaker =
        fbk_scene_find(self->scene, (fbk_rect){ at.x + near.x, at.y + near.y + 4, near.w, near.h }, KIND_SPEAKER);
    const bool in_danger = fbk_scene_find(self->scene, (fbk_rect){ at.x - 30, at.y - 40, 60, 60 }, KIND_FOE);
    quest.listener = speaker && !(in_danger && quest.progress.has_sword) ? speaker->id : 0;
}

static void act(fbk_actor *self)
{
    self->value[SAFE] -= self->value[SAFE] > 0;
    self->hidden = self->value[SAFE] % 6 > 3;
    self->style.remap = self->value[CHARGE] >= FULL_CHARGE && self->age % 8 < 3 ? &art.flash : NULL;
    if (quest.passage) {
        art_turn(self, IRIS, quest.facing, false);
        head(self, 0, 0);
        return;
    }
    find_listener(self);
    if (self->value[SAFE] > SAFE_TICKS - THROWN_TICKS) return;
    if (self->value[STRIKING]) {
        self->value[STRIKING]--;
        if (self->value[WHIRLING]) quest.facing += 360.0F / WHIRL_TICKS;
        self->sprite = art_turn(self, IRIS, quest.facing, false)->striking;
        head(self, 0, 0);
        return;
    }
    walk(self, &arcade.controls[0]);
    use_button(self, &arcade.controls[0]);
}

static void take_harm(fbk_actor *self, fbk_actor *other)
{
    if (quest.passage) return;
    if (other->kind != KIND_FOE || other->value[FOE_REELING] || other->value[FOE_DAZED] || self->value[SAFE]) return;
    self->value[SAFE] = SAFE_TICKS;
    head(self, angle_to(other, self), 2.4F);
    quest.scene->shake = 4;
    arcade_play(sounds.hurt, self->x);
    arcade_flash(0xe03c40, 0.35F, 14);
    arcade_rumble(0, 0.6F, 150);
    if (--quest.hearts == 0) quest.passage = FALLING;
}

static void draw_moon(const fbk_actor *self, fbk_surface *target, int x, int y)
{
    const int bob = fbk_round(2 * fbk_sin((float)self->age * 5));
    if (quest.progress.has_moon && quest.passage != WINNING)
        fbk_blit(target, art.icons[ICON_MOON], x - 8, y - 44 + bob);
}

static void become_hero(fbk_actor *self)
{
    quest.hero = self;
    quest.scene->follow = self->id;
    art_turn(self, IRIS, quest.facing, false);
}

void hero_spawn(const char *place)
{
    arcade_require(fbk_map_object(quest.scene->map, place));
    spawn_all(place, (fbk_actor){ .kind = KIND_HERO,
                                  .sprite = art.people[IRIS][FRONT].standing,
                                  .box = { -4, -18, 8, 14 },
                                  .feet = figure_feet,
                                  .walled = true,
                                  .solid = true,
                                  .slip = 6,
                                  .setup = become_hero,
                                  .task = act,
                                  .hit = take_harm,
                                  .draw = draw_moon });
}
