/* Signs, the lanterns from which a new life starts, and the beacon that ends a level. */
#include "scroller.h"

#include <string.h>

enum { LIT }; /* a lamp's value. Its state is its `enum thing` */

static void burn(fbk_actor *lamp)
{
    if (!lamp->value[LIT]) return;
    lamp->sprite = draw_thing((enum thing)lamp->state, 1 + lamp->age / 6 % 3);
    if (lamp->state == BEACON)
        arcade_burst((struct burst){ lamp->x + 5 * fbk_sin((float)(lamp->age % 360) * 77), lamp->y - 24, 2, RAMP_FIRE,
                                     .speed = 1.6F, .angle = -90, .spread = 22, .gravity = -0.02F, .ticks = 44,
                                     .size = 4 });
}

static void light(fbk_actor *lamp, fbk_actor *other)
{
    if (other != fox.actor || fox.state != FOX_PLAYING || lamp->value[LIT]) return;
    lamp->value[LIT] = true;
    game.checkpoint = (fbk_point){ fbk_round(lamp->x), fbk_round(lamp->y) };
    arcade_play(sounds.flame, lamp->x);
    arcade_ring(lamp->x, lamp->y - 22, lamp->state == BEACON ? 90 : 30, RAMP_FIRE);
    arcade_burst((struct burst){ lamp->x, lamp->y - 22, 30, RAMP_FIRE, .gravity = 0.03F, .ticks = 40, .size = 2 });
    if (lamp->state == BEACON) level_finish();
}

void fixtures_spawn(fbk_object *object, fbk_actor model)
{
    const bool beacon = strcmp(object->type, "beacon") == 0;
    if (beacon || strcmp(object->type, "lantern") == 0) {
        model.kind = KIND_OTHER;
        model.state = beacon ? BEACON : LANTERN;
        model.sprite = draw_thing((enum thing)model.state, 0);
        model.box = (fbk_rect){ beacon ? -34 : -14, -8 * CELL, 28, 8 * CELL }; /* too tall to jump over */
        model.task = burn;
        model.hit = light;
        fbk_spawn(game.scene, &model);
    } else if (strcmp(object->type, "sign") == 0) {
        model.kind = KIND_SIGN;
        model.sprite = draw_thing(ODDMENTS, SIGN);
        model.box = (fbk_rect){ -36, -4 * CELL, 72, 4 * CELL };
        model.data = object;
        fbk_spawn(game.scene, &model);
    }
}
