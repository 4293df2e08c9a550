/* The primitives that look into groups, locks and channels, or use them without waiting. */
#include "base/memory.h"
#include "interpreter/primitives.h"
#include "toolkit/channel.h"
#include "toolkit/toolkit.h"

#define VALUE_PENDING value_uncounted(KIND_PENDING, 0)

/* Opens a visible step on a resource of one of two kinds. */
static bool begin_on(const Step *step, Kind kind, Kind other_kind) {
    if (!value_is(*step->a, kind) && !value_is(*step->a, other_kind))
        return STEP_FAIL(step, "this cannot be done with %s", value_noun(*step->a));
    return !must_wait(step->m, FOOTPRINT_ANY);
}

static bool begin_on_lock(const Step *step) {
    return begin_on(step, KIND_MUTEX, KIND_SEMAPHORE);
}

bool primitive_group_state(const Step *step) {
    if (!begin_on(step, KIND_GROUP, KIND_GROUP))
        return false;
    GroupState state = group_state(step->m, *step->a);
    Value items[] = {value_small(state.tasks), value_small(state.errors),
                     value_boolean(state.is_aborted), value_boolean(state.is_closing)};
    return step_result(step, list_of(&step->m->heap, items, COUNT_OF(items)));
}

bool primitive_lock_state(const Step *step) {
    if (!begin_on_lock(step))
        return false;
    LockState state = lock_state(step->m, *step->a, step->strand);
    return resource_give_pair(step, value_small(state.permits), value_small(state.waiters));
}

bool primitive_holds(const Step *step) {
    return begin_on_lock(step) &&
           step_result(step, value_boolean(lock_state(step->m, *step->a, step->strand).is_held));
}

/* It takes no step: only a profile with one thread has owners. */
bool primitive_is_orphaned(const Step *step) {
    bool is_orphaned = value_is(*step->a, KIND_MUTEX) && lock_is_orphaned(step->m, *step->a);
    return step_result(step, value_boolean(is_orphaned));
}

bool primitive_try_acquire(const Step *step) {
    return begin_on_lock(step) &&
           step_result(step, value_boolean(lock_try_acquire(step->m, *step->a, step->strand)));
}

bool primitive_move_waiter(const Step *step) {
    if (!value_is(step->a[1], KIND_MUTEX))
        return STEP_FAIL(step, "%s is not a mutex", value_noun(step->a[1]));
    return begin_on_lock(step) &&
           step_result(step, value_boolean(lock_move_waiter(step->m, step->a[0], step->a[1])));
}

bool primitive_try_send(const Step *step) {
    Machine *m = step->m;
    if (!begin_on(step, KIND_SENDER, KIND_SENDER))
        return false;
    Channel *channel = channel_of(m, resource_of(step));
    if (channel->object.flags & CHANNEL_CLOSED)
        return step_result(step, VALUE_NONE);
    if (channel->capacity ? !channel_has_room(channel)
                          : ring_is_empty(&m->heap, &channel->receivers))
        return step_result(step, VALUE_PENDING);
    fifo_push(m, &channel->items, take(step->a + 1));
    channel_wake_receiver(m, channel);
    return step_result(step, value_boolean(true));
}

bool primitive_try_receive(const Step *step) {
    Machine *m = step->m;
    if (!begin_on(step, KIND_RECEIVER, KIND_RECEIVER))
        return false;
    Channel *channel = channel_of(m, resource_of(step));
    if (channel->object.flags & CHANNEL_PROMISED)
        return step_result(step, VALUE_PENDING);
    if (channel->capacity == 0 && channel->items.count == 0)
        channel_wake_sender(m, channel);
    if (channel->items.count == 0)
        return step_result(step,
                           channel->object.flags & CHANNEL_CLOSED ? VALUE_NONE : VALUE_PENDING);
    Value item = fifo_pop(m, &channel->items);
    if (channel_has_room(channel))
        channel_wake_sender(m, channel);
    return step_result(step, item);
}
