/*
 * Moving a box against a map, a pixel at a time along its line, so that nothing is too thin to stop it. Only the pixels
 * that it enters are tested, so a box that starts inside something is not stuck on what is behind it.
 */
#include "sprite/map/probe.h"

#include "core/sized.h"

#include <fbkit/math.h>

enum { FASTEST = 65536, STEEPEST = 2, SHORT_SWEEP = 64, PATCH_MARGIN = 8, PATCH_SIDE = 8 /* in cells */ };

struct mover {
    const fbk_map *map;
    fbk_rect box;
    bool drop;
    fbk_contact contact;
    struct fbk_patch *patch; /* NULL if the box is too large for a patch to help */
};

/* What stops the box, lowered by `down`, from going one pixel further. A wall stops only what heads out through it. */
static struct fbk_probe_result ahead(const struct mover *mover, int down, enum fbk_side side, fbk_spot *nearest)
{
    const fbk_rect box = { mover->box.x, mover->box.y + down, mover->box.w, mover->box.h };
    fbk_rect edge = box;
    if (side & (FBK_LEFT | FBK_RIGHT))
        edge.x += side == FBK_LEFT ? -1 : box.w, edge.w = 1;
    else
        edge.y += side == FBK_TOP ? -1 : box.h, edge.h = 1;
    const unsigned flags = FBK_BLOCKING | (side == FBK_BOTTOM && !mover->drop ? FBK_ONE_WAY : 0U);
    const struct fbk_probe probe = { edge, flags, true, side, nearest };
    if (!mover->patch) return fbk_map_probe(mover->map, &probe);
    const fbk_rect known = mover->patch->area;
    if (!fbk_within(known, edge.x, edge.y) || !fbk_within(known, edge.x + edge.w - 1, edge.y + edge.h - 1))
        fbk_patch_gather(mover->patch, mover->map,
                         (fbk_rect){ box.x - PATCH_MARGIN, box.y - PATCH_MARGIN, box.w + 2 * PATCH_MARGIN,
                                     box.h + 2 * PATCH_MARGIN });
    return fbk_patch_probe(mover->patch, mover->map, &probe);
}

static void note_contact(struct mover *mover, enum fbk_side side, fbk_spot obstacle)
{
    mover->contact.sides |= side;
    *(side & (FBK_LEFT | FBK_RIGHT) ? &mover->contact.beside : &mover->contact.upright) = obstacle;
}

static bool stopped_vertically(struct mover *mover, enum fbk_side side)
{
    fbk_spot obstacle = { 0 };
    if (!ahead(mover, 0, side, &obstacle).found) return false;
    note_contact(mover, side, obstacle);
    return true;
}

/* How far up the box must go for its next step sideways: 0 on the flat, or -1 after noting what stops it. */
static int rise_needed(struct mover *mover, enum fbk_side side)
{
    fbk_spot obstacle = { 0 };
    const struct fbk_probe_result beside = ahead(mover, 0, side, &obstacle);
    if (!beside.found) return 0;
    const bool on_ramp = (beside.flags | ahead(mover, 0, FBK_BOTTOM, NULL).flags) & FBK_RAMP;
    for (int rise = 1; on_ramp && rise <= STEEPEST && !ahead(mover, 1 - rise, FBK_TOP, NULL).found; rise++)
        if (!ahead(mover, -rise, side, NULL).found) return rise;
    note_contact(mover, side, obstacle);
    return -1;
}

/* Keeps a body on the ground as it walks down a ramp, where it would otherwise hop. */
static void follow_ground(struct mover *mover, unsigned old_ground)
{
    for (int fall = 0; fall <= STEEPEST; fall++) {
        const struct fbk_probe_result ground = ahead(mover, fall, FBK_BOTTOM, NULL);
        if (!ground.found) continue;
        if ((ground.flags | old_ground) & FBK_RAMP) mover->box.y += fall;
        return;
    }
}

static bool step_sideways(struct mover *mover, enum fbk_side side, bool rising)
{
    const int rise = rise_needed(mover, side);
    if (rise < 0) return false;
    const struct fbk_probe_result ground =
        rising || rise ? (struct fbk_probe_result){ 0 } : ahead(mover, 0, FBK_BOTTOM, NULL);
    mover->box.x += side == FBK_LEFT ? -1 : 1;
    mover->box.y -= rise;
    if (ground.found) follow_ground(mover, ground.flags);
    return true;
}

static void walk(struct mover *mover, int across, int down, enum fbk_side sideways, enum fbk_side upright)
{
    const int64_t columns = abs(across), rows = abs(down);
    for (int64_t column = 0, row = 0; column < columns || row < rows;) {
        if (row == rows || (column < columns && (2 * column + 1) * rows <= (2 * row + 1) * columns)) {
            column = step_sideways(mover, sideways, upright == FBK_TOP) ? column + 1 : columns;
        } else if (stopped_vertically(mover, upright)) {
            row = rows;
        } else {
            mover->box.y += upright == FBK_TOP ? -1 : 1;
            row++;
        }
    }
}

static bool all_clear(const struct mover *mover, int across, int down)
{
    if (abs(across) > SHORT_SWEEP || abs(down) > SHORT_SWEEP) return false;
    const fbk_rect box = mover->box;
    const fbk_rect swept = { box.x + FBK_MIN(across, 0) - 1, box.y + FBK_MIN(down, 0) - 1, box.w + abs(across) + 2,
                             box.h + abs(down) + 2 };
    const struct fbk_probe probe = { swept, FBK_BLOCKING | FBK_ONE_WAY, false, FBK_EVERY_SIDE, NULL };
    if (!mover->patch) return !fbk_map_probe(mover->map, &probe).found;
    fbk_patch_gather(mover->patch, mover->map, swept);
    return !fbk_patch_probe(mover->patch, mover->map, &probe).found;
}

static float limited(float speed)
{
    return speed > FASTEST ? FASTEST : speed >= -FASTEST ? speed : speed < 0 ? -FASTEST : 0;
}

/* The pixel that was reached, plus the fractional part of the position that was wanted. */
static float with_fraction(int pixel, float wanted)
{
    const float position = (float)pixel + (wanted - (float)fbk_floor(wanted));
    return fbk_floor(position) == pixel ? position : (float)pixel;
}

static void move(struct mover *mover, fbk_body *body)
{
    const float x = body->x + limited(body->dx), y = body->y + limited(body->dy);
    const int across = fbk_floor(x) - mover->box.x, down = fbk_floor(y) - mover->box.y;
    if (all_clear(mover, across, down)) {
        body->x = x, body->y = y;
        return;
    }
    const enum fbk_side sideways = body->dx < 0 ? FBK_LEFT : FBK_RIGHT, upright = body->dy < 0 ? FBK_TOP : FBK_BOTTOM;
    walk(mover, across, down, sideways, upright);

    /* Pressing against something counts, however slowly; a floor that it has since left does not. */
    if (body->dx != 0) rise_needed(mover, sideways);
    if (!stopped_vertically(mover, upright) && upright == FBK_BOTTOM && body->bounce == 0) {
        mover->contact.sides &= ~(unsigned)FBK_BOTTOM;
        mover->contact.upright = (fbk_spot){ 0 };
    }
    const bool stopped_x = mover->contact.sides & sideways, stopped_y = mover->contact.sides & upright;
    body->x = stopped_x ? (float)mover->box.x : with_fraction(mover->box.x, x);
    body->y = stopped_y ? (float)mover->box.y : with_fraction(mover->box.y, y);
    if (stopped_x) body->dx = 0 - body->dx * body->bounce;
    if (stopped_y) body->dy = 0 - body->dy * body->bounce;
    /* Bounces that die away come to rest, instead of trembling by a pixel for ever. */
    if (stopped_y && upright == FBK_BOTTOM && body->bounce < 1 && body->dy > -0.5F) body->dy = 0;
}

fbk_contact fbk_map_move_sized(const fbk_map *map, fbk_body *body, size_t size)
{
    if (!fbk_map_state(map) || !body) return (fbk_contact){ 0 };
    fbk_body own;
    if (fbk_take_sized(&own, sizeof own, body, size) < 0) return (fbk_contact){ 0 };
    struct fbk_patch patch;
    patch.area = (fbk_rect){ 0 };
    struct mover mover = {
        .map = map,
        .box = { fbk_floor(own.x), fbk_floor(own.y), FBK_CLAMP(own.w, 1, FASTEST), FBK_CLAMP(own.h, 1, FASTEST) },
        .drop = own.drop,
    };
    /* Gathering a patch reads every cell under the box, but a probe reads only those along one edge. */
    if (mover.box.w + 2 * PATCH_MARGIN <= PATCH_SIDE * map->cell_width &&
        mover.box.h + 2 * PATCH_MARGIN <= PATCH_SIDE * map->cell_height)
        mover.patch = &patch;
    move(&mover, &own);
    memcpy(body, &own, FBK_MIN(size, sizeof own));
    return mover.contact;
}
