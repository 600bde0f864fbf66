/* The pictures and sounds. games/art/quest draws the pictures, in the order of these enums. */
#ifndef GAMES_QUEST_ART_H
#define GAMES_QUEST_ART_H

#include "../common/arcade.h"

enum person { IRIS, GHOST, ELDER, FISHER, SHEPHERD, SKELETON, PEOPLE };
enum beast { WOLF, CRAB, SLIME, BLADE, GOAT, BEASTS };
enum side { FRONT, BACK, PROFILE, SIDES };
enum thing { HEARTH, BRAZIER, TABLET, GATE, CHEST, OPEN_CHEST, BUD, LAMP };
enum icon {
    ICON_FLAME = 0,
    ICON_COIN = 4,
    ICON_FLOWER = 8,
    ICON_NO_FLOWER = 10,
    ICON_HEART,
    ICON_NO_HEART,
    ICON_MOON,
    ICON_SUN,
    ICON_ARROW,
    ICON_BUBBLE
};

struct pose {
    const fbk_animation *walking;
    const fbk_sprite *standing, *striking;
};

struct art {
    struct pose people[PEOPLE][SIDES];
    const fbk_animation *beasts[BEASTS], *bull, *sword, *flame, *coin, *flower;
    const fbk_sprite *dazed_bull, *panel, *warm_glow, *cold_glow;
    fbk_sprite *const *things, *const *icons;
    fbk_remap flash;
};

struct sounds {
    const fbk_sound *swish, *charged, *hit, *clang, *hurt, *beaten, *rustle, *coin, *heart, *voice, *fire, *rumble,
        *howl, *snort, *treasure;
    fbk_music *day, *night, *temple, *bull;
};

extern struct art art;
extern struct sounds sounds;

void art_load(void);
void sounds_load(void);

/* Shows a person who looks in a direction, in degrees clockwise from the right. Returns their poses that way. */
const struct pose *art_turn(fbk_actor *actor, enum person person, float angle, bool walking);

#endif
