#include "tests/support/mutate.h"

#include "tests/support/check.h"

uint8_t *mutated_copy(fbk_random *random, const uint8_t *data, size_t size, size_t *new_size)
{
    static const uint8_t edges[] = { 0, 1, 0x7f, 0x80, 0xff, '\n', '-', '9' };
    const int kept = fbk_random_int(random, 0, 3) ? (int)size : fbk_random_int(random, 1, (int)size);
    uint8_t *copy = malloc((size_t)kept);
    require(copy);
    memcpy(copy, data, (size_t)kept);
    for (int changes = fbk_random_int(random, 1, 4); changes > 0; changes--) {
        const int reach = kept > 80 && fbk_random_int(random, 0, 1) ? 80 : kept;
        const uint32_t bits = fbk_random_bits(random);
        copy[fbk_random_int(random, 0, reach - 1)] = bits & 256 ? edges[bits % 8] : (uint8_t)bits;
    }
    *new_size = (size_t)kept;
    return copy;
}
