/* Reading and writing names, and the variables of the tree that hold them. */
#include "lang/python/python.h"

void python_note_assigned(Python *py, Name *name) {
    if (name->is_assigned)
        return;
    name->is_assigned = true;
    ARRAY_PUSH(py->assigned, name);
}

size_t python_begin_branch(Python *py) {
    return py->assigned.count;
}

void python_end_branch(Python *py, size_t mark) {
    while (py->assigned.count > mark)
        py->assigned.items[--py->assigned.count]->is_assigned = false;
}

bool python_is_surely_bound(const Python *py, const Name *name) {
    if (name->is_deleted)
        return false;
    bool is_in_function = py->body->outer;
    return name->is_assigned || (is_in_function && name->epoch > 0 && name->epoch <= py->epoch);
}

static Node *member_of_class(Python *py, const Phrase *at, const Name *name) {
    Reader *reader = py->reader;
    return make_index(reader, at, make_read(reader, at, name->owner->members),
                      make_string(reader, at, name->text));
}

/* What a name means when no variable holds it. */
static Node *read_builtin(Python *py, const Phrase *at, const char *text) {
    Reader *reader = py->reader;
    Node *cls = strcmp(text, "__class__") == 0 ? python_enclosing_class(py, at) : NULL;
    if (cls)
        return cls;
    if (strcmp(text, "__name__") == 0)
        return make_string(reader, at, "__main__");
    if (python_is_builtin(text))
        return python_dotted_value(py, at, text_format(reader, "builtins.%s", text));
    return LIBRARY(py, at, "py_undefined", make_string(reader, at, text));
}

/* Runs if a read finds the variable unbound. */
static Node *read_unbound(Python *py, const Phrase *at, const Name *name) {
    Reader *reader = py->reader;
    Node *text = make_string(reader, at, name->text);
    if (name->owner != py->module) {
        bool is_own = name->owner == py->space || name->owner == python_block_namespace(py);
        return LIBRARY(py, at, is_own ? "py_unbound_local" : "py_unbound_free", text);
    }
    if (python_is_builtin(name->text) &&
        !library_offers(reader, text_format(reader, "builtins__%s", name->text)))
        return LIBRARY(py, at, "_refuse",
                       make_string(reader, at, text_format(reader, "`%s`", name->text)));
    return read_builtin(py, at, name->text);
}

static Node *read_variable(Python *py, const Phrase *at, Name *name) {
    Reader *reader = py->reader;
    if (name->import)
        return python_dotted_value(py, at, name->import);
    if (python_is_surely_bound(py, name))
        return make_read(reader, at, name->symbol);
    name->is_checked = true;
    Node *is_unbound = python_is_pending(py, at, make_read(reader, at, name->symbol));
    return make_choice(reader, at, is_unbound, read_unbound(py, at, name),
                       make_read(reader, at, name->symbol));
}

/* A name that a class body binds means the global until it has done so. */
static Node *read_in_class(Python *py, const Phrase *at, const Name *name) {
    Reader *reader = py->reader;
    if (python_is_surely_bound(py, name))
        return member_of_class(py, at, name);
    Name *global = python_find_name(py, py->module, name->text);
    Node *is_bound = make_binary(reader, at, OPERATOR_IN, make_string(reader, at, name->text),
                                 make_read(reader, at, name->owner->members));
    return make_choice(reader, at, is_bound, member_of_class(py, at, name),
                       global ? read_variable(py, at, global) : read_builtin(py, at, name->text));
}

Node *python_read_name(Python *py, const Phrase *identifier) {
    Name *name = python_lookup(py, identifier);
    if (!name)
        return read_builtin(py, identifier, python_identifier(py, identifier));
    if (name->owner->kind == NAMESPACE_CLASS)
        return read_in_class(py, identifier, name);
    return read_variable(py, identifier, name);
}

static Node *store(Python *py, const Phrase *at, const Name *name, Node *value) {
    if (name->owner->kind != NAMESPACE_CLASS)
        return make_assign(py->reader, at, name->symbol, value);
    return make(
        py->reader, at,
        (Node){NODE_ASSIGN, .assign = {.target = member_of_class(py, at, name), .value = value}});
}

/* NULL if the first pass did not take the identifier for a target. */
static Name *lookup_target(Python *py, const Phrase *identifier) {
    Name *name = python_lookup(py, identifier);
    if (name && !name->import)
        return name;
    refuse(py->reader, identifier, "an assignment in this place");
    return NULL;
}

void python_write_name(Python *py, const Phrase *identifier, Node *value, NodeList *out) {
    Name *name = lookup_target(py, identifier);
    if (!name)
        return;
    list_add(py->reader, out, store(py, identifier, name, value));
    python_note_assigned(py, name);
}

void python_delete_name(Python *py, const Phrase *identifier, NodeList *out) {
    Name *name = lookup_target(py, identifier);
    if (name && name->owner->kind == NAMESPACE_CLASS)
        refuse(py->reader, identifier, "unbinding a name in the body of a class");
    else if (name)
        list_add(py->reader, out, store(py, identifier, name, python_pending(py, identifier)));
}

static bool needs_variable(const Name *name) {
    return !name->is_global && !name->is_nonlocal && !name->import &&
           name->owner->kind != NAMESPACE_CLASS;
}

void python_enter_namespace(Python *py, Namespace *space) {
    py->space = space;
    for (Name *name = space->first; name; name = name->next) {
        if (!needs_variable(name) || name->symbol)
            continue;
        const Phrase *at = name->binder ? name->binder : space->phrase;
        bool varies = name->binding_count > 1 || name->epoch == 0;
        name->symbol = space == py->module ? declare_global(py->reader, at, name->text, varies)
                                           : declare_variable(py->reader, at, name->text);
    }
}

/* Each run of a comprehension has variables of its own, though it is no function of the tree. */
void python_leave_namespace(Python *py, NodeList code, NodeList *out) {
    const Namespace *space = py->space;
    const Phrase *at = space->phrase;
    for (const Name *name = space->first; name; name = name->next) {
        if (!needs_variable(name) || name->is_parameter)
            continue;
        if (space->kind == NAMESPACE_COMPREHENSION)
            list_add(py->reader, out,
                     make_rebind(py->reader, at, name->symbol, python_pending(py, at)));
        else if (name->is_checked)
            list_add(py->reader, out, store(py, at, name, python_pending(py, at)));
    }
    list_add_all(py->reader, out, code);
    py->space = space->parent;
}

void python_enter_body(Python *py, Body *body, Function *function) {
    *body = (Body){.outer = py->body, .mark = python_begin_branch(py)};
    body->outer_function = enter_function(py->reader, function);
    py->body = body;
}

Node *python_leave_body(Python *py, const Phrase *at, NodeList code) {
    Body *body = py->body;
    Function *function = py->reader->function;
    leave_function(py->reader, body->outer_function, code);
    python_end_branch(py, body->mark);
    ARRAY_FREE(body->temporaries.declared);
    py->body = body->outer;
    return py->body ? make_function(py->reader, at, function) : NULL;
}

Symbol *python_temporary(Python *py, const Phrase *at) {
    return take_temporary(py->reader, at, &py->body->temporaries);
}

Symbol *python_save(Python *py, const Phrase *at, Node *value, NodeList *out) {
    Symbol *temporary = python_temporary(py, at);
    list_add(py->reader, out, make_assign(py->reader, at, temporary, value));
    return temporary;
}
