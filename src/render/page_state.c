#include "render/page_state.h"

#include "render/words.h"

uint32_t page_share(Names *shared, json_t *value) {
    Text text = {0};
    json_add(&text, value);
    uint32_t number = names_intern(shared, text.bytes, text.length);
    text_free(&text);
    return number;
}

static void collect(Node *node, void *context) {
    Awaits *awaits = context;
    if (node->kind == NODE_AWAIT || node->kind == NODE_YIELD || node->kind == NODE_SCOPE ||
        (node->kind == NODE_FOR && node->loop.is_async) ||
        (node->kind == NODE_WITH && node->with.is_async))
        ARRAY_PUSH(awaits->places, node->at);
    node_visit_children(node, collect, awaits);
}

void awaits_find(Awaits *awaits, const Program *program) {
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        ARRAY_PUSH(awaits->starts, awaits->places.count);
        for (uint32_t j = 0; j < function->body.count; j++)
            collect(function->body.items[j], awaits);
    }
    ARRAY_PUSH(awaits->starts, awaits->places.count);
}

void awaits_free(Awaits *awaits) {
    ARRAY_FREE(awaits->places);
    ARRAY_FREE(awaits->starts);
}

json_t *json_of_functions(const Awaits *awaits, const Program *program) {
    json_t *functions = json_array();
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        if (!function->is_async || function->is_library)
            continue;
        json_t *places = json_array();
        for (size_t j = awaits->starts.items[i]; j < awaits->starts.items[i + 1]; j++)
            json_array_append_new(places, json_pack("[ii]", (int)awaits->places.items[j].line,
                                                    (int)awaits->places.items[j].column));
        json_array_append_new(functions, json_pack("{si ss si so}", "index", (int)i, "name",
                                                   function->name ? function->name : "fn", "line",
                                                   (int)function->at.line, "awaits", places));
    }
    return functions;
}

/* The number of the await that a suspended frame is in, or "end" if it is leaving. */
static json_t *json_of_await(const FrameView *frame, const Awaits *awaits) {
    size_t first = awaits->starts.items[frame->source->index];
    for (size_t i = awaits->starts.items[frame->source->index + 1]; i-- > first;) {
        Position place = awaits->places.items[i];
        if (place.line == frame->at.line && place.column <= frame->at.column)
            return json_integer((json_int_t)(i - first));
    }
    return json_string("end");
}

/* Each is a name, a value and, for a coroutine that has not started, its function. */
static json_t *json_of_variables(const VariableViews *variables) {
    json_t *entries = json_array();
    for (size_t i = 0; i < variables->count; i++) {
        const VariableView *variable = &variables->items[i];
        json_t *entry = json_pack("[so]", variable->name, json_of_string(variable->value));
        if (variable->unstarted)
            json_array_append_new(entry, json_integer(variable->unstarted->index));
        json_array_append_new(entries, entry);
    }
    if (variables->has_more)
        json_array_append_new(entries, json_pack("[ss]", "…", "more, not shown"));
    return entries;
}

static json_t *json_of_frame(const TaskView *task, size_t depth, const Awaits *awaits) {
    const FrameView *frame = &task->frames[depth];
    json_t *object = json_pack("{ss si so}", "name", frame->function, "line", (int)frame->at.line,
                               "variables", json_of_variables(&frame->variables));
    if (!frame->source || !frame->source->is_async)
        return object;
    bool calls_plain_code = depth > 0 && frame[-1].source != NULL && !frame[-1].source->is_async;
    bool is_running = task->status == TASK_IS_RUNNING && (depth == 0 || calls_plain_code);
    json_object_set_new(object, "function", json_integer(frame->source->index));
    json_object_set_new(object, "state",
                        !task->has_started ? json_string("start")
                        : is_running       ? json_string("running")
                                           : json_of_await(frame, awaits));
    return object;
}

static json_t *json_of_task(const TaskView *task, const Awaits *awaits) {
    static const char *const statuses[] = {"ready", "running", "waiting"};
    json_t *frames = json_array();
    for (size_t i = 0; i < task->frame_count; i++)
        json_array_append_new(frames, json_of_frame(task, i, awaits));
    return json_pack("{sI so so sb ss sb so so sb}", "id", (json_int_t)task->party.id, "label",
                     json_of_party_label(task->party), "owner",
                     task->owner == NO_STRAND ? json_null() : json_integer(task->owner), "inline",
                     task->party.id != task->party.task, "status", statuses[task->status],
                     "cancelled", task->is_cancelled, "waits", json_of_string(task->waits_for),
                     "frames", frames, "more", task->has_more_frames);
}

/* Each slot is its holder's name, or null, and a deadline. */
static json_t *json_of_slots(const SlotList *list) {
    json_t *slots = json_array();
    for (size_t i = 0; i < list->slots.count; i++) {
        const Slot *slot = &list->slots.items[i];
        json_array_append_new(
            slots,
            json_pack("[of]", slot->party.name ? json_of_party_label(slot->party) : json_null(),
                      time_in_seconds(slot->deadline)));
    }
    return json_pack("{so sb}", "slots", slots, "more", list->has_more);
}

json_t *json_of_view(const View *view, const Awaits *awaits, Names *shared) {
    json_t *tasks = json_array();
    for (size_t i = 0; i < view->tasks.count; i++)
        json_array_append_new(
            tasks, json_integer(page_share(shared, json_of_task(&view->tasks.items[i], awaits))));
    int globals = (int)page_share(shared, json_of_variables(&view->globals));
    int queue = (int)page_share(shared, json_of_slots(&view->queue));
    int timers = (int)page_share(shared, json_of_slots(&view->timers));
    int workers = (int)page_share(shared, json_of_slots(&view->workers));
    return json_pack("{so sb si si si si}", "tasks", tasks, "more", view->has_more_tasks, "globals",
                     globals, "queue", queue, "timers", timers, "workers", workers);
}
