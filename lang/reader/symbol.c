/* Variables, functions, and how closures capture the one from the other. */
#include "lang/reader/reader.h"

struct Symbol {
    const char *name;
    Function *owner; /* NULL for a global */
    Binding binding;
};

static Symbol *new_symbol(Reader *reader, const char *name, Function *owner, Binding binding) {
    const char *kept = pool_copy_string(&reader->program->pool, name, strlen(name));
    Symbol symbol = {kept, owner, binding};
    return pool_copy(&reader->pool, &symbol, sizeof symbol);
}

Symbol *declare_variable(Reader *reader, const Phrase *at, const char *name) {
    Function *owner = reader->function;
    Binding slot = {BINDING_VARIABLE, (uint32_t)owner->variables.count};
    Symbol *symbol = new_symbol(reader, name, owner, slot);
    ARRAY_PUSH(owner->variables, (Variable){.name = symbol->name, .at = at->at});
    return symbol;
}

Symbol *declare_parameter(Reader *reader, const Phrase *at, const char *name) {
    Symbol *symbol = declare_variable(reader, at, name);
    list_add(reader, &reader->function->parameters, make_read(reader, at, symbol));
    return symbol;
}

Symbol *declare_global(Reader *reader, const Phrase *at, const char *name, bool varies) {
    Program *program = reader->program;
    Binding global = {BINDING_GLOBAL, (uint32_t)program->globals.count};
    Symbol *symbol = new_symbol(reader, name, NULL, global);
    ARRAY_PUSH(program->globals, (Variable){.name = symbol->name, .at = at->at, .varies = varies});
    return symbol;
}

Symbol *declare_temporary(Reader *reader, const Phrase *at) {
    return declare_variable(reader, at, "");
}

Symbol *take_temporary(Reader *reader, const Phrase *at, Temporaries *temporaries) {
    if (temporaries->in_use == temporaries->declared.count)
        ARRAY_PUSH(temporaries->declared, declare_temporary(reader, at));
    return temporaries->declared.items[temporaries->in_use++];
}

/* The symbol as `function` sees it, through a capture in each function on the way. */
static bool reach(Reader *reader, Symbol *symbol, Function *function, Binding *binding) {
    *binding = symbol->binding;
    if (!symbol->owner || symbol->owner == function)
        return true;
    const void *pair[] = {symbol, function};
    uint32_t id = names_find(&reader->captured, (const char *)pair, sizeof pair);
    if (id == NAMES_ABSENT) {
        Capture capture = {.name = symbol->name};
        if (!function || !reach(reader, symbol, function->parent, &capture.from))
            return false;
        symbol->owner->variables.items[symbol->binding.index].is_captured = true;
        id = names_intern(&reader->captured, (const char *)pair, sizeof pair);
        ARRAY_PUSH(reader->capture_slots, (uint32_t)function->captures.count);
        ARRAY_PUSH(function->captures, capture);
    }
    *binding = (Binding){BINDING_CAPTURE, reader->capture_slots.items[id]};
    return true;
}

Node *make_read(Reader *reader, const Phrase *at, Symbol *symbol) {
    Binding binding;
    if (!reach(reader, symbol, reader->function, &binding))
        return refuse(reader, at, "this use of `%s`", symbol->name);
    return make(reader, at, (Node){NODE_NAME, .name = {symbol->name, .binding = binding}});
}

static Node *make_store(Reader *reader, const Phrase *at, NodeKind kind, Symbol *symbol,
                        Node *value) {
    Node *target = make_read(reader, at, symbol);
    return make(reader, at, (Node){kind, .assign = {.target = target, .value = value}});
}

Node *make_assign(Reader *reader, const Phrase *at, Symbol *symbol, Node *value) {
    return make_store(reader, at, NODE_ASSIGN, symbol, value);
}

Node *make_rebind(Reader *reader, const Phrase *at, Symbol *symbol, Node *value) {
    return make_store(reader, at, NODE_REBIND, symbol, value);
}

Node *make_take(Reader *reader, const Phrase *at, Symbol *temporary) {
    return make_unary(reader, at, NODE_TAKE, make_read(reader, at, temporary));
}

Function *declare_function(Reader *reader, const Phrase *at, const char *name, bool is_async,
                           Function *parent) {
    Program *program = reader->program;
    Function *function = pool_alloc(&program->pool, sizeof *function);
    function->name = name ? pool_copy_string(&program->pool, name, strlen(name)) : NULL;
    function->index = (uint32_t)program->functions.count;
    function->parent = parent;
    function->at = at->at;
    function->last_line = at->last_line;
    function->is_async = is_async;
    ARRAY_PUSH(program->functions, function);
    return function;
}

Function *enter_function(Reader *reader, Function *function) {
    Function *outer = reader->function;
    reader->function = function;
    return outer;
}

void leave_function(Reader *reader, Function *outer, NodeList body) {
    reader->function->body = body;
    reader->function = outer;
}

Node *make_function(Reader *reader, const Phrase *at, Function *function) {
    if (function->parent)
        return make(reader, at, (Node){NODE_FUNCTION, .function = function});
    Binding constant = {BINDING_FUNCTION, function->index};
    const char *name = function->name ? function->name : "";
    return make(reader, at, (Node){NODE_NAME, .name = {name, .binding = constant}});
}
