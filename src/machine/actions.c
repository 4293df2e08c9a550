/* Every action that is enabled. */
#include "machine/actions.h"
#include "machine/key.h"
#include "scheduler/scheduler.h"
#include "state/far_time.h"
#include "tasks/collect.h"
#include "tasks/shutdown.h"

typedef struct {
    Machine *m;
    Actions *actions;
    size_t most;
} Offer;

/* A long list counts against the step limit, which thus bounds a search's time. */
static void charge_for_list(Machine *m, size_t length) {
    enum { FREE_LENGTH = 64 };
    if (length > FREE_LENGTH)
        m->fuel -= (int64_t)length;
}

static bool has_room(const Offer *offer) {
    return offer->actions->count < offer->most;
}

static void add(const Offer *offer, Action action) {
    if (has_room(offer) && !action_equal(action, offer->actions->items[0]))
        ARRAY_PUSH(*offer->actions, action);
}

static void add_steps(const Offer *offer) {
    const Machine *m = offer->m;
    for (uint32_t i = 0; i < m->thread_count; i++) {
        const Worker *worker = &m->state->workers[i];
        for (uint32_t option = 0; worker->strand && option < worker->options; option++)
            add(offer, action_of_worker(m, i, option));
    }
}

/* Free workers are all alike, unless the program asks which one it is on. */
static void add_job(const Offer *offer, const Object *job) {
    const Machine *m = offer->m;
    Action action = action_of_job(m, job);
    add(offer, action);
    if (action.kind != ACTION_START)
        return;
    uint32_t ways = bytecode_uses(m->bytecode, BUILTIN_WORKER) ? free_pool_workers(m) : 1;
    while (++action.option < ways)
        add(offer, action);
}

static void add_jobs(const Offer *offer) {
    const Machine *m = offer->m;
    if (ready_entry(m))
        add(offer, action_of_job(m, ready_entry(m)));
    Link *job = has_free_pool_worker(m) ? next_pool_job(m, &m->state->ready) : NULL;
    while (job && has_room(offer)) {
        add_job(offer, job_of(job));
        Link *next = next_pool_job(m, job);
        bool is_tied = next && job_of(m->state->backwards ? job : next)->flags & JOB_TIED;
        job = is_tied || m->rules.scheduler.any_task_next ? next : NULL;
    }
}

static bool is_held_back(const Machine *m, const Timer *timer) {
    for (size_t i = 0; i < m->pending.count; i++)
        if (timer_precedes(m, at(m, m->pending.items[i]), timer))
            return true;
    return false;
}

static void add_timers(const Offer *offer) {
    Machine *m = offer->m;
    const Timer *first = first_due_timer(m);
    if (!first)
        return;
    bool is_loose = m->rules.scheduler.timers_are_loose;
    Time latest = time_after(first->deadline, timers_drift(m));
    timers_collect(m, is_loose || latest > m->state->now ? m->state->now : latest, offer->most);
    charge_for_list(m, m->pending.count);
    if (is_loose || (m->rules.scheduler.equal_deadlines == TIES_ANY && timers_drift(m) == 0)) {
        for (size_t i = 0; i < m->pending.count; i++)
            add(offer, action_of_timer(m, at(m, m->pending.items[i])));
        return;
    }
    /* Among only some of the due timers, none but the first is known to be free to fire. */
    size_t known = m->pending.count < offer->most ? m->pending.count : 1;
    for (size_t i = 0; i < known; i++)
        if (!is_held_back(m, at(m, m->pending.items[i])))
            add(offer, action_of_timer(m, at(m, m->pending.items[i])));
}

static bool turn_may_go_backwards(const Machine *m) {
    return m->rules.scheduler.turns_go_either_way && ring_has_several(&m->state->later);
}

static void add_turns(const Offer *offer) {
    const Machine *m = offer->m;
    Action turn = action_of_runtime(ACTION_TURN);
    add(offer, turn);
    turn.option = 1;
    if (turn_may_go_backwards(m))
        add(offer, turn);
}

/* A runtime of one thread would not have paused here without a blocking pool. Its collector must
 * not gain a chance by that, since the pool may never be used. */
static bool is_paused_for_pool(const Machine *m) {
    const Worker *worker = &m->state->workers[0];
    return m->past_version != 1 && m->rules.scheduler.threads == 1 && worker->strand &&
           worker->options == 1 && worker->footprint != FOOTPRINT_PRIVATE;
}

static void add_collections(const Offer *offer) {
    const Machine *m = offer->m;
    if (!collector_exists(m) || is_paused_for_pool(m))
        return;
    RING_FOR_EACH(link, &m->heap, &program_scope(m)->members) {
        const Strand *task = member_of(link);
        for (uint32_t option = 0; option < collect_options(m, task); option++)
            add(offer, (Action){ACTION_COLLECT, task->id, option, FOOTPRINT_ANY,
                                .target = ref_of(m, task)});
    }
}

/* Whether a timer that is not yet due may fire before all that are. */
static bool may_overtake_due_timers(Machine *m) {
    const Timer *first = first_due_timer(m);
    if (!first || timers_drift(m) == 0)
        return false;
    timers_collect(m, time_after(first->deadline, timers_drift(m)), SIZE_MAX);
    for (size_t i = 0; i < m->pending.count; i++) {
        const Timer *timer = at(m, m->pending.items[i]);
        if (timer->deadline > m->state->now && !is_held_back(m, timer))
            return true;
    }
    return false;
}

/* Loose or drifting timers let the clock move on past those that are due. */
static bool may_be_late(Machine *m) {
    if (!is_between_turns(m) || turn_is_enabled(m))
        return false;
    return m->rules.scheduler.timers_are_loose ? timers_next_deadline(m) != TIME_NEVER
                                               : may_overtake_due_timers(m);
}

void machine_actions(Machine *machine, Actions *actions, size_t most) {
    actions->count = 0;
    if (machine->state->ending)
        return;
    Action usual = usual_action(machine);
    ARRAY_PUSH(*actions, usual);
    Offer offer = {machine, actions, most};
    bool may_exit = shutdown_is_enabled(machine);
    if (!has_room(&offer))
        return;

    add_steps(&offer);
    if (may_exit)
        add(&offer, action_of_runtime(ACTION_EXIT));
    else if (may_be_late(machine))
        add(&offer, action_of_runtime(ACTION_WAIT));
    if (may_exit && shutdown_is_forced(machine))
        return;
    if (turn_is_enabled(machine))
        add_turns(&offer);
    add_timers(&offer);
    add_jobs(&offer);
    add_collections(&offer);
    if (usual.kind != ACTION_WAIT && busy_offers_lapse(machine))
        add(&offer, action_of_runtime(ACTION_LAPSE));
    charge_for_list(machine, actions->count);
}

static void add_queued(Actions *actions, const Machine *m, const Link *queue) {
    RING_FOR_EACH(link, &m->heap, queue)
    ARRAY_PUSH(*actions, action_of_job(m, job_of(link)));
}

void machine_waiting_actions(Machine *machine, Actions *actions) {
    const State *state = machine->state;
    actions->count = 0;
    if (shutdown_is_enabled(machine))
        ARRAY_PUSH(*actions, action_of_runtime(ACTION_EXIT));
    timers_collect(machine, state->now, SIZE_MAX);
    for (size_t i = 0; i < machine->pending.count; i++)
        ARRAY_PUSH(*actions, action_of_timer(machine, at(machine, machine->pending.items[i])));
    for (uint32_t i = 0; i < machine->thread_count; i++)
        if (state->workers[i].strand)
            ARRAY_PUSH(*actions, action_of_worker(machine, i, 0));
    add_queued(actions, machine, &state->ready);
    add_queued(actions, machine, &state->later);
}

/* The task that the action moves on, or NULL for the runtime's own. */
static const Strand *strand_of_action(const Machine *m, Action action) {
    if (action.kind == ACTION_STEP)
        return at(m, m->state->workers[action.target].strand);
    if (action.kind == ACTION_START || action.kind == ACTION_COLLECT)
        return at(m, action.target);
    if (action.kind == ACTION_NOTIFY)
        return strand_of_clause(m, at(m, action.target));
    return action.kind == ACTION_FIRE ? strand_of_timer(m, at(m, action.target)) : NULL;
}

bool machine_has_coins(const Machine *machine) {
    return machine->rules.scheduler.turns_go_either_way ||
           ((machine->rules.polls_fairly || machine->variant_rules) &&
            bytecode_uses(machine->bytecode, BUILTIN_RACE));
}

uint32_t machine_sides_of_coin(const Machine *machine, Action action) {
    if (action.kind == ACTION_TURN)
        return turn_may_go_backwards(machine) ? 2 : 1;
    const Strand *strand = action.kind == ACTION_STEP ? strand_of_action(machine, action) : NULL;
    const Scope *scope =
        strand && strand->phase == PHASE_COMBINE ? combinator_of(machine, strand) : NULL;
    bool is_race = scope && scope->combining.kind == COMBINE_RACE;
    return is_race ? machine->state->workers[action.target].options : 1;
}

uint32_t machine_actor(const Machine *machine, Action action) {
    const Strand *strand = strand_of_action(machine, action);
    uint64_t task = strand ? key_of_plain_data(machine, strand) : 0;
    return (uint32_t)(task >> 32 ^ task) << 5 | (uint32_t)action.kind << 1 | 1;
}

const char *machine_function_of(const Machine *machine, Action action) {
    const Strand *strand = strand_of_action(machine, action);
    return strand ? machine->routines[strand->routine].name : NULL;
}

bool machine_is_at_first_write(const Machine *machine) {
    const Worker *worker = &machine->state->workers[0];
    if (!worker->strand || worker->options == 1)
        return false;
    const Strand *strand = at(machine, worker->strand);
    const Instruction *next =
        strand->phase == PHASE_EXECUTE ? &machine->code[top_frame(machine, strand)->pc] : NULL;
    return next && next->op == OP_METHOD && next->c == METHOD_WRITE;
}

bool machine_sleeps_bare(const Machine *machine, Action start) {
    const Strand *task = at(machine, start.target);
    if (task->object.kind != KIND_TASK || task->status != STATUS_WAITING ||
        task->wait != WAIT_TIMER || task->scope)
        return false;
    for (const Frame *frame = top_frame(machine, task); frame;
         frame = at_or_null(machine, frame->caller))
        if (site_at(machine, frame->pc)->region)
            return false;
    return true;
}
