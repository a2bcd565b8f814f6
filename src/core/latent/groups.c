#include "core/latent/groups.h"

#include "core/latent/shadow.h"

/* Adds A, B and C for the checks A + B and A + C. */
static bool add_triple(Sets *triples, Set first, Set second, const Problem *problem, GError **error)
{
    Bit room[4][2 * MAX_ORDER];
    Set third = set_sum(first, second, room[0]);
    if (!problem_survives(problem, third, problem->patterns->count))
        return true;
    Set common = {room[1], 0};
    for (size_t i = 0; i < first.weight; i++) {
        if (set_has(second, first.bits[i]))
            room[1][common.weight++] = first.bits[i];
    }
    return sets_add(triples, common, error) &&
           sets_add(triples, set_sum(first, common, room[2]), error) &&
           sets_add(triples, set_sum(second, common, room[3]), error);
}

/* Adds the triples of check `index` with each later one. `shared` is zero before and after. */
static bool add_partners(Sets *triples, const Sets *checks, const Sets *holders, size_t index,
                         uint8_t *shared, const Problem *problem, GError **error)
{
    Set check = sets_at(checks, index);
    for (size_t i = 0; i < check.weight; i++) {
        Set others = sets_at(holders, check.bits[i]);
        for (size_t j = 0; j < others.weight; j++)
            shared[others.bits[j]]++;
    }
    for (size_t i = 0; i < check.weight; i++) {
        Set others = sets_at(holders, check.bits[i]);
        for (size_t j = 0; j < others.weight; j++) {
            Bit other = others.bits[j];
            if (other > index && shared[other] == check.weight / 2 &&
                !add_triple(triples, check, sets_at(checks, other), problem, error))
                return false;
            shared[other] = 0;
        }
    }
    return true;
}

static Sets *find_triples(const Sets *checks, const Problem *problem, size_t most, const Job *job,
                          GError **error)
{
    g_autoptr(Sets) holders = sets_transpose(checks, problem->model.n, error);
    if (holders == NULL)
        return NULL;
    g_autoptr(Sets) triples = sets_new();
    g_autofree uint8_t *shared = g_malloc0(checks->count + 1);
    for (size_t index = 0; index < checks->count; index++) {
        if (!job_continues(job, error) ||
            !add_partners(triples, checks, holders, index, shared, problem, error))
            return NULL;
        if (triples->count / 3 > most) {
            fail_with(error, GROK_ERROR_REACH, "over %zu pairs of long checks overlap", most);
            return NULL;
        }
    }
    return g_steal_pointer(&triples);
}

/* The first member of the set's group so far. `set` is among the sorted `members`. */
static size_t leader_of(const Sets *members, const size_t *leaders, Set set)
{
    size_t index = shadow_find(members, set);
    while (leaders[index] != index)
        index = leaders[index];
    return index;
}

static bool link_triples(GPtrArray *groups, const Sets *triples, GError **error)
{
    g_autoptr(Sets) members = sets_copy(triples, error);
    if (members == NULL || !sets_sort(members, error))
        return false;
    g_autofree size_t *leaders = g_new(size_t, members->count + 1);
    for (size_t i = 0; i < members->count; i++)
        leaders[i] = i;
    for (size_t i = 0; i < triples->count; i++) {
        size_t a = leader_of(members, leaders, sets_at(triples, i));
        size_t b = leader_of(members, leaders, sets_at(triples, i - i % 3));
        leaders[MAX(a, b)] = MIN(a, b);
    }
    g_autofree guint *places = g_new(guint, members->count + 1);
    for (size_t i = 0; i < members->count; i++) {
        places[i] = leaders[i] == i ? groups->len : places[leaders[i]];
        if (leaders[i] == i)
            g_ptr_array_add(groups, sets_new());
        if (!sets_add(groups->pdata[places[i]], sets_at(members, i), error))
            return false;
    }
    return true;
}

static size_t total_degree(const Sets *group, const size_t *degrees)
{
    size_t total = 0;
    for (size_t i = 0; i < group->starts[group->count]; i++)
        total += degrees[group->bits[i]];
    return total;
}

static int compare_groups(const void *left, const void *right, void *degrees)
{
    const Sets *a = *(const Sets *const *)left;
    const Sets *b = *(const Sets *const *)right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    size_t of_a = total_degree(a, degrees);
    size_t of_b = total_degree(b, degrees);
    return (of_a > of_b) - (of_a < of_b);
}

GPtrArray *groups_find(const Sets *long_checks, const Problem *problem, const size_t *degrees,
                       size_t most, const Job *job, GError **error)
{
    g_autoptr(Sets) triples = find_triples(long_checks, problem, most, job, error);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)sets_free);
    if (triples == NULL || !link_triples(groups, triples, error))
        return NULL;
    g_ptr_array_sort_with_data(groups, compare_groups, (void *)degrees); /* stable */
    return g_steal_pointer(&groups);
}

bool groups_add_halves(GPtrArray *groups, const Sets *long_checks, GError **error)
{
    for (size_t i = 0; i < long_checks->count; i++) {
        Set check = sets_at(long_checks, i);
        size_t half = check.weight / 2;
        Sets *group = sets_new();
        g_ptr_array_add(groups, group);
        if (!sets_add(group, (Set){check.bits, half}, error) ||
            !sets_add(group, (Set){check.bits + half, half}, error))
            return false;
    }
    return true;
}
