/* The back end whose pipes and sockets are part of the state. It answers as Linux's loopback does.
 */
#include "toolkit/stream.h"

enum { PIPE_CAPACITY = 64 << 10, SOCKET_CAPACITY = 2 << 20 };
enum { FIRST_FREE_PORT = 49152, LAST_PORT = 65535 };

static const OsAnswer again = {.status = OS_AGAIN};

static OsAnswer open_pair(Machine *m) {
    Stream *near = stream_new(m, KIND_STREAM);
    Stream *far = stream_new(m, KIND_STREAM);
    near->peer = ref_of(m, far);
    far->peer = ref_of(m, near);
    return (OsAnswer){.first = far->peer, .second = near->peer};
}

/* There is one host, whatever its name. */
static Stream *listener_on(const Machine *m, int64_t port) {
    Stream *listener = at_or_null(m, m->state->listeners);
    while (listener && listener->port != port)
        listener = at_or_null(m, listener->peer);
    return listener;
}

static int64_t free_port(const Machine *m) {
    const Stream *newest = at_or_null(m, m->state->listeners);
    int64_t port = newest && newest->port >= FIRST_FREE_PORT ? newest->port : FIRST_FREE_PORT;
    for (int tries = LAST_PORT - FIRST_FREE_PORT; tries > 0 && listener_on(m, port); tries--)
        port = port < LAST_PORT ? port + 1 : FIRST_FREE_PORT;
    return port;
}

static OsAnswer listen_on(Machine *m, int64_t wanted) {
    int64_t port = wanted ? wanted : free_port(m);
    if (listener_on(m, port))
        return os_failure(OS_PORT_IN_USE);
    Stream *listener = stream_new(m, KIND_LISTENER);
    listener->peer = m->state->listeners;
    m->state->listeners = ref_of(m, listener);
    return (OsAnswer){.first = m->state->listeners, .second = port};
}

static OsAnswer connect_to(Machine *m, int64_t port) {
    Stream *listener = listener_on(m, port);
    if (!listener)
        return os_failure(OS_REFUSED);
    OsAnswer pair = open_pair(m);
    fifo_push(m, &listener->backlog, value_of(m, at(m, (Ref)pair.second)));
    stream_signal(m, listener, OS_READABLE);
    return pair;
}

static OsAnswer accept_next(Machine *m, Stream *listener) {
    if (listener->backlog.count == 0)
        return again;
    return (OsAnswer){.first = value_payload(fifo_pop(m, &listener->backlog))};
}

bool stream_memory_has_input(const Stream *stream) {
    if (stream->object.kind == KIND_LISTENER)
        return stream->backlog.count > 0;
    return stream->inbox != VALUE_NONE || !stream->peer;
}

static OsAnswer read_some(Machine *m, Stream *stream, size_t size) {
    size_t length;
    const char *bytes = bytes_peek(m, stream->inbox, &length);
    if (length == 0 && stream->peer)
        return again;
    if (length == 0 && stream->object.flags & STREAM_RESET) {
        stream->object.flags ^= STREAM_RESET | STREAM_REJECTED;
        return os_failure(OS_RESET);
    }
    text_clear(&m->text);
    text_append(&m->text, bytes, length < size ? length : size);
    bytes_drop(m, &stream->inbox, m->text.length);
    if (stream->peer)
        stream_signal(m, at(m, stream->peer), OS_WRITABLE);
    return (OsAnswer){.bytes = text_string(&m->text), .length = m->text.length};
}

/* A socket learns that its peer has gone only from the answer to a write, so the first succeeds. */
static OsAnswer write_to_nobody(Stream *stream, size_t size) {
    bool knows = stream->object.flags & (STREAM_PIPE | STREAM_RESET | STREAM_REJECTED);
    stream->object.flags = (stream->object.flags & ~STREAM_RESET) | STREAM_REJECTED;
    return knows ? os_failure(OS_PEER_CLOSED) : (OsAnswer){.first = (int64_t)size};
}

static OsAnswer write_some(Machine *m, Stream *stream, const char *bytes, size_t size) {
    Stream *peer = at_or_null(m, stream->peer);
    if (!peer)
        return write_to_nobody(stream, size);
    size_t capacity = stream->object.flags & STREAM_PIPE ? PIPE_CAPACITY : SOCKET_CAPACITY;
    size_t room = capacity - bytes_length(m, peer->inbox);
    if (room == 0)
        return again;
    size_t taken = size < room ? size : room;
    bytes_push(m, &peer->inbox, bytes, taken);
    stream_signal(m, peer, OS_READABLE);
    return (OsAnswer){.first = (int64_t)taken};
}

static void hang_up(Machine *m, Stream *stream, bool resets) {
    Stream *peer = at_or_null(m, stream->peer);
    if (!peer)
        return;
    peer->peer = stream->peer = 0;
    peer->object.flags |= resets ? STREAM_RESET : 0;
    stream_signal(m, peer, OS_READABLE | OS_WRITABLE);
}

static void stop_listening(Machine *m, Stream *listener) {
    Ref *place = &m->state->listeners;
    while (*place != ref_of(m, listener))
        place = &((Stream *)at(m, *place))->peer;
    *place = listener->peer;
    listener->peer = 0;
    for (OsAnswer next; (next = accept_next(m, listener)).status == OS_DONE;) {
        Stream *unaccepted = at(m, (Ref)next.first);
        hang_up(m, unaccepted, true);
        unaccepted->object.flags |= RESOURCE_SPENT;
        release(m, value_of(m, unaccepted));
    }
}

static OsAnswer close_stream(Machine *m, Stream *stream) {
    if (stream->object.kind == KIND_LISTENER)
        stop_listening(m, stream);
    else
        hang_up(m, stream, stream->inbox != VALUE_NONE && !(stream->object.flags & STREAM_PIPE));
    store(m, &stream->inbox, VALUE_NONE);
    return (OsAnswer){0};
}

OsAnswer stream_memory_ask(Machine *m, Stream *stream, OsRequest request) {
    switch (request.verb) {
    case OS_STDIN: return (OsAnswer){.first = ref_of(m, stream_new(m, KIND_STREAM))};
    case OS_PIPE: return open_pair(m);
    case OS_LISTEN: return listen_on(m, request.subject);
    case OS_CONNECT: return connect_to(m, request.subject);
    case OS_ACCEPT: return accept_next(m, stream);
    case OS_READ: return read_some(m, stream, (size_t)request.amount);
    case OS_WRITE: return write_some(m, stream, request.bytes, (size_t)request.amount);
    case OS_CLOSE: return close_stream(m, stream);
    default: return (OsAnswer){0};
    }
}
