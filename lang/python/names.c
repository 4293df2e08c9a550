/* The first pass: which namespaces there are, and which names each one binds. */
#include "lang/python/python.h"

static void visit(Python *py, Phrase *phrase);

/* The id of a name in a namespace. Without `adds`, it may be NAMES_ABSENT. */
static uint32_t key_of(Python *py, const Namespace *space, const char *text, bool adds) {
    uint32_t spelling = adds ? names_intern(&py->spellings, text, strlen(text))
                             : names_find(&py->spellings, text, strlen(text));
    const uintptr_t key[] = {(uintptr_t)space, spelling};
    return adds ? names_intern(&py->keys, (const char *)key, sizeof key)
                : names_find(&py->keys, (const char *)key, sizeof key);
}

Name *python_find_name(Python *py, const Namespace *space, const char *text) {
    uint32_t id = key_of(py, space, text, false);
    return id == NAMES_ABSENT ? NULL : py->names.items[id];
}

static Name *add_name(Python *py, Namespace *space, const char *text) {
    uint32_t id = key_of(py, space, text, true);
    if (id < py->names.count)
        return py->names.items[id];
    Name *name = pool_alloc(&py->reader->pool, sizeof *name);
    *name = (Name){.text = text, .owner = space};
    *(space->last ? &space->last->next : &space->first) = name;
    space->last = name;
    ARRAY_PUSH(py->names, name);
    return name;
}

/* The variable of the innermost function around `namespace` that has one, or else the global. */
static Name *find_outside(Python *py, const Namespace *space, const char *text) {
    for (const Namespace *outer = space->parent; outer; outer = outer->parent) {
        Name *name = outer->kind == NAMESPACE_CLASS ? NULL : python_find_name(py, outer, text);
        if (name && name->is_global)
            return python_find_name(py, py->module, text);
        if (name && !name->is_nonlocal)
            return name;
    }
    return NULL;
}

Name *python_lookup(Python *py, const Phrase *identifier) {
    const char *text = python_identifier(py, identifier);
    Name *name = python_find_name(py, py->space, text);
    if (name && name->is_global)
        return python_find_name(py, py->module, text);
    return name && !name->is_nonlocal ? name : find_outside(py, py->space, text);
}

const char *python_identifier(Python *py, const Phrase *identifier) {
    const char *text = text_of(py->reader, identifier);
    if (strncmp(text, "__", 2) != 0 || strcmp(text + identifier->length - 2, "__") == 0)
        return text;
    for (const Namespace *outer = py->space; outer; outer = outer->parent) {
        if (outer->kind != NAMESPACE_CLASS)
            continue;
        const char *cls = text_of(py->reader, phrase_field(outer->phrase, "name"));
        cls += strspn(cls, "_");
        return *cls ? text_format(py->reader, "_%s%s", cls, text) : text;
    }
    return text;
}

Namespace *python_block_namespace(const Python *py) {
    Namespace *block = py->space;
    while (block->kind == NAMESPACE_COMPREHENSION)
        block = block->parent;
    return block;
}

bool python_is_comprehension(const Phrase *phrase) {
    return phrase_is(phrase, "list_comprehension") || phrase_is(phrase, "set_comprehension") ||
           phrase_is(phrase, "dictionary_comprehension") ||
           phrase_is(phrase, "generator_expression");
}

Phrase *python_alias(Phrase *phrase, Phrase **value) {
    Phrase *first = phrase_field(phrase, "value");
    if (phrase_is(phrase, "with_item"))
        first = python_unwrap(first);
    bool is_pattern = phrase_is(first, "as_pattern");
    Phrase *alias = phrase_field(is_pattern ? first : phrase, "alias");
    *value = is_pattern ? phrase_first_part(first) : first;
    return phrase_is(alias, "as_pattern_target") ? phrase_first_part(alias) : alias;
}

static Name *bind_in(Python *py, Namespace *space, const Phrase *identifier, Phrase *binder) {
    Name *name = add_name(py, space, python_identifier(py, identifier));
    if (name->binding_count++ == 0)
        name->binder = binder;
    name->import = NULL;
    return name;
}

static Name *bind_name(Python *py, const Phrase *identifier, Phrase *binder) {
    return bind_in(py, py->space, identifier, binder);
}

static void bind_import(Python *py, const Phrase *identifier, Phrase *binder, const char *dotted) {
    Name *name = add_name(py, py->space, python_identifier(py, identifier));
    if (name->import && strcmp(name->import, dotted) == 0)
        return;
    if (bind_name(py, identifier, binder)->binding_count == 1)
        name->import = dotted;
}

static void bind_target(Python *py, Phrase *target, Phrase *binder) {
    if (phrase_is(target, "identifier")) {
        bind_name(py, target, binder)->is_deleted |=
            phrase_is(binder, "delete_statement") || phrase_is(binder, "except_clause");
    } else if (phrase_is(target, "attribute") || phrase_is(target, "subscript")) {
        visit(py, target);
    } else if (target) {
        FOR_EACH_PART(part, target)
            bind_target(py, part, binder);
    }
}

static const char *qualify(Python *py, const char *name) {
    const Namespace *outer = python_block_namespace(py);
    if (outer->kind == NAMESPACE_MODULE)
        return name;
    const char *separator = outer->kind == NAMESPACE_CLASS ? "." : ".<locals>.";
    return text_format(py->reader, "%s%s%s", outer->qualified_name, separator, name);
}

static Namespace *open_namespace(Python *py, NamespaceKind kind, Phrase *phrase, const char *name) {
    Namespace *space = pool_alloc(&py->reader->pool, sizeof *space);
    *space = (Namespace){.kind = kind, .parent = py->space, .phrase = phrase};
    space->qualified_name = name ? qualify(py, name) : NULL;
    phrase->note = py->space = space;
    return space;
}

static void visit_parts(Python *py, Phrase *phrase) {
    FOR_EACH_PART(part, phrase)
        visit(py, part);
}

/* The `T` of `def f[T]` is a type hint, whatever its scope. */
static void bind_type_parameters(Python *py, Phrase *definition) {
    const Phrase *list = phrase_field(definition, "type_parameters");
    if (!list)
        return;
    Namespace *space = py->space;
    py->space = py->module;
    FOR_EACH_PART(parameter, list) {
        const Phrase *identifier = parameter;
        while (identifier && !phrase_is(identifier, "identifier"))
            identifier = phrase_first_part(identifier);
        if (identifier)
            bind_import(py, identifier, definition, "typing.Any");
    }
    py->space = space;
}

static void visit_function(Python *py, Phrase *definition) {
    bind_type_parameters(py, definition);
    Phrase *name = phrase_field(definition, "name");
    Parameters parameters = python_parameters(py, definition);
    if (name)
        bind_name(py, name, definition);
    for (uint32_t i = 0; i < parameters.count; i++)
        visit(py, parameters.items[i].fallback);

    Namespace *space = open_namespace(py, NAMESPACE_FUNCTION, definition,
                                      name ? text_of(py->reader, name) : "<lambda>");
    space->is_async = phrase_is(definition->first, "async");
    space->parameters = parameters;
    for (uint32_t i = 0; i < parameters.count; i++) {
        Phrase *identifier = parameters.items[i].name;
        Name *parameter = bind_name(py, identifier, identifier);
        if (parameter->is_parameter)
            reject(py->reader, identifier, "duplicate parameter `%s`", parameter->text);
        parameter->is_parameter = true;
    }
    visit(py, phrase_field(definition, "body"));
    py->space = space->parent;
}

static void visit_class(Python *py, Phrase *definition) {
    bind_type_parameters(py, definition);
    Phrase *name = phrase_field(definition, "name");
    bind_name(py, name, definition);
    visit(py, phrase_field(definition, "superclasses"));
    Namespace *space = open_namespace(py, NAMESPACE_CLASS, definition, text_of(py->reader, name));
    visit(py, phrase_field(definition, "body"));
    py->space = space->parent;
}

/* The first iterable belongs to the code around the comprehension. */
static void visit_comprehension(Python *py, Phrase *comprehension) {
    Phrase *first = phrase_child(comprehension, "for_in_clause");
    visit(py, phrase_field(first, "right"));
    Namespace *space = open_namespace(py, NAMESPACE_COMPREHENSION, comprehension, "<genexpr>");
    FOR_EACH_PART(part, comprehension) {
        if (!phrase_is(part, "for_in_clause")) {
            visit(py, part);
            continue;
        }
        space->is_async |= phrase_is(part->first, "async");
        bind_target(py, phrase_field(part, "left"), part);
        if (part != first)
            visit(py, phrase_field(part, "right"));
    }
    py->space = space->parent;
    if (py->space->kind == NAMESPACE_COMPREHENSION &&
        !phrase_is(comprehension, "generator_expression"))
        py->space->is_async |= space->is_async;
}

/* An assignment or a `for`. An annotation is never evaluated. */
static void visit_binding(Python *py, Phrase *statement) {
    Phrase *left = phrase_field(statement, "left");
    bind_target(py, left, statement);
    FOR_EACH_PART(part, statement)
        if (part != left && !phrase_is(part, "type"))
            visit(py, part);
}

static void visit_named_expression(Python *py, Phrase *expression) {
    Phrase *identifier = phrase_field(expression, "name");
    Namespace *owner = python_block_namespace(py);
    if (owner != py->space && (owner->kind == NAMESPACE_CLASS ||
                               python_find_name(py, py->space, python_identifier(py, identifier))))
        reject(py->reader, expression, "a comprehension cannot assign this name with `:=`");
    bind_in(py, owner, identifier, expression);
    visit(py, phrase_field(expression, "value"));
}

/* A `with` item or an `except` clause. */
static void visit_aliased(Python *py, Phrase *phrase) {
    Phrase *value;
    Phrase *alias = python_alias(phrase, &value);
    py->space->has_cleanup = true;
    bind_target(py, alias, phrase);
    if (alias) {
        visit(py, value);
        visit(py, phrase_child(phrase, "block"));
    } else {
        visit_parts(py, phrase);
    }
}

/* The key of an identifier in `Python.reads`. */
typedef struct Read {
    uintptr_t space, spelling;
} Read;

static Read read_of(Python *py, const Phrase *identifier) {
    return (Read){(uintptr_t)py->space,
                  names_intern(&py->spellings, identifier->text, identifier->length)};
}

static void visit_identifier(Python *py, Phrase *identifier) {
    py->reads_context |= phrase_reads(identifier, "__context__");
    py->may_stop |= phrase_reads(identifier, "next") || phrase_reads(identifier, "StopIteration");
    py->may_exit |= phrase_reads(identifier, "exit") || phrase_reads(identifier, "quit") ||
                    phrase_reads(identifier, "SystemExit");
    if (strcmp(identifier->field, "attribute") == 0 || strcmp(identifier->field, "name") == 0)
        return;
    Read read = read_of(py, identifier);
    names_intern(&py->reads, (const char *)&read, sizeof read);
}

static bool is_mentioned_before(Python *py, const Phrase *identifier) {
    Read read = read_of(py, identifier);
    const Name *name = python_find_name(py, py->space, python_identifier(py, identifier));
    return (name && name->binding_count > 0) ||
           names_find(&py->reads, (const char *)&read, sizeof read) != NAMES_ABSENT;
}

static void visit_declaration(Python *py, Phrase *statement) {
    bool is_global = phrase_is(statement, "global_statement");
    FOR_EACH_PART(identifier, statement) {
        if (is_mentioned_before(py, identifier))
            reject(py->reader, identifier, "`%s` is used before this declaration",
                   text_of(py->reader, identifier));
        if (py->space == py->module && is_global)
            continue;
        Name *name = add_name(py, py->space, python_identifier(py, identifier));
        if (is_global ? name->is_nonlocal : name->is_global)
            reject(py->reader, identifier, "`%s` is both nonlocal and global", name->text);
        name->is_global = is_global;
        name->is_nonlocal = !is_global;
        name->declaration = identifier;
    }
}

static void visit_import(Python *py, Phrase *statement) {
    FOR_EACH_PART(part, statement) {
        if (strcmp(part->field, "name") != 0)
            continue;
        const char *dotted;
        Phrase *identifier = python_imported(py, part, &dotted);
        bind_import(py, identifier, statement, dotted);
        py->is_trio |= strcmp(dotted, "trio") == 0 || strncmp(dotted, "trio.", 5) == 0;
    }
}

/* The alias stands for a type, and only annotations need those. */
static void visit_type_alias(Python *py, Phrase *statement) {
    Phrase *name = phrase_first_part(phrase_field(statement, "left"));
    if (phrase_is(name, "generic_type"))
        name = name->first;
    if (phrase_is(name, "identifier"))
        bind_import(py, name, statement, "typing.Any");
    else
        refuse(py->reader, statement, "a statement that starts with `type` and is no alias");
}

static void visit_pattern(Python *py, Phrase *pattern) {
    Phrase *capture = python_pattern_capture(pattern);
    if (capture)
        bind_name(py, capture, pattern);
    FOR_EACH_PART(part, pattern)
        visit_pattern(py, part);
}

static void visit_yield(Python *py, Phrase *yield) {
    if (py->space->kind == NAMESPACE_FUNCTION)
        py->space->is_generator = true;
    visit_parts(py, yield);
}

static void visit_await(Python *py, Phrase *await) {
    if (py->space->kind == NAMESPACE_COMPREHENSION)
        py->space->is_async = true;
    visit_parts(py, await);
}

static void visit_delete(Python *py, Phrase *statement) {
    bind_target(py, phrase_first_part(statement), statement);
}

static void visit_finally(Python *py, Phrase *clause) {
    py->space->has_cleanup = true;
    visit_parts(py, clause);
}

static void visit(Python *py, Phrase *phrase) {
    static const struct {
        const char *type;
        void (*visit)(Python *py, Phrase *phrase);
    } VISITORS[] = {
        {"assignment", visit_binding},
        {"augmented_assignment", visit_binding},
        {"await", visit_await},
        {"case_pattern", visit_pattern},
        {"class_definition", visit_class},
        {"delete_statement", visit_delete},
        {"dictionary_comprehension", visit_comprehension},
        {"except_clause", visit_aliased},
        {"finally_clause", visit_finally},
        {"for_statement", visit_binding},
        {"function_definition", visit_function},
        {"generator_expression", visit_comprehension},
        {"global_statement", visit_declaration},
        {"identifier", visit_identifier},
        {"import_from_statement", visit_import},
        {"import_statement", visit_import},
        {"lambda", visit_function},
        {"list_comprehension", visit_comprehension},
        {"named_expression", visit_named_expression},
        {"nonlocal_statement", visit_declaration},
        {"set_comprehension", visit_comprehension},
        {"type_alias_statement", visit_type_alias},
        {"with_item", visit_aliased},
        {"yield", visit_yield},
    };
    if (!phrase)
        return;
    for (size_t i = 0; i < sizeof VISITORS / sizeof *VISITORS; i++) {
        if (phrase->type[0] == VISITORS[i].type[0] && phrase_is(phrase, VISITORS[i].type)) {
            VISITORS[i].visit(py, phrase);
            return;
        }
    }
    visit_parts(py, phrase);
}

/* What binds a name that is declared `global` or `nonlocal` binds the variable further out. */
static void forward_bindings(Python *py, Name *name) {
    Name *variable = name->is_global ? add_name(py, py->module, name->text)
                                     : find_outside(py, name->owner, name->text);
    if (name->is_nonlocal && (!variable || variable->owner == py->module)) {
        reject(py->reader, name->declaration, "no binding for nonlocal `%s` found", name->text);
        name->is_nonlocal = false;
        return;
    }
    if (name->binding_count == 0)
        return;
    variable->binding_count += name->binding_count;
    variable->is_deleted |= name->is_deleted;
    variable->import = NULL;
}

void python_find_names(Python *py, Phrase *module) {
    py->module = open_namespace(py, NAMESPACE_MODULE, module, NULL);
    visit_parts(py, module);
    for (size_t i = 0; i < py->names.count; i++)
        if (py->names.items[i]->is_global || py->names.items[i]->is_nonlocal)
            forward_bindings(py, py->names.items[i]);
}
