/* Plays the demo and the recorded test: it goes for the goal by the path-finder, and fights what is in its way. */
#include "quest.h"

enum { SWORD_REACH = 27, GREED = 44 };

static struct arcade_controls towards(float angle, bool presses)
{
    const float eighth = 45 * (float)fbk_round(angle / 45);
    return (struct arcade_controls){ .x = fbk_cos(eighth),
                                     .y = fbk_sin(eighth),
                                     .held[BUTTON_A] = presses && !arcade.controls[0].held[BUTTON_A] };
}

static struct arcade_controls attack(const fbk_actor *target)
{
    return towards(90 * (float)fbk_round(angle_to(quest.hero, target) / 90), true);
}

/* Slip is not enough to pass a solid actor, which the path-finder does not know of. */
static struct arcade_controls go_to(const fbk_actor *goal)
{
    const fbk_actor *hero = quest.hero, *blocker = fbk_scene_actor(quest.scene, hero->blocker);
    fbk_point target = feet_of(goal);
    if (goal->kind == KIND_SPEAKER && distance_to(hero, goal) > 14) target.y += 8;
    const float way = way_to(hero, target, hero->feet);
    const fbk_rect ahead = { feet_of(hero).x + fbk_round(10 * fbk_cos(way)) - 6,
                             feet_of(hero).y + fbk_round(10 * fbk_sin(way)) - 12, 12, 12 };
    const bool meets_bush =
        fbk_map_find(quest.scene->map, ahead, FBK_BREAKABLE).layer && fbk_path_length(quest.route) < 8;
    return towards(blocker && blocker != goal ? 90 * (float)fbk_round(angle_to(hero, blocker) / 90) + 90 : way,
                   meets_bush);
}

/* It steps out of the line of a charge, and closes in on a dazed bull. */
static struct arcade_controls fight_bull(const fbk_actor *bull)
{
    const float distance = distance_to(quest.hero, bull), away = angle_to(bull, quest.hero);
    if (bull->value[FOE_DAZED]) return distance < 36 ? attack(bull) : go_to(bull);
    if (bull->dx != 0 || bull->dy != 0) {
        const float line = fbk_atan2(bull->dy, bull->dx);
        return towards(line + (fbk_sin(away - line) < 0 ? -90.0F : 90.0F), false);
    }
    const fbk_actor middle = { .x = bull->object->x, .y = bull->object->y + 16 };
    return towards(distance < 90 && distance_to(bull, &middle) < 50 ? away : angle_to(quest.hero, &middle), false);
}

struct arcade_controls autopilot(void)
{
    const fbk_actor *hero = quest.hero, *goal = goal_now().actor, *bull = fbk_scene_actor(quest.scene, quest.bull);
    if (talk.page) return (struct arcade_controls){ .held[BUTTON_A] = talk_is_read() };
    if (!goal || quest.passage) return (struct arcade_controls){ 0 };
    for (const fbk_actor *foe = NULL; (foe = fbk_scene_next(quest.scene, foe, KIND_FOE));) {
        if (foe == bull || foe->value[FOE_REELING]) continue;
        if (foe->path && distance_to(hero, foe) < 24) return towards(angle_to(foe, hero), false);
        if (!foe->path && distance_to(hero, foe) < SWORD_REACH + 4) return attack(foe);
    }
    if (bull_is_awake(bull)) return fight_bull(bull);
    for (const fbk_actor *loot = NULL; (loot = fbk_scene_next(quest.scene, loot, KIND_LOOT));)
        if (distance_to(hero, loot) < GREED) return go_to(loot);
    if (goal->id == quest.listener)
        return (struct arcade_controls){ .held[BUTTON_A] = !arcade.controls[0].held[BUTTON_A] };
    if (goal->kind == KIND_BRAZIER && distance_to(hero, goal) < SWORD_REACH) return attack(goal);
    if (goal->kind == KIND_SPEAKER && distance_to(hero, goal) < 22) return towards(angle_to(hero, goal), false);
    return go_to(goal);
}
