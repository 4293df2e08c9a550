/* Calls, and the two ways in which an instruction ends. */
#include "state/frame.h"

#include "state/report.h"

const Routine *routine_of_value(const Machine *m, Value function) {
    if (value_is(function, KIND_FUNCTION))
        return &m->routines[value_payload(function)];
    if (value_is(function, KIND_CLOSURE))
        return &m->routines[((const Items *)object_of(m, function))->routine];
    return NULL;
}

Frame *frame_of_call(Machine *m, Value function, Value *arguments) {
    const Routine *routine = routine_of_value(m, function);
    Frame *frame = frame_new(m, routine, arguments);
    if (value_is(function, KIND_CLOSURE)) {
        const Items *closure = object_of(m, function);
        Value *captures = &frame->registers[routine->first_capture];
        for (uint32_t i = 0; i < closure->count; i++)
            captures[i] = retain(m, closure->values[i]);
        if (routine->uses_self)
            captures[closure->count] = retain(m, function);
    }
    return frame;
}

/* CPython raises a RecursionError at 1,000 frames, some of which are asyncio's or Trio's. The
 * library's frames have no counterpart there, but it recurses for ever on a list that holds itself.
 */
enum { PYTHON_MOST_OWN_FRAMES = 950, PYTHON_MOST_FRAMES = 8000 };

uint32_t frame_unchecked_depth(const Machine *m) {
    bool is_python = m->bytecode->program->language == LANGUAGE_PYTHON;
    return is_python && m->limits.depth > PYTHON_MOST_OWN_FRAMES ? PYTHON_MOST_OWN_FRAMES
                                                                 : m->limits.depth;
}

static bool is_own(const Machine *m, const Frame *frame) {
    const Function *source = routine_of(m, frame)->source;
    return source && !source->is_library;
}

static bool is_too_deep_for_python(const Machine *m, const Frame *frame) {
    if (frame->depth > PYTHON_MOST_FRAMES)
        return true;
    if (!is_own(m, frame))
        return false;
    uint32_t own_frames = 0;
    for (; frame; frame = at_or_null(m, frame->caller))
        own_frames += is_own(m, frame);
    return own_frames > PYTHON_MOST_OWN_FRAMES;
}

bool frame_push(Machine *m, Strand *strand, Frame *frame) {
    frame->object.flags = (frame->object.flags & ~FRAME_JUST_CALLED) | FRAME_STARTED;
    frame->depth = top_frame(m, strand)->depth + 1;
    frame->caller = strand->frame;
    strand->frame = ref_of(m, frame);
    if (frame->depth <= m->unchecked_depth)
        return true;
    if (frame->depth > m->limits.depth)
        return machine_stop_at(m, LIMIT_DEPTH);
    return !is_too_deep_for_python(m, frame) ||
           machine_refuse(m, "recursion that nears Python's limit is not supported");
}

void frame_clear(Machine *m, Frame *frame, uint32_t first) {
    for (uint32_t i = frame->register_count; i-- > first;)
        release(m, take(&frame->registers[i]));
}

bool give_result(Machine *m, Strand *strand, Value result) {
    Frame *frame = top_frame(m, strand);
    Instruction instruction = m->code[frame->pc];
    Value *operands = &frame->registers[instruction.a];
    for (uint32_t i = instruction.b; i-- > 1;)
        release(m, take(&operands[i]));
    store(m, operands, result);
    frame->pc++;
    strand->phase = PHASE_EXECUTE;
    return true;
}

bool unwind_begin(Machine *m, Strand *strand, Reason reason, Value value) {
    strand->reason = reason;
    strand->phase = PHASE_UNWIND;
    strand->site = strand_address(m, strand);
    store(m, &strand->value, value);
    if (reason == REASON_THROW)
        report_value(m, RULE_THROW, value);
    return false;
}

/* A Python or JavaScript program must never see the machine's own errors, unless its library has
 * asked for them, to put its language's in their place. */
static bool may_throw(const Machine *m, const Strand *strand) {
    const Frame *frame = top_frame(m, strand);
    if (!program_is_foreign(m->bytecode->program))
        return true;
    if (routine_of(m, frame)->is_stand_in && frame->caller)
        frame = at(m, frame->caller);
    const Site *site = site_at(m, frame->pc);
    const Region *regions = m->bytecode->regions.items;
    uint32_t index = site->at.line == 0 ? site->region : 0;
    while (index && regions[index].kind != REGION_CATCH)
        index = regions[index].outer;
    return index != 0;
}

bool throw_error(Machine *m, Strand *strand, const char *format, ...) {
    m->has_raised_error = true;
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (may_throw(m, strand))
        unwind_begin(m, strand, REASON_THROW,
                     string_new(&m->heap, text_string(&message), message.length));
    else
        machine_refuse(m, text_string(&message));
    text_free(&message);
    return false;
}
