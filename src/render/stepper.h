/* A place in a run that can move either way. Each move replays the run from its start. */
#ifndef AWAITLAB_RENDER_STEPPER_H
#define AWAITLAB_RENDER_STEPPER_H

#include "inspect/inspect.h"
#include "render/terminal.h"
#include "render/trace.h"

typedef enum { BREAK_ON_LINE, BREAK_ON_RULE, BREAK_ON_SETTING } BreakKind;

typedef struct {
    BreakKind kind;
    uint32_t which;
} Breakpoint;

/* Set the first three fields, zero the rest, and move to step 0. */
typedef struct {
    const Trace *trace;
    TracedRun *run; /* which choosing changes */
    Terminal terminal;

    /* If set, asked now and then during a move. Returning false ends the move there. */
    bool (*goes_on)(void *context, uint64_t steps);
    void *context;

    ARRAY(Breakpoint) breakpoints;
    uint64_t step;    /* how many have been taken */
    View view;        /* after them */
    Outcome outcome;  /* the lines so far, and the ending if there is no further step */
    Actions choice;   /* the actions on offer before the next step, if there are several */
    Schedule taken;   /* up to here */
    uint64_t actions; /* likewise, their number */
    uint64_t decided; /* so many actions are not offered again */
} Stepper;

typedef enum {
    MOVE_QUIETLY,       /* shows no step */
    MOVE_TO,            /* shows the step at which it stops */
    MOVE_THROUGH,       /* shows every step on the way */
    MOVE_TO_BREAKPOINT, /* may stop sooner; shows the lines printed on the way, too */
    MOVE_TO_CHOICE,     /* stops at the next choice, and shows every step on the way */
} Move;

/* Goes to a step, or to the end if that comes first. */
void stepper_move(Stepper *stepper, Move move, uint64_t step);

/* Takes `choice.items[index]`. From there on the run is the usual one. */
void stepper_choose(Stepper *stepper, size_t index);

/* Appends the schedule that replays what has been done, and goes on as the stepper would. */
void stepper_add_schedule(Text *out, const Stepper *stepper);

void stepper_free(Stepper *stepper);

/* stepper_show.c. Each writes whole lines. */
void stepper_show_step(Stepper *stepper, uint64_t number, const Event *event);
void stepper_show_choice(Stepper *stepper);
void stepper_show_tasks(Stepper *stepper);
void stepper_show_queues(Stepper *stepper);
void stepper_show_variables(Stepper *stepper);
void stepper_show_output(Stepper *stepper);

#endif
