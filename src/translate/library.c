/*
 * The functions that the model writes in its own language, such as `queue`. Their source is never
 * translated: a call becomes the runtime's own primitive, by a form, as a built-in's does.
 */
#include <string.h>

#include "translate/translator.h"

typedef struct {
    Signature signature;
    Kind result;
} Entry;

static const Entry FUNCTIONS[] = {
    {{"condition", .max_arguments = 0}, KIND_VALUE},
    {{"queue", .max_arguments = 1}, KIND_VALUE},
    {{"fail_after", 2, 2, true, .ops = OPS_SECOND}, KIND_VALUE},
    {{"wait_first", 1, ARGUMENTS_UNLIMITED, true, .ops = OPS_ALL}, KIND_VALUE},
    {{"wait_all", 1, ARGUMENTS_UNLIMITED, true, .ops = OPS_ALL}, KIND_VALUE},
    {{"on_done", 2, 2, .ops = OPS_FIRST}, KIND_VOID},
    {{"until", 2, 2, true, .ops = OPS_SECOND}, KIND_VALUE},
};

/* Those of a queue and a condition, where no built-in method has the name and the arguments. */
static const Entry METHODS[] = {
    {{"put", 1, 1, .awaitable = true}, KIND_VOID},
    {{"get", 0, 0, .awaitable = true}, KIND_VALUE},
    {{"put_nowait", 1, .max_arguments = 1}, KIND_VOID},
    {{"get_nowait", .max_arguments = 0}, KIND_VALUE},
    {{"task_done", .max_arguments = 0}, KIND_VOID},
    {{"join", 0, 0, .awaitable = true}, KIND_VOID},
    {{"size", .max_arguments = 0}, KIND_INT},
    {{"empty", .max_arguments = 0}, KIND_BOOL},
    {{"full", .max_arguments = 0}, KIND_BOOL},
    {{"notify", .max_arguments = 1}, KIND_VOID},
    {{"notify_all", .max_arguments = 0}, KIND_VOID},
    {{"wait_for", 1, 1, .awaitable = true}, KIND_VOID},
};

static const Entry *find_entry(const Entry *entries, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(entries[i].signature.spelling, name) == 0)
            return &entries[i];
    return NULL;
}

const Function *library_function_called(const Translator *t, const Node *name) {
    if (name->kind != NODE_NAME || name->name.binding.kind != BINDING_FUNCTION)
        return NULL;
    const Function *function = t->routines.items[name->name.binding.index]->function;
    return function->is_library ? function : NULL;
}

bool library_is_own_field(const Translator *t, const char *name) {
    return names_find(&t->own_fields, name, strlen(name)) != NAMES_ABSENT;
}

static const Entry *entry_of(const Translator *t, const Node *node) {
    if (node->kind == NODE_CALL) {
        const Function *function = library_function_called(t, node->call.callee);
        return function ? find_entry(FUNCTIONS, COUNT_OF(FUNCTIONS), function->name) : NULL;
    }
    bool may_be_field = node->kind == NODE_FIELD_CALL ||
                        (node->kind == NODE_METHOD_CALL && node->method_call.may_be_field);
    if (!may_be_field || library_is_own_field(t, node->method_call.name->name.text))
        return NULL;
    const Entry *entry = find_entry(METHODS, COUNT_OF(METHODS), node->method_call.name->name.text);
    return entry && node->method_call.arguments.count <= entry->signature.max_arguments ? entry
                                                                                        : NULL;
}

const Signature *library_signature(const Translator *t, const Node *node) {
    const Entry *entry = entry_of(t, node);
    return entry ? &entry->signature : NULL;
}

Kind library_result(const Translator *t, const Node *node) {
    return entry_of(t, node)->result;
}

bool library_is_call_of(const Translator *t, const Node *node, const char *name) {
    const Signature *signature = library_signature(t, node);
    return signature && strcmp(signature->spelling, name) == 0;
}
