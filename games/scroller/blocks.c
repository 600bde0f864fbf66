/* Cells that change: bricks, gems, springs and crates. */
#include "scroller.h"

enum { GEMS_FOR_A_LIFE = 100 };

/* A crate is an invisible movable cell, and an actor that slides after it. Springs use the first two values. */
enum { COLUMN, ROW, HOME_COLUMN, HOME_ROW };

static fbk_layer *ground(void)
{
    fbk_layer *layer = fbk_map_layer(game.map, "ground");
    arcade_require(layer);
    return layer;
}

static fbk_spot spot_of(const fbk_actor *actor)
{
    return (fbk_spot){ ground(), actor->value[COLUMN], actor->value[ROW], FBK_MOVABLE };
}

static struct burst burst_at(fbk_spot spot, int count, enum ramp ramp)
{
    return (struct burst){ ((float)spot.column + 0.5F) * CELL, ((float)spot.row + 0.5F) * CELL, count, .ramp = ramp };
}

void blocks_break(fbk_spot spot)
{
    if (!fbk_map_break(game.map, spot)) return;
    struct burst rubble = burst_at(spot, 14, RAMP_BRICK);
    rubble.speed = 3.4F;
    rubble.gravity = 0.2F;
    rubble.size = 5;
    arcade_burst(rubble);
    arcade_play(sounds.crumble, rubble.x);
    arcade_shake(2);
    arcade.score += 20;
    game.bricks_broken++;
}

void blocks_collect(fbk_rect box)
{
    const fbk_spot spot = fbk_map_find(game.map, box, TILE_GEM | TILE_HEART);
    if (!spot.layer) return;
    fbk_layer_set(spot.layer, spot.column, spot.row, 0);
    const bool heart = spot.flags & TILE_HEART;
    const struct burst sparkle = burst_at(spot, 10, heart ? RAMP_PINK : RAMP_GOLD);
    arcade_burst(sparkle);
    arcade.score += heart ? 200 : 50;
    if (heart) {
        fox.hearts += fox.hearts < FULL_HEARTS;
        arcade_play(sounds.bonus, sparkle.x);
        return;
    }
    static const float pentatonic[] = { 1, 1.125F, 1.25F, 1.5F, 1.6667F };
    arcade_play_pitched(sounds.gem, sparkle.x, pentatonic[game.gems++ % 5]);
    if (game.gems % GEMS_FOR_A_LIFE == 0) {
        game.lives++;
        arcade_popup(sparkle.x, sparkle.y - 16, "Extra life");
        arcade_play(sounds.bonus, sparkle.x);
    }
}

/* In common.tsx, the squashed spring is the tile after the spring. */
static void unsquash(fbk_actor *timer)
{
    if (timer->age < 8) return;
    fbk_layer_set(timer->data, timer->value[COLUMN], timer->value[ROW], (fbk_cell)timer->state);
    fbk_kill(timer);
}

void blocks_squash_spring(fbk_spot spot)
{
    const fbk_cell spring = fbk_layer_cell(spot.layer, spot.column, spot.row);
    const fbk_actor timer = { .kind = KIND_OTHER,
                              .task = unsquash,
                              .data = spot.layer,
                              .state = (int)(spring & FBK_CELL_TILE),
                              .value = { spot.column, spot.row } };
    if (fbk_spawn(game.scene, &timer)) fbk_layer_set(spot.layer, spot.column, spot.row, spring + 1);
    arcade_play(sounds.spring, fox.actor->x);
}

static bool at_rest(const fbk_actor *crate)
{
    return crate->x == (float)(crate->value[COLUMN] * CELL) && crate->y == (float)(crate->value[ROW] * CELL);
}

/* It falls until it lands or floats. */
static void slide(fbk_actor *crate)
{
    const bool afloat = fbk_map_find(game.map, fbk_actor_box(crate), TILE_WATER).layer;
    if (at_rest(crate) && !afloat && fbk_map_push(game.map, spot_of(crate), FBK_BOTTOM)) crate->value[ROW]++;
    crate->x += arcade_clamp((float)(crate->value[COLUMN] * CELL) - crate->x, -1.25F, 1.25F);
    crate->y += arcade_clamp((float)(crate->value[ROW] * CELL) - crate->y, -4, 4);
}

void blocks_push(fbk_spot spot, enum fbk_side towards)
{
    fbk_actor *crate = fbk_scene_find(game.scene, fbk_map_spot_rect(game.map, spot), KIND_CRATE);
    if (!crate || !at_rest(crate) || !fbk_map_push(game.map, spot, towards)) return;
    crate->value[COLUMN] += towards == FBK_LEFT ? -1 : 1;
    game.crates_pushed++;
    arcade_play(sounds.scrape, crate->x);
}

static void place(fbk_actor *crate, int column, int row, fbk_cell cell)
{
    crate->x = (float)((crate->value[COLUMN] = column) * CELL);
    crate->y = (float)((crate->value[ROW] = row) * CELL);
    fbk_layer_set(ground(), column, row, cell);
}

void blocks_send_crate_home(fbk_actor *crate)
{
    if (!crate) return;
    const fbk_spot spot = spot_of(crate);
    const fbk_rect home = { crate->value[HOME_COLUMN] * CELL, crate->value[HOME_ROW] * CELL, CELL, CELL };
    if (fbk_map_find(game.map, home, FBK_MOVABLE).layer || fbk_overlap_rects(home, motion_box(&fox.motion))) return;
    arcade_burst(burst_at(spot, 24, RAMP_BROWN));
    const fbk_cell cell = fbk_layer_cell(spot.layer, spot.column, spot.row);
    fbk_layer_set(spot.layer, spot.column, spot.row, 0);
    place(crate, crate->value[HOME_COLUMN], crate->value[HOME_ROW], cell);
    arcade_ring(crate->x + 8, crate->y + 8, 16, RAMP_GOLD);
}

void blocks_spawn_crate(fbk_actor model)
{
    const int column = fbk_floor(model.x / CELL), row = fbk_floor(model.y / CELL - 0.5F);
    const int tile = game.map->tile_count + 1;
    fbk_actor *crate = fbk_spawn(game.scene, &(fbk_actor){ .kind = KIND_CRATE,
                                                           .sprite = draw_thing(ODDMENTS, CRATE),
                                                           .style.pivot = { CELL / 2, CELL },
                                                           .box = { 0, 0, CELL, CELL },
                                                           .task = slide,
                                                           .value = { [HOME_COLUMN] = column, [HOME_ROW] = row } });
    arcade_require(fbk_map_set_tile(game.map, tile, &(fbk_tile){ .flags = FBK_MOVABLE }) >= 0);
    if (crate) place(crate, column, row, (fbk_cell)tile);
}
