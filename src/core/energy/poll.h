/* Counts votes on 64 questions at once. */
#pragma once

#include "core/base.h"
#include "core/cpu.h"

/* All zero is an empty one. */
typedef struct {
    uint64_t votes;
    uint64_t recent[8]; /* a byte for each question, emptied into `against` before it overflows */
    uint32_t against[64];
} Poll;

static inline uint32_t poll_against(const Poll *poll, unsigned question)
{
    return poll->against[question] + (uint8_t)(poll->recent[question % 8] >> (question / 8 * 8));
}

/* One vote on each question: against it if its bit is set. */
CPU_INLINE void poll_vote(Poll *poll, uint64_t against)
{
#pragma GCC unroll 1
    for (uint64_t i = 0; i < 8; i++)
        poll->recent[i] += against >> i & UINT64_C(0x0101010101010101);
    if (++poll->votes % UINT8_MAX != 0)
        return;
    for (unsigned question = 0; question < 64; question++)
        poll->against[question] = poll_against(poll, question);
    for (size_t i = 0; i < 8; i++)
        poll->recent[i] = 0;
}

/* Votes for, less votes against. */
static inline int64_t poll_margin(const Poll *poll, unsigned question)
{
    return (int64_t)poll->votes - 2 * (int64_t)poll_against(poll, question);
}
