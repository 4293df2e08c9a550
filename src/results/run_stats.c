#include "results/run_stats.h"

#include <inttypes.h>
#include <time.h>

#include "models/rules.h"
#include "results/output.h"

static Time time_for(const RunStats *run, Time machine_time) {
    struct timespec wall;
    if (!run->uses_wall_clock)
        return machine_time;
    clock_gettime(CLOCK_MONOTONIC, &wall);
    return wall.tv_sec * TIME_SECOND + wall.tv_nsec;
}

void run_stats_add(RunStats *run, const Event *event) {
    stats_add(&run->stats, event, time_for(run, time_in_nanoseconds(event->time)));
}

void run_stats_finish(RunStats *run, const Machine *machine, const Settings *settings) {
    stats_finish(&run->stats, rules_resolve(settings).scheduler.threads,
                 time_for(run, machine_now(machine)));
    run->steps = machine_steps(machine);
    run->state_bytes = machine_memory(machine);
}

static double seconds_of(Time time) {
    return (double)time / (double)TIME_SECOND;
}

static const char *role_of(const Settings *settings, size_t worker) {
    if (worker >= rules_resolve(settings).scheduler.threads)
        return " (of the blocking pool)";
    return worker == 0 && settings->entry_thread != ENTRY_SHARED ? " (the entry's thread)" : "";
}

void run_stats_report(const RunStats *run, const Settings *settings) {
    const Stats *stats = &run->stats;
    Text text = {0};
    text_printf(&text, "tasks        %" PRIu64 "\n", stats->tasks);
    text_printf(&text, "polls        %" PRIu64 "\n", stats->polls);
    text_printf(&text, "wake-ups     %" PRIu64 "\n", stats->wake_ups);
    text_printf(&text, "queue depth  %" PRIu64 " at most\n", stats->deepest_queue);
    text_printf(&text, "steps        %" PRIu64 "\n", run->steps);
    text_printf(&text, "state        %zu bytes at most\n", run->state_bytes);
    for (size_t i = 0; i < stats->workers.count; i++) {
        const WorkerStats *worker = &stats->workers.items[i];
        text_printf(&text, "worker %-5zu %" PRIu64 " poll%s, busy for %g s%s\n", i, worker->polls,
                    worker->polls == 1 ? "" : "s", seconds_of(worker->busy), role_of(settings, i));
    }
    output_message(&text);
}

json_t *run_stats_json(const RunStats *run) {
    const Stats *stats = &run->stats;
    json_t *workers = json_array();
    for (size_t i = 0; i < stats->workers.count; i++)
        json_array_append_new(workers, json_pack("{sI sf}", "polls",
                                                 (json_int_t)stats->workers.items[i].polls, "busy",
                                                 seconds_of(stats->workers.items[i].busy)));
    return json_pack("{sI sI sI sI sI sI so}", "tasks", (json_int_t)stats->tasks, "polls",
                     (json_int_t)stats->polls, "wake_ups", (json_int_t)stats->wake_ups,
                     "queue_depth", (json_int_t)stats->deepest_queue, "steps",
                     (json_int_t)run->steps, "state_bytes", (json_int_t)run->state_bytes, "workers",
                     workers);
}
