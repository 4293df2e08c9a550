/* A channel's objects, which the dispatch loop's fast paths share with channel.c. */
#ifndef AWAITLAB_TOOLKIT_CHANNEL_H
#define AWAITLAB_TOOLKIT_CHANNEL_H

#include "toolkit/fifo.h"

enum {
    CHANNEL_CLOSED = 1 << 0,
    CHANNEL_PROMISED =
        1 << 1, /* a woken receiver has the next turn, and newcomers wait behind it */
    CHANNEL_HAS_NO_SENDER = 1 << 2,
    CHANNEL_IS_DISCARDED = 1 << 3, /* by its receiver, along with the queue */
};

typedef struct {
    Object object;
    Fifo items;
    Link senders, receivers;
    uint8_t variant;
    uint32_t capacity;
    uint32_t reserved; /* for senders that have been woken */
} Channel;

/* A sender or a receiver. Copies of one share it, so it goes with the last of them. */
typedef struct {
    Object object;
    Value channel;
} ChannelEnd;

static inline Channel *channel_of(const Machine *m, const ChannelEnd *end) {
    return object_of(m, end->channel);
}

ALWAYS_INLINE bool channel_has_room(const Channel *channel) {
    return channel->items.count + channel->reserved < channel->capacity;
}

/* Each wakes the one that has waited longest, if any: there must be an item, or room, for it. */
void channel_wake_receiver(Machine *m, Channel *channel);
void channel_wake_sender(Machine *m, Channel *channel);

#endif
