/*
 * A read-only look at a machine, for people. It may be taken from inside a sink, changes nothing,
 * and takes bounded time: each list stops at a fixed length, and says so.
 */
#ifndef AWAITLAB_INSPECT_INSPECT_H
#define AWAITLAB_INSPECT_INSPECT_H

#include "base/pool.h"
#include "machine/machine.h"

typedef struct {
    const char *name;
    const char *value;         /* as a literal, cut short with "…" */
    const Function *unstarted; /* set if it is a coroutine that has not started */
} VariableView;

typedef struct {
    VariableView *items;
    size_t count;
    bool has_more;
} VariableViews;

typedef struct {
    const char *function;
    const Function *source; /* NULL for a built-in */
    Position at;            /* column 0 is the end of the function */
    VariableViews variables;
} FrameView;

typedef enum { TASK_IS_READY, TASK_IS_RUNNING, TASK_IS_WAITING } TaskStatus;

/* A task, or a strand inside one. */
typedef struct {
    Party party;
    uint32_t owner; /* the strand whose scope holds it, or NO_STRAND for the program */
    TaskStatus status;
    bool has_started, is_cancelled;
    const char *waits_for; /* whatever will wake it; "" unless it is waiting */
    FrameView *frames;     /* innermost first */
    size_t frame_count;
    bool has_more_frames;
} TaskView;

/* Who is in a queue, behind a timer or on a worker, and where they will go on. */
typedef struct {
    Party party; /* nobody, on an idle worker */
    const char *function;
    uint32_t line;
    Time deadline; /* of a timer */
} Slot;

typedef struct {
    ARRAY(Slot) slots;
    bool has_more;
} SlotList;

/* A zeroed View is empty. Its strings last until it is filled again. */
typedef struct {
    Time now;
    SlotList queue;   /* oldest first */
    SlotList timers;  /* soonest first; if there are more, these need not be the soonest */
    SlotList workers; /* by number; then the busy threads of the blocking pool */

    ARRAY(TaskView) tasks; /* unfinished, each after its owner */
    bool has_more_tasks;
    bool has_variables;
    VariableViews globals;
    Pool pool;
} View;

/* The first fills the fields down to `workers`. The second fills `tasks` but for their variables,
 * and the third everything. */
void inspect_scheduler(const Machine *machine, View *view);
void inspect_tasks(Machine *machine, View *view);
void inspect_all(Machine *machine, View *view);

void view_free(View *view);

#endif
