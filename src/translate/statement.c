#include <string.h>

#include "translate/translator.h"

Code translate_block_end(Translator *t, Text *outer_lines, uint32_t outer_block) {
    if (t->lines->length == 0 || t->lines->length == t->comment_end)
        PUT(t, "pass", 0, NO_CODE);
    t->comment_end = 0;
    variable_close_block(t, outer_block);
    return code_end_lines(t, outer_lines);
}

Code translate_block(Translator *t, NodeList body) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t);
    translate_statements(t, body);
    return translate_block_end(t, outer, outer_block);
}

static bool statement_can_finish(const Node *node) {
    switch (node->kind) {
    case NODE_RETURN:
    case NODE_THROW:
    case NODE_BREAK:
    case NODE_CONTINUE: return false;
    case NODE_IF:
        for (uint32_t i = 0; i < node->conditional.branches.count; i++)
            if (statements_can_finish(node->conditional.branches.items[i]->guarded.body))
                return true;
        return statements_can_finish(node->conditional.otherwise);
    case NODE_TRY:
        for (uint32_t i = 0; i < node->try_block.clauses.count; i++)
            if (statements_can_finish(node->try_block.clauses.items[i]->clause.body))
                return true;
        return statements_can_finish(node->try_block.body) ||
               (node->try_block.has_catch && statements_can_finish(node->try_block.handler));
    case NODE_WITH: return statements_can_finish(node->with.body);
    case NODE_SCOPE: return statements_can_finish(node->scope.body);
    default: return true;
    }
}

bool statements_can_finish(NodeList body) {
    for (uint32_t i = 0; i < body.count; i++)
        if (!statement_can_finish(body.items[i]))
            return false;
    return true;
}

static void assign_to(Translator *t, const Node *target, Code value) {
    if (target->kind == NODE_NAME) {
        variable_assign(t, variable_slot(t, target->name.binding), value);
        return;
    }
    const Code *operands = part_operands(t, target, translate_boxed);
    part_write(t, target, operands, type_box(t, value));
}

/* A handle that nothing reads needs none of the support code that shares it. */
static Code translate_assigned(Translator *t, const Slot *slot, const Node *value, bool *done) {
    bool is_unread = !slot->read && !slot->reassigned && !slot->shared;
    if ((value->kind != NODE_SPAWN && value->kind != NODE_DETACH) || !is_unread)
        return translate_expression(t, value);
    Code code = translate_start(t, value->kind == NODE_SPAWN ? START_SPAWN : START_DETACH,
                                value->operand, TAG_UNREAD, code_word(slot->name));
    *done = code.type.kind == KIND_VOID;
    return code;
}

static void translate_assignment(Translator *t, const Node *node) {
    const Node *target = node->assign.target;
    if (target->kind != NODE_NAME) {
        Node *parts[] = {target->index.object, target->index.index, node->assign.value};
        Code *codes = translate_operands(t, (NodeList){parts, 3}, translate_boxed, NULL);
        part_write(t, target, codes, codes[2]);
        return;
    }
    Slot *slot = variable_slot(t, target->name.binding);
    bool done = false;
    Code value = translate_assigned(t, slot, node->assign.value, &done);
    if (done)
        variable_note_unread_handle(t, slot);
    else
        variable_assign(t, slot, value);
}

static Code translate_pinned(Translator *t, const Node *node, size_t index, void *context) {
    Code code = variable_spill(t, translate_boxed(t, node, index, context));
    code.place = true;
    return code;
}

static void update_part(Translator *t, const Node *node) {
    const Node *part = node->assign.target;
    const Code *operands = part_operands(t, part, translate_pinned);
    Code old = variable_spill(t, part_read(t, part, operands));
    Code change = translate_values(t, (NodeList){(Node *[]){node->assign.value}, 1})[0];
    Code value = translate_arithmetic(t, node->assign.op, old, change);
    part_write(t, part, operands, type_box(t, value));
}

static void translate_update(Translator *t, const Node *node) {
    if (node->assign.target->kind != NODE_NAME) {
        update_part(t, node);
        return;
    }
    Operator op = node->assign.op;
    Slot *slot = variable_slot(t, node->assign.target->name.binding);
    Code *codes =
        translate_values(t, (NodeList){(Node *[]){node->assign.target, node->assign.value}, 2});
    Tags tags = variable_tags(slot);
    bool is_direct = strcmp(codes[0].text, slot->name) == 0 && op <= OPERATOR_MULTIPLY &&
                     type_is_number(slot->type) && codes[1].type.kind == slot->type.kind;
    if (!is_direct) {
        variable_assign(t, slot, translate_arithmetic(t, op, codes[0], codes[1]));
        return;
    }
    variable_note_assignment(t, slot, slot->type);
    if (op == OPERATOR_SUBTRACT)
        type_learn(t, &t->has_negatives);
    PUT(t, "update", tags, codes[0], code_word(operator_spelling(op)), codes[1]);
}

static Code translate_spilled(Translator *t, const Node *node, size_t index, void *context) {
    (void)index, (void)context;
    return variable_spill(t, translate_expression(t, node));
}

static void translate_unpack(Translator *t, const Node *node) {
    NodeList targets = node->unpack.targets;
    const Node *value = node->unpack.value;
    if (value->kind == NODE_LIST && value->list.count == targets.count) {
        Code *codes = translate_operands(t, value->list, translate_spilled, NULL);
        for (uint32_t i = 0; i < targets.count; i++)
            assign_to(t, targets.items[i], codes[i]);
        return;
    }
    Code items = variable_fresh(t, "items");
    PUT(t, "unpack", 0, items,
        FORM(t, "items-of", 0, translate_boxed(t, value, 0, NULL),
             code_printf(t, "%u", targets.count)));
    for (uint32_t i = 0; i < targets.count; i++)
        assign_to(t, targets.items[i],
                  code_typed(FORM(t, "argument", TAG_LISTED, items, code_printf(t, "%u", i)),
                             KIND_VALUE));
}

/* An `elif` whose condition needs statements becomes an `if` inside an `else`. */
static void translate_branches(Translator *t, const Node *node, uint32_t first, Code condition) {
    NodeList branches = node->conditional.branches;
    PUT(t, "if", 0, condition, translate_block(t, branches.items[first]->guarded.body));
    for (uint32_t i = first + 1; i < branches.count; i++) {
        Text lines = {0}, *outer = code_begin_lines(t, &lines);
        uint32_t outer_block = variable_open_block(t);
        condition = translate_condition(t, branches.items[i]->guarded.condition);
        bool nests = lines.length > 0;
        if (nests && code_descend(t, branches.items[i]->at)) {
            translate_branches(t, node, i, condition);
            t->depth--;
        }
        Code nested = translate_block_end(t, outer, outer_block);
        Code clause = nests ? FORM(t, "else", 0, nested)
                            : FORM(t, "elif", 0, condition,
                                   translate_block(t, branches.items[i]->guarded.body));
        code_put_clause(t, clause);
        if (nests)
            return;
    }
    if (node->conditional.otherwise.count > 0)
        code_put_clause(t, FORM(t, "else", 0, translate_block(t, node->conditional.otherwise)));
}

static void translate_assert(Translator *t, const Node *node) {
    Code failed = FORM(t, "not", 0, translate_condition(t, node->assertion.condition));
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t);
    const char *words = node->assertion.message ? "assertion failed: " : "assertion failed";
    Code error = translate_string(t, words, strlen(words));
    if (node->assertion.message) {
        Code message = translate_values(t, (NodeList){(Node *[]){node->assertion.message}, 1})[0];
        error = translate_concatenation(t, CODES(error, message));
    }
    translate_throw(t, error);
    PUT(t, "if", 0, failed, translate_block_end(t, outer, outer_block));
}

static void translate_return(Translator *t, const Node *node) {
    Routine *routine = t->frame->routine;
    bool is_ignored = node->operand && routine->function->is_generator;
    if (is_ignored && code_has_form(t, "generator-result", 0)) {
        type_learn(t, &t->passes_iterator_results);
        PUT(t, "generator-result", 0, translate_boxed(t, node->operand, 0, NULL));
        return;
    }
    if (is_ignored)
        translate_discarded(t, node->operand);
    Code value =
        node->operand && !is_ignored ? translate_expression(t, node->operand) : translate_none(t);
    type_widen_result(t, routine, value.type);
    if (value.type.kind == KIND_VOID && !value.stable) {
        PUT(t, "statement", TAG_VOID, value);
        value = translate_none(t);
    }
    translate_jump(t, JUMP_RETURN, type_convert(t, value, routine->result));
}

void translate_statement(Translator *t, const Node *node) {
    t->statement = node;
    switch (node->kind) {
    case NODE_EXPRESSION: translate_discarded(t, node->operand); break;
    case NODE_ASSIGN: translate_assignment(t, node); break;
    case NODE_UPDATE: translate_update(t, node); break;
    case NODE_UNPACK: translate_unpack(t, node); break;
    case NODE_DECLARE: translate_declaration(t, node); break;
    case NODE_IF:
        translate_branches(
            t, node, 0,
            translate_condition(t, node->conditional.branches.items[0]->guarded.condition));
        break;
    case NODE_WHILE: translate_while(t, node); break;
    case NODE_FOR: translate_for(t, node); break;
    case NODE_BREAK: translate_jump(t, JUMP_BREAK, NO_CODE); break;
    case NODE_CONTINUE: translate_jump(t, JUMP_CONTINUE, NO_CODE); break;
    case NODE_RETURN: translate_return(t, node); break;
    case NODE_THROW: translate_throw(t, translate_expression(t, node->operand)); break;
    case NODE_ASSERT: translate_assert(t, node); break;
    case NODE_TRY: translate_try(t, node); break;
    case NODE_YIELD: translate_yield(t, node); break;
    case NODE_SCOPE: translate_scope(t, node); break;
    case NODE_WITH: translate_with(t, node); break;
    default: break;
    }
}

void translate_statements(Translator *t, NodeList body) {
    if (body.count == 0 || !code_descend(t, body.items[0]->at))
        return;
    for (uint32_t i = 0; i < body.count; i++) {
        const Node *node = body.items[i];
        translate_comments(t, node->at.line + 1);
        if (node->kind != NODE_DEFER)
            translate_statement(t, node);
        else if (translate_defer(t, node, (NodeList){body.items + i + 1, body.count - i - 1}))
            break;
        if (!statement_can_finish(node))
            break;
    }
    t->depth--;
}
