/* Applies actions. */
#include "scheduler/scheduler.h"

#include "machine/actions.h"
#include "machine/real_time.h"
#include "state/report.h"
#include "tasks/collect.h"
#include "tasks/combine.h"
#include "tasks/resource.h"
#include "tasks/shutdown.h"

/* Stored schedules count the pauses that this causes, so it never changes. */
enum { TURNS_IN_A_SLICE = 256 };

static void run_worker(Machine *m, uint32_t index) {
    UsualProgress *progress = &m->state->usual;
    if (progress->last_worker != index || progress->streak >= USUAL_QUANTUM)
        progress->streak = 0;
    progress->last_worker = index;
    bool is_alone = m->state->busy_workers == 1 && index == first_pool_worker(m);
    /* In real time the system is asked for news between any two polls. */
    m->chains_polls = m->unwatched && is_alone && !m->state->backwards && !m->os;
    worker_run(m, &m->state->workers[index]);
}

static void apply_step(Machine *m, Action action) {
    UsualProgress *progress = &m->state->usual;
    if (progress->overtakes >= USUAL_PATIENCE && action.target != progress->last_worker) {
        progress->overtakes = 0;
        progress->relieved = action.target;
    }
    m->permit = action.footprint;
    m->option = action.option;
    run_worker(m, action.target);
    m->permit = FOOTPRINT_NONE;
    m->option = 0;
}

static uint32_t free_worker_for(const Machine *m, const Strand *task, uint32_t skips) {
    uint32_t index = needs_entry_thread(m, &task->object) ? 0 : first_pool_worker(m);
    while (!worker_is_free(&m->state->workers[index]) || skips-- > 0)
        index++;
    return index;
}

static void apply_start(Machine *m, Strand *task, uint32_t option) {
    State *state = m->state;
    uint32_t index = free_worker_for(m, task, option);
    if (busy_needs_look(m))
        busy_look(m);
    queue_remove(m, &task->link);
    begin_poll(m, &state->workers[index], task);
    state->usual.overtakes = state->busy_workers > 0 ? state->usual.overtakes + 1 : 0;
    m->timing_matters |= state->usual.overtakes >= USUAL_PATIENCE;
    state->busy_workers++;
    run_worker(m, index);
}

static void apply_notify(Machine *m, Clause *clause) {
    queue_remove(m, &clause->link);
    m->signalled = owner_of(m, at(m, clause->scope));
    combine_notify(m, clause);
    m->signalled = NULL;
}

static void timer_fire(Machine *m, Timer *timer) {
    if (timers_need_gathering(m, timer))
        timers_gather_lists(m);
    timer_note_firing(m, timer);
    Scope *timeout = timer->object.flags & TIMER_OF_TIMEOUT ? at(m, timer->owner) : NULL;
    Strand *strand = timeout ? owner_of(m, timeout) : at(m, timer->owner);
    timer_clear(m, timeout ? &timeout->timer : &strand->value);
    m->signalled = strand;
    report(m, RULE_SIGNAL, strand);
    if (timeout)
        combine_expire(m, timeout);
    else if (strand->wait == WAIT_RESOURCE)
        resource_serve(m, strand, VALUE_NONE);
    else
        strand_wake(m, strand);
    m->signalled = NULL;
}

/* An async callback needs a task, which takes a turn unless it starts at once. */
static bool needs_no_turn(const Machine *m, const Strand *owner) {
    return is_plain_callback(m, owner) ||
           (owner->is_callback && m->rules.eagerness.on_spawn != SPAWN_QUEUES);
}

/* Unordered timers that fire before one turn stay unordered in it, so a search tries them once. */
static void apply_fire(Machine *m, Timer *timer) {
    State *state = m->state;
    Link *mark = queue_mark(m);
    state->batch_left = 0;
    if (ring_is_empty(&m->heap, &state->later))
        state->usual.turn_start = state->now; /* a turn of timers alone */
    bool runs_at_fire = m->rules.toolkit.after_runs_at_fire &&
                        !(timer->object.flags & TIMER_OF_TIMEOUT) &&
                        needs_no_turn(m, at(m, timer->owner));
    timer_fire(m, timer);
    if (runs_at_fire)
        queue_hasten_since(m, mark);
    bool is_unordered =
        m->rules.scheduler.equal_deadlines == TIES_ANY || m->rules.scheduler.timers_are_loose;
    if (!m->rules.scheduler.in_turns || !is_unordered || mark == queue_mark(m))
        return;
    if (state->firing)
        job_of(link_next(&m->heap, mark))->flags |= JOB_TIED;
    state->firing = true;
}

static void apply_wait(Machine *m) {
    State *state = m->state;
    if (!threads_all_blocked(m)) /* or else the batch has only been held up */
        state->batch_left = 0;
    if (shutdown_gives_up(m))
        return;
    Time deadline = threads_next_deadline(m);
    if (m->os ? !real_time_wait(m, deadline) : deadline == TIME_NEVER) {
        shutdown_when_stuck(m);
    } else if (!m->os) {
        timers_advance(m, deadline);
        report(m, RULE_OS_IO, NULL);
        threads_unblock_due(m);
    }
}

static void apply(Machine *m, Action action) {
    switch (action.kind) {
    case ACTION_STEP: apply_step(m, action); return;
    case ACTION_START: apply_start(m, at(m, action.target), action.option); return;
    case ACTION_NOTIFY: apply_notify(m, at(m, action.target)); break;
    case ACTION_TURN: turn_begin(m, action.option); break;
    case ACTION_FIRE: apply_fire(m, at(m, action.target)); break;
    case ACTION_WAIT: apply_wait(m); break;
    case ACTION_COLLECT: collect_apply(m, at(m, action.target), action.option); break;
    case ACTION_EXIT: shutdown_step(m); break;
    case ACTION_LAPSE: busy_lapse(m); break;
    case ACTION_SPEED: busy_set_speed(m, action.option); break;
    case ACTION_SPIN: busy_note_spin(m); break;
    }
    m->fuel--;
    worker_finish_drops(m);
}

void machine_apply(Machine *machine, Action action) {
    machine->stepwise = true;
    machine->unwatched = false;
    machine->slice = TURNS_IN_A_SLICE;
    apply(machine, action);
    if (machine->os)
        real_time_after_action(machine);
}

/*
 * On one thread, with static suspension and nothing to cancel it, the task of an awaited call does
 * just what a frame that gives way at its end would do. Only a look at the tasks could tell.
 */
static bool awaited_tasks_act_as_frames(const Machine *m) {
    return !m->concurrent && m->gives_way_always && rules_never_cancel(&m->rules) &&
           !m->bytecode->inspects_tasks && !m->bytecode->has_groups && !m->variant_rules &&
           m->rules.toolkit.waiter_start == WAITER_IS_QUEUED;
}

static void stop_watching(Machine *m) {
    const Rules *rules = &m->rules;
    m->stepwise = false;
    m->slice = UINT64_MAX;
    /* The fast paths know nothing of actors, or of a task that holds its thread. */
    m->unwatched = !m->tracing && !bytecode_uses(m->bytecode, BUILTIN_ACTOR) &&
                   !bytecode_uses(m->bytecode, BUILTIN_BLOCK_ON);
    m->adopts_results = rules->toolkit.returned_task == RESULT_IS_ADOPTED;
    m->gives_way_always = rules->suspension.on_finished == FINISHED_GIVES_WAY;
    bool is_prompt = !m->gives_way_always && rules->toolkit.uncontended == UNCONTENDED_GOES_ON;
    m->prompt_operations = !is_prompt                ? 0
                           : rules->scheduler.budget ? rules->scheduler.budget
                                                     : UINT32_MAX;
    m->queues_spawns = rules->eagerness.on_spawn == SPAWN_QUEUES;
    m->spawns_in_scope = rules->extent.on_spawn == OWNER_IS_SCOPE;
    m->awaits_inline =
        (rules->eagerness.on_awaited_call == AWAITED_CALL_INLINE && !m->adopts_results) ||
        awaited_tasks_act_as_frames(m);
}

/* The usual action at a pause is to go on, so here workers need not pause at all. */
void machine_run(Machine *machine) {
    stop_watching(machine);
    while (!machine->state->ending) {
        apply(machine, usual_action(machine));
        if (machine->os)
            real_time_after_action(machine);
    }
}
