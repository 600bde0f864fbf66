/* The pretended work of the games whose lag is measured. Their arguments are NAME=NUMBER, with times in milliseconds.
 */
#ifndef TESTS_SUPPORT_WORKLOAD_H
#define TESTS_SUPPORT_WORKLOAD_H

#include <fbkit.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct workload {
    double work;  /* in each frame */
    double spike; /* instead of that, in one frame of 30, at random */
    double late;  /* instead of that, in frame number `late_frame` */
    double late_frame;
    fbk_random random;
};

static inline double workload_argument(char **arguments, const char *name)
{
    for (; *arguments; arguments++)
        if (strncmp(*arguments, name, strlen(name)) == 0 && (*arguments)[strlen(name)] == '=')
            return strtod(*arguments + strlen(name) + 1, NULL);
    return 0;
}

static inline struct workload workload_read(char **arguments)
{
    return (struct workload){ workload_argument(arguments, "work"),
                              workload_argument(arguments, "spike"),
                              workload_argument(arguments, "late"),
                              workload_argument(arguments, "late_frame"),
                              { 1 } };
}

/* It spins on its own CPU time, so that a busy machine makes it take longer, as real work would. */
static inline void workload_run(struct workload *load, int64_t frame)
{
    const bool spikes = load->spike > 0 && fbk_random_int(&load->random, 1, 30) == 1;
    const double time = load->late > 0 && frame == (int64_t)load->late_frame ? load->late
                        : spikes                                             ? load->spike
                                                                             : load->work;
    for (const clock_t start = clock(); (double)(clock() - start) < time * CLOCKS_PER_SEC / 1000;)
        for (volatile int spin = 0; spin < 2000; spin++) continue;
}

#endif
