/* Opening and closing streams, on either back end. */
#include <inttypes.h>
#include <string.h>

#include "toolkit/stream.h"

Stream *stream_new(Machine *m, Kind kind) {
    Stream *stream = resource_new(m, kind, sizeof *stream);
    ring_init(&m->heap, &stream->input.waiters);
    ring_init(&m->heap, &stream->output.waiters);
    return stream;
}

OsAnswer stream_ask(Machine *m, Stream *stream, OsRequest request) {
    if (stream && stream->object.flags & STREAM_CLOSED)
        return os_failure("it is closed");
    if (stream)
        request.subject = stream->handle;
    return m->os ? real_time_ask(m, request) : stream_memory_ask(m, stream, request);
}

static Stream *stream_of_handle(Machine *m, Kind kind, uint32_t handle) {
    Stream *stream = stream_new(m, kind);
    stream->handle = handle;
    while (m->streams.count <= handle)
        ARRAY_PUSH(m->streams, 0);
    m->streams.items[handle] = ref_of(m, stream);
    return stream;
}

Value stream_adopt(Machine *m, Kind kind, uint16_t flags, int64_t handle) {
    Stream *stream = m->os ? stream_of_handle(m, kind, (uint32_t)handle) : at(m, (Ref)handle);
    stream->object.flags |= flags | (flags & STREAM_CONNECTING ? 0 : STREAM_UNWRITTEN);
    stream->opened = m->state->instant;
    return value_of(m, stream);
}

void stream_hear(Machine *m, int64_t handle, unsigned readiness) {
    if ((uint64_t)handle < m->streams.count && m->streams.items[handle])
        stream_signal(m, at(m, m->streams.items[handle]), readiness);
}

void stream_close(Machine *m, void *object) {
    Stream *stream = object;
    if (stream->object.flags & STREAM_CLOSED)
        return;
    stream_ask(m, stream, (OsRequest){.verb = OS_CLOSE});
    if (m->os)
        m->streams.items[stream->handle] = 0;
    stream->object.flags |= STREAM_CLOSED | RESOURCE_SPENT;
    stream->input.progress = 0;
    store(m, &stream->buffer, VALUE_NONE);
    stream_signal(m, stream, OS_READABLE | OS_WRITABLE);
}

bool stream_fail(const Step *step, const char *action, OsAnswer answer) {
    return answer.status == OS_FAILED &&
           STEP_FAIL(step, "cannot %s: %.*s", action, (int)answer.length, answer.bytes);
}

bool op_stdin(const Step *step) {
    Machine *m = step->m;
    Value *input = &m->state->standard_input;
    if (*input == VALUE_NONE) {
        if (must_wait(m, FOOTPRINT_ANY))
            return false;
        OsAnswer answer = stream_ask(m, NULL, (OsRequest){.verb = OS_STDIN});
        if (answer.status != OS_DONE)
            return stream_fail(step, "open stdin", answer);
        if (!m->os)
            warn_at(m, step->frame->pc, "stdin is empty unless the program runs in real time");
        *input = stream_adopt(m, KIND_STREAM, STREAM_STDIN, answer.first);
    }
    return step_set(step, retain(m, *input));
}

bool builtin_pipe(const Step *step) {
    Machine *m = step->m;
    OsAnswer answer = stream_ask(m, NULL, (OsRequest){.verb = OS_PIPE});
    if (answer.status != OS_DONE)
        return stream_fail(step, "open a pipe", answer);
    Value first = stream_adopt(m, KIND_STREAM, STREAM_PIPE, answer.first);
    return resource_give_pair(step, first,
                              stream_adopt(m, KIND_STREAM, STREAM_PIPE, answer.second));
}

static bool check_address(const Step *step, const char *name, Value host, Value port) {
    if (!value_is_integer(port))
        return STEP_FAIL(step, "%s needs a port number, not %s", name, value_noun(port));
    int64_t number = integer_of(&step->m->heap, port);
    if (number < 0 || number > UINT16_MAX)
        return STEP_FAIL(step, "%s needs a port from 0 to 65535, not %" PRId64, name, number);
    if (!value_is(host, KIND_STRING))
        return STEP_FAIL(step, "%s needs a host's name or address, not %s", name, value_noun(host));
    const String *text = object_of(step->m, host);
    return (text->length > 0 && !memchr(text->bytes, '\0', text->length)) ||
           STEP_FAIL(step, "%s needs a host that is not empty and has no NUL", name);
}

static bool open_socket(const Step *step, OsVerb verb, Value host, Value port) {
    Machine *m = step->m;
    bool listens = verb == OS_LISTEN;
    if (!check_address(step, listens ? "listen" : "connect", host, port))
        return false;
    const String *given = object_of(m, host);
    Text name = {0};
    text_append(&name, given->bytes, given->length);
    OsRequest request = {.verb = verb, .subject = value_as_small(port), .bytes = name.bytes};
    OsAnswer answer = stream_ask(m, NULL, request);
    text_free(&name);
    if (answer.status != OS_DONE)
        return stream_fail(step, listens ? "listen" : "connect", answer);
    if (!listens)
        return step_result(step, stream_adopt(m, KIND_STREAM, STREAM_CONNECTING, answer.first));
    Value listener = stream_adopt(m, KIND_LISTENER, 0, answer.first);
    ((Stream *)object_of(m, listener))->port = (uint32_t)answer.second;
    return step_result(step, listener);
}

bool builtin_listen(const Step *step) {
    static const char loopback[] = "127.0.0.1";
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    Value host = step->instruction.b > 1 ? retain(m, step->a[1])
                                         : string_new(&m->heap, loopback, sizeof loopback - 1);
    bool goes_on = open_socket(step, OS_LISTEN, host, step->a[0]);
    release(m, host);
    return goes_on;
}

bool builtin_connect(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_ANY) &&
           open_socket(step, OS_CONNECT, step->a[0], step->a[1]);
}
