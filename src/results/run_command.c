/* `run`: one schedule. Lines are written as they are printed, in JSON too, so none is stored. */
#include "render/json.h"
#include "render/label.h"
#include "results/command.h"
#include "results/input.h"
#include "results/output.h"
#include "results/outside.h"
#include "results/report.h"
#include "results/requested_schedule.h"
#include "results/run_stats.h"

typedef struct {
    Script script;
    Profile profile;
    bool json;
    bool is_real_time;
    bool has_stats;
    bool has_printed;
    Names warned;
    RunStats stats;
} Run;

static bool write_line(Run *run, const Event *event) {
    if (run->json) {
        output_string(run->has_printed ? ", " : "");
        output_json(json_of_bytes(event->text, event->text_length), 0);
        run->has_printed = true;
    } else {
        output_bytes(event->text, event->text_length);
        output_bytes("\n", !event->lacks_newline);
    }
    if (run->is_real_time)
        client()->flush();
    return !output_has_failed();
}

static bool on_event(void *context, const Event *event) {
    Run *run = context;
    if (event->rule == RULE_PRINT)
        return write_line(run, event);
    if (event->rule == RULE_WARNING)
        report_warning(&run->script.source, event, &run->warned);
    else
        run_stats_add(&run->stats, event);
    return true;
}

static void begin_json(const Run *run) {
    output_string("{\"profile\": ");
    output_json(json_of_string(run->profile.name), 0);
    if (profile_is_changed(&run->profile)) {
        output_string(", \"changes\": ");
        output_json(json_of_changes(&run->profile), 0);
    }
    output_string(", \"output\": [");
}

static void end_json(const Run *run, const Outcome *outcome) {
    output_string("], ");
    output_json(json_of_ending(outcome, run->profile.root), JSON_EMBED);
    if (run->has_stats) {
        output_string(", \"stats\": ");
        output_json(run_stats_json(&run->stats), JSON_REAL_PRECISION(9));
    }
    output_string("}\n");
}

static Status execute(Run *run, const RequestedSchedule *requested, Machine *machine) {
    Outcome outcome = {0};
    unsigned kinds = EVENTS_OUTPUT | EVENTS_WARNINGS | (run->has_stats ? EVENTS_SCHEDULING : 0);
    machine_set_sink(machine, (Sink){kinds, on_event, run});
    if (run->json)
        begin_json(run);
    requested_schedule_run(requested, machine, run->json ? &outcome.schedule : NULL);
    outcome_finish(&outcome, machine);
    if (run->has_stats)
        run_stats_finish(&run->stats, machine, &run->profile.settings);
    if (run->json)
        end_json(run, &outcome);
    else
        report_ending(&run->script.source, &run->profile, &outcome, machine);
    if (run->has_stats && !run->json)
        run_stats_report(&run->stats, &run->profile.settings);
    Status status = status_of_ending(outcome.ending, &run->script.source);
    outcome_free(&outcome);
    return status;
}

static Status run_script(Run *run, const Arguments *arguments, Limits limits) {
    Machine *machine = machine_create(run->script.bytecode, &run->profile.settings, limits);
    Outside outside = {0};
    RequestedSchedule requested = {0};
    Status status = STATUS_BAD_INPUT;
    if (requested_schedule_load(&requested, arguments, &run->profile, run->script.bytecode,
                                limits) &&
        outside_open(&outside, arguments, &run->script.source, &run->profile)) {
        outside_attach(&outside, machine, &run->profile);
        status = execute(run, &requested, machine);
    }
    requested_schedule_free(&requested);
    machine_destroy(machine);
    return outside_close(&outside) ? status : STATUS_BAD_INPUT;
}

static Status run_main(const Arguments *arguments) {
    Run run = {.json = option_given(arguments, OPTION_JSON),
               .is_real_time = option_given(arguments, OPTION_REAL_TIME),
               .has_stats = option_given(arguments, OPTION_STATS)};
    run.stats.uses_wall_clock = run.is_real_time;
    Limits limits = outside_limits(arguments);
    Status status = STATUS_BAD_INPUT;
    if (input_limits(&limits, arguments) &&
        input_script_and_profile(&run.script, &run.profile, arguments))
        status = run_script(&run, arguments, limits);
    stats_free(&run.stats.stats);
    names_free(&run.warned);
    script_free(&run.script);
    profile_free(&run.profile);
    return status;
}

const Command run_command = {
    .name = "run",
    .usage = "FILE -p PROFILE",
    .summary = "run a program once, as one runtime would",
    .details =
        "Runs a program on the default schedule, a likely one for the real runtime, or on the "
        "one that --seed or --schedule gives. Standard output has the program's lines and "
        "nothing else. The clock is virtual and streams are in memory, unless "
        "--real-time is given.",
    .options = TAKES_PROFILE | TAKES_PROGRAM | TAKES(SEED) | TAKES(SCHEDULE) | TAKES(REAL_TIME) |
               TAKES(TIME_SCALE) | TAKES(RECORD) | TAKES(REPLAY) | TAKES(STATS) | TAKES(JSON) |
               TAKES(OUT) | TAKES_LIMITS,
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = run_main,
    .may_answer_nothing = true,
};
