#ifndef TESTS_UNIT_SPRITE_STYLES_H
#define TESTS_UNIT_SPRITE_STYLES_H

#include "tests/unit/sprite/pictures.h"

/* Each member is set by chance. The tables are noise, and some are so even for index 0. */
fbk_style random_style(fbk_random *random);

bool one_in(fbk_random *random, int count);

/* Its tables are noise. With `blends_clear`, the blend's row for index 0 would change the target if it were used. */
fbk_style colored_style(int silhouette, bool remaps, bool blends, bool blends_clear);

#endif
