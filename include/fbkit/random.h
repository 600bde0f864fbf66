/* Seeded random numbers, the same on every machine. Use kit->random, which a replay repeats, or make your own. */
#ifndef FBKIT_RANDOM_H
#define FBKIT_RANDOM_H

#include "base.h"

FBK_BEGIN_API

/* Any value is a good seed: `fbk_random random = { 42 };` */
typedef struct fbk_random {
    uint64_t state;
} fbk_random;

/* 32 random bits. */
uint32_t fbk_random_bits(fbk_random *random);

/* A whole number from low to high, both included. All are equally likely. */
int fbk_random_int(fbk_random *random, int low, int high);

/* A number from low up to high. */
float fbk_random_float(fbk_random *random, float low, float high);

FBK_END_API

#endif
