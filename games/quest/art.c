#include "art.h"

enum { WALK_FRAMES = 4, POSE_FRAMES = 5 };

struct art art;

static const fbk_animation *animate(fbk_sheet *sheet, int first, int count, int milliseconds)
{
    const fbk_animation_options run = { .first = first, .count = count, .milliseconds = milliseconds };
    const fbk_animation *animation = fbk_sheet_animate(sheet, NULL, &run);
    arcade_require(animation);
    return animation;
}

/* People are loaded as the HUD is, so that they stay bright at night. */
static void load_figures(void)
{
    fbk_sheet *people = arcade_hud_sheet("people.png", 32, 32), *beasts = arcade_sheet("beasts.png", 32, 32);
    fbk_sheet *bull = arcade_sheet("bull.png", 72, 56);
    for (int i = 0; i < PEOPLE * SIDES; i++) {
        const int first = i * POSE_FRAMES;
        art.people[i / SIDES][i % SIDES] =
            (struct pose){ animate(people, first, WALK_FRAMES, i / SIDES == IRIS ? 110 : 170), people->sprites[first],
                           people->sprites[first + WALK_FRAMES] };
    }
    for (int i = 0; i < BEASTS; i++)
        art.beasts[i] = animate(beasts, i * WALK_FRAMES, WALK_FRAMES, i == BLADE ? 50 : 130);
    art.bull = animate(bull, 0, WALK_FRAMES, 80);
    art.dazed_bull = bull->sprites[WALK_FRAMES];
}

void art_load(void)
{
    load_figures();
    fbk_sheet *icons = arcade_hud_sheet("icons.png", 16, 16), *glows = arcade_hud_sheet("glow.png", 80, 64);
    art.things = arcade_sheet("things.png", 32, 40)->sprites;
    art.icons = icons->sprites;
    art.flame = animate(icons, ICON_FLAME, 4, 90);
    art.coin = animate(icons, ICON_COIN, 4, 110);
    art.flower = animate(icons, ICON_FLOWER, 2, 400);
    art.sword = animate(arcade_hud_sheet("sword.png", 56, 56), 0, 3, 67);
    art.panel = arcade_hud_sheet("panel.png", 0, 0)->sprites[0];
    art.warm_glow = glows->sprites[0];
    art.cold_glow = glows->sprites[1];
    art.flash = fbk_remap_light(arcade.kit->palette, 0xffffff, 0.7F);
}

const struct pose *art_turn(fbk_actor *actor, enum person person, float angle, bool walking)
{
    const float down = fbk_sin(angle);
    const enum side side = down > 0.75F ? FRONT : down < -0.75F ? BACK : PROFILE;
    const struct pose *pose = &art.people[person][side];
    actor->animation = walking ? pose->walking : NULL;
    actor->sprite = pose->standing;
    actor->style.flip = side == PROFILE && fbk_cos(angle) < 0 ? FBK_FLIP_X : 0;
    return pose;
}
