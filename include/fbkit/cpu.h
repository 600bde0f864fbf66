/* Which vector instructions the kit uses. Every level gives the same pixels. */
#ifndef FBKIT_CPU_H
#define FBKIT_CPU_H

#include "base.h"

FBK_BEGIN_API

typedef enum fbk_cpu_level {
    FBK_CPU_C,
    FBK_CPU_SSE2,
    FBK_CPU_AVX2,
    FBK_CPU_AVX512, /* with VBMI2: Ice Lake, Zen 4 and later */
    FBK_CPU_NEON,
    FBK_CPU_LEVELS
} fbk_cpu_level;

/* The level in use: the best that this CPU has, up to FBKIT_CPU. */
fbk_cpu_level fbk_cpu(void);

/* Switches level, for tests and benchmarks; call it while no other thread uses the kit. -ENOTSUP if the CPU lacks it.
 */
int fbk_cpu_use(fbk_cpu_level level);

/* The level's name as FBKIT_CPU spells it. */
const char *fbk_cpu_name(fbk_cpu_level level);

FBK_END_API

#endif
