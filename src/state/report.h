/* How the machine's steps become events. */
#ifndef AWAITLAB_STATE_REPORT_H
#define AWAITLAB_STATE_REPORT_H

#include "state/core.h"

void report_event(Machine *m, Rule rule, Decision decision, const void *subject, const char *text);
void report_value(Machine *m, Rule rule, Value value);
void report_sleep(Machine *m, Decision decision, Time delay);

/* Prints a line of the program's output. False at the limit. */
bool print_line(Machine *m, const char *line, size_t length);
bool print_open_line(Machine *m); /* at the end of the run */
void report_line(Machine *m, const char *line, size_t length);
void warn_at(Machine *m, uint32_t address, const char *format, ...) PRINTF_LIKE(3, 4);
Party party_of(const Machine *m, const void *strand_or_frame);

/* Where a strand is in the program's own code. */
uint32_t strand_address(const Machine *m, const Strand *strand);

/* The function of the library that the program has called and the strand is in, or NULL. */
const char *strand_library_call(const Machine *m, const Strand *strand);

/* The subject is a strand, a coroutine's frame or NULL. */
static inline Decision decide(Machine *m, Rule rule, Decision decision, const void *subject) {
    if (m->tracing)
        report_event(m, rule, decision, subject, "");
    return decision;
}

/* What a trace should show of a decision. One that the program's text has chosen is no decision of
 * the profile's, and becomes NO_DECISION. */
static inline Decision decision_to_show(const Machine *m, uint8_t variant, Decision decision) {
    bool is_chosen =
        variant && decision != NO_DECISION &&
        m->bytecode->variants.items[variant - 1].is_chosen[decision_info(decision)->setting];
    return is_chosen ? NO_DECISION : decision;
}

/* As decide, for a construct that may have chosen a variant. */
static inline Decision decide_for(Machine *m, uint8_t variant, Rule rule, Decision decision,
                                  const void *subject) {
    if (m->tracing && decision_to_show(m, variant, decision) != NO_DECISION)
        report_event(m, rule, decision, subject, "");
    return decision;
}

static inline void report(Machine *m, Rule rule, const void *subject) {
    decide(m, rule, NO_DECISION, subject);
}

/* A coroutine that was never started, or a task whose error nobody asked for. */
static inline bool is_neglected(const Object *object) {
    if (object->kind == KIND_FRAME)
        return !(object->flags & FRAME_STARTED);
    const Strand *task = (const Strand *)object;
    return object->kind == KIND_TASK && task->status == STATUS_DONE &&
           task->reason == REASON_THROW && !(object->flags & TASK_RETRIEVED);
}

void warn_of_neglect(Machine *m, const Object *object);

#endif
