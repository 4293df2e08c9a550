/* `run`: one schedule. Lines are written as they are printed, in JSON too, so none is stored. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/outside.h"
#include "cli/report.h"
#include "cli/run_stats.h"
#include "cli/steering.h"
#include "render/json.h"
#include "render/label.h"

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

static void write_json(json_t *value, size_t flags) {
    json_dumpf(value, stdout, JSON_ENCODE_ANY | flags);
    json_decref(value);
}

static bool write_line(Run *run, const Event *event) {
    if (run->json) {
        fputs(run->has_printed ? ", " : "", stdout);
        write_json(json_of_bytes(event->text, event->text_length), 0);
        run->has_printed = true;
    } else {
        fwrite(event->text, 1, event->text_length, stdout);
        putchar('\n');
    }
    if (run->is_real_time)
        fflush(stdout);
    return !ferror(stdout);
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
    fputs("{\"profile\": ", stdout);
    write_json(json_of_string(run->profile.name), 0);
    if (profile_is_changed(&run->profile)) {
        fputs(", \"changes\": ", stdout);
        write_json(json_of_changes(&run->profile), 0);
    }
    fputs(", \"output\": [", stdout);
}

static void end_json(const Run *run, const Outcome *outcome) {
    fputs("], ", stdout);
    write_json(json_of_ending(outcome, run->profile.root), JSON_EMBED);
    if (run->has_stats) {
        fputs(", \"stats\": ", stdout);
        write_json(run_stats_json(&run->stats), JSON_REAL_PRECISION(9));
    }
    fputs("}\n", stdout);
}

static Status execute(Run *run, const Steering *steering, Machine *machine) {
    Outcome outcome = {0};
    unsigned kinds = EVENTS_OUTPUT | EVENTS_WARNINGS | (run->has_stats ? EVENTS_SCHEDULING : 0);
    machine_set_sink(machine, (Sink){kinds, on_event, run});
    if (run->json)
        begin_json(run);
    steering_run(steering, machine, run->json ? &outcome.schedule : NULL);
    outcome_finish(&outcome, machine);
    if (run->has_stats)
        run_stats_finish(&run->stats, machine, &run->profile.settings);
    if (run->json)
        end_json(run, &outcome);
    else
        report_ending(&run->script.source, &run->profile, &outcome);
    if (run->has_stats && !run->json)
        run_stats_report(&run->stats, &run->profile.settings);
    Status status = status_of_ending(outcome.ending);
    outcome_free(&outcome);
    return status;
}

static Status run_script(Run *run, const Arguments *arguments, Limits limits) {
    Machine *machine = machine_create(run->script.bytecode, &run->profile.settings, limits);
    Outside outside = {0};
    Steering steering = {0};
    Status status = STATUS_BAD_INPUT;
    if (steering_load(&steering, arguments, &run->profile, run->script.bytecode, limits) &&
        outside_open(&outside, arguments, &run->script.source, &run->profile)) {
        machine_set_os(machine, outside.os);
        status = execute(run, &steering, machine);
    }
    steering_free(&steering);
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
    if (input_profile(&run.profile, arguments) && input_limits(&limits, arguments) &&
        input_script(&run.script, arguments->operands.items[0], arguments))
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
    .options = TAKES_PROFILE | TAKES(ENTRY) | TAKES(SEED) | TAKES(SCHEDULE) | TAKES(REAL_TIME) |
               TAKES(TIME_SCALE) | TAKES(RECORD) | TAKES(REPLAY) | TAKES(STATS) | TAKES(JSON) |
               TAKES(OUT) | TAKES_LIMITS,
    .least_operands = 1,
    .most_operands = 1,
    .run = run_main,
    .may_answer_nothing = true,
};
