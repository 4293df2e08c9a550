/* Variables and loops. These instructions are so simple that they have no separate operation. */
#ifndef AWAITLAB_INTERPRETER_BASIC_H
#define AWAITLAB_INTERPRETER_BASIC_H

#include "interpreter/cursor.h"
#include "interpreter/primitives.h"
#include "scheduler/scheduler.h"

ALWAYS_INLINE Value *global(const Cursor *c) {
    return &((Items *)object_of(c->m, c->m->state->globals))->values[c->ip->c];
}

ALWAYS_INLINE Value *cell(const Cursor *c) {
    return &((Box *)object_of(c->m, c->r[c->ip->b]))->value;
}

ALWAYS_INLINE Flow get_shared(Cursor *c, const Value *place) {
    if (c->m->concurrent && must_wait(c->m, FOOTPRINT_READ))
        return leave(c);
    return set_a(c, retain(c->m, *place));
}

ALWAYS_INLINE Flow set_shared(Cursor *c, Value *place) {
    if (c->m->concurrent && must_wait(c->m, FOOTPRINT_WRITE))
        return leave(c);
    return put(c, place, take(&c->r[c->ip->a]));
}

ALWAYS_INLINE Flow loop(Cursor *c) {
    if (UNLIKELY(c->m->fuel <= c->m->fuel_to_check_in || c->m->state->busy.until_look < TURN_TIME))
        return FLOW_TURN;
    c->m->fuel--;
    busy_charge(c->m, TURN_TIME);
    return jump(c);
}

ALWAYS_INLINE Flow for_range(Cursor *c) {
    Value *range = &c->r[c->ip->a];
    int64_t current = (int64_t)range[0];
    int64_t end = (int64_t)range[1];
    int64_t stride = (int64_t)range[2] - 1;
    if (stride > 0 ? current >= end : current <= end)
        return next(c);
    Value old = c->r[c->ip->b];
    range[0] = (Value)(current + stride);
    c->r[c->ip->b] = (Value)current;
    discard(c, old);
    return loop(c);
}

ALWAYS_INLINE Flow unless_sort(Cursor *c) {
    bool is_of_sort = c->ip->b >> sort_of(c->r[c->ip->a]) & 1;
    consume(c, c->ip->a);
    return is_of_sort ? next(c) : jump(c);
}

#endif
