/* Lets a plain baseline use the processor's population count, which x86 compilers do not assume. */
#pragma once

#ifdef __x86_64__
#define BENCH_POPCOUNT __attribute__((target("popcnt")))
#else
#define BENCH_POPCOUNT
#endif
