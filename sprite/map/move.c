/*
 * Moving a box against a map, a pixel at a time along its line, so that nothing is too thin to stop it. Only the pixels
 * that it enters are tested, so a box that starts inside something is not stuck on what is behind it.
 */
#include "sprite/map/probe.h"

#include "core/sized.h"

#include <fbkit/math.h>

enum { FASTEST = 65536, STEEPEST = 2, SHORT_SWEEP = 64, PATCH_MARGIN = 8, PATCH_SIDE = 8 /* in cells */ };

enum { ACROSS = FBK_LEFT | FBK_RIGHT, SLOPES = FBK_RAMP | FBK_SLOPED, MOST_SLIP = 64 };

struct mover {
    const fbk_map *map;
    struct fbk_blockers *blockers;
    const fbk_body *body;
    fbk_rect box;
    fbk_contact contact;
    struct fbk_patch *patch; /* NULL if the box is too large for a patch to help */
};

ALWAYS_INLINE fbk_rect shifted(fbk_rect box, enum fbk_side side, int pixels)
{
    return (fbk_rect){ box.x + pixels * ((side == FBK_RIGHT) - (side == FBK_LEFT)),
                       box.y + pixels * ((side == FBK_BOTTOM) - (side == FBK_TOP)), box.w, box.h };
}

static inline bool covers(fbk_rect area, fbk_rect part)
{
    return fbk_within(area, part.x, part.y) && fbk_within(area, part.x + part.w - 1, part.y + part.h - 1);
}

/* Looks for cells and objects with these flags in the line of pixels next to one side of a box. */
ALWAYS_INLINE struct fbk_probe_result probe_beside(const struct mover *mover, fbk_rect box, enum fbk_side side,
                                                   unsigned flags, fbk_spot *nearest)
{
    if (!mover->map) return (struct fbk_probe_result){ 0 };
    const fbk_rect edge = fbk_edge_beside(box, side);
    const struct fbk_probe probe = { edge, flags, true, flags & FBK_SOLID ? side : 0, nearest };
    if (!mover->patch) return fbk_map_probe(mover->map, &probe);
    if (!covers(mover->patch->area, edge))
        fbk_patch_gather(mover->patch, mover->map,
                         (fbk_rect){ box.x - PATCH_MARGIN, box.y - PATCH_MARGIN, box.w + 2 * PATCH_MARGIN,
                                     box.h + 2 * PATCH_MARGIN });
    return fbk_patch_probe(mover->patch, mover->map, &probe);
}

/* What stops a box from going one pixel further. The map's walls stop only what heads out through them. */
ALWAYS_INLINE struct fbk_probe_result ahead_of(const struct mover *mover, fbk_rect box, enum fbk_side side,
                                               fbk_spot *nearest)
{
    const unsigned flags = FBK_BLOCKING | (side == FBK_BOTTOM && !mover->body->drop ? FBK_ONE_WAY : 0U);
    struct fbk_probe_result result = probe_beside(mover, box, side, flags, nearest);
    if (!result.found && mover->blockers)
        result.found = mover->blockers->overlap(mover->blockers, fbk_edge_beside(box, side));
    return result;
}

/* The same for the mover's own box, lowered by `down`. */
ALWAYS_INLINE struct fbk_probe_result ahead(const struct mover *mover, int down, enum fbk_side side, fbk_spot *nearest)
{
    return ahead_of(mover, shifted(mover->box, FBK_BOTTOM, down), side, nearest);
}

static void note_contact(struct mover *mover, enum fbk_side side, fbk_spot obstacle)
{
    mover->contact.sides |= side;
    *(side & ACROSS ? &mover->contact.beside : &mover->contact.upright) = obstacle;
}

/*
 * The box is stopped towards `side`, but may get past by going up to `reach` pixels to either hand, though never
 * against its own speed. If the way is near, it takes it. Otherwise it comes one pixel closer.
 */
static bool slide(const struct mover *mover, enum fbk_side side, int reach, fbk_rect *moved)
{
    const enum fbk_side hands[] = { side & ACROSS ? FBK_TOP : FBK_LEFT, side & ACROSS ? FBK_BOTTOM : FBK_RIGHT };
    const float speed = side & ACROSS ? mover->body->dy : mover->body->dx;
    bool open[] = { speed <= 0, speed >= 0 };
    for (int pixels = 1; pixels <= reach; pixels++) {
        for (int i = 0; i < 2; i++) {
            open[i] = open[i] && !ahead_of(mover, shifted(mover->box, hands[i], pixels - 1), hands[i], NULL).found;
            const fbk_rect aside = shifted(mover->box, hands[i], pixels);
            if (!open[i] || ahead_of(mover, aside, side, NULL).found) continue;
            *moved = pixels <= STEEPEST ? shifted(aside, side, 1) : shifted(mover->box, hands[i], 1);
            return true;
        }
    }
    return false;
}

/* Seen from the side, a body walks up ramps and slopes. */
static bool climb(const struct mover *mover, enum fbk_side side, unsigned beside, fbk_rect *moved)
{
    if (side == FBK_TOP || !((beside | ahead(mover, 0, FBK_BOTTOM, NULL).flags) & SLOPES)) return false;
    for (int rise = 1; rise <= STEEPEST && !ahead(mover, 1 - rise, FBK_TOP, NULL).found; rise++) {
        if (ahead(mover, -rise, side, NULL).found) continue;
        *moved = shifted(shifted(mover->box, FBK_TOP, rise), side, 1);
        return true;
    }
    return false;
}

/* The box is stopped towards `side`. Works out a way past, or else notes what stops it and returns false. */
static bool plan_detour(struct mover *mover, enum fbk_side side, unsigned met, fbk_spot obstacle, fbk_rect *moved)
{
    const int slip = mover->body->slip;
    if (slip > 0 ? slide(mover, side, FBK_CLAMP(slip, met & SLOPES ? STEEPEST : 1, MOST_SLIP), moved)
                 : side != FBK_BOTTOM &&
                       (climb(mover, side, met, moved) || (met & FBK_SLOPED && slide(mover, side, STEEPEST, moved))))
        return true;
    note_contact(mover, side, obstacle);
    return false;
}

/* Works out where one step towards `side` leads. False if nowhere. */
ALWAYS_INLINE bool plan_step(struct mover *mover, enum fbk_side side, fbk_rect *moved)
{
    fbk_spot obstacle = { 0 };
    const struct fbk_probe_result met = ahead(mover, 0, side, &obstacle);
    *moved = shifted(mover->box, side, 1);
    return !met.found || plan_detour(mover, side, met.flags, obstacle, moved);
}

/* Keeps a body on the ground as it walks down a slope, where it would otherwise hop. */
static void follow_ground(struct mover *mover, unsigned old_ground)
{
    for (int fall = 0; fall <= STEEPEST; fall++) {
        const struct fbk_probe_result ground = ahead(mover, fall, FBK_BOTTOM, NULL);
        if (!ground.found) continue;
        if ((ground.flags | old_ground) & (mover->body->dy > 0 ? SLOPES : FBK_RAMP)) mover->box.y += fall;
        return;
    }
}

/* How far above a box's feet the surface of a one-way slope is, or 0 if none is within `most` pixels. */
static int depth_in_platform(const struct mover *mover, fbk_rect box, int most)
{
    for (int rise = most; rise > 0; rise--)
        if (probe_beside(mover, shifted(box, FBK_TOP, rise), FBK_BOTTOM, FBK_ONE_WAY, NULL).flags & SLOPES) return rise;
    return 0;
}

/* A one-way slope lifts what walks onto it, but not what comes from under it. */
static void mount_platform(struct mover *mover, fbk_rect old_box)
{
    int rise = depth_in_platform(mover, mover->box, STEEPEST);
    if (rise && depth_in_platform(mover, old_box, 2 * STEEPEST)) return;
    for (; rise > 0 && !ahead(mover, 0, FBK_TOP, NULL).found; rise--) mover->box.y--;
}

/* The flags that the ground near the box may have. Most ground is flat, and then a step needs no more probes. */
static inline unsigned ground_flags(const struct mover *mover)
{
    const fbk_rect box = mover->box, near = { box.x - 1, box.y + box.h - 1, box.w + 2, STEEPEST + 2 };
    return mover->patch && covers(mover->patch->area, near) ? mover->patch->flags : ~0U;
}

static void walk_on_slope(struct mover *mover, fbk_rect moved)
{
    const fbk_rect old = mover->box;
    const bool platforms = ground_flags(mover) & FBK_ONE_WAY && !mover->body->drop;
    const struct fbk_probe_result ground = ahead(mover, 0, FBK_BOTTOM, NULL);
    mover->box = moved;
    if (platforms) mount_platform(mover, old);
    if (ground.found) follow_ground(mover, ground.flags);
}

ALWAYS_INLINE bool step(struct mover *mover, enum fbk_side side)
{
    fbk_rect moved;
    if (!plan_step(mover, side, &moved)) return false;
    if (side & ACROSS && moved.y == mover->box.y && !(mover->body->dy < 0) && mover->body->slip <= 0 &&
        ground_flags(mover) & SLOPES)
        walk_on_slope(mover, moved);
    else
        mover->box = moved;
    return true;
}

static void walk(struct mover *mover, int across, int down, enum fbk_side sideways, enum fbk_side upright)
{
    const int64_t columns = abs(across), rows = abs(down);
    for (int64_t column = 0, row = 0; column < columns || row < rows;) {
        if (row == rows || (column < columns && (2 * column + 1) * rows <= (2 * row + 1) * columns))
            column = step(mover, sideways) ? column + 1 : columns;
        else
            row = step(mover, upright) ? row + 1 : rows;
    }
}

static bool all_clear(const struct mover *mover, int across, int down)
{
    if (abs(across) > SHORT_SWEEP || abs(down) > SHORT_SWEEP) return false;
    const fbk_rect box = mover->box;
    const fbk_rect swept = { box.x + FBK_MIN(across, 0) - 1, box.y + FBK_MIN(down, 0) - 1, box.w + abs(across) + 2,
                             box.h + abs(down) + 2 };
    if (mover->blockers && mover->blockers->overlap(mover->blockers, swept)) return false;
    if (!mover->map) return true;
    const struct fbk_probe probe = { swept, FBK_BLOCKING | FBK_ONE_WAY, false, FBK_EVERY_SIDE, NULL };
    if (!mover->patch) return !fbk_map_probe(mover->map, &probe).found;
    fbk_patch_gather(mover->patch, mover->map, (fbk_rect){ swept.x, swept.y, swept.w, swept.h + STEEPEST });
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
    fbk_rect unused;
    if (body->dx != 0) plan_step(mover, sideways, &unused);
    if ((body->slip <= 0 || body->dy != 0) && plan_step(mover, upright, &unused) && upright == FBK_BOTTOM &&
        body->bounce == 0) {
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

fbk_contact fbk_body_move(fbk_body *body, const fbk_map *map, struct fbk_blockers *blockers)
{
    struct fbk_patch patch;
    patch.area = (fbk_rect){ 0 };
    patch.flags = 0;
    struct mover mover = {
        .map = map,
        .blockers = blockers,
        .body = body,
        .box = { fbk_floor(body->x), fbk_floor(body->y), FBK_CLAMP(body->w, 1, FASTEST),
                 FBK_CLAMP(body->h, 1, FASTEST) },
    };
    /* Gathering a patch reads every cell under the box, but a probe reads only those along one edge. */
    if (map && mover.box.w + 2 * PATCH_MARGIN <= PATCH_SIDE * map->cell_width &&
        mover.box.h + 2 * PATCH_MARGIN <= PATCH_SIDE * map->cell_height)
        mover.patch = &patch;
    move(&mover, body);
    const unsigned sides = mover.contact.sides;
    return (fbk_contact){ sides,           mover.contact.beside, mover.contact.upright, sides & FBK_BOTTOM,
                          sides & FBK_TOP, sides & FBK_LEFT,     sides & FBK_RIGHT,     { 0 } };
}

fbk_contact fbk_map_move_sized(const fbk_map *map, fbk_body *body, size_t size)
{
    fbk_body own;
    if (!fbk_map_state(map) || !body || fbk_take_sized(&own, sizeof own, body, size) < 0) return (fbk_contact){ 0 };
    const fbk_contact contact = fbk_body_move(&own, map, NULL);
    memcpy(body, &own, FBK_MIN(size, sizeof own));
    return contact;
}
