/* What every view of an execution draws on: runs of one program, and the steps of each. */
#ifndef AWAITLAB_RENDER_TRACE_H
#define AWAITLAB_RENDER_TRACE_H

#include "explore/outcome.h"
#include "explore/schedule.h"
#include "models/profile.h"

/* L(constant, name, kinds of event) */
#define LEVELS(L) \
    L(DECISIONS, "decisions", EVENTS_OUTPUT | EVENTS_WARNINGS | EVENTS_DECISIONS) \
    L(SCHEDULING, "scheduling", EVENTS_ALL & ~EVENTS_SEQUENTIAL) \
    L(ALL, "all", EVENTS_ALL)

#define LEVEL_CONSTANT(constant, ...) LEVEL_##constant,
typedef enum { LEVELS(LEVEL_CONSTANT) LEVEL_COUNT } Level;

extern const char *const level_names[LEVEL_COUNT];
unsigned level_kinds(Level level);

/* One run to show: a design, and the way through its choices. */
typedef struct {
    const Profile *profile;
    Text label; /* the profile's name, and a number if it has several runs */
    Schedule schedule;
    bool seeded;
    uint64_t seed;
} TracedRun;

void traced_run_free(TracedRun *run);

/* Appends "the default schedule", "seed 7" or "schedule v2:…". */
void traced_run_add_schedule(Text *out, const TracedRun *run);

typedef struct {
    const Source *source;
    const Bytecode *bytecode;
    Machine *machine; /* restarted for each run */
    Limits limits;
    Level level;
    uint64_t most_steps; /* that one run may show before it ends at LIMIT_OUTPUT; 0 for any */
    ARRAY(TracedRun) runs;

    /* Set for the replay of a real run: gives the machine the recording, from its start. */
    void (*rewind)(void *context);
    void *context;
} Trace;

/* Frees its runs and its machine. */
void trace_free(Trace *trace);

/* Puts the machine at the start of a run. */
void trace_restart(const Trace *trace, const Settings *settings, Sink sink);

typedef struct {
    bool (*step)(void *context, const Event *event); /* false stops the run at LIMIT_SINK */

    /* If set, called once after each step, as soon as the machine shows its effects. */
    void (*settled)(void *context);
    void *context;
} Observer;

/* Most steps are reported before they change the machine, and show only at the next step or at the
 * end of their action. This is true of the others. */
bool trace_shows_at_once(const Event *event);

/* Runs a run under these settings. Fills the empty outcome, all but its output. */
void trace_follow(const Trace *trace, const TracedRun *run, const Settings *settings,
                  Observer observer, Outcome *outcome);

/* Text that is passed on as it grows, so that a long trace needs little memory. */
typedef struct {
    Text text;
    bool (*write)(void *context, const char *bytes, size_t length);
    void *context;
    bool failed;
} Stream;

/* The first writes only once there is enough. Both return false if any write has failed. */
bool stream_pass(Stream *stream);
bool stream_flush(Stream *stream);

/* What a view tells its caller: how the last run ended, and whether anything was left out. */
typedef struct {
    Ending ending;
    bool incomplete;
} TraceResult;

void trace_note_ending(TraceResult *result, const Outcome *outcome);

#endif
