/*
 * Choosing kernels. A part keeps its kernels in one struct of function pointers, and defines it once in plain C, as
 * NAME_c, and once in a file that Kbuild compiles for every level, as FBK_SIMD_NAME(NAME).
 *
 *     FBK_DECLARE_KERNELS(struct fbk_blit_kernels, fbk_blit_kernels);    in the part's header
 *     FBK_DEFINE_KERNELS(struct fbk_blit_kernels, fbk_blit_kernels);     beside the plain C kernels
 *     FBK_KERNELS(fbk_blit_kernels)->masked(...);                        to call one
 */
#ifndef CORE_SIMD_CPU_H
#define CORE_SIMD_CPU_H

#include <fbkit/cpu.h>

/*
 * Plain C until the first call of fbk_cpu(). Whatever makes an object that kernels work on, such as a surface, makes
 * that call, so that drawing need not ask whether it has happened.
 */
extern fbk_cpu_level fbk_cpu_active __attribute__((visibility("hidden")));

/* Fails if FBKIT_CPU holds a wrong value. */
int fbk_cpu_check_setting(void);

#if defined(__x86_64__) || defined(__i386__)
#define FBK_VECTOR_KERNELS(name) \
    [FBK_CPU_SSE2] = &name##_sse2, [FBK_CPU_AVX2] = &name##_avx2, [FBK_CPU_AVX512] = &name##_avx512
#elif defined(__aarch64__) || defined(__ARM_PCS_VFP)
#define FBK_VECTOR_KERNELS(name) [FBK_CPU_NEON] = &name##_neon /* NOLINT(bugprone-macro-parentheses) */
#else
#define FBK_VECTOR_KERNELS(name)
#endif

#define FBK_DECLARE_KERNELS(type, name)                                               \
    extern const type name##_c, name##_sse2, name##_avx2, name##_avx512, name##_neon; \
    extern __attribute__((visibility("hidden"))) const type *const name##_by_level[FBK_CPU_LEVELS]

#define FBK_DEFINE_KERNELS(type, name) \
    const type *const name##_by_level[FBK_CPU_LEVELS] = { [FBK_CPU_C] = &name##_c, FBK_VECTOR_KERNELS(name) }

#define FBK_KERNELS(name) (name##_by_level[fbk_cpu_active])

#endif
