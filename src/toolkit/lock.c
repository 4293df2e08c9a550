/*
 * mutex(), semaphore() and sync_mutex(). A mutex is a semaphore with one permit. A wait for either
 * suspends its task, and one for a sync_mutex blocks its worker.
 */
#include <string.h>

#include "scheduler/scheduler.h"
#include "tasks/describe.h"
#include "toolkit/toolkit.h"

enum {
    LOCK_OFFERED = 1 << 0, /* a waiter has been woken, and has yet to try again */
    LOCK_STARVED = 1 << 1, /* a waiter has been overtaken after a long wait */
};

enum { MANY_LOCKS = 7 };

static const char ORPHANED[] = "the owner of the mutex ended without releasing it";

typedef struct {
    Object object;
    Link waiters;
    uint32_t permits, most; /* that are free, and that may be */
    Time waited_since;      /* under `lock-wake = retry` */
    Ref starved;            /* the waiter that made it LOCK_STARVED, while that waits */
    /* Waiters that keep their place at the front until they run: a mutex's cancelled ones, or those
     * that a semaphore has given a permit. */
    uint32_t ghosts;
    uint8_t variant;

    /* Who took it last. That strand may have ended, and be gone. */
    uint32_t holder_id, holder_routine, site;
    Ref holder, task;
    uint32_t task_id;
} Lock;

static const ToolkitRules *rules_of_lock(const Machine *m, const Lock *lock) {
    return &rules_of(m, lock->variant)->toolkit;
}

static bool give_lock(const Step *step, Kind kind, uint32_t permits, uint32_t most) {
    Lock *lock = resource_new(step->m, kind, sizeof *lock);
    lock->permits = permits;
    lock->most = most;
    lock->variant = variant_at(step->m, step->frame);
    ring_init(&step->m->heap, &lock->waiters);
    return step_result(step, value_of(step->m, lock));
}

bool builtin_mutex(const Step *step) {
    return give_lock(step, KIND_MUTEX, 1, 1);
}

bool builtin_sync_mutex(const Step *step) {
    return give_lock(step, KIND_SYNC_MUTEX, 1, 1);
}

bool builtin_semaphore(const Step *step) {
    int64_t counts[] = {0, INT32_MAX};
    for (uint32_t i = 0; i < step->instruction.b; i++) {
        if (!value_is_integer(step->a[i]))
            return STEP_FAIL(step, "semaphore needs a number of permits, not %s",
                             value_noun(step->a[i]));
        counts[i] = integer_of(&step->m->heap, step->a[i]);
        if (counts[i] < 0 || counts[i] > INT32_MAX)
            return STEP_FAIL(step, "semaphore needs a number of permits from 0 to 2147483647");
    }
    if (counts[0] > counts[1])
        return STEP_FAIL(step, "a semaphore cannot start with more permits than its bound");
    return give_lock(step, KIND_SEMAPHORE, (uint32_t)counts[0], (uint32_t)counts[1]);
}

/* Owners. */

static const Strand *task_around(const Machine *m, const Strand *strand) {
    while (is_arm(strand))
        strand = owner_of(m, at(m, strand->parent));
    return strand;
}

static bool has_owner(const Machine *m, const Lock *lock) {
    return lock->object.kind == KIND_MUTEX && rules_of_lock(m, lock)->lock_has_owner;
}

/* NULL if it is free, or its task has ended. Whatever has that memory now has another id. */
static const Strand *owner_of_lock(const Machine *m, const Lock *lock) {
    const Strand *task = lock->permits == 0 ? at_or_null(m, lock->task) : NULL;
    bool lives = task && task->object.kind == KIND_TASK && task->id == lock->task_id &&
                 task->status != STATUS_DONE;
    return lives ? task : NULL;
}

/* Whether it has been handed to a waiter that has yet to run. */
static bool is_in_transit(const Machine *m, const Lock *lock) {
    const Strand *holder = lock->permits == 0 ? at_or_null(m, lock->holder) : NULL;
    return holder && (holder->object.kind == KIND_TASK || is_arm(holder)) &&
           holder->id == lock->holder_id && holder->status == STATUS_QUEUED &&
           holder->wait == WAIT_RESOURCE && holder->phase == PHASE_RESUME &&
           *operand_a(m, holder) == value_of(m, lock);
}

static void count_owned(const Machine *m, const Lock *lock, int change) {
    Strand *owner = has_owner(m, lock) ? at(m, lock->task) : NULL;
    if (owner && owner->locks_owned < MANY_LOCKS)
        owner->locks_owned += change;
}

/* Trio fails those who wait for a lock that can never be released. */
static void refuse_waiters_of_orphans(Machine *m) {
    Refs strands = {0};
    collect_strands(m, &strands);
    for (size_t i = 0; i < strands.count; i++) {
        Strand *strand = at(m, strands.items[i]);
        bool waits = strand->status == STATUS_WAITING && strand->wait == WAIT_RESOURCE;
        Value awaited = waits ? *operand_a(m, strand) : VALUE_NONE;
        if (value_is(awaited, KIND_MUTEX) && lock_is_orphaned(m, awaited))
            resource_refuse(m, strand, string_new(&m->heap, ORPHANED, strlen(ORPHANED)));
    }
    ARRAY_FREE(strands);
}

static void grant(const Machine *m, Lock *lock, const Strand *holder) {
    const Strand *task = task_around(m, holder);
    lock->permits--;
    lock->holder_id = holder->id;
    lock->holder_routine = holder->routine;
    lock->site = strand_address(m, holder);
    lock->holder = ref_of(m, holder);
    lock->task = ref_of(m, task);
    lock->task_id = task->id;
    count_owned(m, lock, 1);
}

/* Waking. */

/* asyncio's Semaphore gives a waiter its permit at once, but has newcomers wait until it has run.
 */
static bool grants_in_line(const Machine *m, const Lock *lock) {
    return lock->object.kind == KIND_SEMAPHORE && rules_of_lock(m, lock)->lock_keeps_line;
}

/* Those ahead of a starved waiter find that it has priority, and queue again behind it. */
static void promote_starved(Machine *m, Lock *mutex) {
    for (Strand *first; mutex->starved && (first = resource_first_waiter(m, &mutex->waiters)) &&
                        ref_of(m, first) != mutex->starved;) {
        link_remove(&m->heap, &first->link);
        ring_append(&m->heap, &mutex->waiters, &first->link);
    }
    mutex->starved = 0;
}

/* Returns whether it woke a waiter. */
static bool offer(Machine *m, Lock *lock) {
    if (lock->permits > 0)
        promote_starved(m, lock);
    Strand *waiter = resource_first_waiter(m, &lock->waiters);
    if (!waiter)
        lock->object.flags &= ~LOCK_STARVED;
    if (!waiter || lock->permits == 0 || lock->object.flags & LOCK_OFFERED ||
        (lock->ghosts && !grants_in_line(m, lock)))
        return false;
    if (!(lock->object.flags & LOCK_STARVED) &&
        decide_for(m, lock->variant, RULE_WAKE, rules_of_lock(m, lock)->lock_wake, waiter) ==
            LOCK_RETRIES) {
        lock->object.flags |= LOCK_OFFERED;
        resource_retry(m, waiter);
        return true;
    }
    grant(m, lock, waiter);
    lock->ghosts += grants_in_line(m, lock);
    if (grants_in_line(m, lock))
        resource_retry(m, waiter);
    else
        resource_serve(m, waiter, VALUE_NONE);
    return true;
}

static void offer_all(Machine *m, Lock *lock) {
    while (offer(m, lock) && lock->permits > 0)
        continue;
}

/* Taking and releasing. */

static void note_wait(const Machine *m, Lock *mutex, const Strand *waiter) {
    if (!m->is_retry && ring_is_empty(&m->heap, &mutex->waiters))
        mutex->waited_since = m->state->now;
    if (m->is_retry && mutex->waited_since < m->state->now) {
        mutex->object.flags |= LOCK_STARVED;
        mutex->starved = ref_of(m, waiter);
    }
}

static bool has_line(const Machine *m, const Lock *lock) {
    return lock->ghosts && (grants_in_line(m, lock) || !ring_is_empty(&m->heap, &lock->waiters));
}

static bool acquire(const Step *step) {
    Machine *m = step->m;
    Lock *lock = resource_of(step);
    if (!resource_begin(step))
        return false;
    if (m->is_retry && grants_in_line(m, lock)) {
        lock->ghosts--;
        offer_all(m, lock);
        return resource_done(step, VALUE_NONE);
    }
    if (m->is_retry)
        lock->object.flags &= ~LOCK_OFFERED;
    if (has_owner(m, lock) && owner_of_lock(m, lock) == task_around(m, step->strand))
        return STEP_FAIL(step, "this task already holds the mutex");
    if (lock_is_orphaned(m, *step->a))
        return STEP_FAIL(step, "%s", ORPHANED);
    if (lock->permits == 0 || has_line(m, lock)) {
        if (lock->object.kind == KIND_MUTEX)
            note_wait(m, lock, step->strand);
        return resource_wait(step, &lock->waiters);
    }
    grant(m, lock, step->strand);
    if (m->is_retry && lock->permits > 0)
        offer(m, lock);
    return resource_done(step, VALUE_NONE);
}

static bool lock_sync_mutex(const Step *step) {
    Lock *lock = resource_of(step);
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    if (lock->permits == 0)
        return strand_block(step->m, TIME_NEVER);
    grant(step->m, lock, step->strand);
    return step_result(step, VALUE_NONE);
}

bool op_lock(const Step *step) {
    bool is_async = step->instruction.c;
    bool suspends = value_is(*step->a, KIND_MUTEX) || value_is(*step->a, KIND_SEMAPHORE);
    if (is_async ? suspends : value_is(*step->a, KIND_SYNC_MUTEX))
        return (is_async ? acquire : lock_sync_mutex)(step);
    if (suspends)
        return STEP_FAIL(step, "%s is locked by `async with`, not `with`", value_noun(*step->a));
    if (value_is(*step->a, KIND_SYNC_MUTEX))
        return STEP_FAIL(step, "a sync_mutex is locked by `with`, not `async with`");
    return STEP_FAIL(step, "%s, not %s",
                     is_async ? "`async with` needs a mutex" : "`with` needs a sync_mutex",
                     value_noun(*step->a));
}

bool op_unlock(const Step *step) {
    Machine *m = step->m;
    Lock *lock = resource_of(step);
    if (must_wait(m, resource_footprint(*step->a)))
        return false;
    if (has_owner(m, lock) && owner_of_lock(m, lock) != task_around(m, step->strand))
        return STEP_FAIL(step, "this task does not hold the mutex");
    if (lock->permits >= lock->most)
        return STEP_FAIL(step, "semaphore full");
    count_owned(m, lock, -1);
    lock->permits++;
    if (lock->object.kind == KIND_SYNC_MUTEX)
        threads_unblock_from(m, *step->a);
    else
        offer(m, lock);
    return step_result(step, VALUE_NONE);
}

bool op_warn_of_lock(const Step *step) {
    warn_at(step->m, step->frame->pc, SYNC_LOCK_WARNING, (unsigned)step->instruction.c);
    return step_next(step);
}

/* For the libraries of the readers. */

LockState lock_state(const Machine *m, Value value, const Strand *asker) {
    const Lock *lock = object_of(m, value);
    LockState state = {.permits = lock->permits, .waiters = lock->ghosts};
    RING_FOR_EACH(link, &m->heap, &lock->waiters) {
        state.waiters++;
    }
    state.is_held =
        has_owner(m, lock) ? owner_of_lock(m, lock) == task_around(m, asker) : lock->permits == 0;
    return state;
}

bool lock_is_orphaned(const Machine *m, Value value) {
    const Lock *lock = object_of(m, value);
    return has_owner(m, lock) && lock->permits == 0 && !owner_of_lock(m, lock);
}

bool lock_try_acquire(Machine *m, Value value, const Strand *taker) {
    Lock *lock = object_of(m, value);
    bool is_free = lock->permits > 0 && !has_line(m, lock);
    if (is_free)
        grant(m, lock, taker);
    return is_free;
}

bool lock_move_waiter(Machine *m, Value from, Value to) {
    Strand *waiter = resource_first_waiter(m, &((Lock *)object_of(m, from))->waiters);
    if (!waiter)
        return false;
    link_remove(&m->heap, &waiter->link);
    ring_append(&m->heap, &((Lock *)object_of(m, to))->waiters, &waiter->link);
    store(m, operand_a(m, waiter), retain(m, to));
    return true;
}

/* Cancellation. */

static void forget_waiter(Machine *m, void *resource, Strand *waiter) {
    Lock *mutex = resource;
    if (mutex->starved == ref_of(m, waiter))
        mutex->starved = 0;
    bool is_by_token = waiter->reason == REASON_THROW;
    if (rules_of_lock(m, mutex)->lock_keeps_line && mutex->object.kind == KIND_MUTEX &&
        !is_by_token && waiter->link.previous == ref_of(m, &mutex->waiters)) {
        mutex->ghosts++;
        waiter->object.flags |= STRAND_RETRIES;
    }
}

static void forfeit(Machine *m, void *resource, Strand *waiter) {
    Lock *lock = resource;
    bool retries = waiter->object.flags & STRAND_RETRIES;
    if ((!retries || grants_in_line(m, lock)) && lock->permits < lock->most)
        lock->permits++;
    if (retries && lock->ghosts)
        lock->ghosts--;
    else if (retries)
        lock->object.flags &= ~LOCK_OFFERED;
    offer_all(m, lock);
}

/* The types. */

static void put_key(KeyWalk *walk, const void *resource) {
    const Machine *m = key_machine(walk);
    const Lock *lock = resource;
    bool is_contended =
        !ring_is_empty(&m->heap, &lock->waiters) || lock->object.flags & LOCK_OFFERED;
    bool has_waited = is_contended && rules_of_lock(m, lock)->lock_wake == LOCK_RETRIES &&
                      lock->waited_since < m->state->now;
    key_put(walk, lock->permits << 1 | has_waited);
    key_put(walk, lock->ghosts << 8 | lock->variant);
    key_put_ring(walk, &lock->waiters);
    key_put_ref(walk, lock->starved);
    if (lock->object.kind == KIND_SEMAPHORE)
        key_put(walk, lock->most);
    if (has_owner(m, lock))
        key_put_ref(walk, owner_of_lock(m, lock) ? lock->task : 0);
    if (lock->permits == 0 && bytecode_uses(m->bytecode, BUILTIN_DUMP)) {
        key_put(walk, lock->holder_id);
        key_put(walk, lock->holder_routine);
        key_put(walk, lock->site);
    }
}

static void describe(const Machine *m, Text *out, const void *resource, const Strand *waiter) {
    const Lock *lock = resource;
    bool is_semaphore = lock->object.kind == KIND_SEMAPHORE;
    text_add(out, value_noun(value_of(m, lock)));
    if (m->state->ending == ENDING_DEADLOCK && lock->permits > 0 &&
        lock->object.flags & LOCK_OFFERED)
        text_add(out, " that is free, but has woken another waiter");
    if (lock->permits > 0 || !lock->task)
        return;
    if (m->state->ending == ENDING_DEADLOCK && is_in_transit(m, lock)) {
        text_add(out, " that has been handed to ");
        describe_party(m, out, lock->holder_routine, lock->holder_id);
        return;
    }
    text_add(out, is_semaphore ? " whose last permit " : " that ");
    if (lock->holder_id == waiter->id)
        text_add(out, "it");
    else
        describe_party(m, out, lock->holder_routine, lock->holder_id);
    text_printf(out, is_semaphore ? " took at line %u" : " has held since line %u",
                site_at(m, lock->site)->at.line);
}

#define ASYNC_LOCK_HOOKS \
    .put_key = put_key, .on_interrupt = forget_waiter, .on_forfeit = forfeit, .only_wakes = true, \
    .describe_wait = describe, \
    .methods = {[METHOD_ACQUIRE] = acquire, [METHOD_RELEASE] = op_unlock}

const ResourceType mutex_type = {
    .noun = "a mutex", .on_owner_end = refuse_waiters_of_orphans, ASYNC_LOCK_HOOKS};
const ResourceType semaphore_type = {.noun = "a semaphore", ASYNC_LOCK_HOOKS};
const ResourceType sync_mutex_type = {
    .noun = "a sync_mutex",
    .put_key = put_key,
    .describe_wait = describe,
};
