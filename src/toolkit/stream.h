/*
 * Byte streams and listeners. Their operations are written once, as requests to a back end: the
 * machine's Os if it has one, and otherwise a network in the arena.
 */
#ifndef AWAITLAB_TOOLKIT_STREAM_H
#define AWAITLAB_TOOLKIT_STREAM_H

#include "tasks/resource.h"
#include "toolkit/fifo.h"

/* One direction. Its operations take turns, so that two writes never mix. */
typedef struct {
    Link waiters;
    Ref holder;        /* the strand whose turn it is, once that has had to wait */
    uint32_t progress; /* bytes that it has written, or searched for a newline */
    bool is_offered;   /* the holder has been passed the turn, and has not run since */
} Side;

enum {
    STREAM_CLOSED = 1 << 0,
    STREAM_PIPE = 1 << 1,
    STREAM_STDIN = 1 << 2,
    STREAM_CONNECTING = 1 << 3, /* nobody has yet seen that its connection is made */

    /* In memory alone. */
    STREAM_RESET = 1 << 4,    /* its peer closed with bytes unread */
    STREAM_REJECTED = 1 << 5, /* it has written to a closed peer */

    STREAM_FOUND_EMPTY = 1 << 6, /* by the reader that is now giving way */
    /* The next bit is RESOURCE_LOST. */
    STREAM_UNWRITTEN = 1 << 8, /* and not known to have room, as a new connection is */
};

/* KIND_STREAM or KIND_LISTENER. */
typedef struct {
    Object object;
    Side input, output;
    uint32_t opened; /* at which instant */
    uint32_t port;
    uint32_t handle; /* of the Os */
    Ref peer;        /* in memory: the other end while it is open, or the next listener */
    Value buffer;    /* bytes that a read_line has fetched and not used */
    Value inbox;     /* in memory: the bytes that have arrived */
    union {
        Fifo lost_reads; /* the sizes of cancelled reads that are still under way */
        Fifo backlog;    /* in memory: a listener's connections */
    };
} Stream;

/* stream_bytes.c: a queue of bytes, which is none while it is empty. */

const char *bytes_peek(const Machine *m, Value queue, size_t *length);
size_t bytes_length(const Machine *m, Value queue);
void bytes_push(Machine *m, Value *queue, const char *bytes, size_t length);
void bytes_drop(Machine *m, Value *queue, size_t length);

/* stream_memory.c. Its handles are references to streams, which it makes. */

OsAnswer stream_memory_ask(Machine *m, Stream *stream, OsRequest request);

/* Whether a read or accept would be answered at once. */
bool stream_memory_has_input(const Stream *stream);

/* stream_open.c */

Stream *stream_new(Machine *m, Kind kind);

/* Fills in the stream's handle as the subject, if there is a stream. */
OsAnswer stream_ask(Machine *m, Stream *stream, OsRequest request);

/* The stream for a handle that the back end has just given. */
Value stream_adopt(Machine *m, Kind kind, uint16_t flags, int64_t handle);

/* Throws "cannot ACTION: CAUSE". */
bool stream_fail(const Step *step, const char *action, OsAnswer answer);

void stream_close(Machine *m, void *object);

/* The Os has news of a handle. */
void stream_hear(Machine *m, int64_t handle, unsigned readiness);

/* stream.c */

/* Whoever waits for that OsReadiness tries again, once the runtime next looks for events. */
void stream_signal(Machine *m, Stream *stream, unsigned readiness);

#endif
