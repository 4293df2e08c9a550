#include "translate/translator.h"

/* Writes the loop whose statements are the current lines, and leaves its region and block. */
static Code end_loop(Translator *t, Text *outer_lines, uint32_t outer_block, Code *label) {
    const Region *region = t->frame->region;
    Code number = code_printf(t, "%u", region->number);
    *label = region->labelled ? FORM(t, "label", 0, number) : NO_CODE;
    region_leave(t);
    return translate_block_end(t, outer_lines, outer_block);
}

void translate_while(Translator *t, const Node *node) {
    Region region;
    region_enter(t, &region, REGION_LOOP);
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t), effects = t->effects;
    Code condition = translate_condition(t, node->guarded.condition);
    if (lines.length > 0 || effects != t->effects) {
        PUT(t, "if", 0, FORM(t, "not", 0, condition), FORM(t, "break", 0, NO_CODE));
        condition = FORM(t, "true", 0, NO_CODE);
    }
    translate_statements(t, node->guarded.body);
    Code label, body = end_loop(t, outer, outer_block, &label);
    PUT(t, "while", 0, condition, body, label);
}

static Code translate_bound(Translator *t, const Node *node, size_t index, void *context) {
    (void)context;
    Code code = translate_expression(t, node);
    code = code.type.kind == KIND_UNKNOWN ? code : type_unbox(t, code, KIND_INT);
    return index == 1 ? variable_spill(t, code) : code;
}

/* Counting needs no list. Fills in the first number, and the one after the last. */
static bool translate_counting(Translator *t, const Node *sequence, Code bounds[2]) {
    if (!call_is_builtin(sequence, BUILTIN_RANGE) || sequence->call.arguments.count > 2)
        return false;
    NodeList given = sequence->call.arguments;
    Node zero = {.kind = NODE_INTEGER};
    Node *nodes[] = {given.count == 2 ? given.items[0] : &zero, given.items[given.count - 1]};
    Code *codes = translate_operands(t, (NodeList){nodes, 2}, translate_bound, NULL);
    bounds[0] = codes[0];
    bounds[1] = codes[1];
    return true;
}

void translate_for(Translator *t, const Node *node) {
    Tags tags = node->loop.is_async ? TAG_ASYNC : 0;
    if (tags && !code_has_variant(t, "for", 0, tags)) {
        code_refuse(t, node->at, "`async for`");
        return;
    }
    Code source[2] = {NO_CODE, NO_CODE};
    bool counts = !tags && translate_counting(t, node->loop.sequence, source);
    Code number = code_printf(t, "%u", tags ? ++t->serial : 0);
    if (tags) {
        t->awaits++;
        source[0] = translate_boxed(t, node->loop.sequence, 0, NULL);
        Code group;
        tags |= toolkit_stream_tags(t, node->loop.sequence, &group) |
                (t->passes_iterator_results ? TAG_ITERATOR : 0);
        source[1] = FORM(t, "next-item", tags, number, group);
    } else if (!counts) {
        source[0] = FORM(t, "items", 0, translate_boxed(t, node->loop.sequence, 0, NULL));
    }
    Region region;
    region_enter(t, &region, REGION_LOOP);
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t);
    Code name = variable_bind(t, node->loop.variable, counts ? KIND_INT : KIND_VALUE);
    translate_statements(t, node->loop.body);
    Code label, body = end_loop(t, outer, outer_block, &label);
    PUT(t, counts ? "count" : "for", tags, name, body, label, source[0], source[1], number);
}
