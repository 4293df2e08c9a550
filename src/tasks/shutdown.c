/* From the end of the entry to the end of the run. */
#include "tasks/shutdown.h"
#include "scheduler/scheduler.h"
#include "state/report.h"
#include "tasks/describe.h"
#include "tasks/host.h"
#include "tasks/resource.h"
#include "tasks/scope.h"
#include "tasks/strand.h"

/*
 * A loop that stops by callback finishes its turn and takes one more. After the cancelled tasks
 * have ended it stops in that way three times: for them, its generators and its thread pool.
 */
enum { TURNS_TO_STOP = 1, TURNS_TO_CLOSE = 6 };

static bool stops_by_turns(const Machine *m) {
    return m->rules.scheduler.exits_after_turn;
}

static bool has_unhandled(const Machine *m) {
    return !ring_is_empty(&m->heap, &m->state->unhandled);
}

bool shutdown_error(const Machine *m, Value *error, uint32_t *site) {
    const Scope *program = program_scope(m);
    if (program->object.flags & SCOPE_FAILED && !is_cancellation(m, program->error)) {
        *error = program->error;
        *site = program->error_site;
        return true;
    }
    const Strand *task = has_unhandled(m)
                             ? (Strand *)job_of(link_next(&m->heap, &m->state->unhandled))
                             : object_of(m, m->state->entry);
    *error = strand_was_cancelled(m, task) ? m->cancellation : task->value;
    *site = task->site;
    return strand_has_failed(task);
}

/* The first unhandled error ends the run, and is reported as that. */
static void warn_of_leftovers(Machine *m) {
    const Object *fatal =
        has_unhandled(m) ? job_of(link_next(&m->heap, &m->state->unhandled)) : NULL;
    Ref ref = m->state->program;
    for (const Object *object; ref < m->state->arena.top;
         ref += heap_class_size(object->size_class)) {
        object = at(m, ref);
        if (is_neglected(object) && object != fatal)
            warn_of_neglect(m, object);
    }
}

static bool end_as(Machine *m, Ending ending) {
    if (m->sink.kinds & EVENTS_WARNINGS)
        warn_of_leftovers(m);
    return machine_end(m, ending);
}

bool shutdown_at_once(Machine *m) {
    return end_as(m, ENDING_OK);
}

static void end_run(Machine *m) {
    Value error;
    uint32_t site;
    if (!host_go_on(m))
        end_as(m, shutdown_error(m, &error, &site) ? ENDING_ERROR : ENDING_OK);
}

/* Returns true if the exit has more tasks to wait for. */
static bool close_generators(Machine *m) {
    if (!m->rules.toolkit.closes_generators_at_exit || !generator_type.on_exit(m))
        return false;
    m->state->stage = STAGE_DRAINING;
    return true;
}

static void close_if_drained(Machine *m) {
    if (m->state->doomed > 0 || close_generators(m))
        return;
    m->state->stage = STAGE_CLOSING;
    m->state->turns_left = TURNS_TO_CLOSE;
}

bool shutdown_overlooks(const Machine *m, const Strand *task) {
    return m->rules.toolkit.after_runs_at_fire && stops_by_turns(m) &&
           (is_plain_callback(m, task) ||
            (task->is_continuation && task->routine != m->bytecode->helpers[HELPER_THEN_AWAIT]));
}

void shutdown_on_task_done(Machine *m, Strand *task) {
    State *state = m->state;
    if (is_entry(task)) {
        state->stage = STAGE_LEAVING;
        state->turns_left = stops_by_turns(m) ? TURNS_TO_STOP : 0;
        state->usual.polls = 0;
    }
    if (ring_is_empty(&m->heap, &program_scope(m)->members)) {
        if (state->stage == STAGE_LEAVING)
            report(m, RULE_BLOCK_DONE, NULL);
        state->doomed = 0;
        if (!close_generators(m))
            end_run(m);
    } else if (task->object.flags & TASK_DOOMED && state->doomed > 0) {
        state->doomed--;
        close_if_drained(m);
    }
}

/* An error that nobody awaits is fatal once the ready queue has drained. */
static bool is_failing(const Machine *m) {
    return has_unhandled(m) && is_between_turns(m) && !has_idle_waiter(m) &&
           ring_is_empty(&m->heap, &m->state->later);
}

bool shutdown_is_enabled(const Machine *m) {
    const State *state = m->state;
    if (state->stage == STAGE_RUNNING || state->stage == STAGE_DRAINING)
        return is_failing(m);
    return !stops_by_turns(m) || (state->turns_left == 0 && is_between_turns(m));
}

/* Whether the exit comes before anything else is started. Threads that are running still go on. */
bool shutdown_is_forced(const Machine *m) {
    return m->first_helper == 1 || stops_by_turns(m) || is_failing(m) ||
           m->rules.destruction.at[END_OF_PROGRAM] == EXIT_WAITS;
}

/* Such a loop waits for the tasks that it cancelled, but not for those that they then spawn. */
static void doom_members(Machine *m) {
    RING_FOR_EACH(link, &m->heap, &program_scope(m)->members) {
        if (shutdown_overlooks(m, member_of(link)))
            continue;
        member_of(link)->object.flags |= TASK_DOOMED;
        m->state->doomed++;
    }
    close_if_drained(m);
}

void shutdown_step(Machine *m) {
    if (m->state->stage != STAGE_LEAVING || is_failing(m)) {
        end_run(m);
        return;
    }
    m->state->stage = STAGE_DRAINING;
    if (m->rules.scheduler.shutdown_timeout > 0)
        m->state->pool_deadline =
            deadline_after(m, m->rules.scheduler.shutdown_timeout * TIME_SECOND);
    Decision decision = destroy_members(m, program_scope(m), END_OF_PROGRAM);
    if (decision == EXIT_TERMINATES || decision == EXIT_ABANDONS)
        end_run(m);
    else if (decision != EXIT_WAITS && stops_by_turns(m))
        doom_members(m);
    else if (decision == EXIT_CANCELS && m->rules.scheduler.in_batches)
        batch_forget_order(m);
}

bool shutdown_gives_up(Machine *m) {
    if (!m->state->pool_deadline || m->state->pool_deadline > m->state->now)
        return false;
    RING_FOR_EACH(link, &m->heap, &program_scope(m)->members)
    if (!(member_of(link)->object.flags & TASK_BLOCKING))
        return false;
    end_run(m);
    return true;
}

static bool some_task_waits_for_stream(Machine *m) {
    collect_strands(m, &m->pending);
    for (size_t i = 0; i < m->pending.count; i++) {
        const Strand *strand = at(m, m->pending.items[i]);
        if (strand->status == STATUS_WAITING && strand->wait == WAIT_RESOURCE &&
            (value_is(*operand_a(m, strand), KIND_STREAM) ||
             value_is(*operand_a(m, strand), KIND_LISTENER)))
            return true;
    }
    return false;
}

/* A runtime that waits for its tasks, but does not own them, exits when nothing more can happen. It
 * cannot know that of a stream. */
void shutdown_when_stuck(Machine *m) {
    if (m->state->stage == STAGE_DRAINING && m->state->blocked_threads == 0 &&
        !m->rules.extent.entry_owns_program &&
        m->rules.destruction.at[END_OF_PROGRAM] == EXIT_WAITS && !some_task_waits_for_stream(m))
        end_run(m);
    else
        machine_end(m, ENDING_DEADLOCK);
}

bool shutdown_abort(Machine *m, Value error, uint32_t site) {
    Scope *program = program_scope(m);
    program->object.flags |= SCOPE_FAILED;
    program->error_site = site;
    store(m, &program->error, error);
    return machine_end(m, ENDING_ERROR);
}
