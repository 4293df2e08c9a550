#include "render/stepper.h"

enum { MOST_ACTIONS = 64, STEPS_BETWEEN_QUESTIONS = 1024, MOST_STEPS_CHECKED = 10000000 };

typedef struct {
    Stepper *stepper;
    Move move;
    uint64_t from, goal;
    bool has_view;
    bool overshot; /* a step beyond the goal was refused */
} Replay;

static bool hits(const Stepper *stepper, const Event *event) {
    for (size_t i = 0; i < stepper->breakpoints.count; i++) {
        Breakpoint point = stepper->breakpoints.items[i];
        if ((point.kind == BREAK_ON_LINE && event->at.line == point.which) ||
            (point.kind == BREAK_ON_RULE && event->rule == point.which) ||
            (point.kind == BREAK_ON_SETTING && event->decision != NO_DECISION &&
             decision_info(event->decision)->setting == point.which))
            return true;
    }
    return false;
}

/* Only the first look counts, since the machine runs on after it. */
static void look(Replay *replay) {
    if (!replay->has_view)
        inspect_all(replay->stepper->trace->machine, &replay->stepper->view);
    replay->has_view = true;
}

static bool is_shown(const Replay *replay, const Event *event) {
    uint64_t step = replay->stepper->step;
    if (replay->move == MOVE_QUIETLY || replay->move == MOVE_TO)
        return replay->move == MOVE_TO && step == replay->goal;
    return step > replay->from && (replay->move != MOVE_TO_BREAKPOINT || step == replay->goal ||
                                   event->rule == RULE_PRINT);
}

static bool receive(void *context, const Event *event) {
    Replay *replay = context;
    Stepper *stepper = replay->stepper;
    if (stepper->step == replay->goal) {
        look(replay);
        replay->overshot = true;
        return false;
    }
    stepper->step++;
    if (replay->move == MOVE_TO_BREAKPOINT && stepper->step > replay->from && hits(stepper, event))
        replay->goal = stepper->step;
    if (stepper->step % STEPS_BETWEEN_QUESTIONS == 0 && stepper->goes_on &&
        !stepper->goes_on(stepper->context, stepper->step))
        replay->goal = stepper->step;
    if (event->rule == RULE_PRINT)
        outcome_add_line(&stepper->outcome, event->text, event->text_length);
    if (stepper->step == replay->goal && trace_shows_at_once(event))
        look(replay);
    if (is_shown(replay, event))
        stepper_show_step(stepper, stepper->step, event);
    return true;
}

static bool stops_at_choice(Replay *replay) {
    Stepper *stepper = replay->stepper;
    if (stepper->step == replay->goal)
        look(replay);
    else if (replay->move != MOVE_TO_CHOICE || stepper->step < replay->from)
        return false;
    if (stepper->actions < stepper->decided || stepper->trace->rewind)
        return false;
    machine_actions(stepper->trace->machine, &stepper->choice, MOST_ACTIONS);
    if (stepper->choice.count < 2)
        stepper->choice.count = 0;
    else
        replay->has_view = false; /* the actions are described as things now stand */
    return stepper->choice.count > 0;
}

void stepper_move(Stepper *stepper, Move move, uint64_t step) {
    const TracedRun *run = stepper->run;
    Machine *machine = stepper->trace->machine;
    Replay replay = {.stepper = stepper, .move = move, .from = stepper->step, .goal = step};
    Chooser chooser = {.schedule = &run->schedule,
                       .seeded = run->seeded,
                       .seed = run->seed,
                       .taken = &stepper->taken};
    if (step < stepper->step)
        stepper->decided = 0;
    stepper->step = stepper->actions = stepper->choice.count = 0;
    schedule_free(&stepper->taken);
    outcome_free(&stepper->outcome);
    stepper->outcome = (Outcome){0};

    trace_restart(stepper->trace, &run->profile->settings,
                  (Sink){level_kinds(stepper->trace->level), receive, &replay});
    while (!replay.overshot && !stops_at_choice(&replay) && chooser_step(&chooser, machine))
        stepper->actions++;
    look(&replay);
    if (!replay.overshot && machine_ending(machine))
        outcome_finish(&stepper->outcome, machine);
    machine_set_sink(machine, (Sink){0});
    chooser_free(&chooser);
}

void stepper_choose(Stepper *stepper, size_t index) {
    TracedRun *run = stepper->run;
    schedule_record(&stepper->taken, stepper->trace->machine, &stepper->choice, index);
    schedule_free(&run->schedule);
    run->schedule = stepper->taken;
    run->seeded = false;
    stepper->taken = (Schedule){0};
    stepper->decided = stepper->actions + 1;
    stepper_move(stepper, MOVE_QUIETLY, stepper->step);
}

/* The check needs the rest of the run, which may be endless. */
void stepper_add_schedule(Text *out, const Stepper *stepper) {
    const TracedRun *run = stepper->run;
    Schedule made = run->seeded ? stepper->taken : run->schedule;
    Limits limits = stepper->trace->limits;
    limits.steps = limits.steps < MOST_STEPS_CHECKED ? limits.steps : MOST_STEPS_CHECKED;
    Machine *machine = machine_create(stepper->trace->bytecode, &run->profile->settings, limits);
    Chooser chooser = {.schedule = &made};
    chooser_run(&chooser, machine);
    made.check = schedule_check_of(machine);
    schedule_add_text(out, run->profile->root, &made);
    chooser_free(&chooser);
    machine_destroy(machine);
}

void stepper_free(Stepper *stepper) {
    ARRAY_FREE(stepper->breakpoints);
    ARRAY_FREE(stepper->choice);
    view_free(&stepper->view);
    outcome_free(&stepper->outcome);
    schedule_free(&stepper->taken);
}
