/* Turns the machine's steps into events for the sink. */
#include <string.h>
#include <xxhash.h>

#include "state/report.h"
#include "state/values.h"

uint32_t strand_address(const Machine *m, const Strand *strand) {
    /* The awaiter has no line of its own, so it borrows that of its combinator. */
    while (strand->routine == m->bytecode->awaiter_routine && strand->status != STATUS_DONE &&
           ((const Scope *)at(m, strand->parent))->kind == SCOPE_OF_COMBINATOR)
        strand = owner_of(m, at(m, strand->parent));
    /* Nor has a helper, which borrows that of its caller, or of the call that made its task. */
    const Frame *frame = at_or_null(m, strand->frame);
    while (frame && site_at(m, frame->pc)->at.line == 0)
        frame = at_or_null(m, frame->caller);
    if (frame)
        return frame->pc;
    return site_at(m, strand->site)->at.line == 0 || strand->frame ? strand->origin : strand->site;
}

const char *strand_library_call(const Machine *m, const Strand *strand) {
    const char *name = NULL;
    for (const Frame *frame = at_or_null(m, strand->frame);
         frame && site_at(m, frame->pc)->at.line == 0; frame = at_or_null(m, frame->caller)) {
        const Function *source = routine_of(m, frame)->source;
        bool is_foreign = program_is_foreign(m->bytecode->program);
        if (source && source->name &&
            (is_foreign ? strstr(source->name, "__") != NULL : !name_is_private(source->name)))
            name = routine_of(m, frame)->name;
    }
    return name;
}

Party party_of(const Machine *m, const void *strand_or_frame) {
    const Object *object = strand_or_frame;
    if (!object)
        return (Party){NO_STRAND, NO_STRAND, NULL, false};
    if (object->kind == KIND_FRAME)
        return (Party){NO_STRAND, NO_STRAND, routine_of(m, strand_or_frame)->name, false};

    const Strand *strand = strand_or_frame;
    const Strand *task = strand;
    while (is_arm(task))
        task = owner_of(m, at(m, task->parent));
    return (Party){strand->id, task->id, m->routines[strand->routine].name,
                   strand->is_callback && !strand->is_continuation};
}

static void place_event(const Machine *m, Event *event, uint32_t address) {
    const Site *site = site_at(m, address);
    event->at = site->at;
    event->function = m->routines[site->routine].name;
}

static Event event_of(const Machine *m, Rule rule, const char *text, size_t length) {
    const Strand *actor = at_or_null(m, m->worker->strand);
    bool is_outside = m->worker == &m->state->outside;
    Event event = {.rule = rule,
                   .decision = NO_DECISION,
                   .time = m->state->now,
                   .worker = is_outside ? NO_WORKER : (uint32_t)(m->worker - m->state->workers),
                   .actor = party_of(m, actor),
                   .subject = party_of(m, NULL),
                   .text = text,
                   .text_length = length};
    if (actor)
        place_event(m, &event, strand_address(m, actor));
    return event;
}

static void send(Machine *m, const Event *event) {
    if (m->state->limit != LIMIT_SINK && !m->sink.receive(m->sink.context, event))
        machine_stop_at(m, LIMIT_SINK);
}

/* The library's own calls, returns and clean-ups are no steps of the program. */
static bool is_library_detail(const Machine *m, Rule rule) {
    const Strand *actor = at_or_null(m, m->worker->strand);
    if (!actor || !actor->frame || rule == RULE_THROW ||
        (rule_info(rule)->kind != EVENTS_SEQUENTIAL && rule != RULE_CATCH_EXN))
        return false;
    const Function *source = routine_of(m, top_frame(m, actor))->source;
    return source && source->is_library;
}

static bool is_wanted(const Machine *m, Rule rule, Decision decision) {
    unsigned kinds = rule_info(rule)->kind | (decision == NO_DECISION ? 0 : EVENTS_DECISIONS);
    return m->sink.kinds & kinds && !is_library_detail(m, rule);
}

/* Whether the program's own `cancel`, or a method such as a group's, is what is running. */
static bool is_asked_to_cancel(const Machine *m, const Strand *actor) {
    if (!actor || actor->phase != PHASE_EXECUTE || actor->status != STATUS_RUNNING)
        return false;
    Opcode op = m->code[top_frame(m, actor)->pc].op;
    return op == OP_CANCEL || op == OP_METHOD;
}

static bool is_inserted(const Machine *m, const Event *event) {
    const Strand *actor = at_or_null(m, m->worker->strand);
    Decision decision = event->decision;
    switch (event->rule) {
    case RULE_SCOPE_EXIT: return decision != EMPTY_SCOPE_GOES_ON;
    case RULE_DROP_HANDLE: return decision != LOST_TASK_KEPT && decision != LOST_TASK_LINGERS;
    case RULE_BLOCK_DONE: return decision != NO_DECISION;
    case RULE_CANCEL_UNSTARTED: return decision == UNSTARTED_IS_SKIPPED;
    case RULE_SUSPEND: return actor && actor->phase == PHASE_CLOSE_SCOPE;
    case RULE_CANCEL: return !is_asked_to_cancel(m, actor);
    case RULE_COMBINE:
        return decision == EXPIRY_AWAITS_RESULT || decision == EXPIRY_DISCARDS ||
               decision == EXPIRY_DROPS || decision == JOIN_CANCELS || decision == JOIN_DROPS ||
               decision == LOSERS_CANCELLED || decision == LOSERS_DROPPED;
    default:
        return decision == FINISHED_GIVES_WAY || decision == UNCONTENDED_SUSPENDS ||
               decision == ERROR_FAILS_SCOPE || decision == GROUP_FAILS;
    }
}

void report_event(Machine *m, Rule rule, Decision decision, const void *subject, const char *text) {
    if (!is_wanted(m, rule, decision))
        return;
    Event event = event_of(m, rule, text, strlen(text));
    event.decision = decision;
    event.subject = party_of(m, subject);
    event.inserted = is_inserted(m, &event);

    /* A drop is acted on a little after the line that caused it, and a timer has no actor. */
    const Strand *strand = subject;
    bool is_about_strand = strand && event.subject.id != NO_STRAND;
    if (is_about_strand && strand->object.flags & TASK_LOST)
        place_event(m, &event, strand->site);
    else if (is_about_strand && !m->worker->strand && m->signalled)
        place_event(m, &event, strand_address(m, m->signalled));
    send(m, &event);
}

void report_value(Machine *m, Rule rule, Value value) {
    if (!m->tracing || !is_wanted(m, rule, NO_DECISION))
        return;
    Text text = {0};
    value_add_text(m, &text, value);
    Event event = event_of(m, rule, text_string(&text), text.length);
    send(m, &event);
    text_free(&text);
}

void report_sleep(Machine *m, Decision decision, Time delay) {
    if (!is_wanted(m, RULE_SLEEP, decision))
        return;
    Text seconds = {0};
    event_add_seconds(&seconds, delay);
    report_event(m, RULE_SLEEP, decision, NULL, text_string(&seconds));
    text_free(&seconds);
}

void report_line(Machine *m, const char *line, size_t length) {
    if (!(m->sink.kinds & EVENTS_OUTPUT))
        return;
    Event event = event_of(m, RULE_PRINT, line, length);
    event.lacks_newline = m->printed.lacks_newline;
    send(m, &event);
}

bool print_line(Machine *m, const char *line, size_t length) {
    m->printed.bytes += length + 1;
    if (m->printed.bytes > m->limits.output)
        return machine_stop_at(m, LIMIT_OUTPUT);
    m->printed.lines++;
    m->printed.digest = XXH3_64bits_withSeed(line, length, m->printed.digest);
    report_line(m, line, length);
    return true;
}

bool print_open_line(Machine *m) {
    Value open_line = take(&m->state->open_line);
    const String *line = object_of(m, open_line);
    m->printed.lacks_newline = true;
    bool is_printed = print_line(m, line->bytes, line->length);
    release(m, open_line);
    return is_printed;
}

void warn_at(Machine *m, uint32_t address, const char *format, ...) {
    if (!(m->sink.kinds & EVENTS_WARNINGS))
        return;
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    Event event = event_of(m, RULE_WARNING, text_string(&text), text.length);
    if (site_at(m, address)->at.line > 0)
        place_event(m, &event, address);
    send(m, &event);
    text_free(&text);
}

void warn_of_neglect(Machine *m, const Object *object) {
    if (!(m->sink.kinds & EVENTS_WARNINGS))
        return;
    const char *name = party_of(m, object).name;
    if (object->kind == KIND_FRAME) {
        warn_at(m, ((const Frame *)object)->call_site,
                "the coroutine %s was never awaited, so it never ran", name);
        return;
    }
    const Strand *task = (const Strand *)object;
    if (strand_was_cancelled(m, task))
        return;
    Text error = {0};
    value_add_text(m, &error, task->value);
    warn_at(m, task->site, "the task %s failed, and nobody retrieved its error: %s", name,
            text_string(&error));
    text_free(&error);
}
