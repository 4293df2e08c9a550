/*
 * The small-step machine. It offers its enabled actions and applies one, deterministically;
 * every command is a driver over it. Machines share nothing but their read-only bytecode.
 */
#ifndef AWAITLAB_MACHINE_MACHINE_H
#define AWAITLAB_MACHINE_MACHINE_H

#include "compile/compile.h"
#include "scheduler/timing.h"

/* The bytecode must outlive the machine. */
Machine *machine_create(const Bytecode *bytecode, const Settings *settings, Limits limits);
void machine_destroy(Machine *machine);

/* Goes back to the start, under new settings and with fresh limits. The sink stays. */
void machine_restart(Machine *machine, const Settings *settings);

/* Has a failed assert end the run with its error, even where the program would swallow that. */
void machine_set_asserts_fatal(Machine *machine, bool fatal);

/* Has channels and streams close only by `close`, and not with their last reference. */
void machine_set_keeps_ends(Machine *machine, bool keeps);

/*
 * Restarts as the machine for which schedules of this version were first written, in order to
 * migrate one. It lacks the corrections of settings_uncorrected, and pauses less often for dump().
 * In version 1, dead code also had two effects: a scope block had the exit cancel each task
 * directly, and spawn_blocking let the collector run within a poll.
 */
void machine_restart_in_past(Machine *machine, const Settings *settings, unsigned version);

/* It must come before the first step. A restart goes back to TIMING_USUAL. */
void machine_set_timing(Machine *machine, Timing timing);

/* Whether the run so far could have gone otherwise under TIMING_USUAL. */
bool machine_timing_matters(const Machine *machine);

void machine_set_sink(Machine *machine, Sink sink);

/* Takes the clock and the streams from `os`, or with NULL keeps them in the state. It must come
 * before the first step, and rules out machine_restore. A restart needs a new Os. */
void machine_set_os(Machine *machine, Os *os);

/* Replaces `actions` with the first `most` enabled actions, the usual one first; none at the end.
 */
void machine_actions(Machine *machine, Actions *actions, size_t most);
void machine_apply(Machine *machine, Action action);

/* Whether the runtime tosses a coin for any action of this program; and for this action, among how
 * many options from 0, or else 1. */
bool machine_has_coins(const Machine *machine);
uint32_t machine_sides_of_coin(const Machine *machine, Action action);

/* Replaces `actions` with those that a fair runtime owes a turn, whether or not they are enabled
 * just now: the exit, the due timers, the paused workers and the ready tasks. */
void machine_waiting_actions(Machine *machine, Actions *actions);

/* A number, never 0, for the kind of action and the state of its task. It ignores ids. */
uint32_t machine_actor(const Machine *machine, Action action);

/* The name of the function of the action's task, or NULL if the action is the runtime's own. */
const char *machine_function_of(const Machine *machine, Action action);

/* Whether the first thread is paused before a write to a stream that may have to wait. */
bool machine_is_at_first_write(const Machine *machine);

/* Whether the task that `start` started is now in a sleep, with no handler or clean-up around it.
 */
bool machine_sleeps_bare(const Machine *machine, Action start);

/* Applies the usual action until the run ends. */
void machine_run(Machine *machine);

Ending machine_ending(const Machine *machine);
Limit machine_limit(const Machine *machine);
uint64_t machine_steps(const Machine *machine);

Printed machine_printed(const Machine *machine);

/* Starts the count of steps afresh, with a new limit. */
void machine_set_steps(Machine *machine, uint64_t limit);
Time machine_now(const Machine *machine);

/* Whether it has thrown an error of the language's own since the start, such as for a wrong type.
 */
bool machine_has_raised_error(const Machine *machine);

/* What its runs have left out though they ended: LIMIT_SAMPLES, LIMIT_SUBSET or LIMIT_NONE. */
Limit machine_gap(const Machine *machine);

/* The bytes of state that the run has needed so far. */
size_t machine_memory(const Machine *machine);

/* Appends the error of a run that ended in `error`, or the construct of an `unsupported` one, and
 * returns where it arose. For a limit or a deadlock, returns where the run was. */
Position machine_error(Machine *machine, Text *out);

/* Appends a line for each unfinished task: who it is, and what it waits for at which line. */
void machine_describe_tasks(Machine *machine, Text *out);

/* A snapshot is a copy of these bytes. Any machine with the same bytecode and settings can restore
 * it. */
const void *machine_snapshot(const Machine *machine, size_t *size);
void machine_restore(Machine *machine, const void *snapshot, size_t size);

StateKey machine_key(Machine *machine);

/*
 * Has keys hold how many operations the run has begun, not what each poll has spent of its
 * `budget`. That merges far more states, and is right for as long as machine_keys_hold says so.
 */
void machine_pool_budget(Machine *machine);
bool machine_keys_hold(const Machine *machine);

/* Recounts every reference. Returns false, with the faults in `report`, on a leak or wrong count.
 */
bool machine_check_heap(Machine *machine, Text *report);

#endif
