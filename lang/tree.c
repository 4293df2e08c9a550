#include "lang/tree.h"

#include <string.h>

void program_free(Program *program) {
    if (!program)
        return;
    for (size_t i = 0; i < program->functions.count; i++) {
        ARRAY_FREE(program->functions.items[i]->variables);
        ARRAY_FREE(program->functions.items[i]->captures);
    }
    ARRAY_FREE(program->functions);
    ARRAY_FREE(program->globals);
    ARRAY_FREE(program->error_kinds);
    names_free(&program->fields);
    ARRAY_FREE(program->comments);
    names_free(&program->names);
    pool_free(&program->pool);
    free(program);
}

bool program_has_field(const Program *program, const char *name) {
    return names_find(&program->fields, name, strlen(name)) != NAMES_ABSENT;
}

void program_note_use(Program *program, Feature feature, Position at, const char *name) {
#define FEATURE_NAME(constant, name) name,
    static const char *const NAMES[] = {FEATURES(FEATURE_NAME)};
    FeatureUse *first = &program->uses[feature];
    bool is_first = !first->name || at.line < first->at.line ||
                    (at.line == first->at.line && at.column < first->at.column);
    if (at.line > 0 && is_first)
        *first = (FeatureUse){name ? name : NAMES[feature], at};
}

const char *operator_spelling(Operator op) {
    static const char *const SPELLINGS[] = {
        [OPERATOR_ADD] = "+",         [OPERATOR_SUBTRACT] = "-",       [OPERATOR_MULTIPLY] = "*",
        [OPERATOR_DIVIDE] = "/",      [OPERATOR_REMAINDER] = "%",      [OPERATOR_EQUAL] = "==",
        [OPERATOR_NOT_EQUAL] = "!=",  [OPERATOR_LESS] = "<",           [OPERATOR_LESS_EQUAL] = "<=",
        [OPERATOR_GREATER] = ">",     [OPERATOR_GREATER_EQUAL] = ">=", [OPERATOR_IN] = "in",
        [OPERATOR_NOT_IN] = "not in", [OPERATOR_AND] = "and",          [OPERATOR_OR] = "or",
    };
    return SPELLINGS[op];
}

typedef struct {
    void (*visit)(Node *child, void *context);
    void *context;
} Visitor;

static void one(const Visitor *visitor, Node *child) {
    if (child)
        visitor->visit(child, visitor->context);
}

static void each(const Visitor *visitor, NodeList children) {
    for (uint32_t i = 0; i < children.count; i++)
        visitor->visit(children.items[i], visitor->context);
}

void node_visit_children(const Node *node, void (*visit)(Node *child, void *context),
                         void *context) {
    const Visitor *visitor = &(Visitor){visit, context};
    switch (node->kind) {
    case NODE_NONE:
    case NODE_BOOLEAN:
    case NODE_INTEGER:
    case NODE_FLOAT:
    case NODE_STRING:
    case NODE_PENDING:
    case NODE_STDIN:
    case NODE_NAME:
    case NODE_FUNCTION:
    case NODE_PASS:
    case NODE_BREAK:
    case NODE_CONTINUE: break;
    case NODE_NEGATE:
    case NODE_NOT:
    case NODE_AWAIT:
    case NODE_SPAWN:
    case NODE_DETACH:
    case NODE_CANCEL:
    case NODE_DROP:
    case NODE_TAKE:
    case NODE_EXPRESSION:
    case NODE_RETURN:
    case NODE_THROW:
    case NODE_YIELD:
    case NODE_DEFER: one(visitor, node->operand); break;
    case NODE_LIST:
    case NODE_MAP:
    case NODE_RECORD:
    case NODE_PRINT: each(visitor, node->list); break;
    case NODE_BINARY:
        one(visitor, node->binary.left);
        one(visitor, node->binary.right);
        break;
    case NODE_SEQUENCE:
        each(visitor, node->sequence.statements);
        one(visitor, node->sequence.value);
        break;
    case NODE_CHOICE:
        one(visitor, node->choice.condition);
        one(visitor, node->choice.then);
        one(visitor, node->choice.otherwise);
        break;
    case NODE_ERROR: one(visitor, node->error.message); break;
    case NODE_INDEX:
    case NODE_FIELD:
        one(visitor, node->index.object);
        one(visitor, node->index.index);
        break;
    case NODE_CALL:
        one(visitor, node->call.callee);
        each(visitor, node->call.arguments);
        break;
    case NODE_METHOD_CALL:
    case NODE_FIELD_CALL:
        one(visitor, node->method_call.receiver);
        each(visitor, node->method_call.arguments);
        break;
    case NODE_TRY_EXPRESSION:
        one(visitor, node->try_expression.body);
        one(visitor, node->try_expression.variable);
        one(visitor, node->try_expression.handler);
        break;
    case NODE_ASSIGN:
    case NODE_UPDATE:
    case NODE_DECLARE:
    case NODE_REBIND:
        one(visitor, node->assign.target);
        one(visitor, node->assign.value);
        break;
    case NODE_UNPACK:
        each(visitor, node->unpack.targets);
        one(visitor, node->unpack.value);
        break;
    case NODE_IF:
        each(visitor, node->conditional.branches);
        each(visitor, node->conditional.otherwise);
        break;
    case NODE_BRANCH:
    case NODE_WHILE:
        one(visitor, node->guarded.condition);
        each(visitor, node->guarded.body);
        break;
    case NODE_FOR:
        one(visitor, node->loop.variable);
        one(visitor, node->loop.sequence);
        each(visitor, node->loop.body);
        break;
    case NODE_ASSERT:
        one(visitor, node->assertion.condition);
        one(visitor, node->assertion.message);
        break;
    case NODE_TRY:
        each(visitor, node->try_block.body);
        each(visitor, node->try_block.clauses);
        one(visitor, node->try_block.variable);
        each(visitor, node->try_block.handler);
        each(visitor, node->try_block.finally);
        break;
    case NODE_CATCH:
        one(visitor, node->clause.variable);
        each(visitor, node->clause.body);
        break;
    case NODE_SCOPE:
        one(visitor, node->scope.variable);
        each(visitor, node->scope.body);
        break;
    case NODE_WITH:
        one(visitor, node->with.lock);
        each(visitor, node->with.body);
        break;
    }
}

static void rise_above(Node *child, void *context) {
    Node *parent = context;
    parent->may_assign |= child->may_assign;
    if (parent->height <= child->height && child->height <= TREE_MAX_DEPTH)
        parent->height = child->height + 1;
}

Node *program_add_node(Program *program, Node node) {
    node.height = 1;
    node.may_assign = node.kind == NODE_TRY_EXPRESSION || node.kind == NODE_SEQUENCE ||
                      node.kind == NODE_TAKE ||
                      (node.kind == NODE_NAME && strcmp(node.name.text, "drop") == 0);
    node_visit_children(&node, rise_above, &node);
    if (node.kind == NODE_FUNCTION)
        for (uint32_t i = 0; i < node.function->body.count; i++)
            rise_above(node.function->body.items[i], &node);
    for (uint32_t i = 0; node.kind == NODE_CALL && i < node.call.choices.count; i++)
        rise_above(node.call.choices.items[i]->assign.value, &node);
    return pool_copy(&program->pool, &node, sizeof node);
}

/* A list's capacity is its count, rounded up to a power of two. */
NodeList program_append(Program *program, NodeList list, Node *node) {
    if ((list.count & (list.count - 1)) == 0) {
        size_t capacity = list.count > 0 ? 2 * (size_t)list.count : 1;
        Node **items = pool_alloc(&program->pool, capacity * sizeof(Node *));
        if (list.count > 0)
            memcpy(items, list.items, list.count * sizeof(Node *));
        list.items = items;
    }
    list.items[list.count++] = node;
    return list;
}

bool error_kind_descends(const Program *program, uint32_t kind, uint32_t ancestor) {
    const ErrorKind *kinds = program->error_kinds.items;
    while (kind != ancestor && kinds[kind].parent != kind)
        kind = kinds[kind].parent;
    return kind == ancestor;
}
