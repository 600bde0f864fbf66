/* The computer fights with the same controls as a person. It changes its mind a few times a second. */
#include "brawl.h"

enum { MOOD_TICKS = 24 };

/* A random number from 0 to 99, which stays the same until the computer next changes its mind. */
static int mood(const struct fighter *fighter, int about)
{
    const int number = (int)(fighter - brawl.fighters), spell = (brawl.ticks + 7 * number) / MOOD_TICKS;
    fbk_random random = { (uint64_t)brawl.luck << 32 | (uint64_t)spell << 16 | (uint64_t)(number << 8 | about) };
    return fbk_random_int(&random, 0, 99);
}

static float towards(float distance, float slack)
{
    return distance > slack ? 1 : distance < -slack ? -1 : 0;
}

/* With nobody to fight: to the barrels and their food, and then out. */
static struct arcade_controls forage(const struct fighter *fighter)
{
    const fbk_rect everywhere = { 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT };
    const fbk_actor *food = fbk_scene_find(brawl.scene, everywhere, KIND_FOOD);
    const fbk_actor *goal = food ? food : fbk_scene_find(brawl.scene, everywhere, KIND_BARREL);
    if (!goal) return (struct arcade_controls){ .x = 1 };
    const float dx = goal->x - fighter->actor->x, dy = goal->y - fighter->actor->y;
    const bool beside = !food && arcade_abs(dx) < 36 && arcade_abs(dy) < 4;
    return (struct arcade_controls){ .x = towards(dx, 3),
                                     .y = towards(dy, 2),
                                     .held[BUTTON_A] = beside && brawl.ticks % 8 < 4 };
}

struct arcade_controls computer_play(const struct fighter *fighter, int skill)
{
    const struct fighter *foe = fighter_foe(fighter);
    if (!foe) return fighter->player < 0 ? (struct arcade_controls){ 0 } : forage(fighter);
    const fbk_actor *self = fighter->actor;
    const float dx = foe->actor->x - self->x, dy = foe->actor->y - self->y, side = dx < 0 ? -1 : 1;
    const float gap = arcade_abs(dx) / scale_at(self->y);
    const bool level = arcade_abs(dy) < SAME_DEPTH - 2, tapping = brawl.ticks % 8 < 4;

    if (level && gap < blow_reach(foe->move) + 14 && foe->move != UPPERCUT && blow_reach(foe->move) > 0 &&
        fighter->move != JAB && fighter->move != CROSS && mood(fighter, 0) < skill / 2)
        return (struct arcade_controls){ .x = -side }; /* a block */
    if (fighter->move == JUMP) return (struct arcade_controls){ .held[BUTTON_B] = fighter->dz < 1 };
    if (fighter->landed_blow)
        return (struct arcade_controls){ .held[BUTTON_A] = tapping && mood(fighter, 1) < skill + 20 };

    /* A gang takes turns: the others circle, as does anyone whose foe is down. */
    const bool its_turn =
        foe->move < FALL && (fighter->player >= 0 || fighter_foe(foe) == fighter || mood(fighter, 2) < 12);
    if (!its_turn) {
        const float aside = fighter->player >= 0 ? 0 : (fighter - brawl.fighters) % 2 ? 18 : -18;
        return (struct arcade_controls){ .x = side * towards(gap - 84, 14), .y = towards(dy + aside, 4) };
    }

    struct arcade_controls controls = { .x = side * (gap > 46 ? 1.0F : 0), .y = towards(dy, 3) };
    if (level && tapping && mood(fighter, 3) < skill) {
        const int choice = mood(fighter, 4);
        controls.held[BUTTON_A] = gap < 52 && choice >= 25;
        controls.held[BUTTON_B] = gap < 62 && choice < 25;
        controls.held[BUTTON_C] = gap > 80 && gap < 104 && choice < 35;
    }
    return controls;
}
