/* The inside of the machine: what its parts need of each other. */
#ifndef AWAITLAB_MACHINE_CORE_H
#define AWAITLAB_MACHINE_CORE_H

#include "base/inline.h"
#include "compile/bytecode.h"
#include "machine/objects.h"

typedef ARRAY(Ref) Refs;

/* Everything here is either fixed for the run, a budget, or scratch space: none of it is state. */
struct Machine {
    Heap heap;
    State *state;
    Worker *worker; /* the one that is taking a step */
    const Instruction *code;
    const Routine *routines;
    Value *constants;
    int64_t fuel; /* steps left */

    bool stepwise;   /* workers pause before each visible step */
    bool concurrent; /* there are several threads */
    bool in_turns;
    bool in_batches;
    bool tracing;      /* the sink wants more than output and warnings */
    bool unwatched;    /* neither `stepwise` nor `tracing`, so several rules may be taken as one */
    bool chains_polls; /* the worker in hand may take its next task without the scheduler */

    /* What the policies would say each time, for the common cases. Set while unwatched. */
    bool awaits_inline, gives_way_always, queues_spawns, spawns_in_scope;
    uint32_t prompt_operations; /* on resources, that one poll can do without giving way */

    Footprint combining_footprint; /* of a combinator's own steps */
    uint64_t slice;                /* turns of `while` loops until the worker pauses */
    Footprint permit;              /* the visible step that the action in hand allows */
    uint32_t option;
    bool is_retry;           /* the operation on a resource that is in hand has waited before */
    const Strand *signalled; /* whose timer is firing, for the events that follow from it */

    Settings settings;
    bool asserts_are_fatal;
    uint32_t thread_count;
    uint32_t first_helper; /* the threads from here on are the blocking pool */
    const Bytecode *bytecode;
    Limits limits;
    uint64_t printed;
    Value cancellation; /* the string that a cancellation throws */
    Value cancelled;    /* an ordinary string with the same text */
    Sink sink;
    Os *os;                 /* NULL unless the run is in real time */
    Refs streams;           /* by their handles in the Os */
    uint32_t outside_waits; /* waits that only the world outside may end */
    size_t reserved;

    Text text;
    Refs pending, visited;
    struct KeyWalk *key_walk;
};

/* References and values. */

static inline void *at(const Machine *m, Ref ref) {
    return heap_at(&m->heap, ref);
}

static inline void *at_or_null(const Machine *m, Ref ref) {
    return heap_at_or_null(&m->heap, ref);
}

static inline Ref ref_of(const Machine *m, const void *object) {
    return heap_ref(&m->heap, object);
}

static inline void *object_of(const Machine *m, Value value) {
    return heap_object(&m->heap, value);
}

static inline Value value_of(const Machine *m, const void *object) {
    return heap_value(&m->heap, object);
}

static inline Value retain(const Machine *m, Value value) {
    return heap_retain(&m->heap, value);
}

/* object.c. Frees the object and whatever only it held. It runs no code of the program. */
void release_dead(Machine *m, Object *object);

static inline void release(Machine *m, Value value) {
    if (value_is_counted(value) && --((Object *)object_of(m, value))->count == 0)
        release_dead(m, object_of(m, value));
}

/* Takes over `value`. */
static inline void store(Machine *m, Value *place, Value value) {
    Value old = *place;
    *place = value;
    release(m, old);
}

static inline Value take(Value *place) {
    Value value = *place;
    *place = VALUE_NONE;
    return value;
}

/* The counted values that an object holds. */
Value *object_values(const Object *object, size_t *count);

/* For messages: "a list". */
const char *value_noun(Value value);

/* Frames and strands. */

static inline Frame *top_frame(const Machine *m, const Strand *strand) {
    return at(m, strand->frame);
}

static inline const Site *site_at(const Machine *m, uint32_t address) {
    return &m->bytecode->sites.items[address];
}

static inline const Routine *routine_of(const Machine *m, const Frame *frame) {
    return &m->routines[site_at(m, frame->pc)->routine];
}

static inline const Routine *helper_routine(const Machine *m, Helper helper) {
    return &m->routines[m->bytecode->helpers[helper]];
}

/* Register A of the instruction in progress. */
static inline Value *operand_a(const Machine *m, const Strand *strand) {
    Frame *frame = top_frame(m, strand);
    return &frame->registers[m->code[frame->pc].a];
}

static inline bool is_arm(const Strand *strand) {
    return strand->object.kind == KIND_ARM;
}

static inline bool is_entry(const Strand *strand) {
    return strand->parent == 0;
}

/* Strands and clauses have their link in the same place. */
static inline Object *job_of(const Link *link) {
    return &LINK_OWNER(link, Strand, link)->object;
}

static inline Strand *member_of(const Link *link) {
    return LINK_OWNER(link, Strand, siblings);
}

static inline Strand *owner_of(const Machine *m, const Scope *scope) {
    return at(m, scope->owner);
}

/* The join, race, timeout or shield that the strand is in, or NULL. */
static inline Scope *combinator_of(const Machine *m, const Strand *strand) {
    Scope *scope = at_or_null(m, strand->scope);
    return scope && scope->kind == SCOPE_OF_COMBINATOR ? scope : NULL;
}

static inline Strand *operand_at(const Machine *m, const Scope *combinator, uint32_t index) {
    return object_of(m, ((Clause *)object_of(m, combinator->clauses[index]))->operand);
}

/* Visible steps. */

/* How many visible steps in a row the usual schedule gives a worker before it tries the others. */
enum { USUAL_QUANTUM = 1 << 20 };

/* Tasks that keep yielding hold up a due timer or the exit for this many polls, and no more. */
enum { USUAL_PATIENCE = 256 };

/* worker.c */
bool worker_pause(Machine *m, Footprint footprint, uint32_t options);
void worker_run(Machine *m, Worker *worker);
void worker_finish_drops(Machine *m);

/*
 * Comes before any step that another thread could see or that has several options, and before
 * that step has changed anything. On true the caller returns, and is called again later. On false
 * the chosen option is in `m->option`.
 */
static inline bool must_choose(Machine *m, Footprint footprint, uint32_t options) {
    if (m->worker->first_drop)
        return true;
    if (!m->concurrent && options == 1)
        return false;
    if (!m->stepwise && ++m->state->habit.streak < USUAL_QUANTUM)
        return false;
    return worker_pause(m, footprint, options);
}

/* Whether must_wait would say no; if so, this takes its place. It never pauses. */
static inline bool goes_unpaused(Machine *m) {
    if (m->worker->first_drop)
        return false;
    if (!m->concurrent)
        return true;
    bool goes_on = !m->stepwise && m->state->habit.streak + 1 < USUAL_QUANTUM;
    m->state->habit.streak += goes_on;
    return goes_on;
}

static inline bool must_wait(Machine *m, Footprint footprint) {
    return must_choose(m, footprint, 1);
}

/* report.c */

void report_event(Machine *m, Rule rule, Decision decision, const void *subject, const char *text);
void report_value(Machine *m, Rule rule, Value value);
void report_sleep(Machine *m, Decision decision, Time delay);

/* Prints a line of the program's output. False at the limit. */
bool print_line(Machine *m, const char *line, size_t length);
void report_line(Machine *m, const char *line, size_t length);
void warn_at(Machine *m, uint32_t address, const char *format, ...) PRINTF_LIKE(3, 4);
Party party_of(const Machine *m, const void *strand_or_frame);

/* Where a strand is in the program's own code. */
uint32_t strand_address(const Machine *m, const Strand *strand);

/* The subject is a strand, a coroutine's frame or NULL. */
static inline Decision decide(Machine *m, Rule rule, Decision decision, const void *subject) {
    if (m->tracing)
        report_event(m, rule, decision, subject, "");
    return decision;
}

static inline void report(Machine *m, Rule rule, const void *subject) {
    decide(m, rule, NO_DECISION, subject);
}

/* A coroutine that was never started, or a task whose error nobody asked for. */
static inline bool is_neglected(const Object *object) {
    if (object->kind == KIND_FRAME)
        return !(object->flags & FRAME_STARTED);
    const Strand *task = (const Strand *)object;
    return object->kind == KIND_TASK && task->status == STATUS_DONE &&
           task->reason == REASON_THROW && !(object->flags & TASK_RETRIEVED);
}

void warn_of_neglect(Machine *m, const Object *object);

/* machine.c. Each returns false, for an operation to pass on. */

bool machine_end(Machine *m, Ending ending);
bool machine_stop_at(Machine *m, Limit limit);

/* frame.c */

/* A frame that has not started. It takes the arguments, and leaves none in their place. */
ALWAYS_INLINE Frame *frame_new(Machine *m, const Routine *routine, Value *arguments) {
    uint32_t count = routine->registers;
    uint32_t given = routine->parameters;
    Frame *frame = heap_new(&m->heap, KIND_FRAME, sizeof *frame + count * sizeof(Value));
    frame->object.flags = routine->has_spawn ? FRAME_SPAWNS : 0;
    frame->caller = 0;
    frame->pc = routine->start;
    frame->depth = 0;
    frame->register_count = routine->registers;
    frame->first_temporary = routine->first_temporary;
    /* One loop, so that no compiler turns these few words into a call of memset. */
    for (uint32_t i = 0; i < count; i++)
        frame->registers[i] = i < given ? take(&arguments[i]) : VALUE_NONE;
    return frame;
}

/* The routine of a function or closure, or NULL for any other value. */
const Routine *routine_of_value(const Machine *m, Value function);
Frame *frame_of_call(Machine *m, Value function, Value *arguments);

/* The stack takes over the caller's count. False at the depth limit. */
bool frame_push(Machine *m, Strand *strand, Frame *frame);

/* Sets the registers from `first` on to none, last first. */
void frame_clear(Machine *m, Frame *frame, uint32_t first);

/*
 * Operations return true if their strand goes straight on with its next instruction. These end
 * the instruction in progress, with a result or an error.
 */
bool give_result(Machine *m, Strand *strand, Value result);
bool throw_error(Machine *m, Strand *strand, const char *format, ...) PRINTF_LIKE(3, 4);

/* unwind.c */

bool unwind_begin(Machine *m, Strand *strand, Reason reason, Value value);
bool unwind_resume(Machine *m, Strand *strand, Value *saved);

/* Of the first register of a clean-up. One that was reached normally has REASON_RETURN. */
Reason unwind_saved_reason(Value saved);
void unwind_step(Machine *m, Strand *strand);
void leave_frame_step(Machine *m, Strand *strand);

/* interpret.c */

void interpret(Machine *m, Strand *strand);

/* queue.c */

static inline void queue_push(Machine *m, Link *job) {
    ring_append(&m->heap, m->in_turns ? &m->state->later : &m->state->ready, job);
}

static inline void queue_remove(Machine *m, Link *job) {
    Object *object = job_of(job);
    Link *next = link_next(&m->heap, job);
    if (!(object->flags & JOB_TIED) && next != &m->state->ready && next != &m->state->later)
        job_of(next)->flags &= ~JOB_TIED;
    object->flags &= ~JOB_TIED;
    link_remove(&m->heap, job);
}

/* Lets the jobs that were pushed since the mark run in any order. */
Link *queue_mark(const Machine *m);
void queue_tie_since(Machine *m, const Link *mark);

/* The same for the waiters of one thing, on a loop that keeps those in a set. */
static inline void queue_tie_waiters(Machine *m, const Link *mark) {
    if (m->settings.ready_order == READY_TURNS_EITHER_WAY)
        queue_tie_since(m, mark);
}

/* thread.c */

/* The running strand holds its thread. At `until`, its instruction gives none. Returns false. */
bool thread_block(Machine *m, Time until);

/* Whether this worker may be the one that drives the timers, while the others sleep on. */
bool thread_may_hold_timers(const Machine *m);

/* Those that are blocked with this lock in register A run their instruction again. */
void threads_unblock_from(Machine *m, Value lock);
void threads_unblock_due(Machine *m);

/* Whether every worker is blocked, and whether that keeps timers from firing. */
bool threads_all_blocked(const Machine *m);
bool threads_stall_timers(const Machine *m);

/* When a timer, a blocked thread or the shutdown next has something to do, or TIME_NEVER. */
Time threads_next_deadline(Machine *m);

/* Gives a new task to the blocking pool. */
void threads_submit(Machine *m, Strand *task);
void threads_on_idle_helper(Machine *m, Worker *helper);

/* batch.c */

bool batch_is_over(const Machine *m);
void batch_turn(Machine *m);

/* Suspends a strand that yields until the end of the batch. Returns false. */
bool batch_defer(Machine *m, Strand *strand);

/* The exit destroys tasks in an order that owes nothing to the ready queue. */
void batch_forget_order(Machine *m);

/* timer.c */

Time deadline_after(Machine *m, Time delay);

Value timer_set(Machine *m, Time delay, const void *owner);

/* A timer that is due now, and may fire before or after any other. */
Value timer_set_signal(Machine *m, const Strand *owner);

/* Lets time pass. */
void timers_advance(Machine *m, Time now);

/* Unsets the timer in `place`, if there is one. */
void timer_clear(Machine *m, Value *place);
void timer_fire(Machine *m, Timer *timer);

/* Puts in `m->pending` up to `most` timers whose deadline is at most `latest`, in no order. */
void timers_collect(Machine *m, Time latest, size_t most);

/* The first deadline that is still to come, or TIME_NEVER. */
Time timers_next_deadline(Machine *m);

/* Whether `first` is sure to fire before `second`. */
bool timer_precedes(const Machine *m, const Timer *first, const Timer *second);
bool lineage_covers(uint32_t lineage, uint32_t instant, uint32_t earlier);

/* strand.c */

bool cancel_stays(const Machine *m, Cancel cancel);

static inline void scope_join(Machine *m, Scope *scope, Strand *member) {
    member->parent = ref_of(m, scope);
    ring_append(&m->heap, &scope->members, &member->siblings);
    if (scope->cancel > member->cancel && cancel_stays(m, scope->cancel))
        member->cancel = scope->cancel;
}

/* Takes over the frame, and returns a handle's count. The strand is in no queue yet. */
static inline Strand *strand_new(Machine *m, Kind kind, Frame *frame, Scope *parent) {
    Strand *strand = heap_new(&m->heap, kind, sizeof *strand);
    frame->object.flags = (frame->object.flags & ~FRAME_JUST_CALLED) | FRAME_STARTED;
    frame->depth = 0;
    *strand = (Strand){.object = strand->object,
                       .frame = ref_of(m, frame),
                       .id = m->state->strands_made++,
                       .routine = site_at(m, frame->pc)->routine,
                       .status = STATUS_QUEUED,
                       .wait = WAIT_START,
                       .phase = PHASE_RESUME};
    ring_init(&m->heap, &strand->waiters);
    if (parent)
        scope_join(m, parent, strand);
    return strand;
}

/* Queues a new task, or has it run before `strand` goes on. Returns whether `strand` does. */
bool task_launch(Machine *m, Strand *strand, Strand *task, bool at_once);

/* The strand must already be linked to what it waits for. Returns false. */
bool strand_suspend(Machine *m, Strand *strand, Wait wait);

/* Suspends and at once wakes; `reason` and `value` say how its instruction then ends. */
bool strand_give_way(Machine *m, Strand *strand, Wait wait);

/* Ends an await that had nothing to wait for, with `reason` and `value`. */
bool strand_await_done(Machine *m, Strand *strand);

/* Ends the instruction in progress with `reason` and `value`. */
bool strand_deliver(Machine *m, Strand *strand);

void strand_wake(Machine *m, Strand *strand);
void strand_wake_waiters(Machine *m, Strand *strand);
void resume_step(Machine *m, Strand *strand);
void finish_step(Machine *m, Strand *strand);

/* Whether awaiting it gives an answer at once, and whether that answer is an error. */
static inline bool strand_is_over(const Strand *strand) {
    return strand->status == STATUS_DONE || strand->object.flags & (TASK_REVOKED | TASK_ENDED);
}

static inline bool strand_has_failed(const Strand *strand) {
    return strand->reason != REASON_RETURN || strand->object.flags & TASK_REVOKED;
}

bool strand_was_cancelled(const Machine *m, const Strand *strand);
void task_retrieve(Machine *m, Strand *task);

/* Copies how `source` ended into the `reason` and `value` of `strand`. */
void strand_take_result(Machine *m, Strand *strand, const Strand *source);

/* scope.c */

/* With an owner, it becomes that strand's innermost scope. */
Scope *scope_open(Machine *m, Strand *owner, ScopeKind kind, uint32_t clauses);
void scope_pop(Machine *m, Strand *owner);
Scope *scope_for_spawn(Machine *m, Strand *strand);
void scope_leave(Machine *m, Strand *member);
void scope_fail(Machine *m, Scope *scope, Value error, uint32_t site);

/* Replaces the owner's `reason` and `value` if an error of a member has to be rethrown. */
bool scope_rethrow(Machine *m, Strand *owner, const Scope *scope);
void close_scope_step(Machine *m, Strand *strand);

/* scope_callback.c */

bool scope_uses_callbacks(const Machine *m, const Scope *scope);

/* Returns true if a member that is finishing has been queued to finish once more. */
bool scope_queue_callback(Machine *m, Strand *member);

/* Returns true if the strand has to come back later. */
bool scope_close_by_callback(Machine *m, Strand *strand, Scope *scope, bool is_empty);

/* destroy.c: the end of a task's extent, whatever ended it. */

void destroy_lost_task(Machine *m, Strand *task);

/* Returns what was decided, which is already under way. */
Decision destroy_members(Machine *m, Scope *scope, EndOfExtent end);

/* cancel.c */

Cancel cancel_kind(const Machine *m);
void cancel_strand(Machine *m, Strand *strand, Cancel cancel);
void cancel_members(Machine *m, Scope *scope, Cancel cancel);

/* Cancels every task in the program directly, in no order. */
void cancel_all(Machine *m, Cancel cancel);

/* Cancels the members and the code that runs inside the scope. */
void cancel_scope(Machine *m, Scope *scope, Cancel cancel);

/* Applies a cancellation that was already in force to the wait that has just begun. */
void cancel_new_wait(Machine *m, Strand *strand);

/* Starts the unwinding that the strand's cancellation calls for. Returns false. */
bool cancel_raise(Machine *m, Strand *strand);

/* combine.c and poll.c. The operands are ops, and the combinator takes them over. */

bool combine_begin(Machine *m, Strand *strand, Combinator kind, Value *operands, uint32_t count);
void combine_step(Machine *m, Strand *strand);
void combine_close(Machine *m, Strand *strand);
void combine_operand_over(Machine *m, Clause *clause);
void combine_notify(Machine *m, Clause *clause);
void clause_unlink(Machine *m, Clause *clause);
void combine_expire(Machine *m, Scope *combinator);
void combine_resume(Machine *m, Strand *strand);
bool polls_in_wake_order(const Combining *combining);
uint32_t poll_options(const Machine *m, const Scope *combinator);
bool poll_next_arm(Machine *m, Scope *combinator);

/* shutdown.c */

void shutdown_on_task_done(Machine *m, Strand *task);
bool shutdown_is_enabled(const Machine *m);
bool shutdown_is_forced(const Machine *m);
void shutdown_step(Machine *m);
void shutdown_when_stuck(Machine *m);

/* Ends the run if only the blocking pool holds it up, and has had its time. */
bool shutdown_gives_up(Machine *m);

/* Ends the run at once with this error, which it takes over. Returns false. */
bool shutdown_abort(Machine *m, Value error, uint32_t site);

/* The task or scope error that the run ends with, if any. */
bool shutdown_error(const Machine *m, Value *error, uint32_t *site);

/* How many of the runtime's own threads are running a task, or are blocked in one. */
static inline uint32_t taken_workers(const Machine *m) {
    return m->state->busy_workers + (uint32_t)m->state->taken_offset;
}

/* Nothing runs, and nothing is ready in this turn. */
static inline bool is_between_turns(const Machine *m) {
    return taken_workers(m) == 0 && ring_is_empty(&m->heap, &m->state->ready);
}

/* describe.c */

/* Puts every unfinished strand in `strands`, each before the members of its scopes. */
void collect_strands(const Machine *m, Refs *strands);
const char *wait_description(const Machine *m, const Strand *strand, Wait wait);
void describe_wait(const Machine *m, Text *out, const Strand *strand);

/* "main" or "fetch#2". */
void strand_add_name(const Machine *m, Text *out, const Strand *strand);
void describe_party(const Machine *m, Text *out, uint32_t routine, uint32_t id);
void describe_tasks(Machine *m, Text *out, size_t most);

/* key.c */

void key_walk_free(struct KeyWalk *walk);

#endif
