/* What can be picked up: coins, hearts, and the moon. */
#include "quest.h"

enum { LIFETIME = 10 * SECOND, HOP_TICKS = 24, PULL = 26 };

/* It hops out, is drawn to a hero who comes near, and blinks before it goes. */
static void lie(fbk_actor *self)
{
    const float age = (float)self->age;
    self->z = self->age < HOP_TICKS ? age * (HOP_TICKS - age) / 12 : self->lifetime ? 0 : 6 + 3 * fbk_sin(4 * age);
    self->hidden = self->lifetime && self->lifetime < 2 * SECOND && self->lifetime % 8 < 3;
    head(self, angle_to(self, quest.hero), self->age > HOP_TICKS && distance_to(self, quest.hero) < PULL ? 1.6F : 0);
}

static void take(fbk_actor *self, fbk_actor *other)
{
    if (other->kind != KIND_HERO || self->age < HOP_TICKS) return;
    fbk_kill(self);
    if (self->state == ICON_COIN) {
        quest.progress.coins++;
        arcade.score += 50;
        arcade_play(sounds.coin, self->x);
    } else if (self->state == ICON_HEART) {
        quest.hearts += quest.hearts < progress_most_hearts();
        arcade_play(sounds.heart, self->x);
    } else {
        quest.progress.has_moon = true;
        quest.hearts = progress_most_hearts();
        arcade_play(sounds.treasure, self->x);
        arcade_flash(0xffffff, 0.8F, 40);
        arcade_banner("The moon!", "Carry it home to the well");
        progress_save();
    }
}

static fbk_actor loot(enum icon icon)
{
    return (fbk_actor){ .kind = KIND_LOOT,
                        .state = (int)icon,
                        .layer = LAYER_UPRIGHT,
                        .sprite = art.icons[icon],
                        .animation = icon == ICON_COIN ? art.coin : NULL,
                        .lifetime = icon == ICON_MOON ? 0 : LIFETIME,
                        .style.anchor = FBK_FEET,
                        .task = lie,
                        .hit = take };
}

/* `chance` is in a hundred. Hearts turn up more often for a hero who needs them. */
void loot_drop(float x, float y, int chance)
{
    if (fbk_random_int(arcade.kit->random, 0, 99) >= chance) return;
    const int missing = progress_most_hearts() - quest.hearts;
    fbk_actor model = loot(fbk_random_int(arcade.kit->random, 0, 4) < missing ? ICON_HEART : ICON_COIN);
    model.x = x;
    model.y = y;
    arcade_require(fbk_spawn(quest.scene, &model));
}

void loot_drop_moon(const fbk_actor *place)
{
    spawn_at(place, loot(ICON_MOON));
}
