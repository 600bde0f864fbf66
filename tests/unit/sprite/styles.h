#ifndef TESTS_UNIT_SPRITE_STYLES_H
#define TESTS_UNIT_SPRITE_STYLES_H

#include "tests/unit/sprite/pictures.h"

/* Each member is set by chance. The tables are noise, and some are so even for index 0. */
fbk_style random_style(fbk_random *random);

bool one_in(fbk_random *random, int count);

#endif
