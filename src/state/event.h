/* The machine's rules, and the events through which it reports them. */
#ifndef AWAITLAB_STATE_EVENT_H
#define AWAITLAB_STATE_EVENT_H

#include <stddef.h>
#include <stdint.h>

#include "base/text.h"
#include "lang/source.h"
#include "models/decision.h"
#include "state/far_time.h"

/* The kinds of event that a sink may ask for. */
enum {
    EVENTS_OUTPUT = 1 << 0,
    EVENTS_WARNINGS = 1 << 1,
    EVENTS_DECISIONS = 1 << 2,  /* any event that carries a decision, whatever its rule */
    EVENTS_SCHEDULING = 1 << 3, /* the async rules */
    EVENTS_SEQUENTIAL = 1 << 4, /* the rest */
    EVENTS_ALL = (1 << 5) - 1,
};

/* R(constant, name, kind, meaning). The actor takes the step, and the subject is affected. */
/* clang-format off */
#define RULES(R) \
    R(PRINT, "Print", EVENTS_OUTPUT, "writes a line, which is the text") \
    R(WARNING, "Warning", EVENTS_WARNINGS, "a likely mistake, which the text names") \
    R(BLOCK_WAIT, "Block-Wait", EVENTS_SCHEDULING, "the runtime starts the entry") \
    R(BLOCK_DONE, "Block-Done", EVENTS_SCHEDULING, "the entry is over, and the runtime shuts down") \
    R(ASYNC_APP, "Async-App", EVENTS_SCHEDULING, "calls an async function") \
    R(SPAWN, "Spawn", EVENTS_SCHEDULING, "makes the subject, a task or a strand") \
    R(AWAIT, "Await", EVENTS_SCHEDULING, "runs a coroutine inside the actor") \
    R(AWAIT_TASK, "Await-Task", EVENTS_SCHEDULING, "awaits the subject's result") \
    R(SLEEP, "Sleep", EVENTS_SCHEDULING, "sets a timer; the text is its seconds") \
    R(YIELD, "Yield", EVENTS_SCHEDULING, "goes to the back of the ready queue") \
    R(SUSPEND, "Suspend", EVENTS_SCHEDULING, "the actor stops running; the text says for what") \
    R(BLOCK, "Block", EVENTS_SCHEDULING, "the actor holds its worker, which can run nothing else") \
    R(UNBLOCK, "Unblock", EVENTS_SCHEDULING, "the subject's worker can go on") \
    R(OS_IO, "OS-IO", EVENTS_SCHEDULING, "time passes: nothing can run, or a loop has run for long") \
    R(SIGNAL, "Signal", EVENTS_SCHEDULING, "the subject's timer fires, or its stream is ready") \
    R(WAKE, "Wake", EVENTS_SCHEDULING, "makes the subject ready") \
    R(SCHEDULE, "Schedule", EVENTS_SCHEDULING, "the actor starts or resumes on a worker") \
    R(TASK_DONE, "Task-Done", EVENTS_SCHEDULING, "the actor ends; the text says how") \
    R(COMBINE, "Combine", EVENTS_SCHEDULING, "a join, race, timeout or shield starts or decides") \
    R(SCOPE_EXIT, "Scope-Exit", EVENTS_SCHEDULING, "a scope ends, and deals with its tasks") \
    R(DROP_HANDLE, "Drop-Handle", EVENTS_SCHEDULING, "the last handle of the subject goes") \
    R(CANCEL, "Cancel", EVENTS_SCHEDULING, "asks the subject to stop") \
    R(CANCEL_NOTICE, "Cancel-Notice", EVENTS_SCHEDULING, "the actor meets its cancellation") \
    R(CANCEL_UNSTARTED, "Cancel-Unstarted", EVENTS_SCHEDULING, "the actor was cancelled before its start") \
    R(HOP, "Hop", EVENTS_SCHEDULING, "the subject enters or leaves an actor; the text says which") \
    R(CHOOSE, "Choose", EVENTS_SCHEDULING, "takes one of several values, which is the text") \
    R(CATCH_EXN, "Catch-Exn", EVENTS_SCHEDULING, "catches an error, which is the text") \
    R(THROW, "Throw", EVENTS_SEQUENTIAL, "throws an error, which is the text") \
    R(CLEANUP, "Cleanup", EVENTS_SEQUENTIAL, "enters a finally or defer on the way out") \
    R(APP, "App", EVENTS_SEQUENTIAL, "calls a plain function") \
    R(RETURN, "Return", EVENTS_SEQUENTIAL, "leaves a function")
/* clang-format on */

#define RULE_CONSTANT(constant, ...) RULE_##constant,
typedef enum { RULES(RULE_CONSTANT) RULE_COUNT } Rule;

typedef struct {
    const char *name;
    unsigned kind;
    const char *meaning;
} RuleInfo;

const RuleInfo *rule_info(Rule rule);

#define NO_DECISION DECISION_COUNT
#define NO_STRAND UINT32_MAX
#define NO_WORKER UINT32_MAX

/* A task, a strand inside one, or a coroutine, which has a name but no id. */
typedef struct {
    uint32_t id;      /* counts up from 0, the entry, in order of creation; or NO_STRAND */
    uint32_t task;    /* the id of the task that it runs in: its own, unless it is inside one */
    const char *name; /* of its outermost function; NULL when there is nobody */
    bool is_timer;    /* the task of an after(), which waits from its spawn on */
} Party;

/* Names live as long as the bytecode, and the text until the sink returns. */
typedef struct {
    Rule rule;
    Decision decision;
    bool inserted;      /* the runtime adds this step, and the source does not show it */
    bool lacks_newline; /* of a print: it is the last, and the program has not ended the line */
    Time time;
    uint32_t worker;
    Party actor, subject;
    const char *function; /* where the step was taken, or NULL for the runtime's own steps */
    Position at;          /* line 0 for the runtime's own steps */
    const char *text;     /* never NULL */
    size_t text_length;
} Event;

typedef struct {
    unsigned kinds;
    bool (*receive)(void *context, const Event *event); /* false stops the run at LIMIT_SINK */
    void *context;
} Sink;

/* Appends the sentence of a decision, the event's own or an alternative, with the names put in. */
void event_add_sentence(Text *out, const Event *event, Decision decision);

/* Appends a time in seconds, exactly and with no trailing zeros: "1.5". */
void event_add_seconds(Text *out, Time time);

#endif
