#include "core/latent/peel.h"

typedef struct {
    const Sets *checks, *holders;
    ShadowRule rule;
    bool *unknown; /* [n] */
    Set *clear;    /* scratch, for the checks of one bit */
} Peeling;

static bool meet_once(const void *context, size_t a, size_t b)
{
    const Set *checks = context;
    return shadow_overlap(checks[a], checks[b]) == 1;
}

static Bit other_unknown(const Peeling *peeling, Set check, Bit bit)
{
    for (size_t i = 0; i < check.weight; i++) {
        if (check.bits[i] != bit && peeling->unknown[check.bits[i]])
            return check.bits[i];
    }
    return BIT_NONE;
}

static Peeled examine(const Peeling *peeling, Bit bit)
{
    Set own = sets_at(peeling->holders, bit);
    Peeled found = {.checks = own.weight, .blocker = BIT_NONE};
    for (size_t i = 0; i < own.weight; i++) {
        Set check = sets_at(peeling->checks, own.bits[i]);
        if (check.weight != peeling->rule.m)
            continue;
        found.full++;
        Bit blocker = other_unknown(peeling, check, bit);
        if (blocker == BIT_NONE)
            peeling->clear[found.clear++] = check;
        found.blocker = MIN(found.blocker, blocker);
    }
    size_t picked[MAX_SHADOW];
    found.apart = shadow_pick(found.clear, peeling->rule.p, meet_once, peeling->clear, picked);
    return found;
}

Peeled *peel(const Code *code, const Bit *hidden, size_t count, ShadowRule rule, GError **error)
{
    g_autoptr(Sets) holders = sets_transpose(code->checks, code->n, error);
    if (holders == NULL)
        return NULL;
    g_autofree bool *unknown = g_new0(bool, code->n);
    g_autofree Set *clear = g_new(Set, code->checks->count);
    Peeling peeling = {code->checks, holders, rule, unknown, clear};
    Peeled *peeled = g_new0(Peeled, count + 1);
    for (unsigned round = 1, last = 0; round == last + 1; round++) {
        for (size_t i = 0; i < count; i++)
            unknown[hidden[i]] = peeled[i].round == 0;
        for (size_t i = 0; i < count; i++) {
            if (!unknown[hidden[i]])
                continue;
            peeled[i] = examine(&peeling, hidden[i]);
            if (peeled[i].apart == rule.p)
                last = peeled[i].round = round;
        }
    }
    return peeled;
}
