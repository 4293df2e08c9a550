/* The inside of the machine: its fields, and the way to its objects. */
#ifndef AWAITLAB_STATE_CORE_H
#define AWAITLAB_STATE_CORE_H

#include "base/inline.h"
#include "compile/bytecode.h"
#include "state/objects.h"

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

    /* The fuel at which the run next asks the supervisor whether to go on, or else 0. Calls and
     * loops leave their fast paths there, and every long run has one or the other. */
    int64_t fuel_to_check_in;

    bool stepwise;     /* workers pause before each visible step */
    bool concurrent;   /* there are several threads */
    bool has_annexes;  /* its strands do */
    bool tracing;      /* the sink wants more than output and warnings */
    bool unwatched;    /* neither `stepwise` nor `tracing`, so several rules may be taken as one */
    bool chains_polls; /* the worker in hand may take its next task without the scheduler */

    /* What the rules would say each time, for the fast paths. Set while unwatched. */
    bool awaits_inline, gives_way_always, queues_spawns, spawns_in_scope, adopts_results;
    uint32_t prompt_operations; /* on resources, that one poll can do without giving way */

    Footprint combining_footprint; /* of a combinator's own steps */
    uint64_t slice;                /* turns of `while` loops until the worker pauses */
    Footprint permit;              /* the visible step that the action in hand allows */
    uint32_t option;
    bool is_retry;           /* the operation on a resource that is in hand has waited before */
    const Strand *signalled; /* whose timer is firing, for the events that follow from it */

    Rules rules;
    Rules *variant_rules; /* for each of the bytecode's variants */
    bool asserts_are_fatal, keeps_ends;
    unsigned past_version; /* see machine_restart_in_past; or 0 */
    Timing timing;
    bool timing_matters, speed_matters;
    bool pools_budget; /* in its keys */
    uint32_t thread_count;
    uint32_t first_helper; /* the threads from here on are the blocking pool */
    const Bytecode *bytecode;
    Limits limits;
    uint32_t unchecked_depth; /* calls may nest this deep without a closer look */
    Printed printed;
    Limit gap; /* see machine_gap */
    bool has_raised_error;
    uint64_t steps_at_tick;                 /* when the clock last moved */
    size_t containers_made, sweep_patience; /* when to look for cycles again */
    Value cancellation;                     /* the string that a cancellation throws */
    Value cancelled;                        /* an ordinary string with the same text */
    Sink sink;
    Os *os;                 /* NULL unless the run is in real time */
    Refs streams;           /* by their handles in the Os */
    uint32_t outside_waits; /* waits that only the world outside may end */

    Text text;
    Refs pending, visited;
    struct KeyWalk *key_walk;
    StateKey (*key)(Machine *m); /* by which the scheduler knows that a loop has come round */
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

/* tasks/object.c. Frees the object and whatever only it held. It runs no code of the program. */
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

/* tasks/sweep.c. Comes before a list or closure is made, and now and then frees those in dead
 * cycles. */
void sweep_if_due(Machine *m);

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

/* The variant that the instruction in progress in this frame has chosen. */
static inline uint8_t variant_at(const Machine *m, const Frame *frame) {
    return m->variant_rules ? site_at(m, frame->pc)->variant : 0;
}

/* The rules of a construct that may have chosen a variant. */
static inline const Rules *rules_of(const Machine *m, uint8_t variant) {
    return variant ? &m->variant_rules[variant - 1] : &m->rules;
}

static inline const CombinatorRules *rules_of_combinator(const Machine *m, const Scope *scope) {
    return &rules_of(m, scope->variant)->combinators[scope->combining.kind];
}

static inline const Routine *routine_of(const Machine *m, const Frame *frame) {
    return &m->routines[site_at(m, frame->pc)->routine];
}

static inline const Routine *helper_routine(const Machine *m, Helper helper) {
    return &m->routines[m->bytecode->helpers[helper]];
}

/* The one instruction to which a stand-in passes its arguments. */
static inline Instruction stand_in_call(const Machine *m, const Routine *routine) {
    return m->code[routine->start + routine->parameters];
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

/* A callback that the loop itself calls, with no task around it. */
static inline bool is_plain_callback(const Machine *m, const Strand *strand) {
    return strand->is_callback && !m->routines[strand->routine].is_async;
}

/* Whether awaiting it gives an answer at once, and whether that answer is an error. */
static inline bool strand_is_over(const Strand *strand) {
    return strand->status == STATUS_DONE || strand->object.flags & (TASK_REVOKED | TASK_ENDED);
}

static inline bool strand_has_failed(const Strand *strand) {
    return strand->reason != REASON_RETURN || strand->object.flags & TASK_REVOKED;
}

/* errors.c */
bool error_is_cancellation(const Machine *m, Value error);

/* Whether a thrown value is a task's cancellation, bare or in a group. */
static inline bool is_cancellation(const Machine *m, Value thrown) {
    return value_is(thrown, KIND_ERROR) && error_is_cancellation(m, thrown);
}

static inline bool strand_was_cancelled(const Machine *m, const Strand *strand) {
    return strand->object.flags & TASK_REVOKED || strand->reason >= REASON_DROP ||
           (strand->reason == REASON_THROW && is_cancellation(m, strand->value));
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

/* Whether a cancelled owner may leave it while its operands are unfinished. */
static inline bool combinator_can_be_left(const Scope *combinator) {
    return combinator->combining.placement == PLACE_TASKS ||
           combinator->combining.kind == COMBINE_BORROW;
}

static inline Strand *operand_at(const Machine *m, const Scope *combinator, uint32_t index) {
    return object_of(m, ((Clause *)object_of(m, combinator->clauses[index]))->operand);
}

static inline uint64_t steps_taken(const Machine *m) {
    return m->limits.steps - (uint64_t)(m->fuel > 0 ? m->fuel : 0);
}

static inline size_t state_size(const Machine *m) {
    return m->state->arena.top - ref_of(m, m->state);
}

/* ending.c. Each returns false, for an operation to pass on. */

bool machine_end(Machine *m, Ending ending);
bool machine_refuse(Machine *m, const char *reason); /* ends it as unsupported */
bool machine_stop_at(Machine *m, Limit limit);

/* Sets the fuel at which the run next asks the supervisor. */
void plan_check_in(Machine *m);

/* Reports progress to the supervisor. Returns false, having ended the run, if told to stop. */
bool machine_check_in(Machine *m);

/* How many of the runtime's own threads are running a task, or are blocked in one. */
static inline uint32_t taken_workers(const Machine *m) {
    return m->state->busy_workers + (uint32_t)m->state->taken_offset;
}

/* Nothing runs, and nothing is ready in this turn. */
static inline bool is_between_turns(const Machine *m) {
    return taken_workers(m) == 0 && ring_is_empty(&m->heap, &m->state->ready);
}

/* As in JavaScript: one thread, on which every await suspends and timers wait for all that is
 * ready.
 */
static inline bool has_job_queue(const Machine *m) {
    return m->rules.scheduler.timers_wait && !m->rules.scheduler.in_turns &&
           m->rules.scheduler.threads == 1 && m->rules.suspension.on_finished == FINISHED_GIVES_WAY;
}

/* Node's process.nextTick comes after the promise jobs, but before timers and unhandled errors. */
static inline bool has_idle_waiter(const Machine *m) {
    return !m->rules.scheduler.in_turns && !ring_is_empty(&m->heap, &m->state->deferred);
}

static inline Scope *program_scope(const Machine *m) {
    return at(m, m->state->program);
}

#endif
