/* `step`: reads the user's commands, and moves a stepper. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "cli/progress.h"
#include "cli/prompt.h"
#include "render/stepper.h"
#include "render/words.h"
#include "results/output.h"
#include "results/tracing.h"

typedef struct {
    Stepper stepper;
    Text out;
    bool has_quit;
} Session;

typedef struct {
    const char *name, *letter, *operand, *help;
    bool (*act)(Session *session, const char *operand); /* false if it has reported a mistake */
    void (*show)(Stepper *stepper);                     /* instead of `act` */
} Verb;

/* Leaves the number alone if the operand is empty. */
static bool read_count(const char *operand, uint64_t *number) {
    char *end;
    uint64_t value = strtoull(operand, &end, 10);
    if (*operand && (!isdigit((unsigned char)*operand) || *end))
        return fail("expected a whole number, not `%s`", operand);
    *number = *operand ? value : *number;
    return true;
}

/* Ctrl-C ends the move, and not the session. */
static void move_until_interrupted(Stepper *stepper, Move how, uint64_t step) {
    ExploreOptions hook = {0};
    progress_begin(&hook, NULL);
    stepper->goes_on = hook.progress;
    stepper->context = hook.context;
    stepper_move(stepper, how, step);
    stepper->goes_on = NULL;
    progress_end();
}

static bool move(Session *session, Move how, uint64_t step) {
    Stepper *stepper = &session->stepper;
    move_until_interrupted(stepper, how, step);
    if (stepper->choice.count > 0) {
        stepper_show_choice(stepper);
    } else if (stepper->outcome.ending) {
        text_printf(&session->out, "The run is over after step %" PRIu64 ": ", stepper->step);
        words_add_ending(&session->out, &stepper->outcome);
        text_printf(&session->out, "\n%s", text_string(&stepper->outcome.waits));
    } else if (stepper->step == 0) {
        text_add(&session->out, "At the start.\n");
    }
    return true;
}

static bool act_step(Session *session, const char *operand) {
    uint64_t count = 1;
    uint64_t here = session->stepper.step;
    return read_count(operand, &count) &&
           move(session, MOVE_THROUGH, count < UINT64_MAX - here ? here + count : UINT64_MAX);
}

static bool act_back(Session *session, const char *operand) {
    uint64_t count = 1;
    uint64_t here = session->stepper.step;
    return read_count(operand, &count) && move(session, MOVE_TO, count < here ? here - count : 0);
}

static bool act_goto(Session *session, const char *operand) {
    uint64_t step = 0;
    return read_count(operand, &step) && move(session, MOVE_TO, step);
}

static bool act_continue(Session *session, const char *operand) {
    (void)operand;
    return move(session, MOVE_TO_BREAKPOINT, UINT64_MAX);
}

static bool act_actions(Session *session, const char *operand) {
    (void)operand;
    return move(session, MOVE_TO_CHOICE, UINT64_MAX);
}

static bool act_choose(Session *session, const char *operand) {
    Stepper *stepper = &session->stepper;
    uint64_t number = 0;
    if (stepper->choice.count == 0)
        return fail("there is no choice here; `actions` goes on to the next one");
    if (!read_count(operand, &number))
        return false;
    if (number < 1 || number > stepper->choice.count)
        return fail("choose a number from 1 to %zu", stepper->choice.count);
    stepper_choose(stepper, (size_t)number - 1);
    return move(session, MOVE_THROUGH, stepper->step + (stepper->choice.count == 0));
}

static bool find_breakpoint(const Session *session, const char *word, Breakpoint *point) {
    Suggestion suggestion = {.word = word};
    if (isdigit((unsigned char)*word)) {
        uint64_t line = 0;
        size_t lines = session->stepper.trace->source->line_starts.count;
        bool is_number = read_count(word, &line);
        *point = (Breakpoint){BREAK_ON_LINE, (uint32_t)line};
        return is_number && ((line > 0 && line <= lines) || fail("there is no line %s", word));
    }
    for (uint32_t i = 0; i < RULE_COUNT + SETTING_COUNT; i++) {
        *point = i < RULE_COUNT ? (Breakpoint){BREAK_ON_RULE, i}
                                : (Breakpoint){BREAK_ON_SETTING, i - RULE_COUNT};
        const char *name =
            i < RULE_COUNT ? rule_info(point->which)->name : setting_info(point->which)->key;
        if (strcasecmp(word, name) == 0)
            return true;
        suggest_offer(&suggestion, name);
    }
    return fail("`%s` is no line, rule, dimension or trait%s%s%s", word,
                suggestion.best ? "; did you mean `" : "", suggestion.best ? suggestion.best : "",
                suggestion.best ? "`?" : "");
}

static bool act_break(Session *session, const char *operand) {
    Stepper *stepper = &session->stepper;
    Breakpoint point;
    if (*operand) {
        if (!find_breakpoint(session, operand, &point))
            return false;
        if (point.kind == BREAK_ON_RULE &&
            !(rule_info(point.which)->kind & level_kinds(stepper->trace->level)))
            return fail("to break on %s, start with --level all", rule_info(point.which)->name);
        ARRAY_PUSH(stepper->breakpoints, point);
    }
    text_printf(&session->out, "Breakpoints:%s", stepper->breakpoints.count ? "" : " none");
    for (size_t i = 0; i < stepper->breakpoints.count; i++) {
        point = stepper->breakpoints.items[i];
        text_add(&session->out, i > 0 ? ", " : " ");
        if (point.kind == BREAK_ON_LINE)
            text_printf(&session->out, "line %" PRIu32, point.which);
        else
            text_add(&session->out, point.kind == BREAK_ON_RULE ? rule_info(point.which)->name
                                                                : setting_info(point.which)->key);
    }
    text_add(&session->out, "\n");
    return true;
}

static bool act_clear(Session *session, const char *operand) {
    session->stepper.breakpoints.count = 0;
    return act_break(session, operand);
}

static bool act_schedule(Session *session, const char *operand) {
    (void)operand;
    text_add(&session->out, "--schedule ");
    stepper_add_schedule(&session->out, &session->stepper);
    profile_add_changes(&session->out, session->stepper.run->profile, " --set ");
    text_add(&session->out, "\n");
    return true;
}

static bool act_quit(Session *session, const char *operand) {
    session->has_quit = true;
    return act_schedule(session, operand);
}

static bool act_help(Session *session, const char *operand);

static const Verb verbs[] = {
    {"step", "s", "[N]", "take a step, or N; so does an empty line", act_step, NULL},
    {"back", "b", "[N]", "go back a step, or N", act_back, NULL},
    {"goto", "g", "[N]", "go to step N, or to the start", act_goto, NULL},
    {"continue", "c", "", "run to a breakpoint, the end or Ctrl-C", act_continue, NULL},
    {"break", "", "[WHAT]", "stop at a line, a rule, a dimension or a trait", act_break, NULL},
    {"clear", "", "", "remove the breakpoints", act_clear, NULL},
    {"actions", "a", "", "run to the next choice, and list its actions", act_actions, NULL},
    {"choose", "", "N", "take action N of that list", act_choose, NULL},
    {"tasks", "t", "", "show the tasks and their frames", NULL, stepper_show_tasks},
    {"queues", "", "", "show the ready queue, timers and workers", NULL, stepper_show_queues},
    {"variables", "v", "", "show every frame's variables", NULL, stepper_show_variables},
    {"output", "o", "", "show the lines printed so far", NULL, stepper_show_output},
    {"schedule", "", "", "show the schedule that you have made", act_schedule, NULL},
    {"help", "?", "", "show this list", act_help, NULL},
    {"quit", "q", "", "show the schedule, and leave", act_quit, NULL},
};

static bool act_help(Session *session, const char *operand) {
    (void)operand;
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        text_printf(&session->out, "%-2s %s %-*s %s\n", verbs[i].letter, verbs[i].name,
                    (int)(12 - strlen(verbs[i].name)), verbs[i].operand, verbs[i].help);
    return true;
}

static bool obey(Session *session, char *line) {
    static const char blanks[] = " \t\r\n";
    char *rest;
    const char *word = strtok_r(line, blanks, &rest);
    const char *operand = word ? strtok_r(NULL, blanks, &rest) : NULL;
    bool has_more = operand && strtok_r(NULL, blanks, &rest);
    Suggestion suggestion = {.word = word ? word : "step"};
    for (const Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        suggest_offer(&suggestion, verb->name);
        if (strcasecmp(suggestion.word, verb->name) != 0 &&
            strcasecmp(suggestion.word, verb->letter) != 0)
            continue;
        if (has_more || (operand && !*verb->operand))
            return fail("usage: %s %s", verb->name, verb->operand);
        if (verb->show)
            verb->show(&session->stepper);
        return verb->show || verb->act(session, operand ? operand : "");
    }
    if (suggestion.best)
        return fail("unknown command `%s`; did you mean `%s`?", word, suggestion.best);
    return fail("unknown command `%s`; `help` lists the commands", word);
}

/* A script's mistakes show in the exit status. */
static Status converse(const Trace *trace) {
    bool was_obeyed = true;
    Session session = {0};
    session.stepper = (Stepper){.trace = trace,
                                .run = trace->runs.items,
                                .terminal = {&session.out, output_has_colour(), 0}};
    stepper_move(&session.stepper, MOVE_QUIETLY, 0);
    if (profile_is_changed(session.stepper.run->profile))
        text_printf(&session.out, "This is %s.\n", session.stepper.run->profile->label);
    text_add(&session.out, "Enter takes a step, and `help` lists the commands.\n");
    terminal_put_titles(&session.stepper.terminal, 0, heading_for(0, 0));
    terminal_end_line(&session.stepper.terminal);
    while (!session.has_quit) {
        output_text(&session.out);
        char *line = prompt_read("(step) ");
        was_obeyed &= line ? obey(&session, line) : act_quit(&session, "");
        free(line);
    }
    output_text(&session.out);
    stepper_free(&session.stepper);
    return was_obeyed || prompt_is_interactive() ? STATUS_DONE : STATUS_BAD_INPUT;
}

static Status step_main(const Arguments *arguments) {
    if (strcmp(arguments->operands.items[0], "-") == 0) {
        fail("step reads its commands from standard input, so the program must be a file");
        return STATUS_BAD_INPUT;
    }
    Tracing tracing = {0};
    Status status = tracing_load(&tracing, arguments);
    if (status == STATUS_DONE && tracing.trace.runs.count > 1) {
        fail("step takes one profile, as in `-p trio`, and at most one schedule");
        status = STATUS_BAD_INPUT;
    } else if (status == STATUS_DONE) {
        status = converse(&tracing.trace);
    }
    tracing_free(&tracing);
    return status;
}

const Command step_command = {
    .name = "step",
    .usage = "FILE -p PROFILE",
    .summary = "step through a run, forwards and back, and choose its schedule",
    .details = "Reads commands from the terminal or a pipe: step, back, goto, continue, break, "
               "actions, choose, tasks, queues, variables, output, schedule and quit. `help` "
               "describes them. On leaving, it prints the schedule that you made, which `run` and "
               "`trace` replay.",
    .options = TAKES_TRACING,
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = step_main,
};
