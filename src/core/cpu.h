/* One loop body, compiled for each instruction set and chosen at run time.
 *
 *     CPU_INLINE void sum_body(const int *from, int *to) { ... }
 *     CPU_VARIANTS(sum, (const int *from, int *to), (from, to))
 *     ...
 *     sum[job->path](from, to);
 *
 * Bodies return nothing, and whatever they call in a hot loop is CPU_INLINE too. */
#pragma once

typedef enum { CPU_PORTABLE, CPU_AVX2, CPU_AVX512, CPU_PATHS } CpuPath;

/* The widest path that this processor runs. It runs every narrower one too. */
CpuPath cpu_best(void);

#define CPU_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define CPU_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define CPU_TARGET_AVX512                                                                          \
    __attribute__((                                                                                \
        target("avx512bw,avx512dq,avx512vl,avx512vpopcntdq,avx512bitalg,bmi,bmi2,popcnt")))
#else
#define CPU_TARGET_AVX2
#define CPU_TARGET_AVX512
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parameter lists */
#define CPU_VARIANTS(name, parameters, arguments)                                                  \
    static void name##_portable parameters                                                         \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    CPU_TARGET_AVX2 static void name##_avx2 parameters                                             \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    CPU_TARGET_AVX512 static void name##_avx512 parameters                                         \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void(*const name[CPU_PATHS]) parameters = {name##_portable, name##_avx2, name##_avx512};
/* NOLINTEND(bugprone-macro-parentheses) */
