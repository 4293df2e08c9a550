/* Functions and closures. */
#include <string.h>

#include "translate/translator.h"

static const Type VALUE = {.kind = KIND_VALUE};

static Tags routine_tags(const Routine *routine) {
    return type_tag(routine->result) | (routine->throws ? TAG_THROWS : 0) |
           (routine->function->is_async ? TAG_ASYNC : 0) |
           (routine->function->is_generator ? TAG_GENERATOR : 0);
}

/* Declares what the body needs from its start: parameters first, then hoisted variables. */
static void declare_variables(Translator *t, Routine *routine) {
    const Function *function = routine->function;
    if (routine->self) {
        routine->self->declared_in = routine->self->assigned_in = t->block;
        if (routine->self->read)
            PUT(t, "self", 0, code_word(routine->self->name));
    }
    for (size_t i = 0; i < function->variables.count; i++) {
        Slot *slot = &routine->variables[i];
        bool is_parameter = i < function->parameters.count;
        slot->declared_in = is_parameter || slot->hoisted ? t->block : 0;
        slot->assigned_in = is_parameter ? t->block : 0;
        Code name = code_word(slot->name), index = code_printf(t, "%zu", i);
        if (!is_parameter && slot->hoisted)
            variable_declare(t, slot, NO_CODE);
        else if (is_parameter && routine->is_closure && code_has_form(t, "arguments", 0))
            variable_declare(t, slot,
                             FORM(t, "argument", 0, FORM(t, "arguments", 0, NO_CODE), index));
        else if (is_parameter && slot->reassigned && code_has_form(t, "parameters-are-constant", 0))
            variable_declare(t, slot, name);
    }
}

static void put_ending(Translator *t, Routine *routine) {
    NodeList body = routine->function->body;
    if (statements_can_finish(body)) {
        Code none = translate_none(t);
        type_widen_result(t, routine, none.type);
        t->statement = t->frame->last_statement = NULL;
        translate_jump(t, JUMP_RETURN, type_convert(t, none, routine->result));
    } else if (body.items[body.count - 1]->kind != NODE_RETURN &&
               body.items[body.count - 1]->kind != NODE_THROW) {
        PUT(t, "unreachable", routine_tags(routine), NO_CODE);
    }
}

/* Python must be told of each outer variable that a function assigns. */
static Code outer_declarations(Translator *t, const Frame *frame) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    Names seen = {0};
    for (size_t i = 0; i < frame->outer_sets.count; i++) {
        const Slot *slot = frame->outer_sets.items[i];
        uint32_t known = seen.count;
        if (names_intern(&seen, slot->name, strlen(slot->name)) == known)
            PUT(t, "outer", variable_tags(slot), code_word(slot->name));
    }
    names_free(&seen);
    return code_end_lines(t, outer);
}

static Code translate_body(Translator *t, Routine *routine) {
    const Function *function = routine->function;
    NodeList statements = function->body;
    Frame frame = {.routine = routine}, *outer_frame = t->frame;
    const Node *outer_statement = t->statement;
    frame.last_statement = statements.count ? statements.items[statements.count - 1] : NULL;
    t->frame = &frame;
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t);
    frame.top_block = t->block;
    if (routine->is_start && t->reads_clock)
        PUT(t, "start-clock", 0, NO_CODE);
    if (routine->has_scope)
        toolkit_keep_isolation(t);
    declare_variables(t, routine);
    translate_statements(t, statements);
    translate_comments(t, function->last_line + 1);
    put_ending(t, routine);
    Code body = toolkit_release_variables(t, routine, translate_block_end(t, outer, outer_block));
    if (routine->has_scope && function->is_async)
        body = FORM(t, "scope", routine_tags(routine), body, type_name(t, routine->result));
    body = code_join(t, CODES(outer_declarations(t, &frame), body), "\n");
    ARRAY_FREE(frame.outer_sets);
    t->frame = outer_frame;
    t->statement = outer_statement;
    return body;
}

static Code parameter_list(Translator *t, const Routine *routine, Code extra) {
    size_t count = routine->function->parameters.count;
    Code *codes = code_array(t, count);
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = &routine->variables[i];
        const Node *isolated = routine->function->isolated;
        bool is_actor = isolated && routine->function->parameters.items[i] == isolated;
        codes[i] = FORM(t, is_actor ? "isolated-parameter" : "parameter", 0, code_word(slot->name),
                        type_name(t, slot->type));
    }
    codes[count] = extra;
    return code_join(t, codes, count + 1, ", ");
}

static Code parameter_names(Translator *t, const Routine *routine) {
    size_t count = routine->function->parameters.count;
    Code *names = code_array(t, count);
    for (size_t i = 0; i < count; i++)
        names[i] = code_word(routine->variables[i].name);
    return code_join(t, names, count, ", ");
}

Code translate_function(Translator *t, Routine *routine, bool as_entry) {
    Code body = translate_body(t, routine), scope = NO_CODE;
    if (routine->has_scope && !routine->function->is_async)
        scope = FORM(t, "scope-parameter", 0, NO_CODE);
    Tags tags = routine_tags(routine);
    Code type = type_name(t, routine->result);
    return FORM(t, as_entry ? "entry-function" : "function",
                tags | (routine->closes_cycle ? TAG_RECURSIVE : 0), code_word(routine->name),
                parameter_list(t, routine, scope), FORM(t, "result", tags, type), body,
                parameter_names(t, routine), type);
}

/* Points each capture at its variable. Returns what the target says of them in the closure's
 * heading: all of them in Rust, and the copies in Python. */
static Code bind_captures(Translator *t, Routine *routine) {
    const Function *function = routine->function;
    Code *codes = code_array(t, function->captures.count);
    for (size_t i = 0; i < function->captures.count; i++) {
        const Capture *capture = &function->captures.items[i];
        Slot *source = variable_slot(t, capture->from), *slot = source;
        Code value = variable_read(t, source, false);
        if (capture->by_copy) {
            slot =
                routine->captures[i] ? routine->captures[i] : pool_alloc(&t->lasting, sizeof *slot);
            slot->shared = true;
            slot->declared_in = slot->assigned_in = t->block;
            slot->name = source->name;
            type_widen(t, &slot->type, source->type);
            value = type_convert(t, value, slot->type);
        }
        routine->captures[i] = slot;
        if (capture->by_copy && (slot->reassigned || !code_has_form(t, "copies-are-defaults", 0))) {
            slot->name = variable_fresh(t, source->name).text;
            variable_declare(t, slot, value);
        }
        codes[i] = FORM(t, "capture", capture->by_copy && !slot->reassigned ? TAG_LITERAL : 0,
                        code_word(slot->name));
    }
    return code_join(t, codes, function->captures.count,
                     code_has_form(t, "arguments", 0) ? "\n" : ", ");
}

/* Whatever calls a function value knows nothing of its types. */
static void make_dynamic(Translator *t, Routine *routine) {
    for (size_t i = 0; i < routine->function->parameters.count; i++)
        type_widen_slot(t, &routine->variables[i], VALUE);
    if (routine->function->is_async)
        type_learn(t, &t->has_async_values);
}

/* The expression of a body that is nothing but one `return`, or NULL. */
static const char *sole_expression(Translator *t, Code body, size_t *length) {
    static const char keyword[] = "return ";
    if (strncmp(body.text, keyword, strlen(keyword)) != 0 || strchr(body.text, '\n'))
        return NULL;
    *length =
        strlen(body.text) - strlen(keyword) - strlen(FORM(t, "statement", TAG_VOID, NO_CODE).text);
    return body.text + strlen(keyword);
}

Code translate_closure(Translator *t, Routine *routine, const char *name) {
    if (routine->function->isolated)
        code_refuse(t, routine->function->at, "an `isolated` parameter of a nested function");
    make_dynamic(t, routine);
    type_widen_result(t, routine, VALUE);
    type_learn(t, &routine->throws);
    Code own_name = name ? code_word(name) : variable_fresh(t, "function");
    if (!routine->self)
        routine->self = pool_copy(&t->lasting, &(Slot){.type = VALUE}, sizeof(Slot));
    routine->self->name =
        code_has_form(t, "arguments", 0) ? variable_fresh(t, "this").text : own_name.text;
    Code captures = bind_captures(t, routine), body = translate_body(t, routine);
    Code parameters =
        parameter_list(t, routine, code_has_form(t, "arguments", 0) ? NO_CODE : captures);
    Tags tags = routine->function->is_async ? TAG_ASYNC : 0;
    size_t length;
    const char *expression = sole_expression(t, body, &length);
    if (!routine->function->name && expression && code_has_form(t, "lambda", tags) &&
        (!tags || code_has_variant(t, "lambda", 0, tags)))
        return code_typed(
            FORM(t, "lambda", tags, parameters, code_printf(t, "%.*s", (int)length, expression)),
            KIND_VALUE);
    PUT(t, "closure", tags, own_name, parameters, body, captures,
        code_printf(t, "%u", routine->function->parameters.count));
    return code_typed(own_name, KIND_VALUE);
}

void translate_declaration(Translator *t, const Node *node) {
    Slot *slot = variable_slot(t, node->assign.target->name.binding);
    Routine *routine = t->routines.items[node->assign.value->function->index];
    if (slot->reassigned || slot->is_global) {
        variable_assign(t, slot, translate_closure(t, routine, NULL));
        return;
    }
    translate_closure(t, routine, slot->name);
    variable_note_assignment(t, slot, VALUE);
}

Code translate_function_value(Translator *t, const Node *name) {
    if (library_function_called(t, name))
        return code_refuse(t, name->at, "a function of the library, used as a value,");
    Routine *routine = call_routine(t, name);
    if (routine)
        type_learn(t, &routine->is_value);
    if (!routine || code_has_form(t, "arguments", 0) ||
        (routine->has_scope && !routine->function->is_async))
        return translate_closure(t, lift_function_value(t, name), NULL);
    make_dynamic(t, routine);
    return code_typed(code_word(routine->name), KIND_VALUE);
}
