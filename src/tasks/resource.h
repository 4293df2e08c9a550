/*
 * Resources: the toolkit's channels, locks, streams and so on. A new kind is one row in
 * heap/resource_kinds.h and one ResourceType. An operation on a resource has it in register A,
 * where it stays while the strand waits, so a waiter needs no other record of what it waits for.
 */
#ifndef AWAITLAB_TASKS_RESOURCE_H
#define AWAITLAB_TASKS_RESOURCE_H

#include <assert.h>

#include "tasks/step.h"

typedef struct KeyWalk KeyWalk;

/* A resource's other flags are its own. All of them go into the key. */
enum {
    RESOURCE_LOST = TASK_LOST,       /* it is in a worker's drop queue, linked through its count */
    RESOURCE_SPENT = 1 << 15,        /* its `lose` has run */
    SIGNAL_SET = 1 << 0,             /* of an event or a token */
    TOKEN_GUARDS = 1 << 1,           /* it has been given to a wait on another resource */
    GENERATOR_IN_TRACEBACK = 1 << 0, /* see clear_for_traceback in unwind.c */
};

/* Any hook may be NULL. */
typedef struct {
    const char *noun;  /* "a channel" */
    bool awaits_tasks; /* a cancellation treats its waits as it does an await of a handle */

    /* Its counted values, which are adjacent. They are released, keyed and checked for it. */
    uint16_t first_value, value_count;

    /* Adds the rest of its state to a key: its numbers and its rings. */
    void (*put_key)(KeyWalk *walk, const void *resource);

    /* Its last reference has gone. This is a visible step, after which it is freed. */
    void (*lose)(Machine *m, void *resource);

    /* A cancellation has taken a waiter off the ring. This may wake others, but not cancel. If it
     * sets STRAND_RETRIES, `on_forfeit` follows when the waiter runs. */
    void (*on_interrupt)(Machine *m, void *resource, Strand *waiter);

    /* The waiter was served, but a cancellation takes the place of its result, `waiter->value`. */
    void (*on_forfeit)(Machine *m, void *resource, Strand *waiter);

    /* Whether a strand at this operation throws no cancellation, and goes on waiting. */
    bool (*ignores_cancel)(const Machine *m, const void *resource);

    /* A waiter has ignored a cancellation. This may wake it and others. */
    void (*on_ignored_cancel)(Machine *m, void *resource, Strand *waiter);

    /* What the waiter waits for, in a few words, if not the noun. */
    const char *(*awaited)(const Machine *m, const void *resource, const Strand *waiter);

    /* The same in full, to complete "main waits at line 3 for ". Without it, `awaited` does. */
    void (*describe_wait)(const Machine *m, Text *out, const void *resource, const Strand *waiter);

    /* A mutex's: a task has ended that may own some. */
    void (*on_owner_end)(Machine *m);

    /* A group's: a task that the scope block watches has ended. */
    void (*on_member_end)(Machine *m, Scope *scope, Clause *clause);

    /* A generator's: its frame has gone back to whoever asked, so the next may ask. */
    void (*on_pause)(Machine *m, Strand *asker);

    /* A generator's: the tasks have ended. Returns true if it has started more, to clean up. */
    bool (*on_exit)(Machine *m);

    /* An actor's: a strand has stopped running, and so leaves the actor that it was on. */
    void (*on_stop)(Machine *m, const Strand *strand);

    /* A stream's: the Os has news of a handle, as a set of OsReadiness. */
    void (*on_news)(Machine *m, int64_t handle, unsigned readiness);

    Operation *await, *cancel; /* of the resource itself */
    /* Its operations wake other tasks at most, and cannot tell a picked task from a ready one. */
    bool only_wakes;

    Operation *methods[METHOD_COUNT];
} ResourceType;

/* In a ResourceType: RESOURCE_VALUES(Channel, buffer, 1). */
#define RESOURCE_VALUES(type, first, count) \
    .first_value = offsetof(type, first), .value_count = (count)

#define RESOURCE_DECLARATION(constant, type) extern const ResourceType type;
RESOURCE_KINDS(RESOURCE_DECLARATION)

static inline bool kind_is_resource(Kind kind) {
    return kind > KIND_FREE;
}

static inline const ResourceType *resource_type(Kind kind) {
#define RESOURCE_ROW(constant, type) &(type),
    static const ResourceType *const types[] = {RESOURCE_KINDS(RESOURCE_ROW)};
    assert(kind_is_resource(kind));
    return types[kind - KIND_FREE - 1];
}

/* For any value: one that is no resource has a type without hooks. */
static inline const ResourceType *resource_type_of(Value value) {
    static const ResourceType none = {0};
    return kind_is_resource(value_kind(value)) ? resource_type(value_kind(value)) : &none;
}

/* All zero but its header, so its values are none. The caller initialises its rings. */
void *resource_new(Machine *m, Kind kind, size_t size);

/* The resource of the instruction in progress. */
static inline void *resource_of(const Step *step) {
    return object_of(step->m, *step->a);
}

/* Of an operation on it. */
Footprint resource_footprint(Value resource);

/*
 * Opens an operation that may wait: it is a visible step, and a place to notice a cancellation.
 * On false the operation returns false, having changed nothing. Otherwise it ends with one of the
 * three functions below, or throws.
 */
bool resource_begin(const Step *step);
bool resource_begin_choice(const Step *step, uint32_t options);

/* Part of that: returns true if the strand is cancelled, and notices before it tries anything. */
bool resource_notices_first(Machine *m, Strand *strand);

/* The token that the method in progress was given as its last argument, or none. */
Value resource_token(const Machine *m, const Strand *strand);

/* It had no need to wait. The profile decides whether it gives way all the same. */
bool resource_done(const Step *step, Value result);

/* The same for a wait that took nothing, so a cancellation may still take its place. */
bool resource_found_set(const Step *step, Value result);

/* Likewise, but with the strand's `reason` and `value`, which a cancellation may simply discard. */
bool resource_conclude(const Step *step);

/* Ends a wait at once, with an error that it takes over. Where a wait is a promise, that is
 * rejected, and the await of it takes its turn. */
bool resource_fail(const Step *step, Value error);

/* Suspends at the end of `ring`. A timer in the strand's `value` also ends the wait, with none. */
bool resource_wait(const Step *step, Link *ring);

/* The strand that has waited longest, or NULL. */
static inline Strand *resource_first_waiter(const Machine *m, const Link *ring) {
    return ring_is_empty(&m->heap, ring) ? NULL : (Strand *)job_of(link_next(&m->heap, ring));
}

/* These take a waiter off its ring and wake it. Its operation gives a result, throws an error,
 * or runs again from its start. They take over the value. */
void resource_serve(Machine *m, Strand *waiter, Value result);
void resource_refuse(Machine *m, Strand *waiter, Value error);
void resource_retry(Machine *m, Strand *waiter);

/* Ends an instruction that has woken all the waiters of a promise or event, who were queued since
 * the mark. The first of them may go on at once. */
bool resource_end_signal(const Step *step, const Link *mark, uint8_t variant);

/* Ends the instruction with a list of the two values, which it takes over. */
bool resource_give_pair(const Step *step, Value first, Value second);

/* Tells `async for` that there is no further item. A program never sees it. */
#define VALUE_END value_uncounted(KIND_NONE, 1)

/* What a stream that has ended gives to the instruction in progress in this frame. */
static inline Value stream_end(const Machine *m, const Frame *consumer) {
    Instruction request = m->code[consumer->pc];
    if (request.op == OP_BUILTIN && request.c == PRIMITIVE_RESUME)
        return value_uncounted(KIND_PENDING, 0);
    return request.op == OP_NEXT_ITEM ? VALUE_END : VALUE_NONE;
}

/* key.c, for `put_key`. A reference names a strand or another object without counting it. */
const Machine *key_machine(const KeyWalk *walk);
void key_put(KeyWalk *walk, uint32_t word);
void key_put_deadline(KeyWalk *walk, Time deadline); /* as the time that is left */
void key_put_ref(KeyWalk *walk, Ref ref);
void key_put_ring(KeyWalk *walk, const Link *ring);

/* The machine's side. */

/* The wait as the cancellation traits see it. */
Wait resource_wait_class(const Machine *m, const Strand *waiter);
bool resource_ignores_cancel(const Machine *m, const Strand *strand);
void resource_interrupt(Machine *m, Strand *waiter);
void resource_resume(Machine *m, Strand *waiter);
void forfeit_step(Machine *m, Strand *waiter);

#endif
