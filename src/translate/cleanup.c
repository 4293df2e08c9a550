/*
 * Errors, clean-up and the jumps that pass through it. Where a target has no `finally` that may
 * await and jump, the guarded block is left by its label, and the error or jump is repeated after
 * the clean-up.
 */
#include <string.h>

#include "translate/translator.h"

void region_enter(Translator *t, Region *region, RegionKind kind) {
    *region = (Region){.outer = t->frame->region, .kind = kind, .number = ++t->serial};
    t->frame->region = region;
}

void region_leave(Translator *t) {
    t->frame->region = t->frame->region->outer;
}

static Code number_of(Translator *t, const Region *region) {
    return code_printf(t, "%u", region->number);
}

static void put_return(Translator *t, Code value) {
    const Routine *routine = t->frame->routine;
    Tags tags = type_tag(routine->result) | (routine->throws ? TAG_THROWS : 0) |
                (routine->function->is_generator ? TAG_GENERATOR : 0);
    bool is_last = t->statement == t->frame->last_statement && !t->frame->region && value.stable;
    PUT(t, "return", tags | (is_last ? TAG_LAST : 0), value);
}

void translate_jump(Translator *t, Jump jump, Code value) {
    bool crosses_label = false;
    for (Region *region = t->frame->region; region; region = region->outer) {
        if (region->kind == REGION_FINALLY) {
            region->jumps[jump] = true;
            if (jump == JUMP_RETURN && t->frame->routine->result.kind != KIND_VOID)
                PUT(t, "assign", 0, code_printf(t, "result_%u", region->number), value);
            PUT(t, "leave", 0, number_of(t, region), code_printf(t, "%d", jump + 1));
            return;
        }
        if (region->kind == REGION_LOOP && jump != JUMP_RETURN) {
            region->labelled |= crosses_label;
            PUT(t, jump == JUMP_BREAK ? "break" : "continue", crosses_label ? TAG_GUARDED : 0,
                number_of(t, region));
            return;
        }
        crosses_label |= region->kind == REGION_CATCH;
    }
    put_return(t, value);
}

void translate_throw(Translator *t, Code value) {
    if (value.type.kind != KIND_ERROR && value.type.kind != KIND_STRING)
        value = type_box(t, value);
    Code error =
        FORM(t, "to-error", type_tag(value.type) | (value.literal ? TAG_LITERAL : 0), value);
    Code label;
    Tags route = code_error_route(t, &label);
    PUT(t, "throw", route, error, label);
}

static bool catches(const Node *node) {
    return node->try_block.has_catch || node->try_block.clauses.count > 0;
}

static Code translate_guarded(Translator *t, const Node *node) {
    if (!catches(node))
        return translate_block(t, node->try_block.body);
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    translate_catches(t, node);
    return code_end_lines(t, outer);
}

static void find_jump(Node *node, void *context) {
    bool *found = context;
    *found |= node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE;
    node_visit_children(node, find_jump, context);
}

static bool has_native_finally(const Translator *t, const Node *node) {
    bool jumps = false;
    for (uint32_t i = 0; i < node->try_block.finally.count; i++)
        find_jump(node->try_block.finally.items[i], &jumps);
    return code_has_form(t, "finally", 0) && !(jumps && code_has_form(t, "guard", 0));
}

static void repeat_jump(Translator *t, const Region *region, Jump jump) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    Code result = code_printf(t, "result_%u", region->number);
    result.type = t->frame->routine->result;
    translate_jump(t, jump, result);
    Code taken = code_printf(t, "exit_%u == %d", region->number, jump + 1);
    Code body = code_end_lines(t, outer);
    PUT(t, "if", 0, taken, body);
}

static void repeat_error(Translator *t, const Region *region) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    translate_throw(t, code_typed(code_printf(t, "error_%u", region->number), KIND_ERROR));
    Code rethrow = code_end_lines(t, outer);
    PUT(t, "unguard", 0, number_of(t, region), rethrow);
}

static void declare_pending(Translator *t, const char *stem, const Region *region, Type type) {
    Slot slot = {code_printf(t, "%s_%u", stem, region->number).text, type, .reassigned = true};
    variable_declare(t, &slot, NO_CODE);
}

void cleanup_put_guard(Translator *t, const Region *region, const char *form, Code body,
                       const NodeList *cleanup) {
    bool jumps =
        region->jumps[JUMP_BREAK] || region->jumps[JUMP_CONTINUE] || region->jumps[JUMP_RETURN];
    if (jumps)
        declare_pending(t, "exit", region, (Type){.kind = KIND_INT});
    if (region->jumps[JUMP_RETURN] && t->frame->routine->result.kind != KIND_VOID)
        declare_pending(t, "result", region, t->frame->routine->result);
    PUT(t, form, jumps ? TAG_GUARDED : 0, body, number_of(t, region),
        cleanup ? translate_block(t, *cleanup) : NO_CODE);
    if (region->catches || code_has_form(t, "finally", 0))
        repeat_error(t, region);
    for (Jump jump = 0; jump < JUMP_COUNT; jump++)
        if (region->jumps[jump])
            repeat_jump(t, region, jump);
}

static void put_lowered_finally(Translator *t, const Node *node) {
    Region region;
    region_enter(t, &region, REGION_FINALLY);
    Code body = translate_guarded(t, node);
    region_leave(t);
    cleanup_put_guard(t, &region, "guard", body, &node->try_block.finally);
}

void translate_try(Translator *t, const Node *node) {
    if (!node->try_block.has_finally) {
        code_put(t, translate_guarded(t, node));
    } else if (!has_native_finally(t, node)) {
        put_lowered_finally(t, node);
    } else {
        Code body = translate_guarded(t, node);
        code_put(t, catches(node) ? body : FORM(t, "try", 0, body));
        code_put_clause(t, FORM(t, "finally", 0, translate_block(t, node->try_block.finally)));
    }
}

bool translate_defer(Translator *t, const Node *node, NodeList rest) {
    /* Variables must outlive the defers, and so be declared before them. */
    if (t->block == t->frame->top_block)
        type_learn(t, &t->frame->routine->hoists_all);
    Region region;
    region_enter(t, &region, REGION_DEFER);
    Code deferred = translate_block(t, (NodeList){(Node *[]){node->operand}, 1});
    region_leave(t);
    if (code_has_form(t, "defer", 0)) {
        PUT(t, "defer", strchr(deferred.text, '\n') ? TAG_LISTED : 0, deferred);
        return false;
    }
    t->frame->last_statement = NULL;
    PUT(t, "try", 0, translate_block(t, rest));
    code_put_clause(t, FORM(t, "finally", 0, deferred));
    return true;
}
