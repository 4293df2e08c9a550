/* Properties of traces, on generated programs. */
#include <string.h>

#include "generate/generate.h"
#include "inspect/inspect.h"
#include "lang/lang.h"
#include "render/figure.h"
#include "render/stepper.h"
#include "render/words.h"
#include "tests/unit/unit.h"

enum { PROGRAMS = 30 };

typedef struct {
    Source source;
    Program *program;
    Bytecode *bytecode;
    Profiles profiles;
    Trace trace;
    View view;
} Sample;

static void sample_open(Sample *sample, int seed) {
    Text text = {0};
    Diagnostics diagnostics = {0};
    generate_program(&(GenerateOptions){.seed = (uint64_t)seed,
                                        .size = GENERATE_DEFAULT_SIZE,
                                        .features = GENERATE_EVERYTHING},
                     &text);
    source_init(&sample->source, "sample.aw", text.bytes, text.length);
    sample->program = lang_parse(&sample->source, NULL, &diagnostics);
    ck_assert_ptr_nonnull(sample->program);
    sample->bytecode = compile_program(sample->program, &diagnostics);
    profiles_add_defaults(&sample->profiles);
    sample->trace =
        (Trace){.source = &sample->source,
                .bytecode = sample->bytecode,
                .level = LEVEL_SCHEDULING,
                .machine = machine_create(sample->bytecode, &sample->profiles.items[0].settings,
                                          LIMITS_DEFAULT)};
    for (size_t i = 0; i < sample->profiles.count; i++) {
        ARRAY_PUSH(sample->trace.runs, (TracedRun){.profile = &sample->profiles.items[i]});
        text_add(&ARRAY_LAST(sample->trace.runs).label, sample->profiles.items[i].name);
    }
    diagnostics_free(&diagnostics);
    text_free(&text);
}

static void sample_close(Sample *sample) {
    trace_free(&sample->trace);
    view_free(&sample->view);
    profiles_free(&sample->profiles);
    bytecode_free(sample->bytecode);
    program_free(sample->program);
    source_free(&sample->source);
}

static void record(Sample *sample, size_t run, History *history, Observer also) {
    const TracedRun *traced = &sample->trace.runs.items[run];
    history_record(history, &sample->trace, traced, &traced->profile->settings, HISTORY_MOST_STEPS,
                   also);
}

static void look(void *context) {
    Sample *sample = context;
    inspect_all(sample->trace.machine, &sample->view);
}

static bool look_at_step(void *context, const Event *event) {
    Text phrase = {0};
    words_add_phrase(&phrase, event);
    ck_assert_msg(phrase.bytes[phrase.length - 1] != ' ' && !strstr(phrase.bytes, "the runtime"),
                  "the phrase `%s` lacks a name", phrase.bytes);
    text_free(&phrase);
    look(context);
    return true;
}

TEST_REPEATED(watching_a_run_does_not_change_it, PROGRAMS) {
    Sample sample = {0};
    sample_open(&sample, _i);
    sample.trace.level = LEVEL_ALL;
    for (size_t run = 0; run < sample.profiles.count; run++) {
        Outcome untraced = {0};
        History plain = {0};
        History watched = {0};
        machine_restart(sample.trace.machine, &sample.profiles.items[run].settings);
        outcome_of_run(&untraced, sample.trace.machine);
        record(&sample, run, &plain, (Observer){0});
        record(&sample, run, &watched, (Observer){look_at_step, look, &sample});
        ck_assert(outcome_equal(&untraced, &plain.outcome));
        ck_assert(outcome_equal(&untraced, &watched.outcome));
        ck_assert_uint_eq(plain.moments.count, watched.moments.count);
        for (size_t i = 0; i < plain.moments.count; i++)
            ck_assert(plain.moments.items[i].likeness == watched.moments.items[i].likeness);
        outcome_free(&untraced);
        history_free(&plain);
        history_free(&watched);
    }
    sample_close(&sample);
}

TEST_REPEATED(an_alignment_has_every_step_once_and_in_order, PROGRAMS) {
    Sample sample = {0};
    History left = {0};
    History right = {0};
    Alignment rows = {0};
    sample_open(&sample, _i);
    record(&sample, 0, &left, (Observer){0});
    record(&sample, (size_t)_i % sample.profiles.count, &right, (Observer){0});
    history_align(&rows, &left, &right);
    size_t next[2] = {0};
    for (size_t i = 0; i < rows.count; i++) {
        Pairing row = rows.items[i];
        ck_assert(row.left == NO_MOMENT || row.left == next[0]++);
        ck_assert(row.right == NO_MOMENT || row.right == next[1]++);
        ck_assert(row.differs ||
                  left.moments.items[row.left].likeness == right.moments.items[row.right].likeness);
        ck_assert(!row.differs || (size_t)_i % sample.profiles.count != 0);
    }
    ck_assert(next[0] == left.moments.count && next[1] == right.moments.count);
    ARRAY_FREE(rows);
    history_free(&left);
    history_free(&right);
    sample_close(&sample);
}

/* The stop at which the one leg that the run takes from this stop arrives. */
static const Stop *follow(const Forks *forks, const Stop *stop, size_t run) {
    const Stop *next = NULL;
    for (size_t i = 0; i < forks->legs.count; i++) {
        const Leg *leg = &forks->legs.items[i];
        if (&forks->stops.items[leg->from] != stop || !(leg->runs >> run & 1))
            continue;
        ck_assert_ptr_null(next);
        next = &forks->stops.items[leg->to];
    }
    ck_assert_ptr_nonnull(next);
    return next;
}

TEST_REPEATED(each_run_has_one_way_through_the_figure_to_its_own_outcome, PROGRAMS) {
    Sample sample = {0};
    Figure figure = {0};
    const Forks *forks = &figure.forks;
    sample_open(&sample, _i);
    figure_make(&figure, &sample.trace);
    ck_assert_uint_le(forks->stops.count, 20);
    for (size_t run = 0; run < sample.profiles.count; run++) {
        const Stop *stop = forks->stops.items;
        while (stop->kind != STOP_ENDING) {
            const Stop *next = follow(forks, stop, run);
            ck_assert(next->runs >> run & 1);
            ck_assert_uint_le(stop->moments[run], next->moments[run]);
            stop = next;
        }
        for (size_t other = 0; other < sample.profiles.count; other++)
            ck_assert((stop->runs >> other & 1) ==
                      outcome_equal(&forks->paths[run].history.outcome,
                                    &forks->paths[other].history.outcome));
    }
    figure_free(&figure);
    sample_close(&sample);
}

TEST_REPEATED(the_schedule_that_a_stepper_makes_replays_its_run, PROGRAMS) {
    enum { CHOICES = 6 };
    Sample sample = {0};
    Text out = {0};
    History replay = {0};
    sample_open(&sample, _i);
    size_t run = (size_t)_i % sample.profiles.count;
    Stepper stepper = {
        .trace = &sample.trace, .run = &sample.trace.runs.items[run], .terminal.out = &out};
    for (int i = 0; i < CHOICES; i++) {
        stepper_move(&stepper, MOVE_TO_CHOICE, UINT64_MAX);
        if (stepper.choice.count > 0)
            stepper_choose(&stepper, stepper.choice.count - 1);
    }
    stepper_move(&stepper, MOVE_TO, 1);
    ck_assert_uint_eq(stepper.step, 1);
    stepper_move(&stepper, MOVE_TO_BREAKPOINT, UINT64_MAX);
    record(&sample, run, &replay, (Observer){0});
    ck_assert(outcome_equal(&replay.outcome, &stepper.outcome));
    ck_assert_uint_eq(replay.moments.count, stepper.step);
    history_free(&replay);
    stepper_free(&stepper);
    text_free(&out);
    sample_close(&sample);
}
