#include "models/bundle.h"

#include <string.h>

/* The queue makes no difference unless any task may run next. */
static void set_worker_queue(Settings *settings) {
    if (settings->task_order == TASKS_ANY)
        settings->worker_queue =
            settings->timer_driver == DRIVER_WORKERS ? QUEUE_OWN : QUEUE_SHARED;
}

static void set_blocking_cancel(Settings *settings) {
    bool is_at_once = settings->cancel_at_return == AT_RETURN_CANCELLED ||
                      settings->cancel_wakes == WAKES_AT_ONCE;
    settings->blocking_cancel = is_at_once ? BLOCKING_AT_ONCE : BLOCKING_WHEN_FINISHED;
}

/* clang-format off */
const Bundle bundles[BUNDLE_COUNT] = {
    {"ready-order", 4,
     {SETTING_TASK_ORDER, SETTING_TIMER_CHECKS, SETTING_WAKE_ORDER, SETTING_FINALIZER_START},
     {{"fifo",               {TASKS_OLDEST, CHECKS_ANY_TIME, WAKE_ORDER_OLDEST, FINALIZER_QUEUED}},
      {"fifo-before-timers", {TASKS_OLDEST, CHECKS_WHEN_IDLE, WAKE_ORDER_OLDEST, FINALIZER_QUEUED}},
      {"turns",   {TASKS_OLDEST, CHECKS_BETWEEN_TURNS, WAKE_ORDER_OLDEST, FINALIZER_QUEUED}},
      {"turns-either-way",
                  {TASKS_EITHER_WAY, CHECKS_BETWEEN_TURNS, WAKE_ORDER_ANY, FINALIZER_SIGNALLED}},
      {"batches", {TASKS_OLDEST, CHECKS_BETWEEN_BATCHES, WAKE_ORDER_OLDEST, FINALIZER_QUEUED}},
      {"any",     {TASKS_ANY, CHECKS_ANY_TIME, WAKE_ORDER_OLDEST, FINALIZER_QUEUED}}},
     set_worker_queue},
    {"cancel-noticed", 7,
     {SETTING_CANCEL_BEFORE_WAIT, SETTING_CANCEL_AT_AWAIT, SETTING_CANCEL_AFTER_WAIT,
      SETTING_CANCEL_IN_POLL, SETTING_CANCEL_AT_RETURN, SETTING_CANCEL_OWNER,
      SETTING_FINALIZER_CANCEL},
     {{"pending-await", {BEFORE_WAIT_TRIES, AT_AWAIT_NOTICES, AFTER_WAIT_NOTICES, IN_POLL_AT_ONCE,
                         AT_RETURN_CANCELLED, CANCEL_OWNER_WAITS, FINALIZER_FREE}},
      {"checkpoint",    {BEFORE_WAIT_GIVES_WAY, AT_AWAIT_NOTICES, AFTER_WAIT_UNLESS_SERVED,
                         IN_POLL_AT_ONCE, AT_RETURN_RESULT, CANCEL_OWNER_NOTICES,
                         FINALIZER_CANCELLED}},
      {"sleep-and-io",  {BEFORE_WAIT_THROWS, AT_AWAIT_IGNORES, AFTER_WAIT_IGNORES, IN_POLL_AT_ONCE,
                         AT_RETURN_RESULT, CANCEL_OWNER_WAITS, FINALIZER_FREE}},
      {"next-poll",     {BEFORE_WAIT_TRIES, AT_AWAIT_NOTICES, AFTER_WAIT_NOTICES, IN_POLL_AT_END,
                         AT_RETURN_RESULT, CANCEL_OWNER_WAITS, FINALIZER_FREE}}},
     set_blocking_cancel},
};
/* clang-format on */

const Bundle *bundle_find(const char *key) {
    for (size_t i = 0; i < BUNDLE_COUNT; i++)
        if (strcmp(key, bundles[i].key) == 0)
            return &bundles[i];
    return NULL;
}

const BundleValue *bundle_read_value(const Bundle *bundle, const char *word, Text *error) {
    for (const BundleValue *value = bundle->values; value->spelling; value++)
        if (strcmp(word, value->spelling) == 0)
            return value;
    text_printf(error, "`%s` is not a value of %s.", word, bundle->key);
    for (const BundleValue *value = bundle->values; value->spelling; value++)
        text_printf(error, "%s%s", value == bundle->values ? " The values are " : ", ",
                    value->spelling);
    return NULL;
}

const BundleValue *bundle_value_of(const Bundle *bundle, const Settings *settings) {
    for (const BundleValue *value = bundle->values; value->spelling; value++) {
        size_t i = 0;
        while (i < bundle->part_count &&
               settings_get(settings, bundle->parts[i]) == value->parts[i])
            i++;
        if (i == bundle->part_count)
            return value;
    }
    return NULL;
}

void bundle_apply(const Bundle *bundle, const BundleValue *value, Settings *settings) {
    for (size_t i = 0; i < bundle->part_count; i++)
        settings_set(settings, bundle->parts[i], value->parts[i]);
    bundle->set_rider(settings);
}

bool bundle_is_split_off(Setting setting) {
    for (size_t i = 0; i < BUNDLE_COUNT; i++)
        for (size_t part = 0; part < bundles[i].part_count; part++)
            if (bundles[i].parts[part] == setting)
                return true;
    return setting == SETTING_WORKER_QUEUE || setting == SETTING_BLOCKING_CANCEL ||
           setting == SETTING_LIST_DROP || setting == SETTING_THEN_START;
}

void bundle_set_rider_of(Setting carrier, Settings *settings) {
    if (carrier == SETTING_TIMER_DRIVER)
        set_worker_queue(settings);
    else if (carrier == SETTING_CANCEL_WAKES)
        set_blocking_cancel(settings);
    else if (carrier == SETTING_GENERATOR_EXIT)
        settings->list_drop =
            settings->generator_exit == GENERATOR_LATER ? LIST_LAST_FIRST : LIST_FIRST_FIRST;
    else if (carrier == SETTING_UNCONTENDED)
        settings->then_start =
            settings->uncontended == UNCONTENDED_GIVES_WAY ? THEN_QUEUED : THEN_AT_ONCE;
}
