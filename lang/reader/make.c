/* The nodes that a reader makes. */
#include "lang/arguments.h"
#include "lang/build.h"
#include "lang/linker.h"
#include "lang/reader/reader.h"

Node *make(Reader *reader, const Phrase *at, Node node) {
    node.at = at->at;
    Node *made = program_add_node(reader->program, node);
    if (made->height > TREE_MAX_DEPTH && !reader->is_too_deep) {
        reader->is_too_deep = true;
        reject(reader, at, "this is nested too deeply");
    }
    return made;
}

Node *make_none(Reader *reader, const Phrase *at) {
    return make(reader, at, (Node){.kind = NODE_NONE});
}

Node *make_boolean(Reader *reader, const Phrase *at, bool boolean) {
    return make(reader, at, (Node){NODE_BOOLEAN, .boolean = boolean});
}

Node *make_integer(Reader *reader, const Phrase *at, int64_t integer) {
    return make(reader, at, (Node){NODE_INTEGER, .integer = integer});
}

Node *make_float(Reader *reader, const Phrase *at, double real) {
    return make(reader, at, (Node){NODE_FLOAT, .real = real});
}

static Node *make_bytes(Reader *reader, const Phrase *at, const char *bytes, size_t length) {
    const char *kept = pool_copy_string(&reader->program->pool, bytes, length);
    return make(reader, at, (Node){NODE_STRING, .string = {kept, length}});
}

Node *make_string(Reader *reader, const Phrase *at, const char *string) {
    return make_bytes(reader, at, string, strlen(string));
}

Node *make_text(Reader *reader, const Phrase *at, const Text *text) {
    return make_bytes(reader, at, text_string(text), text->length);
}

Node *make_list(Reader *reader, const Phrase *at, NodeList items) {
    return make(reader, at, (Node){NODE_LIST, .list = items});
}

Node *make_unary(Reader *reader, const Phrase *at, NodeKind kind, Node *operand) {
    return make(reader, at, (Node){kind, .operand = operand});
}

Node *make_binary(Reader *reader, const Phrase *at, Operator op, Node *left, Node *right) {
    return make(reader, at, (Node){NODE_BINARY, .binary = {op, left, right}});
}

Node *make_index(Reader *reader, const Phrase *at, Node *list, Node *index) {
    return make(reader, at, (Node){NODE_INDEX, .index = {list, index}});
}

Node *make_field(Reader *reader, const Phrase *at, Node *record, const char *name) {
    return make(reader, at, (Node){NODE_FIELD, .index = {record, make_string(reader, at, name)}});
}

Node *make_sequence(Reader *reader, const Phrase *at, NodeList statements, Node *value) {
    return statements.count
               ? make(reader, at, (Node){NODE_SEQUENCE, .sequence = {statements, value}})
               : value;
}

Node *make_choice(Reader *reader, const Phrase *at, Node *condition, Node *then, Node *otherwise) {
    return make(reader, at, (Node){NODE_CHOICE, .choice = {condition, then, otherwise}});
}

Node *make_if(Reader *reader, const Phrase *at, Node *condition, NodeList then,
              NodeList otherwise) {
    Node *branch = make(reader, at, (Node){NODE_BRANCH, .guarded = {condition, then}});
    return make(reader, at, (Node){NODE_IF, .conditional = {NODES(reader, branch), otherwise}});
}

Node *make_while(Reader *reader, const Phrase *at, Node *condition, NodeList body) {
    return make(reader, at, (Node){NODE_WHILE, .guarded = {condition, body}});
}

Node *make_named(Reader *reader, const Phrase *at, const char *name) {
    if (strcmp(name, "pending") == 0)
        return make(reader, at, (Node){.kind = NODE_PENDING});
    Binding binding = {BINDING_BUILTIN, builtin_find(name)};
    if (binding.index == BUILTIN_COUNT &&
        !linker_link(reader->program, reader->diagnostics, name, &binding))
        return refuse(reader, at, "`%s`", name);
    const char *kept = pool_copy_string(&reader->program->pool, name, strlen(name));
    return make(reader, at, (Node){NODE_NAME, .name = {kept, .binding = binding}});
}

Node *make_call(Reader *reader, const Phrase *at, Node *callee, NodeList arguments) {
    Node *call =
        make(reader, at, (Node){NODE_CALL, .call = {.callee = callee, .arguments = arguments}});
    Binding binding = callee->kind == NODE_NAME ? callee->name.binding : (Binding){0};
    if (binding.kind == BINDING_BUILTIN) {
        const Signature *signature = builtin_signature(binding.index);
        build_check_arguments(reader->diagnostics, at->at, signature->spelling, arguments.count,
                              signature->min_arguments, signature->max_arguments);
    } else if (binding.kind == BINDING_FUNCTION) {
        const Function *function = reader->program->functions.items[binding.index];
        if (function->is_library)
            arguments_place(reader->program, reader->diagnostics, call, function);
    }
    return call;
}

void list_add(Reader *reader, NodeList *list, Node *node) {
    *list = program_append(reader->program, *list, node);
}

void list_add_all(Reader *reader, NodeList *list, NodeList more) {
    for (uint32_t i = 0; i < more.count; i++)
        list_add(reader, list, more.items[i]);
}

NodeList list_until_null(Reader *reader, Node *const *nodes) {
    NodeList list = {0};
    while (*nodes)
        list_add(reader, &list, *nodes++);
    return list;
}
