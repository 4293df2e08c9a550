/*
 * The operations that wait. Each tries its request, and if that cannot be answered yet, waits for
 * a signal and starts again. So the bytes stay in the stream until their reader is running.
 */
#include "toolkit/stream.h"
#include "scheduler/scheduler.h"

#include <string.h>

enum { MOST_LINE = 16 << 20 };

/* As the size of a read. */
enum { WHOLE_LINE = 0 };

/* Reading, for a strand or for a read that has lost its strand. */

static OsAnswer fetch(Machine *m, Stream *stream, size_t size) {
    OsAnswer answer = stream_ask(m, stream, (OsRequest){.verb = OS_READ, .amount = (int64_t)size});
    charge_bytes(m, answer.length);
    return answer;
}

static Value take_buffered(Machine *m, Stream *stream, size_t length, size_t terminator) {
    size_t held;
    Value string = string_new(&m->heap, bytes_peek(m, stream->buffer, &held), length);
    bytes_drop(m, &stream->buffer, length + terminator);
    stream->input.progress = 0;
    return string;
}

static OsAnswer take_bytes(Machine *m, Stream *stream, size_t size, Value *result) {
    size_t held = bytes_length(m, stream->buffer);
    if (held > 0) {
        *result = take_buffered(m, stream, held < size ? held : size, 0);
        return (OsAnswer){0};
    }
    OsAnswer answer = fetch(m, stream, size);
    if (answer.status == OS_DONE && answer.length > 0)
        *result = string_new(&m->heap, answer.bytes, answer.length);
    return answer;
}

static OsAnswer take_line(Machine *m, Stream *stream, Value *result) {
    while (!m->heap.exhausted) {
        size_t held;
        const char *bytes = bytes_peek(m, stream->buffer, &held);
        const char *end =
            memchr(bytes + stream->input.progress, '\n', held - stream->input.progress);
        if (end) {
            size_t has_return = end > bytes && end[-1] == '\r';
            *result = take_buffered(m, stream, (size_t)(end - bytes) - has_return, has_return + 1);
            break;
        }
        stream->input.progress = (uint32_t)held;
        if (held > MOST_LINE)
            return os_failure("the line is longer than 16 MiB");
        OsAnswer answer = fetch(m, stream, OS_MOST_READ);
        if (answer.status == OS_DONE && answer.length == 0 && held > 0)
            *result = take_buffered(m, stream, held, 0);
        if (answer.status != OS_DONE || answer.length == 0)
            return answer;
        bytes_push(m, &stream->buffer, answer.bytes, answer.length);
    }
    return (OsAnswer){0};
}

static OsAnswer take_input(Machine *m, Stream *stream, size_t size, Value *result) {
    return size == WHOLE_LINE ? take_line(m, stream, result) : take_bytes(m, stream, size, result);
}

/* Gives the cancelled reads what they can get. Returns whether all are over. */
static bool finish_lost_reads(Machine *m, Stream *stream) {
    while (stream->lost_reads.count > 0) {
        Value size = fifo_pop(m, &stream->lost_reads);
        Value lost = VALUE_NONE;
        if (take_input(m, stream, (size_t)value_as_small(size), &lost).status == OS_AGAIN) {
            fifo_put_back(m, &stream->lost_reads, size);
            return false;
        }
        release(m, lost);
    }
    return true;
}

/* Turns and signals. */

/* A signal is a timer of no length, so the profile decides when the runtime gets to it. */
static void send_signal(Machine *m, Strand *strand) {
    strand->object.flags |= STRAND_RETRIES;
    strand->value = timer_set_signal(m, strand);
}

static void signal_side(Machine *m, const Side *side) {
    Strand *holder = at_or_null(m, side->holder);
    if (holder && holder->status == STATUS_WAITING && !(holder->object.flags & STRAND_RETRIES))
        send_signal(m, holder);
}

void stream_signal(Machine *m, Stream *stream, unsigned readiness) {
    if (readiness & OS_READABLE &&
        (stream->object.kind == KIND_LISTENER || finish_lost_reads(m, stream)))
        signal_side(m, &stream->input);
    if (readiness & OS_WRITABLE)
        signal_side(m, &stream->output);
}

static void set_holder(Machine *m, const Stream *stream, Side *side, const Strand *holder) {
    if (m->os && !(stream->object.flags & STREAM_PIPE))
        m->outside_waits += (holder != NULL) - (side->holder != 0);
    side->holder = holder ? ref_of(m, holder) : 0;
    side->is_offered = false;
}

static void pass_turn(Machine *m, const Stream *stream, Side *side) {
    if (side == &stream->output)
        side->progress = 0;
    set_holder(m, stream, side, resource_first_waiter(m, &side->waiters));
    side->is_offered =
        side->holder && m->rules.toolkit.lock_wake == LOCK_RETRIES && m->past_version == 0;
    signal_side(m, side);
}

static bool wait_for_signal(const Step *step, Side *side) {
    if (!side->holder)
        set_holder(step->m, resource_of(step), side, step->strand);
    return resource_wait(step, &side->waiters);
}

/* Ends an attempt. It takes over the result. */
static bool conclude(const Step *step, Side *side, const char *action, OsAnswer answer,
                     Value result) {
    if (answer.status == OS_AGAIN)
        return wait_for_signal(step, side);
    pass_turn(step->m, resource_of(step), side);
    return answer.status == OS_DONE ? resource_done(step, result)
                                    : stream_fail(step, action, answer);
}

/* Tasks share a stream through a mutex, and Smol's goes to whoever asks first. */
static bool has_turn(const Step *step, const Side *side) {
    return !side->holder || side->holder == ref_of(step->m, step->strand) || side->is_offered;
}

static bool take_turn(const Step *step, Side *side) {
    if (side->is_offered)
        set_holder(step->m, resource_of(step), side, step->strand);
    return has_turn(step, side);
}

/*
 * Opens an operation that takes something in, and can do so in `ways` ways. On false the operation
 * returns false; otherwise the way is in `*way`. In memory there is one more option: what was sent
 * has yet to arrive.
 */
static bool begin_input(const Step *step, Side *side, uint32_t ways, uint32_t *way) {
    Machine *m = step->m;
    Stream *stream = resource_of(step);
    bool is_there = side == &stream->output || stream_memory_has_input(stream);
    bool is_news = side->holder == ref_of(m, step->strand) && side == &stream->input &&
                   stream->object.flags & STREAM_FOUND_EMPTY;
    bool may_be_late = !m->os && (!side->holder || is_news) && is_there;
    uint32_t options = (has_turn(step, side) ? ways : 1) + may_be_late;
    if (!resource_begin_choice(step, options))
        return false;
    *way = options > 1 ? m->option : 0;
    if (!take_turn(step, side))
        return wait_for_signal(step, side);
    if (side == &stream->input)
        stream->object.flags &= ~STREAM_FOUND_EMPTY;
    if (*way == ways) {
        send_signal(m, step->strand);
        return wait_for_signal(step, side);
    }
    /* An await that must give way does so first, while a cancellation still costs no bytes. */
    if (m->is_retry || m->rules.suspension.on_finished != FINISHED_GIVES_WAY)
        return true;
    decide(m, RULE_AWAIT, FINISHED_GIVES_WAY, NULL);
    set_holder(m, stream, side, step->strand);
    stream->object.flags |= is_there ? 0 : STREAM_FOUND_EMPTY;
    step->strand->object.flags |= STRAND_RETRIES;
    return strand_give_way(m, step->strand, WAIT_RESOURCE);
}

/* The operations. */

/* `size` is WHOLE_LINE, or the first way: any other way is a shorter read of that many bytes. */
static bool read_input(const Step *step, size_t size) {
    Machine *m = step->m;
    Stream *stream = resource_of(step);
    size_t arrived = stream->buffer == VALUE_NONE ? bytes_length(m, stream->inbox) : 0;
    size_t most = arrived < size ? arrived : size;
    uint32_t way;
    if (!begin_input(step, &stream->input, most > 1 ? (uint32_t)most : 1, &way))
        return false;
    Value result = VALUE_NONE;
    OsAnswer answer = finish_lost_reads(m, stream)
                          ? take_input(m, stream, way ? way : size, &result)
                          : (OsAnswer){.status = OS_AGAIN};
    return conclude(step, &stream->input, "read", answer, result);
}

static size_t size_of_read(const Machine *m, Value wanted) {
    int64_t size = integer_of(&m->heap, wanted);
    return size < OS_MOST_READ ? (size_t)size : OS_MOST_READ;
}

static bool method_read(const Step *step) {
    Value wanted = step->a[1];
    if (!value_is_integer(wanted))
        return STEP_FAIL(step, "read needs a number of bytes, not %s", value_noun(wanted));
    if (integer_of(&step->m->heap, wanted) < 1)
        return STEP_FAIL(step, "read needs a size of at least 1");
    return read_input(step, size_of_read(step->m, wanted));
}

static bool method_read_line(const Step *step) {
    return read_input(step, WHOLE_LINE);
}

static bool method_accept(const Step *step) {
    Stream *listener = resource_of(step);
    uint32_t way;
    if (!begin_input(step, &listener->input, 1, &way))
        return false;
    OsAnswer answer = stream_ask(step->m, listener, (OsRequest){.verb = OS_ACCEPT});
    Value connection =
        answer.status == OS_DONE ? stream_adopt(step->m, KIND_STREAM, 0, answer.first) : VALUE_NONE;
    return conclude(step, &listener->input, "accept", answer, connection);
}

/* `await connect(…)`. */
static bool await_connection(const Step *step) {
    Stream *stream = resource_of(step);
    uint32_t way;
    if (!begin_input(step, &stream->output, 1, &way))
        return false;
    OsAnswer answer = {0};
    if (stream->object.flags & STREAM_CONNECTING)
        answer = stream_ask(step->m, stream, (OsRequest){.verb = OS_CONNECTED});
    if (answer.status == OS_DONE)
        stream->object.flags &= ~STREAM_CONNECTING;
    return conclude(step, &stream->output, "connect", answer,
                    answer.status == OS_DONE ? retain(step->m, *step->a) : VALUE_NONE);
}

/* Once time has passed, the runtime has heard all that the system had to say of a stream. */
static bool is_new(const Machine *m, const Stream *stream) {
    return stream->object.flags & STREAM_UNWRITTEN && stream->opened == m->state->instant;
}

/* On false the operation returns false. */
static bool begin_write(const Step *step, Stream *stream) {
    Machine *m = step->m;
    bool is_first = !m->os && is_new(m, stream);
    bool may_wait = is_first && m->rules.toolkit.first_write == WRITE_MAY_WAIT;
    if (!resource_begin_choice(step, may_wait ? 2 : 1))
        return false;
    if (is_first)
        decide(m, RULE_AWAIT, m->rules.toolkit.first_write, NULL);
    stream->object.flags &= ~STREAM_UNWRITTEN;
    if (!take_turn(step, &stream->output))
        return wait_for_signal(step, &stream->output);
    if (!may_wait || m->option == 0)
        return true;
    send_signal(m, step->strand);
    return wait_for_signal(step, &stream->output);
}

static bool method_write(const Step *step) {
    Machine *m = step->m;
    Stream *stream = resource_of(step);
    Side *side = &stream->output;
    store(step->m, &step->a[1], retain(step->m, value_plain(step->m, step->a[1])));
    if (!value_is(step->a[1], KIND_STRING))
        return STEP_FAIL(step, "write needs a string, not %s", value_noun(step->a[1]));
    if (stream->object.flags & STREAM_STDIN)
        return STEP_FAIL(step, "cannot write to stdin");
    if (!begin_write(step, stream))
        return false;

    const String *text = object_of(m, step->a[1]);
    OsAnswer answer = {0};
    while (side->progress < text->length && !m->heap.exhausted) {
        answer = stream_ask(m, stream,
                            (OsRequest){.verb = OS_WRITE,
                                        .amount = text->length - side->progress,
                                        .bytes = text->bytes + side->progress});
        if (answer.status != OS_DONE)
            break;
        side->progress += (uint32_t)answer.first;
        charge_bytes(m, (size_t)answer.first);
    }
    return conclude(step, side, "write", answer, VALUE_NONE);
}

static bool method_close(const Step *step) {
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    stream_close(step->m, resource_of(step));
    return step_result(step, VALUE_NONE);
}

static bool method_port(const Step *step) {
    return step_result(step, value_small(((const Stream *)resource_of(step))->port));
}

/* Cancellation. */

/* The system still has the read's buffer, and fills it for nobody. */
static void lose_read(Machine *m, Stream *stream, const Strand *reader) {
    bool is_line = m->code[top_frame(m, reader)->pc].c == METHOD_READ_LINE;
    size_t size = is_line ? WHOLE_LINE : size_of_read(m, operand_a(m, reader)[1]);
    fifo_push(m, &stream->lost_reads, value_small((int64_t)size));
    finish_lost_reads(m, stream);
}

static void on_cancel(Machine *m, void *object, Strand *waiter) {
    Stream *stream = object;
    waiter->object.flags &= ~STRAND_RETRIES;
    if (stream->output.holder == ref_of(m, waiter))
        pass_turn(m, stream, &stream->output);
    if (stream->input.holder != ref_of(m, waiter))
        return;
    stream->object.flags &= ~STREAM_FOUND_EMPTY;
    pass_turn(m, stream, &stream->input);
    if (stream->object.kind == KIND_STREAM &&
        decide(m, RULE_CANCEL, m->rules.toolkit.cancelled_read, waiter) == READ_LOSES_BYTES)
        lose_read(m, stream, waiter);
}

/* The types. */

static void put_side(KeyWalk *walk, const Side *side) {
    key_put_ring(walk, &side->waiters);
    key_put_ref(walk, side->holder);
    key_put(walk, side->progress);
    key_put(walk, side->is_offered);
}

static void put_key(KeyWalk *walk, const void *object) {
    const Stream *stream = object;
    put_side(walk, &stream->input);
    put_side(walk, &stream->output);
    key_put(walk, stream->port << 1 | is_new(key_machine(walk), stream));
    key_put_ref(walk, stream->peer);
}

static void describe(const Machine *m, Text *out, const void *object, const Strand *waiter) {
    const Stream *stream = object;
    Instruction instruction = m->code[top_frame(m, waiter)->pc];
    const Side *side = instruction.c == METHOD_WRITE ? &stream->output : &stream->input;
    if (stream->object.kind == KIND_LISTENER)
        text_printf(out, "a connection to port %u", stream->port);
    else if (value_is(waiter->value, KIND_TIMER))
        text_add(out, "the system to say that a stream is ready");
    else if (instruction.op != OP_METHOD)
        text_add(out, "its connection to be made");
    else if (side->holder != ref_of(m, waiter))
        text_add(out, "its turn on a stream");
    else
        text_add(out, side == &stream->output ? "room in a stream" : "bytes from a stream");
}

#define STREAM_HOOKS \
    RESOURCE_VALUES(Stream, buffer, 3), .put_key = put_key, .lose = stream_close, \
                                        .on_interrupt = on_cancel, .on_forfeit = on_cancel, \
                                        .describe_wait = describe

const ResourceType stream_type = {
    .noun = "a stream",
    .await = await_connection,
    .on_news = stream_hear,
    STREAM_HOOKS,
    .methods = {[METHOD_READ] = method_read,
                [METHOD_READ_LINE] = method_read_line,
                [METHOD_WRITE] = method_write,
                [METHOD_CLOSE] = method_close},
};

const ResourceType listener_type = {
    .noun = "a listener",
    STREAM_HOOKS,
    .methods = {[METHOD_ACCEPT] = method_accept,
                [METHOD_PORT] = method_port,
                [METHOD_CLOSE] = method_close},
};
