/* The kinds of object that the toolkit adds. machine/resource.h says what each has to provide. */
#ifndef AWAITLAB_HEAP_RESOURCE_KINDS_H
#define AWAITLAB_HEAP_RESOURCE_KINDS_H

/* R(constant, the name of its ResourceType). */
/* clang-format off */
#define RESOURCE_KINDS(R) \
    R(STREAM, stream_type) \
    R(LISTENER, listener_type) \
    R(BYTES, bytes_type) \
    R(EVENT, event_type)
/* clang-format on */

#endif
