#include "tasks/culprit.h"

#include <string.h>

#include "base/memory.h"
#include "state/report.h"
#include "state/values.h"
#include "tasks/describe.h"

enum { MOST_FAILURES = 8, MOST_BYTES_OF_ERROR = 200 };

/* A note is a list of these. */
enum { NOTE_ROUTINE, NOTE_ID, NOTE_SITE, NOTE_ERROR, NOTE_SIZE };

static Value text_of_error(Machine *m, Value error) {
    int64_t fuel = m->fuel;
    text_clear(&m->text);
    value_add_text(m, &m->text, error);
    m->fuel = fuel;
    return string_new(&m->heap, text_string(&m->text), m->text.length);
}

void culprit_note_failure(Machine *m, const Strand *task) {
    Value *notes = &m->state->failures;
    if (*notes == VALUE_NONE)
        *notes = list_new(&m->heap, 0);
    Value note = *notes == VALUE_NONE ? VALUE_NONE : list_new(&m->heap, NOTE_SIZE);
    if (note == VALUE_NONE)
        return;
    Value *fields = list_items(&m->heap, note)->values;
    fields[NOTE_ROUTINE] = value_small(task->routine);
    fields[NOTE_ID] = value_small(task->id);
    fields[NOTE_SITE] = value_small(task->site);
    fields[NOTE_ERROR] = text_of_error(m, task->value);
    if (list_items(&m->heap, *notes)->count == MOST_FAILURES)
        release(m, list_remove(&m->heap, *notes, 0));
    if (!list_append(&m->heap, *notes, note))
        release(m, note);
}

/* Which calls end which waits. */

enum { MOST_CALLS = 3 };

static const struct {
    const char *library_call;
    Kind resource; /* if there is no such call */
    const char *calls[MOST_CALLS];
} ENDINGS[] = {
    {"join", KIND_NONE, {"task_done"}},
    {"get", KIND_NONE, {"put", "put_nowait"}},
    {"put", KIND_NONE, {"get", "get_nowait"}},
    {"wait", KIND_NONE, {"notify", "notify_all"}},
    {"wait_for", KIND_NONE, {"notify", "notify_all"}},
    {NULL, KIND_RECEIVER, {"send", "close"}},
    {NULL, KIND_SENDER, {"recv", "next", "close"}},
    {NULL, KIND_EVENT, {"set"}},
    {NULL, KIND_TOKEN, {"cancel"}},
    {NULL, KIND_PROMISE, {"resolve", "set_result"}},
    {NULL, KIND_MUTEX, {"release"}},
    {NULL, KIND_SEMAPHORE, {"release"}},
    {NULL, KIND_WAKER, {"wake"}},
    {NULL, KIND_STREAM, {"write", "close"}},
};

/* The library's function that the strand waits in, if the table knows it by its name. Python's
 * `Queue.get` is `get`, but its `Event.wait` is only a wait for an event. */
static const char *waiting_call(const Machine *m, const Strand *waiter) {
    const char *call = strand_library_call(m, waiter);
    if (!call || !program_is_foreign(m->bytecode->program))
        return call;
    return strstr(call, "Queue.") || strstr(call, "Condition.") ? strchr(call, '.') + 1 : NULL;
}

static bool ends_wait(const Machine *m, const char *call, const Strand *waiter) {
    if (waiter->status != STATUS_WAITING || waiter->wait != WAIT_RESOURCE)
        return false;
    const char *inside = waiting_call(m, waiter);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        bool is_row = ENDINGS[i].library_call
                          ? inside && strcmp(inside, ENDINGS[i].library_call) == 0
                          : !inside && value_is(*operand_a(m, waiter), ENDINGS[i].resource);
        for (size_t j = 0; is_row && j < MOST_CALLS && ENDINGS[i].calls[j]; j++)
            if (strcmp(call, ENDINGS[i].calls[j]) == 0)
                return true;
    }
    return false;
}

/* A search of a function, and of those that it names, for such a call. */
typedef struct {
    const Machine *m;
    const Refs *strands;
    bool *is_listed; /* by function */
    ARRAY(const Function *) functions;
    const char *call;
    uint32_t line;
} Search;

/* A call of a variable may be that of a promise's resolve function, whatever its name. Python
 * looks a method up before it calls it. */
static const char *name_of_call(const Node *node) {
    switch (node->kind) {
    case NODE_METHOD_CALL: return method_signature(node->method_call.method)->spelling;
    case NODE_FIELD_CALL: return node->method_call.name->name.text;
    case NODE_CANCEL: return "cancel";
    case NODE_FOR: return node->loop.is_async ? "next" : NULL;
    case NODE_CALL: break;
    default: return NULL;
    }
    const Node *callee = node->call.callee;
    if (callee->kind == NODE_NAME && strcmp(callee->name.text, "py_getattr") == 0) {
        const Node *attribute =
            node->call.arguments.count > 1 ? node->call.arguments.items[1] : node;
        return attribute->kind == NODE_STRING ? attribute->string.bytes : NULL;
    }
    bool is_variable = callee->kind == NODE_NAME && callee->name.binding.kind != BINDING_FUNCTION &&
                       callee->name.binding.kind != BINDING_BUILTIN;
    return is_variable && node->call.arguments.count <= 1 ? "resolve" : NULL;
}

static void list_function(Search *search, const Function *function) {
    if (!function || function->is_library || search->is_listed[function->index])
        return;
    search->is_listed[function->index] = true;
    ARRAY_PUSH(search->functions, function);
}

static void visit(Node *node, void *context) {
    Search *search = context;
    const char *call = search->call ? NULL : name_of_call(node);
    for (size_t i = 0; call && !search->call && i < search->strands->count; i++)
        if (ends_wait(search->m, call, at(search->m, search->strands->items[i]))) {
            search->call = node->kind == NODE_CALL && strcmp(call, "resolve") == 0
                               ? node->call.callee->name.text
                               : call;
            search->line = node->at.line;
        }
    if (node->kind == NODE_FUNCTION)
        list_function(search, node->function);
    else if (node->kind == NODE_NAME && node->name.binding.kind == BINDING_FUNCTION)
        list_function(search, search->m->routines[node->name.binding.index].source);
    node_visit_children(node, visit, search);
}

static Search search_from(const Machine *m, const Function *function, const Refs *strands) {
    Search search = {m, strands,
                     .is_listed = memory_alloc(m->bytecode->routines.count * sizeof(bool))};
    list_function(&search, function);
    for (size_t i = 0; i < search.functions.count; i++)
        for (uint32_t j = 0; j < search.functions.items[i]->body.count; j++)
            visit(search.functions.items[i]->body.items[j], &search);
    free(search.is_listed);
    ARRAY_FREE(search.functions);
    return search;
}

/* The report has one line for each task, so it takes the start of the error's first. */
static void add_error(Text *out, const String *error) {
    size_t end = 0;
    while (end < error->length && end < MOST_BYTES_OF_ERROR &&
           (unsigned char)error->bytes[end] >= ' ')
        end = string_next_offset(error, end);
    text_append(out, error->bytes, end);
    text_add(out, end < error->length ? "...\n" : "\n");
}

static void describe_note(const Machine *m, Text *out, const Value *note, const Refs *strands) {
    uint32_t routine = (uint32_t)value_as_small(note[NOTE_ROUTINE]);
    Search search = search_from(m, m->routines[routine].source, strands);
    if (!search.call || !value_is(note[NOTE_ERROR], KIND_STRING))
        return;
    describe_party(m, out, routine, (uint32_t)value_as_small(note[NOTE_ID]));
    text_printf(out, " failed at line %u, and will never reach its %s() at line %u: ",
                site_at(m, (uint32_t)value_as_small(note[NOTE_SITE]))->at.line, search.call,
                search.line);
    add_error(out, object_of(m, note[NOTE_ERROR]));
}

void culprit_describe(Machine *m, Text *out, const Refs *strands) {
    const Items *notes =
        m->state->failures == VALUE_NONE ? NULL : list_items(&m->heap, m->state->failures);
    for (uint32_t i = 0; notes && i < notes->count; i++)
        describe_note(m, out, list_items(&m->heap, notes->values[i])->values, strands);
}
