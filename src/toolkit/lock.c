/* mutex() and sync_mutex(): a lock that suspends its task, and one that blocks its worker. */
#include "scheduler/scheduler.h"
#include "tasks/describe.h"
#include "toolkit/toolkit.h"

enum {
    LOCK_HELD = 1 << 0,
    LOCK_OFFERED = 1 << 1, /* a waiter has been woken, and has yet to try again */
    LOCK_STARVED = 1 << 2, /* a waiter has been overtaken after a long wait */
};

typedef struct {
    Object object;
    Link waiters;
    Time waited_since; /* under `lock-wake = retry` */
    Ref starved;       /* the waiter that made it LOCK_STARVED, while that waits */
    uint32_t ghosts;   /* cancelled waiters that keep their place at the front until they run */
    uint8_t variant;

    /* For people. The holder may have been stopped, and be gone. */
    uint32_t holder_id, holder_routine, site;
} Lock;

static bool give_lock(const Step *step, Kind kind) {
    Lock *lock = resource_new(step->m, kind, sizeof *lock);
    lock->variant = variant_at(step->m, step->frame);
    ring_init(&step->m->heap, &lock->waiters);
    return step_result(step, value_of(step->m, lock));
}

bool builtin_mutex(const Step *step) {
    return give_lock(step, KIND_MUTEX);
}

bool builtin_sync_mutex(const Step *step) {
    return give_lock(step, KIND_SYNC_MUTEX);
}

static void grant(const Machine *m, Lock *lock, const Strand *holder) {
    lock->object.flags |= LOCK_HELD;
    lock->holder_id = holder->id;
    lock->holder_routine = holder->routine;
    lock->site = strand_address(m, holder);
}

static void note_wait(const Machine *m, Lock *mutex, const Strand *waiter) {
    if (!m->is_retry && ring_is_empty(&m->heap, &mutex->waiters))
        mutex->waited_since = m->state->now;
    if (m->is_retry && mutex->waited_since < m->state->now) {
        mutex->object.flags |= LOCK_STARVED;
        mutex->starved = ref_of(m, waiter);
    }
}

static bool lock_mutex(const Step *step, Lock *mutex) {
    Machine *m = step->m;
    if (!resource_begin(step))
        return false;
    if (m->is_retry)
        mutex->object.flags &= ~LOCK_OFFERED;
    bool has_line = mutex->ghosts && !ring_is_empty(&m->heap, &mutex->waiters);
    if (mutex->object.flags & LOCK_HELD || has_line) {
        note_wait(m, mutex, step->strand);
        return resource_wait(step, &mutex->waiters);
    }
    grant(m, mutex, step->strand);
    return resource_done(step, VALUE_NONE);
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

static void forget_waiter(Machine *m, void *resource, Strand *waiter) {
    Lock *mutex = resource;
    if (mutex->starved == ref_of(m, waiter))
        mutex->starved = 0;
    if (rules_of(m, mutex->variant)->toolkit.lock_keeps_line &&
        waiter->link.previous == ref_of(m, &mutex->waiters)) {
        mutex->ghosts++;
        waiter->object.flags |= STRAND_RETRIES;
    }
}

static void offer(Machine *m, Lock *mutex) {
    if (!(mutex->object.flags & LOCK_HELD))
        promote_starved(m, mutex);
    Strand *waiter = resource_first_waiter(m, &mutex->waiters);
    if (!waiter)
        mutex->object.flags &= ~LOCK_STARVED;
    if (!waiter || mutex->ghosts || mutex->object.flags & (LOCK_HELD | LOCK_OFFERED))
        return;
    if (mutex->object.flags & LOCK_STARVED ||
        decide_for(m, mutex->variant, RULE_WAKE, rules_of(m, mutex->variant)->toolkit.lock_wake,
                   waiter) == LOCK_HANDS_OVER) {
        grant(m, mutex, waiter);
        resource_serve(m, waiter, VALUE_NONE);
    } else {
        mutex->object.flags |= LOCK_OFFERED;
        resource_retry(m, waiter);
    }
}

static void forfeit(Machine *m, void *resource, Strand *waiter) {
    Lock *mutex = resource;
    if (!(waiter->object.flags & STRAND_RETRIES))
        mutex->object.flags &= ~LOCK_HELD;
    else if (mutex->ghosts)
        mutex->ghosts--;
    else
        mutex->object.flags &= ~LOCK_OFFERED;
    offer(m, mutex);
}

static bool lock_sync_mutex(const Step *step, Lock *lock) {
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    if (lock->object.flags & LOCK_HELD)
        return strand_block(step->m, TIME_NEVER);
    grant(step->m, lock, step->strand);
    return step_result(step, VALUE_NONE);
}

bool op_lock(const Step *step) {
    bool is_async = step->instruction.c;
    if (value_is(*step->a, is_async ? KIND_MUTEX : KIND_SYNC_MUTEX))
        return (is_async ? lock_mutex : lock_sync_mutex)(step, resource_of(step));
    if (value_is(*step->a, KIND_MUTEX))
        return STEP_FAIL(step, "a mutex is locked by `async with`, not `with`");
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
    lock->object.flags &= ~LOCK_HELD;
    if (lock->object.kind == KIND_MUTEX)
        offer(m, lock);
    else
        threads_unblock_from(m, *step->a);
    return step_result(step, VALUE_NONE);
}

bool op_warn_of_lock(const Step *step) {
    warn_at(step->m, step->frame->pc, SYNC_LOCK_WARNING, (unsigned)step->instruction.c);
    return step_next(step);
}

static void put_key(KeyWalk *walk, const void *resource) {
    const Machine *m = key_machine(walk);
    const Lock *lock = resource;
    bool is_contended =
        !ring_is_empty(&m->heap, &lock->waiters) || lock->object.flags & LOCK_OFFERED;
    key_put(walk, is_contended && rules_of(m, lock->variant)->toolkit.lock_wake == LOCK_RETRIES &&
                      lock->waited_since < m->state->now);
    key_put(walk, lock->ghosts);
    key_put(walk, lock->variant);
    key_put_ring(walk, &lock->waiters);
    key_put_ref(walk, lock->starved);
    if (lock->object.flags & LOCK_HELD && bytecode_uses(m->bytecode, BUILTIN_DUMP)) {
        key_put(walk, lock->holder_id);
        key_put(walk, lock->holder_routine);
        key_put(walk, lock->site);
    }
}

static void describe(const Machine *m, Text *out, const void *resource, const Strand *waiter) {
    const Lock *lock = resource;
    text_add(out, value_noun(value_of(m, lock)));
    if (!(lock->object.flags & LOCK_HELD))
        return;
    text_add(out, " that ");
    if (lock->holder_id == waiter->id)
        text_add(out, "it");
    else
        describe_party(m, out, lock->holder_routine, lock->holder_id);
    text_printf(out, " has held since line %u", site_at(m, lock->site)->at.line);
}

const ResourceType mutex_type = {
    .noun = "a mutex",
    .put_key = put_key,
    .on_interrupt = forget_waiter,
    .on_forfeit = forfeit,
    .only_wakes = true,
    .describe_wait = describe,
};

const ResourceType sync_mutex_type = {
    .noun = "a sync_mutex",
    .put_key = put_key,
    .describe_wait = describe,
};
