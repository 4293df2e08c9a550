/* channel(n): a bounded queue. A waiting sender keeps its value in the register after A. */
#include "toolkit/channel.h"

#include <string.h>

#include "toolkit/toolkit.h"

static const char CLOSED[] = "the channel is closed";

static Value end_new(Machine *m, Kind kind, Value channel) {
    ChannelEnd *end = resource_new(m, kind, sizeof *end);
    end->channel = channel;
    return value_of(m, end);
}

static const ToolkitRules *rules_of_channel(const Machine *m, const Channel *channel) {
    return &rules_of(m, channel->variant)->toolkit;
}

bool builtin_channel(const Step *step) {
    Machine *m = step->m;
    if (!value_is_integer(*step->a))
        return STEP_FAIL(step, "channel needs an integer capacity, not %s", value_noun(*step->a));
    int64_t capacity = integer_of(&m->heap, *step->a);
    if (capacity < 0)
        return STEP_FAIL(step, "channel needs a capacity of 0 or more");

    Channel *channel = resource_new(m, KIND_CHANNEL, sizeof *channel);
    bool is_bounded = capacity < UINT32_MAX && !step_rules(step)->toolkit.channel_is_unbounded;
    channel->capacity = is_bounded ? (uint32_t)capacity : UINT32_MAX;
    channel->variant = variant_at(m, step->frame);
    ring_init(&m->heap, &channel->senders);
    ring_init(&m->heap, &channel->receivers);
    return resource_give_pair(step, end_new(m, KIND_SENDER, value_of(m, channel)),
                              end_new(m, KIND_RECEIVER, retain(m, value_of(m, channel))));
}

/* With no room at all, a value can only go from hand to hand. */
static Decision wake_rule(const Machine *m, const Channel *channel) {
    return channel->capacity ? rules_of_channel(m, channel)->channel_wake : CHANNEL_HANDS_OVER;
}

void channel_wake_receiver(Machine *m, Channel *channel) {
    Strand *receiver = resource_first_waiter(m, &channel->receivers);
    if (!receiver || channel->object.flags & CHANNEL_PROMISED)
        return;
    Decision decision = decide_for(m, channel->variant, RULE_WAKE, wake_rule(m, channel), receiver);
    if (decision == CHANNEL_HANDS_OVER) {
        resource_serve(m, receiver, fifo_pop(m, &channel->items));
        return;
    }
    if (decision == CHANNEL_RESERVES)
        channel->object.flags |= CHANNEL_PROMISED;
    resource_retry(m, receiver);
}

/* A woken receiver has had its turn, or has given it up. */
static void pass_turn(Machine *m, Channel *channel) {
    channel->object.flags &= ~CHANNEL_PROMISED;
    if (channel->items.count > 0)
        channel_wake_receiver(m, channel);
}

void channel_wake_sender(Machine *m, Channel *channel) {
    Strand *sender = resource_first_waiter(m, &channel->senders);
    if (!sender)
        return;
    Decision decision = decide_for(m, channel->variant, RULE_WAKE, wake_rule(m, channel), sender);
    if (decision == CHANNEL_HANDS_OVER) {
        fifo_push(m, &channel->items, take(operand_a(m, sender) + 1));
        resource_serve(m, sender, VALUE_NONE);
        return;
    }
    channel->reserved += decision == CHANNEL_RESERVES;
    resource_retry(m, sender);
}

static void release_reservation(const Machine *m, Channel *channel) {
    channel->reserved -= wake_rule(m, channel) == CHANNEL_RESERVES;
}

/* Returns false if none is waiting. */
static bool wake_one_to_close(Machine *m, Channel *channel) {
    Strand *receiver = resource_first_waiter(m, &channel->receivers);
    if (receiver)
        resource_retry(m, receiver);
    return receiver;
}

static bool send(const Step *step) {
    Machine *m = step->m;
    Channel *channel = channel_of(m, resource_of(step));
    if (!resource_begin(step))
        return false;
    if (m->is_retry)
        release_reservation(m, channel);
    if (channel->object.flags & CHANNEL_CLOSED) {
        if (rules_of_channel(m, channel)->close_wakes_one)
            wake_one_to_close(m, channel);
        return rules_of_channel(m, channel)->closed_send_discards
                   ? resource_done(step, VALUE_NONE)
                   : resource_fail(step, string_new(&m->heap, CLOSED, strlen(CLOSED)));
    }
    if (channel->capacity ? !channel_has_room(channel)
                          : ring_is_empty(&m->heap, &channel->receivers))
        return resource_wait(step, &channel->senders);
    fifo_push(m, &channel->items, take(step->a + 1));
    channel_wake_receiver(m, channel);
    return resource_done(step, VALUE_NONE);
}

/* What is in the queue can still be received. Swift 6.0's AsyncStream expects one reader, and
 * leaves the others waiting. */
static void close_channel(Machine *m, Channel *channel, bool wakes_one) {
    channel->object.flags = (channel->object.flags & ~CHANNEL_PROMISED) | CHANNEL_CLOSED;
    while (wake_one_to_close(m, channel) && !wakes_one)
        continue;
    for (Strand *sender; (sender = resource_first_waiter(m, &channel->senders));)
        if (rules_of_channel(m, channel)->closed_send_discards)
            resource_serve(m, sender, VALUE_NONE);
        else
            resource_refuse(m, sender, string_new(&m->heap, CLOSED, strlen(CLOSED)));
}

/* As an AsyncStream does. */
static void close_on_cancel(Machine *m, void *end, Strand *receiver) {
    Channel *channel = channel_of(m, end);
    decide_for(m, channel->variant, RULE_CANCEL, RECEIVE_CLOSES_CHANNEL, receiver);
    close_channel(m, channel, rules_of_channel(m, channel)->close_wakes_one);
}

/* Tokio's receiver expects a value for the room that it has reserved, even after its own close. A
 * sender that then fails does not tell it, so it hears only when the last sender has gone. */
static bool may_get_more(const Channel *channel) {
    return !(channel->object.flags & CHANNEL_CLOSED) ||
           (channel->reserved > 0 && !(channel->object.flags & CHANNEL_HAS_NO_SENDER));
}

static bool receive(const Step *step) {
    Machine *m = step->m;
    Channel *channel = channel_of(m, resource_of(step));
    if (!resource_begin(step))
        return false;
    if (channel->object.flags & CHANNEL_IS_DISCARDED)
        return STEP_FAIL(step, "%s", CLOSED);
    if (step->strand->cancel == CANCEL_THROW && !m->is_retry &&
        resource_ignores_cancel(m, step->strand))
        close_on_cancel(m, resource_of(step), step->strand);
    bool is_promised = channel->object.flags & CHANNEL_PROMISED;
    if (is_promised && !m->is_retry)
        return resource_wait(step, &channel->receivers);
    if (channel->capacity == 0 && channel->items.count == 0)
        channel_wake_sender(m, channel);
    if (channel->items.count > 0) {
        Value item = fifo_pop(m, &channel->items);
        if (is_promised)
            pass_turn(m, channel);
        if (channel_has_room(channel))
            channel_wake_sender(m, channel);
        return resource_done(step, item);
    }
    bool takes_place = rules_of_channel(m, channel)->close_wakes_one && !m->is_retry;
    if (may_get_more(channel) || (takes_place && wake_one_to_close(m, channel)))
        return resource_wait(step, &channel->receivers);
    step->strand->value = stream_end(m, step->frame);
    return resource_conclude(step);
}

static void close_end(Machine *m, void *end, bool wakes_one) {
    Channel *channel = channel_of(m, end);
    if (((Object *)end)->kind == KIND_SENDER)
        channel->object.flags |= CHANNEL_HAS_NO_SENDER;
    close_channel(m, channel, wakes_one);
}

static void lose_end(Machine *m, void *end) {
    close_end(m, end, false);
}

static bool close_by_hand(const Step *step) {
    Machine *m = step->m;
    Channel *channel = channel_of(m, resource_of(step));
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    if (value_is(*step->a, KIND_RECEIVER) &&
        rules_of_channel(m, channel)->receiver_close_discards) {
        channel->object.flags |= CHANNEL_IS_DISCARDED;
        while (channel->items.count > 0)
            release(m, fifo_pop(m, &channel->items));
    }
    close_end(m, resource_of(step), rules_of_channel(m, channel)->close_wakes_one);
    return step_result(step, VALUE_NONE);
}

static bool send_ignores_cancel(const Machine *m, const void *end) {
    return rules_of_channel(m, channel_of(m, end))->channel_is_unbounded;
}

static bool receive_ignores_cancel(const Machine *m, const void *end) {
    return rules_of_channel(m, channel_of(m, end))->cancelled_receive == RECEIVE_CLOSES_CHANNEL;
}

static void abandon_receive(Machine *m, void *end, Strand *receiver) {
    Channel *channel = channel_of(m, end);
    if (receiver->cancel == CANCEL_THROW)
        decide_for(m, channel->variant, RULE_CANCEL, RECEIVE_IS_ABANDONED, receiver);
}

static void forfeit_room(Machine *m, void *end, Strand *sender) {
    Channel *channel = channel_of(m, end);
    if (!(sender->object.flags & STRAND_RETRIES))
        return;
    release_reservation(m, channel);
    if (channel_has_room(channel))
        channel_wake_sender(m, channel);
}

static void forfeit_item(Machine *m, void *end, Strand *receiver) {
    Channel *channel = channel_of(m, end);
    if (!(receiver->object.flags & STRAND_RETRIES))
        fifo_put_back(m, &channel->items, take(&receiver->value));
    pass_turn(m, channel);
}

static void put_key(KeyWalk *walk, const void *resource) {
    const Channel *channel = resource;
    key_put(walk, channel->capacity);
    key_put(walk, channel->reserved);
    key_put(walk, channel->variant);
    key_put_ring(walk, &channel->senders);
    key_put_ring(walk, &channel->receivers);
}

static const char *awaited_room(const Machine *m, const void *end, const Strand *sender) {
    const Channel *channel = channel_of(m, end);
    (void)sender;
    if (channel->capacity == 0)
        return "a receiver to take its value";
    return channel->items.count < channel->capacity ? "its turn to send on a channel"
                                                    : "room in a full channel";
}

static const char *awaited_item(const Machine *m, const void *end, const Strand *receiver) {
    (void)receiver;
    return channel_of(m, end)->items.count > 0
               ? "its turn to receive from a channel"
               : "a value from an empty channel, which still has a sender";
}

const ResourceType channel_type = {
    .noun = "a channel",
    RESOURCE_VALUES(Channel, items.first, 1),
    .put_key = put_key,
};

const ResourceType sender_type = {
    .noun = "a sender",
    .awaited = awaited_room,
    RESOURCE_VALUES(ChannelEnd, channel, 1),
    .lose = lose_end,
    .only_wakes = true,
    .on_forfeit = forfeit_room,
    .ignores_cancel = send_ignores_cancel,
    .methods = {[METHOD_SEND] = send, [METHOD_CLOSE] = close_by_hand},
};

const ResourceType receiver_type = {
    .noun = "a receiver",
    .awaited = awaited_item,
    RESOURCE_VALUES(ChannelEnd, channel, 1),
    .lose = lose_end,
    .only_wakes = true,
    .on_forfeit = forfeit_item,
    .on_interrupt = abandon_receive,
    .ignores_cancel = receive_ignores_cancel,
    .on_ignored_cancel = close_on_cancel,
    .methods = {[METHOD_RECV] = receive, [METHOD_NEXT] = receive, [METHOD_CLOSE] = close_by_hand},
};
