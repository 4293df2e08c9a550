/* The schedule that the real runtime most often takes. */
#include "machine/actions.h"
#include "scheduler/scheduler.h"
#include "tasks/shutdown.h"

static bool is_overdue(const Machine *m) {
    return m->state->usual.polls >= USUAL_PATIENCE || m->state->busy_workers > 0;
}

/* asyncio looks at its timers as a turn begins, and calls those that are due as it ends. So one
 * that falls due while a task blocks the loop waits for the whole of the next turn. */
static bool has_missed_turn(const Machine *m, const Timer *timer) {
    const SchedulerRules *loop = &m->rules.scheduler;
    return m->rules.toolkit.after_runs_at_fire && loop->in_turns && !loop->in_batches &&
           timer->deadline > m->state->usual.turn_start && m->past_version == 0;
}

/* Each sleep ends a little late. After a few more of them than led to this instant, a timer is so
 * late that whatever else was due has run its course. */
static bool has_drifted(const Machine *m, const Timer *timer) {
    enum { SLEEPS_TO_DRIFT = 2 };
    const State *state = m->state;
    return m->rules.scheduler.equal_deadlines == TIES_AS_CREATED && m->past_version == 0 &&
           timer_chain(timer) >= (state->chain ? state->chain : 1) + SLEEPS_TO_DRIFT &&
           timer->deadline == state->now && state->usual.polls < USUAL_PATIENCE;
}

static bool fires_before_tasks(const Machine *m, const Timer *timer) {
    if (has_missed_turn(m, timer) || has_drifted(m, timer))
        return false;
    if (is_overdue(m))
        return true;
    /* On a real clock, even a sleep of no length outlasts the work that is ready. */
    if (timer->born == m->state->instant)
        return false;
    return m->rules.scheduler.usual_timers == USUAL_TOGETHER ||
           timer->born == m->state->usual.fired_born;
}

static const Object *usual_job(const Machine *m) {
    const Object *entry = ready_entry(m);
    const Link *job = has_free_pool_worker(m) ? next_pool_job(m, &m->state->ready) : NULL;
    if (!job)
        return entry;
    return entry && job != link_next(&m->heap, &m->state->ready) ? entry : job_of(job);
}

static bool exits_now(const Machine *m, bool has_work) {
    return shutdown_is_enabled(m) &&
           (!has_work || m->rules.scheduler.usual_exit == USUAL_EXIT_AT_ONCE ||
            shutdown_is_forced(m) || is_overdue(m));
}

static Action step_of_worker_after(const Machine *m, uint32_t index) {
    do
        index = (index + 1) % m->thread_count;
    while (!m->state->workers[index].strand);
    return action_of_worker(m, index, 0);
}

/* A worker keeps going until it falls idle or has had its quantum, so threads seldom overlap. */
Action usual_action(const Machine *m) {
    const State *state = m->state;
    const UsualProgress *progress = &state->usual;
    bool is_in_poll = state->workers[progress->last_worker].strand != 0;
    if (is_in_poll && progress->streak < USUAL_QUANTUM)
        return action_of_worker(m, progress->last_worker, 0);

    const Object *job = usual_job(m);
    const Timer *timer = first_due_timer(m);
    bool has_turn = turn_is_enabled(m);
    if (exits_now(m, job || has_turn))
        return action_of_runtime(ACTION_EXIT);
    bool is_busy = job || has_turn || (timer && state->busy_workers > 0 && has_drifted(m, timer));
    if (timer && (!is_busy || fires_before_tasks(m, timer)))
        return action_of_timer(m, timer);
    /* A task that polls for what a paused worker will do must not keep that worker paused. */
    bool is_unfair =
        !is_in_poll && state->busy_workers > 0 && progress->overtakes >= USUAL_PATIENCE;
    if (is_unfair && m->timing == TIMING_USUAL)
        return step_of_worker_after(m, progress->relieved);
    if (job)
        return action_of_job(m, job);
    if (state->busy_workers > 0)
        return step_of_worker_after(m, progress->last_worker);
    return action_of_runtime(has_turn ? ACTION_TURN : ACTION_WAIT);
}
