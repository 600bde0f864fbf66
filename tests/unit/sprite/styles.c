#include "tests/unit/sprite/styles.h"

bool one_in(fbk_random *random, int count)
{
    return fbk_random_int(random, 1, count) == 1;
}

fbk_style colored_style(int silhouette, bool remaps, bool blends, bool blends_clear)
{
    static fbk_remap remap;
    static fbk_blend blend, usual;
    if (!remap.to[0]) {
        fbk_random noise = { 7 };
        for (int i = 0; i < 65536; i++) blend.to[i / 256][i % 256] = (uint8_t)fbk_random_bits(&noise);
        usual = blend;
        for (int i = 0; i < 256; i++) usual.to[0][i] = (uint8_t)i;
        for (int i = 0; i < 256; i++) remap.to[i] = i % 9 == 1 ? 0 : (uint8_t)(fbk_random_bits(&noise) | 1);
    }
    const fbk_blend *table = blends_clear ? &blend : &usual;
    return (fbk_style){ .silhouette = silhouette, .remap = remaps ? &remap : NULL, .blend = blends ? table : NULL };
}

fbk_style random_style(fbk_random *random)
{
    const int silhouette = one_in(random, 8) ? fbk_random_int(random, 1, 255) : 0;
    const bool remaps = one_in(random, 5), blends = one_in(random, 4);
    fbk_style style = colored_style(silhouette, remaps, blends, one_in(random, 3));
    if (one_in(random, 2)) style.flip = (unsigned)fbk_random_int(random, 0, 7) & (one_in(random, 2) ? 6 : 7);
    if (one_in(random, 2)) style.anchor = (fbk_anchor)fbk_random_int(random, 0, 2);
    if (one_in(random, 4)) style.pivot.x = fbk_random_int(random, -9, 20);
    if (one_in(random, 4)) style.pivot.y = fbk_random_int(random, -9, 20);
    if (one_in(random, 6)) style.width = fbk_random_int(random, 1, 150);
    if (one_in(random, 6)) style.height = fbk_random_int(random, 1, 70);
    if (one_in(random, 3)) style.scale = fbk_random_float(random, 0.05F, one_in(random, 2) ? 1 : 3);
    if (one_in(random, 4)) style.angle = fbk_random_float(random, -400, 400);
    if (one_in(random, 12)) style.angle = 90.0F * (float)fbk_random_int(random, -4, 4);
    return style;
}
