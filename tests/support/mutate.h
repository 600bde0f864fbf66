/* Damaged copies of a good file, for testing parsers. */
#ifndef TESTS_SUPPORT_MUTATE_H
#define TESTS_SUPPORT_MUTATE_H

#include <fbkit/random.h>

/* A copy with a few bytes changed, mostly near the start, and sometimes cut short. It has no spare byte. free() it. */
uint8_t *mutated_copy(fbk_random *random, const uint8_t *data, size_t size, size_t *new_size);

#endif
