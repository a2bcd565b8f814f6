#include "app/run/discovery.h"

#include "core/theory.h"

/* Partial results are worth their cost once the work has taken this many microseconds. */
enum { SLOW = 50000 };

/* Noise weakens a long check more than a short one, so a threshold left to the program is set for
 * the long ones. */
static Model model_of(const Run *run)
{
    Model model = run_model(run);
    const Settings *settings = run_settings(run);
    model.n = run_source(run)->visible->count;
    if (settings->a == SETTING_AUTO && settings->noise > 0) {
        model.a = theory_threshold_for_noise(model.n, MIN(2 * model.m - 2, MAX_ORDER),
                                             decimal_value(settings->noise));
    }
    return model;
}

size_t discovery_bound(const Run *run)
{
    return theory_latent_bound(model_of(run));
}

static void add_move(GArray *moves, MoveKind kind, size_t pass, size_t latent)
{
    bool introduced = kind >= MOVE_INTRODUCE && kind <= MOVE_RELEARN;
    Move move = {kind, pass, latent, latent + introduced};
    g_array_append_val(moves, move);
}

static void list_moves(Discovery *discovery)
{
    const Latents *found = discovery->found;
    GArray *moves = g_array_new(false, false, sizeof(Move));
    add_move(moves, MOVE_START, 0, 0);
    if (found->learned)
        add_move(moves, MOVE_SHORT, 0, 0);
    size_t latent = 0;
    for (size_t pass = 0; pass < found->pass_count; pass++) {
        bool last = pass + 1 == found->pass_count && found->stop != STOP_NONE;
        if (!last || found->stop == STOP_EXPLAINED || found->passes[pass].long_checks > 0)
            add_move(moves, MOVE_LONG, pass, latent);
        for (; latent < found->count && found->latents[latent].pass == pass; latent++) {
            for (MoveKind kind = MOVE_SHADOW; kind <= MOVE_RELEARN; kind++)
                add_move(moves, kind, pass, latent);
        }
        if (!last)
            add_move(moves, MOVE_NEXT, pass, latent);
    }
    if (found->stop != STOP_NONE)
        add_move(moves, MOVE_STOP, MAX(found->pass_count, 1) - 1, latent);
    discovery->move_count = moves->len;
    discovery->moves = (void *)g_array_free(moves, false);
}

/* The first hidden bit, not yet taken, that equals the parity of `visible` on every codeword. */
static Bit match(const Source *source, Set visible, const bool *taken)
{
    g_autofree Bit *bits = g_new(Bit, 2 * visible.weight + 1);
    for (size_t i = 0; i < visible.weight; i++)
        bits[i] = sets_at(source->visible, visible.bits[i]).bits[0];
    for (Bit index = 0; index < source_hidden_count(source); index++) {
        Set hidden = {&source->hidden[index], 1};
        Set check = set_sum((Set){bits, visible.weight}, hidden, bits + visible.weight);
        if (!taken[index] && truth_holds(source->full, check))
            return index;
    }
    return BIT_NONE;
}

static bool score(Discovery *discovery, GError **error)
{
    const Source *source = discovery->source;
    size_t hidden = source_hidden_count(source);
    g_autoptr(Sets) latents = discovery_latents(discovery, error);
    if (latents == NULL)
        return false;
    g_autofree bool *taken = g_new0(bool, hidden + 1);
    discovery->matches = g_new(Bit, latents->count + 1);
    for (size_t i = 0; i < latents->count; i++) {
        Bit index = discovery->matches[i] = match(source, sets_at(latents, i), taken);
        if (index != BIT_NONE)
            taken[index] = true;
    }
    discovery->peeled = peel(source->code, source->hidden, hidden, discovery->found->rule, error);
    return discovery->peeled != NULL;
}

static Discovery *take_stock(const Run *run, size_t P, const Seeker *seeker, GError **error)
{
    Latents *found = seeker_record(seeker, error);
    if (found == NULL)
        return NULL;
    g_autoptr(Discovery) discovery = g_new(Discovery, 1);
    *discovery = (Discovery){.source = source_ref(run_source(run)),
                             .model = model_of(run),
                             .noise = decimal_value(run_settings(run)->noise),
                             .P = P,
                             .bound = discovery_bound(run),
                             .found = found};
    list_moves(discovery);
    if (discovery->source->full != NULL && !score(discovery, error))
        return NULL;
    return g_steal_pointer(&discovery);
}

Discovery *discovery_watch(Run *run, size_t P, DiscoveryShow show, void *context, const Job *job,
                           GError **error)
{
    gint64 began = g_get_monotonic_time();
    const Learner *learner = run_learner(run, P, job, error);
    if (learner == NULL)
        return NULL;
    Problem problem = {model_of(run), learner_problem(learner)->patterns};
    unsigned p = (unsigned)run_settings(run)->shadow;
    g_autoptr(Seeker) seeker = seeker_new(&problem, P, p, run_key(run), job, error);
    while (seeker != NULL && seeker_step(seeker, job, error)) {
        if (seeker_stopped(seeker))
            return take_stock(run, P, seeker, error);
        if (show == NULL || g_get_monotonic_time() - began < SLOW)
            continue;
        Discovery *partial = take_stock(run, P, seeker, error);
        if (partial == NULL)
            break;
        show(context, partial);
    }
    return NULL;
}

Discovery *discovery_run(Run *run, size_t P, const Job *job, GError **error)
{
    return discovery_watch(run, P, NULL, NULL, job, error);
}

void discovery_free(Discovery *discovery)
{
    if (discovery == NULL)
        return;
    source_unref(discovery->source);
    latents_free(discovery->found);
    g_free(discovery->moves);
    g_free(discovery->matches);
    g_free(discovery->peeled);
    g_free(discovery);
}

Move discovery_move(const Discovery *discovery, size_t index)
{
    return discovery->moves[MIN(index, discovery->move_count - 1)];
}

Sets *discovery_latents(const Discovery *discovery, GError **error)
{
    return latents_expand(discovery->found, error);
}

Naming discovery_naming(const Discovery *discovery)
{
    return (Naming){discovery->source, discovery->found->count};
}

Tally discovery_tally(const Discovery *discovery, size_t found)
{
    Tally tally = {.hidden = source_hidden_count(discovery->source)};
    for (size_t i = 0; i < found; i++)
        tally.matched += discovery->matches[i] != BIT_NONE;
    tally.remaining = tally.hidden - tally.matched;
    tally.spurious = found - tally.matched;
    return tally;
}

size_t discovery_hidden_index(const Discovery *discovery, Bit bit)
{
    const Source *source = discovery->source;
    for (size_t i = 0; source->full != NULL && i < source_hidden_count(source); i++) {
        if (source->hidden[i] == bit)
            return i;
    }
    return SIZE_UNKNOWN;
}

size_t discovery_finder_of(const Discovery *discovery, size_t index)
{
    for (size_t i = 0; i < discovery->found->count; i++) {
        if (discovery->matches[i] == index)
            return i;
    }
    return SIZE_UNKNOWN;
}
