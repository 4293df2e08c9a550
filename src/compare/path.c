#include "compare/path.h"

#include <string.h>
#include <xxhash.h>

static uint64_t mix(uint64_t hash, uint64_t number) {
    return XXH3_64bits_withSeed(&number, sizeof number, hash);
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    return text ? XXH3_64bits_withSeed(text, strlen(text), hash) : hash;
}

/* A task is known by where it will go on, since its number and name depend on the design. */
static uint64_t mix_slots(uint64_t hash, const SlotList *list) {
    for (size_t i = 0; i < list->slots.count; i++)
        hash = mix(mix(hash, list->slots.items[i].line), (uint64_t)list->slots.items[i].deadline);
    return mix(hash, list->slots.count);
}

static Front front_of(const SlotList *list) {
    Front front = {.count = list->slots.count};
    for (size_t i = 0; i < front.count && i < SLOTS_KEPT; i++)
        front.first[i] = list->slots.items[i];
    return front;
}

bool path_is_end_of_entry(const Event *event) {
    return event->rule == RULE_TASK_DONE && event->actor.id == 0;
}

static uint64_t place_of(const Event *event) {
    if (event->at.line == 0 || path_is_end_of_entry(event))
        return mix(0, event->rule);
    return mix(mix(1, event->at.line), event->at.column == 0);
}

/* Hashes where every unfinished call stands. It adds the hashes up, so that it does not matter how
 * a design groups the calls into tasks. */
static uint64_t hash_calls(Machine *machine, View *view, const Event *event) {
    bool is_call = event->rule == RULE_SPAWN || event->rule == RULE_ASYNC_APP;
    uint64_t sum = 0;
    inspect_tasks(machine, view);
    for (size_t i = 0; i < view->tasks.count; i++) {
        const TaskView *task = &view->tasks.items[i];
        if (is_call && task->party.id == event->subject.id)
            continue; /* the step has yet to make it */
        for (size_t j = 0; j < task->frame_count; j++) {
            const FrameView *frame = &task->frames[j];
            if (frame->source)
                sum += mix(mix(frame->at.line, frame->at.column == 0), task->is_cancelled);
        }
    }
    return sum;
}

void path_free(Path *path) {
    history_free(&path->history);
    ARRAY_FREE(path->glances);
    view_free(&path->view);
}

static bool answers(const Event *event, Decision sample) {
    return event->decision != NO_DECISION &&
           strcmp(decision_info(event->decision)->question, decision_info(sample)->question) == 0;
}

/* A hash of what the step does, if every design would have a step for that; otherwise 0. */
static uint64_t deed_of(const Event *event, Grain grain) {
    uint64_t deed = mix(1, event->rule);
    if (event->rule == RULE_PRINT)
        return XXH3_64bits_withSeed(event->text, event->text_length, deed);
    if (grain == GRAIN_OUTPUT)
        return 0;
    if (path_is_end_of_entry(event) || event->rule == RULE_CATCH_EXN || event->rule == RULE_SIGNAL)
        return deed;
    bool is_destruction = answers(event, SCOPE_WAITS) || answers(event, EXIT_WAITS) ||
                          answers(event, LOSS_WAITS) || event->decision == ERROR_FAILS_SCOPE;
    if (is_destruction || answers(event, CANCEL_THROWS))
        return mix(deed, event->decision);
    if (grain == GRAIN_EFFECT)
        return 0;
    if (answers(event, SPAWN_QUEUES) || answers(event, CALL_QUEUES_TASK))
        return mix_text(1, event->subject.name);
    bool is_cancel =
        event->rule == RULE_CANCEL && !event->inserted && event->decision == NO_DECISION;
    bool is_skipped = event->decision == UNSTARTED_IS_SKIPPED;
    bool is_wait = event->rule == RULE_SLEEP || event->rule == RULE_YIELD;
    return is_cancel || is_skipped || is_wait ? deed : 0;
}

void path_add_glance(Path *path, Machine *machine, const Event *event) {
    View *view = &path->view;
    bool prints = event->rule == RULE_PRINT;
    inspect_scheduler(machine, view);
    uint64_t state = mix(mix(place_of(event), (uint64_t)event->time), path->output);
    Glance glance = {.state = mix_slots(mix_slots(state, &view->queue), &view->timers),
                     .output = path->output,
                     .printed = path->history.outcome.line_starts.count - prints,
                     .queue = front_of(&view->queue),
                     .timers = front_of(&view->timers)};
    if (deed_of(event, GRAIN_STATE))
        glance.calls = hash_calls(machine, view, event);
    ARRAY_PUSH(path->glances, glance);
    if (prints)
        path->output = XXH3_64bits_withSeed(event->text, event->text_length, path->output);
}

static uint64_t key_of_outcome(const Outcome *outcome) {
    uint64_t key = XXH3_64bits(outcome->output.bytes, outcome->output.length);
    key = XXH3_64bits_withSeed(outcome->line_starts.items,
                               outcome->line_starts.count * sizeof(size_t), key);
    return mix_text(mix(mix(key, outcome->ending), outcome->limit), outcome->error.bytes);
}

void path_find_route(const Path *path, Grain grain, Route *route) {
    Names seen = {0};
    ARRAY(uint64_t) visits = {0};
    route->count = 0;
    ARRAY_PUSH(*route, (Landmark){0, 0});
    for (size_t i = 0; i < path->glances.count; i++) {
        const Event *event = &path->history.moments.items[i].event;
        const Glance *glance = &path->glances.items[i];
        uint64_t deed = deed_of(event, grain);
        if (!deed)
            continue;
        uint64_t key = mix(deed, grain == GRAIN_STATE ? glance->state : glance->output);
        if (grain != GRAIN_OUTPUT)
            key = mix(key, glance->calls);
        if (grain == GRAIN_EFFECT)
            key = mix(mix(key, place_of(event)), (uint64_t)event->time);
        uint32_t id = names_intern(&seen, (const char *)&key, sizeof key);
        while (visits.count <= id)
            ARRAY_PUSH(visits, 0);
        ARRAY_PUSH(*route, (Landmark){mix(key, visits.items[id]++), i});
    }
    ARRAY_PUSH(*route, (Landmark){key_of_outcome(&path->history.outcome), path->glances.count});
    names_free(&seen);
    ARRAY_FREE(visits);
}

size_t route_find(const Route *route, uint64_t key) {
    size_t index = 0;
    while (index < route->count && route->items[index].key != key)
        index++;
    return index;
}
