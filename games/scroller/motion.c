#include "motion.h"

enum { COYOTE_TICKS = 6, BUFFER_TICKS = 7 };

/* In pixels and ticks. A held jump clears three cells upwards or four along, and a tap about one. */
static const float run_speed = 2, ground_grip = 0.14F, air_grip = 0.11F, turning_grip = 0.3F;
static const float jump_speed = 5, spring_speed = 7.2F, fastest_fall = 5.5F;
static const float rising_gravity = 0.22F, released_gravity = 0.62F, falling_gravity = 0.32F;

struct motion motion_standing_at(fbk_point feet)
{
    const fbk_point corner = { feet.x - FOX_WIDTH / 2, feet.y - FOX_HEIGHT };
    return (struct motion){ .body = { .x = (float)corner.x, .y = (float)corner.y, .w = FOX_WIDTH, .h = FOX_HEIGHT } };
}

bool motion_grounded(const struct motion *motion)
{
    return motion->contact.floor;
}

fbk_rect motion_box(const struct motion *motion)
{
    return (fbk_rect){ fbk_floor(motion->body.x), fbk_floor(motion->body.y), FOX_WIDTH, FOX_HEIGHT };
}

static fbk_spot find_at_knees(const struct motion *motion, const fbk_map *map, unsigned flags)
{
    const fbk_rect box = motion_box(motion);
    return fbk_map_find(map, (fbk_rect){ box.x + 3, box.y + box.h - 8, box.w - 6, 1 }, flags);
}

bool motion_sunk_in(const struct motion *motion, const fbk_map *map, unsigned flags)
{
    return find_at_knees(motion, map, flags).layer;
}

static void run(struct motion *motion, float stick)
{
    fbk_body *body = &motion->body;
    const float grip = !motion_grounded(motion) ? air_grip : stick * body->dx <= 0 ? turning_grip : ground_grip;
    const float wanted = stick * run_speed - body->dx;
    body->dx += wanted > grip ? grip : wanted < -grip ? -grip : wanted;
}

static void jump(struct motion *motion, const struct arcade_controls *controls)
{
    motion->coyote_ticks = motion_grounded(motion) ? COYOTE_TICKS + 1 : motion->coyote_ticks - 1;
    motion->buffer_ticks = controls->pressed[BUTTON_A] ? BUFFER_TICKS + 1 : motion->buffer_ticks - 1;
    motion->jumped = motion->coyote_ticks > 0 && motion->buffer_ticks > 0;
    if (motion->jumped) motion->body.dy = -jump_speed;
    if (motion->jumped || motion->coyote_ticks < 0) motion->coyote_ticks = 0;
    if (motion->jumped || motion->buffer_ticks < 0) motion->buffer_ticks = 0;
}

void motion_step(struct motion *motion, const fbk_map *map, const struct arcade_controls *controls)
{
    fbk_body *body = &motion->body;
    run(motion, controls->x);
    jump(motion, controls);
    motion->spring = body->dy >= 0 ? find_at_knees(motion, map, TILE_SPRING) : (fbk_spot){ 0 };
    if (motion->spring.layer) {
        body->dy = -spring_speed;
        motion->coyote_ticks = 0;
    }
    motion->sprung = body->dy < 0 && (motion->sprung || motion->spring.layer);

    const bool lifted = controls->held[BUTTON_A] || motion->sprung;
    body->dy += body->dy >= 0 ? falling_gravity : lifted ? rising_gravity : released_gravity;
    if (body->dy > fastest_fall) body->dy = fastest_fall;
    body->drop = controls->y > 0.8F;

    const float fall = motion_grounded(motion) ? 0 : body->dy;
    motion->contact = fbk_map_move(map, body);
    motion->landing_speed = motion_grounded(motion) ? fall : 0;
}
