/*
 * The calls of asyncio and Trio that are the machine's plain constructs. The library has the
 * constructs themselves. What it cannot see is where a call is written, which matters under a
 * profile that starts a task at each call: `create_task(f())` must be `spawn f()`, and
 * `await sleep(1)` must be one wait, with no task around it.
 */
#include "base/memory.h"
#include "lang/python/python.h"

/* A call that is written as an argument of one of these is an op. */
static const char *const FUNCTIONS_OF_OPS[] = {
    "asyncio.run",    "asyncio.create_task", "asyncio.ensure_future", "asyncio.Task",
    "asyncio.gather", "asyncio.wait_for",    "asyncio.shield"};
static const char *const METHODS_OF_OPS[] = {"create_task", "run_until_complete"};

/* Where the first is awaited in place, the second does its work. They have the same parameters. */
static const struct {
    const char *awaitable, *wait;
} WAITS_IN_PLACE[] = {
    {"asyncio__sleep", "await_sleep"},       {"asyncio__gather", "await_gather"},
    {"asyncio__wait_for", "await_wait_for"}, {"asyncio__shield", "await_shield"},
    {"trio__sleep", "await_trio_sleep"},     {"trio__lowlevel__checkpoint", "await_checkpoint"},
};

/* These methods leave a loop's tasks unfinished when they return. */
static const char *const METHODS_THAT_RUN[] = {"run_until_complete", "run_forever"};

static bool is_named(const char *dotted, const char *name) {
    return dotted && strcmp(dotted, name) == 0;
}

static bool is_among(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; word && i < count; i++)
        if (strcmp(word, words[i]) == 0)
            return true;
    return false;
}

static bool calls_method_among(const Phrase *call, const char *const *methods, size_t count) {
    const Phrase *method = phrase_field(phrase_field(call, "function"), "attribute");
    for (size_t i = 0; i < count; i++)
        if (phrase_reads(method, methods[i]))
            return true;
    return false;
}

void python_async_start(Python *py, Phrase *module, NodeList *out) {
    if (py->is_trio)
        python_discard(py, module, LIBRARY(py, module, "use_trio", NULL), out);
}

void python_async_finish(Python *py, Phrase *module, NodeList *out) {
    if (py->runs_own_loop)
        python_discard(py, module, LIBRARY(py, module, "forget_tasks", NULL), out);
}

Node *python_async_argument(Python *py, Phrase *call, Node *argument) {
    const char *dotted = python_dotted_name(py, phrase_field(call, "function"));
    bool takes_ops = dotted ? is_among(dotted, FUNCTIONS_OF_OPS, COUNT_OF(FUNCTIONS_OF_OPS))
                            : calls_method_among(call, METHODS_OF_OPS, COUNT_OF(METHODS_OF_OPS));
    return takes_ops ? LIBRARY(py, call, "_op", argument) : argument;
}

static bool asks_for_eager_tasks(const Phrase *call) {
    FOR_EACH_PART(argument, phrase_field(call, "arguments"))
        if (phrase_is(argument, "keyword_argument") && phrase_reads(argument->first, "eager_start"))
            return true;
    return phrase_reads(phrase_field(phrase_field(call, "function"), "attribute"),
                        "set_task_factory");
}

/* Whether the variable is first assigned from `asyncio.wait` or `asyncio.all_tasks`. */
static bool holds_set_of_tasks(Python *py, const Phrase *variable) {
    const Name *name = phrase_is(variable, "identifier") ? python_lookup(py, variable) : NULL;
    if (!name || name->owner != py->space || !phrase_is(name->binder, "assignment"))
        return false;
    const Phrase *value = phrase_field(name->binder, "right");
    if (phrase_is(value, "await"))
        value = phrase_first_part(value);
    const char *dotted =
        phrase_is(value, "call") ? python_dotted_name(py, phrase_field(value, "function")) : NULL;
    return is_named(dotted, "asyncio.wait") || is_named(dotted, "asyncio.all_tasks");
}

/* A print in a loop over such a set shows the set's order. */
static Node *lower_print(Python *py, Phrase *call) {
    NodeList checks = {0};
    for (const Phrase *inner = call; inner && inner != py->space->phrase; inner = inner->parent) {
        const Phrase *tasks = phrase_field(inner->parent, "right");
        if (phrase_is(inner->parent, "for_statement") && strcmp(inner->field, "body") == 0 &&
            holds_set_of_tasks(py, tasks))
            python_discard(py, call,
                           LIBRARY(py, call, "check_printed_order", python_read_name(py, tasks)),
                           &checks);
    }
    if (checks.count == 0)
        return NULL;
    py->checked_print = call;
    return make_sequence(py->reader, call, checks, python_call(py, call));
}

static bool is_positional(const Phrase *argument) {
    return argument && !phrase_is(argument, "keyword_argument") &&
           !phrase_is(argument, "dictionary_splat");
}

/* `trio.open_memory_channel[int](0)` */
static bool opens_typed_channel(Python *py, const Phrase *call, const Phrase *argument) {
    const Phrase *callee = phrase_field(call, "function");
    return phrase_is(callee, "subscript") && is_positional(argument) &&
           !phrase_is(argument, "list_splat") && !phrase_next_part(argument) &&
           is_named(python_dotted_name(py, phrase_field(callee, "value")),
                    "trio.open_memory_channel");
}

Node *python_async_call(Python *py, Phrase *call, const char *dotted) {
    if (asks_for_eager_tasks(call))
        mention_member(py->reader, "eager_start");
    py->runs_own_loop |= calls_method_among(call, METHODS_THAT_RUN, COUNT_OF(METHODS_THAT_RUN));
    if (is_named(dotted, "builtins.print") && py->checked_print != call)
        return lower_print(py, call);

    const Phrase *arguments = phrase_field(call, "arguments");
    Phrase *first = phrase_is(arguments, "argument_list") ? phrase_first_part(arguments) : NULL;
    if (opens_typed_channel(py, call, first))
        return LIBRARY(py, call, "trio__open_memory_channel", python_expression(py, first));

    /* The library's parameter `name` would take it. */
    if (is_named(dotted, "asyncio.create_task") && first && is_positional(phrase_next_part(first)))
        return refuse(py->reader, call, "a second positional argument of `create_task`");
    return NULL;
}

/* The function of the library that waits for what the direct call would give; or NULL. */
static const char *wait_in_place(const char *library_name, const Node *call) {
    if (call->kind != NODE_CALL || call->call.callee->kind != NODE_NAME ||
        strcmp(call->call.callee->name.text, library_name) != 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(WAITS_IN_PLACE); i++)
        if (strcmp(library_name, WAITS_IN_PLACE[i].awaitable) == 0)
            return WAITS_IN_PLACE[i].wait;
    return NULL;
}

Node *python_async_await(Python *py, Phrase *await, Phrase *operand) {
    if (!phrase_is(operand, "call"))
        return python_await(py, await,
                            LIBRARY(py, await, "unless_used", python_expression(py, operand)));
    if (python_is_coroutine_call(py, operand))
        return NULL;
    const char *dotted = python_dotted_name(py, phrase_field(operand, "function"));
    Node *call = python_expression(py, operand);
    const char *wait = dotted ? wait_in_place(python_library_name(py, dotted), call) : NULL;
    if (wait)
        return make_call(py->reader, await, make_named(py->reader, await, wait),
                         call->call.arguments);
    return python_await(py, await, LIBRARY(py, await, "_op", call));
}
