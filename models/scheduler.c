/* The scheduler's settings: queues, workers and timers. */
#include "models/rules.h"

void resolve_scheduler(Rules *rules, const Settings *settings) {
    TimerChecks checks = settings->timer_checks;
    bool in_turns = checks == CHECKS_BETWEEN_TURNS || checks == CHECKS_BETWEEN_BATCHES;
    bool any_task_next = settings->task_order == TASKS_ANY;
    bool has_others = settings->workers > 1;
    rules->scheduler = (SchedulerRules){
        .in_turns = in_turns,
        .in_batches = checks == CHECKS_BETWEEN_BATCHES,
        .timers_wait = checks != CHECKS_ANY_TIME,
        .any_task_next = any_task_next,
        .turns_go_either_way =
            settings->task_order == TASKS_EITHER_WAY && checks == CHECKS_BETWEEN_TURNS,
        .wakes_in_any_order = settings->wake_order == WAKE_ORDER_ANY,
        .workers_drive_timers = settings->timer_driver == DRIVER_WORKERS,
        .block_holds_timers = has_others && settings->timer_driver == DRIVER_WORKERS,
        .block_holds_tasks = has_others && any_task_next && settings->worker_queue == QUEUE_OWN,
        .timers_are_loose = settings->timers == TIMERS_LOOSE,
        .timers_in_lists = settings->overdue_timers == OVERDUE_BY_LIST,
        .timer_floor = settings->timer_floor * 1000,
        .exits_after_turn = in_turns && settings->shutdown == SHUTDOWN_NEXT_TURN,
        .entry_thread = settings->entry_thread,
        .equal_deadlines = settings->equal_deadlines,
        .workers = settings->workers,
        .threads = settings->workers + (settings->entry_thread != ENTRY_SHARED),
        .blocking_threads = settings->blocking_threads,
        .shutdown_timeout = settings->shutdown_timeout,
        .budget = settings->budget,
        .poll_time = settings->poll_time,
        .usual_ties = settings->usual_ties,
        .usual_timers = settings->usual_timers,
        .usual_exit = settings->usual_exit,
    };
}
