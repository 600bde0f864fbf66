/* Timing fbkit beside its peers. The contenders of a case run in turn, round after round, and the best round counts. */
#ifndef TESTS_BENCH_HARNESS_H
#define TESTS_BENCH_HARNESS_H

#include <fbkit.h>

enum { MAX_PEERS = 5 };

/* Does one batch of the case's work. */
typedef void bench_batch(void *context);

struct bench_peer {
    const char *name;
    bench_batch *run;
};

struct bench_case {
    const char *name;
    void *context;
    double operations; /* in one batch; times are printed for one */
    bench_batch *fbkit;
    bench_batch *prepare; /* optional: runs untimed whenever the CPU level has been set */
    bool one_level;       /* the work has no vector kernels, so only the best level is timed */
    struct bench_peer peers[MAX_PEERS];
    struct bench_peer limit; /* optional: no peer, but what the hardware allows; it is in no ratio */
};

/* Nanoseconds an operation, and the fastest peer's time over ours. 0 where there is no such level or no peer. */
struct bench_result {
    double time[FBK_CPU_LEVELS], ratio[FBK_CPU_LEVELS], peer_time[MAX_PEERS], limit_time;
};

/* Starts a table. */
void bench_heading(const char *title);

/* Times a case at every CPU level and prints its row. */
struct bench_result bench_run(const struct bench_case *work);

/* Prints the geometric mean and the worst of the ratios since the heading or the last summary. */
void bench_summary(void);

/* Ends the program if the condition fails: a contender that gives other output must not be timed. */
_Noreturn void bench_fail(const char *what);
static inline void bench_require(bool condition, const char *what)
{
    if (!condition) bench_fail(what);
}

/* Seeded by SEED=N. */
fbk_random bench_random(void);

#endif
