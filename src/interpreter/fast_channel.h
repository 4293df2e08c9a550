/* Fast paths for a send or a receive that neither waits nor gives way. The rules that they shorten
 * are the methods in toolkit/channel.c, and op_next_item and op_unless_item in generator.c. */
#ifndef AWAITLAB_INTERPRETER_FAST_CHANNEL_H
#define AWAITLAB_INTERPRETER_FAST_CHANNEL_H

#include "interpreter/cursor.h"
#include "toolkit/channel.h"
#include "toolkit/toolkit.h"

/* NULL unless register A is an end of that kind, and resource_begin would have nothing to do. */
ALWAYS_INLINE Channel *prompt_channel(const Cursor *c, Kind end) {
    const Machine *m = c->m;
    Value value = c->r[c->ip->a];
    bool is_prompt = m->unwatched && m->worker->spent < m->prompt_operations &&
                     !c->strand->cancel && !(c->strand->object.flags & STRAND_RETRIES);
    return is_prompt && value_is(value, end) ? channel_of(m, object_of(m, value)) : NULL;
}

ALWAYS_INLINE Flow end_prompt_operation(Cursor *c, Value result) {
    spend_budget(c->m);
    c->m->fuel--;
    return set_a(c, result);
}

ALWAYS_INLINE Flow send_item(Cursor *c) {
    Machine *m = c->m;
    Channel *channel = prompt_channel(c, KIND_SENDER);
    if (!channel || !channel_has_room(channel) || channel->object.flags & CHANNEL_CLOSED ||
        m->heap.exhausted || !goes_unpaused(m))
        return FLOW_GENERAL;
    fifo_push(m, &channel->items, take(&c->r[c->ip->a + 1]));
    if (!ring_is_empty(&m->heap, &channel->receivers))
        channel_wake_receiver(m, channel);
    return end_prompt_operation(c, VALUE_NONE);
}

ALWAYS_INLINE Flow receive_item(Cursor *c) {
    Machine *m = c->m;
    Channel *channel = prompt_channel(c, KIND_RECEIVER);
    if (!channel || channel->items.count == 0 || channel->object.flags & CHANNEL_PROMISED ||
        !goes_unpaused(m))
        return FLOW_GENERAL;
    Value item = fifo_pop(m, &channel->items);
    if (!ring_is_empty(&m->heap, &channel->senders) && channel_has_room(channel))
        channel_wake_sender(m, channel);
    return end_prompt_operation(c, item);
}

ALWAYS_INLINE Flow method(Cursor *c) {
    /* One more argument would be a token. */
    if (c->ip->c == METHOD_SEND && c->ip->b == 2)
        return send_item(c);
    return c->ip->c == METHOD_RECV && c->ip->b == 1 ? receive_item(c) : FLOW_GENERAL;
}

ALWAYS_INLINE Flow unless_item(Cursor *c) {
    return c->r[c->ip->a] == VALUE_END ? FLOW_GENERAL : next(c);
}

#endif
