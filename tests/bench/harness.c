#include "tests/bench/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 9, ROUND_NANOSECONDS = 2000000, COUNTED_ROUND_NANOSECONDS = 200000 };

/* In QEMU's counted time a nanosecond is an instruction. Counts repeat, so one short round is enough. */
static bool counted(void)
{
    return getenv("COUNTED_TIME");
}

static struct {
    double log_sum, worst;
    int count;
} totals[FBK_CPU_LEVELS];

static void print_time(double nanoseconds)
{
    if (counted())
        printf(" %9.*f", nanoseconds < 100 ? 2 : 0, nanoseconds);
    else if (nanoseconds < 1e3)
        printf("%7.*f ns", nanoseconds < 10 ? 2 : 1, nanoseconds);
    else if (nanoseconds < 1e6)
        printf("%7.2f us", nanoseconds / 1e3);
    else
        printf("%7.2f ms", nanoseconds / 1e6);
}

static void forget_totals(void)
{
    for (int level = 0; level < FBK_CPU_LEVELS; level++) totals[level].log_sum = totals[level].count = 0;
}

void bench_heading(const char *title)
{
    printf("\n%s\n", title);
    forget_totals();
}

/* One untimed batch first, so that each contender starts with its own data in the caches. */
static void time_round(bench_batch *run, const struct bench_case *work, double *best)
{
    run(work->context);
    const int64_t least = counted() ? COUNTED_ROUND_NANOSECONDS : ROUND_NANOSECONDS, start = fbk_now();
    int64_t elapsed, batches = 0;
    do {
        run(work->context);
        batches++;
    } while ((elapsed = fbk_now() - start) < least);
    const double time = (double)elapsed / (double)batches / work->operations;
    if (*best == 0 || time < *best) *best = time;
}

static void print_row(const struct bench_case *work, const struct bench_result *result)
{
    printf("  %-34s", work->name);
    for (int level = FBK_CPU_LEVELS - 1; level >= 0; level--) {
        if (result->time[level] == 0) continue;
        printf(" | %s", fbk_cpu_name((fbk_cpu_level)level));
        print_time(result->time[level]);
        if (result->ratio[level] > 0) printf(" %5.1fx", result->ratio[level]);
    }
    for (int i = 0; i < MAX_PEERS && work->peers[i].run; i++) {
        printf(" | %s", work->peers[i].name);
        print_time(result->peer_time[i]);
    }
    if (work->limit.run) {
        printf(" | %s", work->limit.name);
        print_time(result->limit_time);
    }
    printf("\n");
    fflush(stdout);
}

struct bench_result bench_run(const struct bench_case *work)
{
    const fbk_cpu_level best_level = fbk_cpu();
    struct bench_result result = { 0 };
    /* On ARM, plain C has a board of its own, where the peers have no NEON either. */
    const int first_level = work->one_level || counted() ? (int)best_level : 0;
    for (int round = 0; round < (counted() ? 1 : ROUNDS); round++) {
        for (int level = first_level; level <= (int)best_level; level++) {
            if (fbk_cpu_use((fbk_cpu_level)level) < 0) continue;
            if (work->prepare) work->prepare(work->context);
            time_round(work->fbkit, work, &result.time[level]);
        }
        for (int i = 0; i < MAX_PEERS && work->peers[i].run; i++)
            time_round(work->peers[i].run, work, &result.peer_time[i]);
        if (work->limit.run) time_round(work->limit.run, work, &result.limit_time);
    }

    double fastest = 0;
    for (int i = 0; i < MAX_PEERS && work->peers[i].run; i++)
        if (fastest == 0 || result.peer_time[i] < fastest) fastest = result.peer_time[i];
    for (int level = 0; level < FBK_CPU_LEVELS; level++) {
        if (fastest == 0 || result.time[level] == 0) continue;
        const double ratio = result.ratio[level] = fastest / result.time[level];
        if (totals[level].count++ == 0 || ratio < totals[level].worst) totals[level].worst = ratio;
        totals[level].log_sum += log(ratio);
    }
    print_row(work, &result);
    return result;
}

void bench_summary(void)
{
    printf("  %-34s", "geometric mean (worst)");
    for (int level = FBK_CPU_LEVELS - 1; level >= 0; level--)
        if (totals[level].count)
            printf(" | %s %.1fx (%.1fx)", fbk_cpu_name((fbk_cpu_level)level),
                   exp(totals[level].log_sum / totals[level].count), totals[level].worst);
    printf("\n");
    forget_totals();
}

void bench_fail(const char *what)
{
    fprintf(stderr, "benchmark check failed: %s (last error: %s)\n", what, fbk_error());
    exit(1);
}

fbk_random bench_random(void)
{
    const char *seed = getenv("SEED");
    return (fbk_random){ seed && *seed ? strtoull(seed, NULL, 10) : 1 };
}
