#include "core/simd/cpu.h"

#include "core/error.h"
#include "core/settings.h"

#include <pthread.h>
#include <sys/auxv.h>

static const char *const level_names[FBK_CPU_LEVELS + 1] = { "c", "sse2", "avx2", "avx512", "neon", NULL };

fbk_cpu_level fbk_cpu_active;

static bool cpu_has(fbk_cpu_level level)
{
    switch (level) {
    case FBK_CPU_C: return true;
#if defined(__x86_64__) || defined(__i386__)
    case FBK_CPU_SSE2: __builtin_cpu_init(); return __builtin_cpu_supports("sse2");
    case FBK_CPU_AVX2: return cpu_has(FBK_CPU_SSE2) && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    case FBK_CPU_AVX512:
        return cpu_has(FBK_CPU_AVX2) && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
               __builtin_cpu_supports("avx512vbmi2");
#elif defined(__aarch64__)
    case FBK_CPU_NEON: return true;
#elif defined(__ARM_PCS_VFP)
    case FBK_CPU_NEON: return getauxval(AT_HWCAP) & 1 << 12; /* HWCAP_NEON, which C libraries spell differently */
#endif
    default: return false;
    }
}

static int highest_allowed(void)
{
    return fbk_setting_choice("FBKIT_CPU", level_names, FBK_CPU_LEVELS - 1);
}

int fbk_cpu_check_setting(void)
{
    const int highest = highest_allowed();
    return highest < 0 ? highest : 0;
}

static void choose_level(void)
{
    int level = highest_allowed();
    if (level < 0) level = FBK_CPU_LEVELS - 1;
    while (!cpu_has((fbk_cpu_level)level)) level--;
    fbk_cpu_active = (fbk_cpu_level)level;
}

fbk_cpu_level fbk_cpu(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_level);
    return fbk_cpu_active;
}

int fbk_cpu_use(fbk_cpu_level level)
{
    if (!cpu_has(level)) return FBK_FAIL(ENOTSUP, "this CPU has no %s", fbk_cpu_name(level));
    fbk_cpu(); /* or the first choice, made later, would undo this one */
    fbk_cpu_active = level;
    return 0;
}

const char *fbk_cpu_name(fbk_cpu_level level)
{
    return (unsigned)level < FBK_CPU_LEVELS ? level_names[level] : "unknown";
}
