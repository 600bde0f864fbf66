/* Beetles and snails walk, bees and bats fly, fish leap and maces swing. */
#include "scroller.h"

#include <string.h>

enum { HOME_X, HOME_Y, AWAKE_TICKS }; /* an enemy's values. Its state is its `enum thing` */
enum { CHAIN_LINKS = 7, CHAIN_LENGTH = 52, LEAP_TICKS = 150 };

static void beat(fbk_actor *enemy)
{
    arcade.score += 100;
    game.enemies_beaten++;
    arcade_popup(enemy->x, enemy->y - 24, "100");
    arcade_ring(enemy->x, enemy->y - 7, 18, RAMP_GOLD);
    arcade_burst((struct burst){ enemy->x, enemy->y - 7, 14, RAMP_GOLD, .speed = 3, .ticks = 18, .streaks = true });
    arcade_play(sounds.stomp, enemy->x);
    arcade_freeze(3);
    arcade_rumble(0, 0.3F, 60);
    fbk_spawn(game.scene, &(fbk_actor){ .x = enemy->x,
                                        .y = enemy->y + 16,
                                        .dx = enemy->x < fox.actor->x ? -1.3F : 1.3F,
                                        .dy = -3.6F,
                                        .gravity = 0.25F,
                                        .kind = KIND_OTHER,
                                        .shape = FBK_SHAPE_NONE,
                                        .lifetime = 2 * SECOND,
                                        .sprite = enemy->sprite,
                                        .style = { .anchor = FBK_FEET, .flip = enemy->style.flip | FBK_FLIP_Y } });
    fbk_kill(enemy);
}

static void meet(fbk_actor *enemy, fbk_actor *other)
{
    if (other != fox.actor || fox.state != FOX_PLAYING) return;
    const bool from_above = fox.motion.body.dy > enemy->dy && other->y < enemy->y - 3;
    if (fox_spinning()) {
        beat(enemy);
    } else if (from_above && enemy->state != SNAIL) {
        beat(enemy);
        fox_bounce();
    } else {
        fox_hurt(enemy->x);
    }
}

/* Enemies sleep until the screen is near, so that each is met in the same state however the level is played. */
static bool awake(fbk_actor *enemy, int frame_ticks)
{
    if (!enemy->value[AWAKE_TICKS] && arcade_abs(enemy->x - fox.actor->x) > SCREEN_WIDTH) return false;
    enemy->sprite = draw_thing((enum thing)enemy->state, enemy->value[AWAKE_TICKS]++ / frame_ticks % 4);
    if (fox_spinning() && fbk_overlap_rects(fox_spin_box(), fbk_actor_box(enemy))) beat(enemy);
    return !enemy->dead;
}

static void walk(fbk_actor *enemy)
{
    const bool snail = enemy->state == SNAIL;
    if (!awake(enemy, snail ? 12 : 6)) return;
    const int way = enemy->style.flip ? -1 : 1;
    const fbk_rect ahead = { fbk_floor(enemy->x) + 7 * way, fbk_floor(enemy->y) - 1, 1, CELL };
    const unsigned footing = FBK_SOLID | FBK_ONE_WAY | FBK_RAMP | FBK_BREAKABLE | FBK_MOVABLE;
    const bool brink = enemy->contact.floor && !fbk_map_find(game.map, ahead, footing).layer;
    if (brink || enemy->contact.sides & (way < 0 ? FBK_LEFT : FBK_RIGHT)) enemy->style.flip ^= FBK_FLIP_X;
    enemy->dx = (enemy->style.flip ? -1.0F : 1.0F) * (snail ? 0.25F : 0.55F);
}

static void fly(fbk_actor *enemy)
{
    if (!awake(enemy, enemy->state == BEE ? 2 : 5)) return;
    const float angle = (float)(enemy->value[AWAKE_TICKS] % 240) * 1.5F;
    enemy->x = (float)enemy->value[HOME_X] - 36 * fbk_sin(angle);
    enemy->y = (float)enemy->value[HOME_Y] + (enemy->state == BEE ? 5 * fbk_sin(4 * angle) : 16 * fbk_sin(2 * angle));
    enemy->style.flip = fbk_cos(angle) > 0 ? FBK_FLIP_X : 0;
}

static void leap(fbk_actor *enemy)
{
    if (!awake(enemy, 4)) return;
    const int tick = enemy->value[AWAKE_TICKS] % LEAP_TICKS;
    const float time = (float)tick, height = time * (80 - time) / 17;
    enemy->y = (float)enemy->value[HOME_Y] + 14 - (height > 0 ? height : 0);
    enemy->style.flip = tick > 40 ? FBK_FLIP_Y : 0;
    enemy->hidden = height <= 0;
    if (tick == 4 || tick == 76)
        arcade_burst((struct burst){ enemy->x, (float)enemy->value[HOME_Y] - 10, 12, RAMP_BLUE, .speed = 2.2F,
                                     .angle = -90, .spread = 40, .gravity = 0.14F, .size = 2 });
}

static void swing(fbk_actor *mace)
{
    const float angle = 75 * fbk_sin((float)((mace->age + mace->value[HOME_X]) % 180) * 2);
    mace->x = (float)mace->value[HOME_X] + CHAIN_LENGTH * fbk_sin(angle);
    mace->y = (float)mace->value[HOME_Y] + CHAIN_LENGTH * fbk_cos(angle);
    if (fbk_overlap_rects(fbk_actor_box(mace), fbk_actor_box(fox.actor))) fox_hurt(mace->x);
}

static void draw_mace(const fbk_actor *mace, fbk_surface *target, int x, int y)
{
    const int dx = mace->value[HOME_X] - fbk_floor(mace->x), dy = mace->value[HOME_Y] - fbk_floor(mace->y);
    for (int link = CHAIN_LINKS; link >= 0; link--)
        fbk_blit_styled(target, draw_thing(ODDMENTS, link ? CHAIN : MACE), x + dx * link / CHAIN_LINKS,
                        y + dy * link / CHAIN_LINKS, &mace->style);
}

void enemies_spawn(const fbk_object *object, fbk_actor model)
{
    static const struct {
        const char *type;
        void (*task)(fbk_actor *self);
    } species[] = { [BEETLE] = { "beetle", walk },
                    [SNAIL] = { "snail", walk },
                    [BEE] = { "bee", fly },
                    [BAT] = { "bat", fly },
                    [FISH] = { "fish", leap } };
    model.value[HOME_X] = fbk_round(model.x);
    model.value[HOME_Y] = fbk_round(model.y);
    if (strcmp(object->type, "mace") == 0) {
        model.kind = KIND_OTHER;
        model.box = (fbk_rect){ -5, -15, 10, 10 };
        model.task = swing;
        model.draw = draw_mace;
        fbk_spawn(game.scene, &model);
    }
    for (enum thing thing = BEETLE; thing <= FISH; thing++) {
        if (strcmp(object->type, species[thing].type) != 0) continue;
        model.kind = KIND_ENEMY;
        model.state = (int)thing;
        model.box = (fbk_rect){ -6, -12, 12, 12 };
        model.style.flip = FBK_FLIP_X;
        model.walled = species[thing].task == walk;
        model.gravity = model.walled ? 0.25F : 0;
        model.task = species[thing].task;
        model.hit = meet;
        fbk_spawn(game.scene, &model);
    }
}
