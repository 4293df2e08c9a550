/* The kinds of object that the toolkit adds. tasks/resource.h says what each has to provide. */
#ifndef AWAITLAB_HEAP_RESOURCE_KINDS_H
#define AWAITLAB_HEAP_RESOURCE_KINDS_H

/* R(constant, the name of its ResourceType). */
/* clang-format off */
#define RESOURCE_KINDS(R) \
    R(STREAM, stream_type) \
    R(LISTENER, listener_type) \
    R(BYTES, bytes_type) \
    R(CHANNEL, channel_type) \
    R(SENDER, sender_type) \
    R(RECEIVER, receiver_type) \
    R(TOKEN, token_type) \
    R(MUTEX, mutex_type) \
    R(SYNC_MUTEX, sync_mutex_type) \
    R(GROUP, group_type) \
    R(GENERATOR, generator_type) \
    R(WAKER, waker_type) \
    R(READY, ready_type) \
    R(PENDING, pending_type) \
    R(PROMISE, promise_type) \
    R(EVENT, event_type) \
    R(SEMAPHORE, semaphore_type) \
    R(ACTOR, actor_type) \
    R(DEADLINE, deadline_type) \
    R(PINNED, pinned_type)
/* clang-format on */

#endif
