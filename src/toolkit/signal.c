/* event() and token(): one-shot signals. A token also makes checks and sleeps throw. */
#include "scheduler/scheduler.h"
#include "tasks/deadline.h"
#include "tasks/describe.h"
#include "toolkit/toolkit.h"

enum { EVENT_ABANDONED = 1 << 2 }; /* a wait for it was cancelled */

typedef struct {
    Object object;
    Link waiters;
    uint8_t variant;
} Signal;

static bool give_signal(const Step *step, Kind kind) {
    Signal *signal = resource_new(step->m, kind, sizeof *signal);
    ring_init(&step->m->heap, &signal->waiters);
    signal->variant = variant_at(step->m, step->frame);
    return step_result(step, value_of(step->m, signal));
}

bool builtin_event(const Step *step) {
    return give_signal(step, KIND_EVENT);
}

bool builtin_token(const Step *step) {
    return give_signal(step, KIND_TOKEN);
}

/* Ends the sends, receives and other waits that were given the token. Returns the newest task that
 * waited for an event, which C# lets go on inside the cancel; or NULL. */
static Strand *refuse_guarded_waits(Machine *m, Value token) {
    Strand *inline_waiter = NULL;
    collect_strands(m, &m->pending);
    for (size_t i = 0; i < m->pending.count; i++) {
        Strand *waiter = at(m, m->pending.items[i]);
        if (waiter->status != STATUS_WAITING || waiter->wait != WAIT_RESOURCE ||
            resource_token(m, waiter) != token)
            continue;
        waiter->reason = REASON_THROW;
        waiter->site = strand_address(m, waiter);
        resource_interrupt(m, waiter);
        waiter->value = m->cancelled;
        const Link *mark = queue_mark(m);
        strand_wake(m, waiter);
        if (value_is(*operand_a(m, waiter), KIND_EVENT) && strand_first_woken(m, mark))
            inline_waiter = strand_first_woken(m, mark);
    }
    return m->rules.toolkit.waiter_start == WAITER_RUNS_INLINE ? inline_waiter : NULL;
}

static bool set(const Step *step) {
    Machine *m = step->m;
    Signal *signal = resource_of(step);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    signal->object.flags |= SIGNAL_SET;
    Link *mark = queue_mark(m);
    for (Strand *waiter; (waiter = resource_first_waiter(m, &signal->waiters));)
        if (value_is(waiter->value, KIND_TIMER))
            resource_refuse(m, waiter, m->cancelled);
        else
            resource_serve(m, waiter, VALUE_NONE);
    if (signal->object.kind == KIND_EVENT)
        return resource_end_signal(step, mark, signal->variant);
    Strand *inline_waiter =
        signal->object.flags & TOKEN_GUARDS ? refuse_guarded_waits(m, *step->a) : NULL;
    queue_tie_waiters(m, mark);
    step_result(step, VALUE_NONE);
    if (inline_waiter)
        strand_run_inline(m, inline_waiter);
    return !inline_waiter;
}

static bool wait_until_set(const Step *step) {
    Signal *signal = resource_of(step);
    if (!resource_begin(step))
        return false;
    return signal->object.flags & SIGNAL_SET ? resource_found_set(step, VALUE_NONE)
                                             : resource_wait(step, &signal->waiters);
}

/* To the runtime, what a token throws is an error like any other. */
static bool throw_cancelled(const Step *step) {
    return unwind_begin(step->m, step->strand, REASON_THROW, step->m->cancelled);
}

static bool check(const Step *step) {
    if (must_wait(step->m, FOOTPRINT_READ))
        return false;
    const Signal *token = resource_of(step);
    return token->object.flags & SIGNAL_SET ? throw_cancelled(step) : step_result(step, VALUE_NONE);
}

bool sleep_with_token(const Step *step) {
    Machine *m = step->m;
    if (!value_is(step->a[1], KIND_TOKEN))
        return STEP_FAIL(step, "sleep needs a token after its duration, not %s",
                         value_noun(step->a[1]));
    Signal *token = object_of(m, step->a[1]);
    if (token->object.flags & SIGNAL_SET)
        return resource_fail(step, m->cancelled);
    Time delay = deadline_time_left(m, *step->a);
    if (delay == 0 && step_rules(step)->toolkit.sleep_zero[m->option] != ZERO_SETS_TIMER)
        return sleep_for(step, delay);

    report_sleep(m, NO_DECISION, delay);
    step->strand->value = deadline_set_timer(m, *step->a, delay, step->strand);
    store(m, step->a, take(&step->a[1]));
    return resource_wait(step, &token->waiters);
}

/* Only the library asks, so no other program has its states told apart by this. */
static void note_abandoned(Machine *m, void *event, Strand *waiter) {
    (void)waiter;
    if (bytecode_uses(m->bytecode, BUILTIN_IS_ABANDONED))
        ((Object *)event)->flags |= EVENT_ABANDONED;
}

bool builtin_is_abandoned(const Step *step) {
    const Object *event = resource_of(step);
    return !must_wait(step->m, FOOTPRINT_READ) &&
           step_result(step, value_boolean(event->flags & EVENT_ABANDONED));
}

static void put_key(KeyWalk *walk, const void *signal) {
    key_put_ring(walk, &((const Signal *)signal)->waiters);
    key_put(walk, ((const Signal *)signal)->variant);
}

static const char *awaited_token(const Machine *m, const void *token, const Strand *waiter) {
    (void)m, (void)token;
    return value_is(waiter->value, KIND_TIMER) ? "a timer or a token" : "a token";
}

const ResourceType event_type = {
    .noun = "an event",
    .on_interrupt = note_abandoned,
    .put_key = put_key,
    .methods = {[METHOD_SET] = set, [METHOD_WAIT] = wait_until_set},
};

const ResourceType token_type = {
    .noun = "a token",
    .put_key = put_key,
    .awaited = awaited_token,
    .cancel = set,
    .methods = {[METHOD_CHECK] = check, [METHOD_WAIT] = wait_until_set},
};
