#include "scroller.h"

/* The first frames of the poses in fox.png. */
enum pose { IDLE = 0, RUN = 4, JUMP = 12, FALL, SPIN, HURT = 18, PUSH, CHEER = 23, SKID };
enum icon { ICON_HEART, ICON_NO_HEART, ICON_GEM, ICON_FOX };

static const fbk_sheet *poses, *things, *icons;
static fbk_map *title_map;

void draw_load(void)
{
    poses = arcade_sheet("fox.png", 48, 32);
    things = arcade_sheet("things.png", 32, 32);
    icons = arcade_sheet("icons.png", 20, 18);
    title_map = scenery_load_map("title.tmx");
}

void draw_unload(void)
{
    fbk_map_free(title_map);
}

const fbk_sprite *draw_thing(enum thing thing, int frame)
{
    return things->sprites[4 * (int)thing + frame];
}

static int fox_frame(void)
{
    const fbk_body *body = &fox.motion.body;
    if (fox.state == FOX_FALLEN || fox.safe_ticks > 80) return HURT;
    if (fox_spinning()) return SPIN + fox.spin_ticks / 2 % 4;
    if (!motion_grounded(&fox.motion)) return fox.state == FOX_CHEERING ? CHEER : body->dy < 0 ? JUMP : FALL;
    if (fox.push_ticks) return PUSH + fox.ticks / 7 % 4;
    if (body->dx * (float)fox.facing < 0) return SKID;
    if (body->dx == 0) return IDLE + fox.ticks / 12 % 4;
    return RUN + (fox.facing * fbk_floor(body->x) / 7 & 7); /* by distance, so the feet do not slide */
}

void draw_fox(const fbk_actor *actor, fbk_surface *target, int x, int y)
{
    (void)actor;
    if (fox.safe_ticks % 6 >= 4) return;
    const fbk_sprite *sprite = poses->sprites[fox_frame()];
    const float squash = arcade_abs(fox.squash) < 0.05F || fox.state == FOX_FALLEN ? 0 : fox.squash;
    const fbk_style style = { .anchor = FBK_FEET,
                              .pivot.x = fox.push_ticks ? 4 * fox.facing : 0, /* keeps its nose out of the crate */
                              .flip = fox.facing < 0 ? FBK_FLIP_X : 0,
                              .width = fbk_round((float)sprite->width * (1 + squash)),
                              .height = fbk_round((float)sprite->height * (1 - squash)) };
    fbk_blit_styled(target, sprite, x, y + 1, &style);
}

void draw_world(void)
{
    scenery_set_colors(game.map);
    fbk_scene_draw(arcade.screen, game.scene);
    scenery_draw_motes(game.map, game.scene->camera, game.scene->ticks);
}

void draw_hud(void)
{
    for (int i = 0; i < FULL_HEARTS; i++)
        fbk_blit(arcade.screen, icons->sprites[i < fox.hearts ? ICON_HEART : ICON_NO_HEART], 2 + 14 * i, 2);
    fbk_blit(arcade.screen, icons->sprites[ICON_FOX], 56, 1);
    arcade_text(78, 7, FACE_WHITE, FBK_ALIGN_LEFT, "*%d", game.lives);
    fbk_blit(arcade.screen, icons->sprites[ICON_GEM], 104, 2);
    arcade_text(122, 7, FACE_WHITE, FBK_ALIGN_LEFT, "*%d", game.gems);
    arcade_text(SCREEN_WIDTH - 6, 7, FACE_GOLD, FBK_ALIGN_RIGHT, "%06d", arcade.score);

    const fbk_actor *sign = fbk_scene_find(game.scene, motion_box(&fox.motion), KIND_SIGN);
    if (sign && !arcade.demo) {
        const fbk_object *object = sign->data;
        arcade_panel(10, 178, SCREEN_WIDTH - 20, 18);
        arcade_text(SCREEN_WIDTH / 2, 183, FACE_WHITE, FBK_ALIGN_CENTER, "%s",
                    fbk_property_text(object->properties, "text", ""));
    }
}

/* The fox runs along title.tmx, whose layers wrap. */
void draw_backdrop(void)
{
    const uint64_t ticks = arcade.kit->ticks;
    const fbk_point camera = { (int)(ticks % 1000000) * 2, title_map->bounds.h - SCREEN_HEIGHT };
    scenery_set_colors(title_map);
    fbk_clear(arcade.screen, scenery_sky());
    fbk_map_draw(arcade.screen, title_map, camera, ticks);
    fbk_blit_styled(arcade.screen, poses->sprites[RUN + camera.x / 7 % 8], 52, SCREEN_HEIGHT - 3 * CELL + 1,
                    &(fbk_style){ .anchor = FBK_FEET });
    scenery_draw_motes(title_map, camera, ticks);
}
