#include <fbkit/random.h>

/* SplitMix64: one word of state, and every seed is as good as another. */
uint32_t fbk_random_bits(fbk_random *random)
{
    if (!random) return 0;
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

int fbk_random_int(fbk_random *random, int low, int high)
{
    if (!random) return 0;
    if (high < low) return fbk_random_int(random, high, low);
    const uint32_t span = (uint32_t)high - (uint32_t)low + 1;
    if (span == 0) return (int)fbk_random_bits(random);
    /* The few draws that would favour some results are drawn again. */
    uint64_t scaled;
    do scaled = (uint64_t)fbk_random_bits(random) * span;
    while ((uint32_t)scaled < span && (uint32_t)scaled < -span % span);
    return (int)((uint32_t)low + (uint32_t)(scaled >> 32));
}

float fbk_random_float(fbk_random *random, float low, float high)
{
    return low + (high - low) * ((float)(fbk_random_bits(random) >> 8) * 0x1p-24F);
}
