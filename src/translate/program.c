/* The passes over one program. */
#include <string.h>

#include "translate/translator.h"

/* Knowledge crosses one call against the order of the walk in each pass. Past this many, the
 * translation gives up on static types, so that its cost stays linear. */
enum { PATIENT_PASSES = 40 };

static void create_routines(Translator *t) {
    const Program *program = t->program;
    t->globals = pool_alloc(&t->lasting, (program->globals.count + 1) * sizeof(Slot));
    for (size_t i = 0; i < program->globals.count; i++)
        t->globals[i] = (Slot){variable_spelling(t, program->globals.items[i].name, true),
                               .is_global = true, .shared = true};
    t->kind_names = pool_alloc(&t->lasting, (program->error_kinds.count + 1) * sizeof(char *));
    for (size_t i = ERROR_KIND_GROUP + 1; i < program->error_kinds.count; i++)
        t->kind_names[i] = variable_spelling(t, program->error_kinds.items[i].name, true);
    const char **names = pool_alloc(&t->lasting, program->functions.count * sizeof(char *));
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        if (function == program->top_level)
            names[i] = *t->prefix ? variable_spelling(t, "top_level_0", true) : "start_0";
        else if (!function->parent && !function->is_library)
            names[i] = variable_spelling(t, function->name, true);
    }
    for (size_t i = 0; i < program->functions.count; i++)
        routine_create(t, program->functions.items[i], names[i]);
}

/* The leading statements of the top level that only give a new global a constant. */
static uint32_t count_initialisers(const Program *program) {
    NodeList body = program->top_level->body;
    uint32_t count = 0;
    for (; count < body.count; count++) {
        const Node *node = body.items[count];
        if (node->kind != NODE_ASSIGN || node->assign.target->kind != NODE_NAME ||
            node->assign.target->name.binding.kind != BINDING_GLOBAL ||
            node->assign.target->name.binding.index != count)
            break;
        const Node *value = node->assign.value;
        if (value->kind > NODE_STRING && !(value->kind == NODE_LIST && value->list.count == 0))
            break;
    }
    return count;
}

static Code translate_globals(Translator *t, uint32_t initialisers) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    for (size_t i = 0; i < t->program->globals.count; i++) {
        Slot *slot = &t->globals[i];
        Code value = translate_none(t);
        if (i < initialisers) {
            const Node *statement = t->program->top_level->body.items[i];
            value = translate_expression(t, statement->assign.value);
        }
        slot->declared_in = slot->assigned_in = t->block;
        type_widen_slot(t, slot, value.type);
        PUT(t, "global", 0, code_word(slot->name), type_convert(t, value, slot->type),
            type_name(t, slot->type));
    }
    return code_end_lines(t, outer);
}

static void begin_pass(Translator *t) {
    pool_free(&t->pool);
    diagnostics_free(&t->refusals);
    t->refusals = (Diagnostics){0};
    t->open_blocks.count = 0;
    ARRAY_PUSH(t->open_blocks, false);
    variable_open_block(t);
    t->next_comment = 0;
    t->changed = false;
}

static void add_definition(Translator *t, Code code, Text *out) {
    if (*code.text)
        text_printf(out, "%s\n%s", code.text, code_has_form(t, "wide-gaps", 0) ? "\n\n" : "\n");
}

/* Whether the function can be the target's own `main`, with no other to call it. */
static bool can_be_entry(const Translator *t, const Routine *routine) {
    return !t->mode && !routine->is_called && routine->result.kind == KIND_VOID &&
           code_has_form(t, "entry-function", 0);
}

static void run_pass(Translator *t, Routine *start, uint32_t number, Text *out) {
    begin_pass(t);
    for (uint32_t kind = ERROR_KIND_GROUP + 1; kind < t->program->error_kinds.count; kind++)
        add_definition(t, errors_declare_kind(t, kind), out);
    add_definition(t, translate_globals(t, count_initialisers(t->program)), out);
    bool start_is_entry = can_be_entry(t, start);
    /* The top level comes first among the routines, but reads best last. */
    for (size_t i = 1; i <= t->routines.count; i++) {
        Routine *routine = t->routines.items[i % t->routines.count];
        if (routine->is_closure || (i == t->routines.count && routine != start))
            continue;
        Text lines = {0}, *outer = code_begin_lines(t, &lines);
        t->serial = 0;
        translate_comments(t, routine->function->at.line);
        code_put(t, translate_function(t, routine, routine == start && start_is_entry));
        add_definition(t, code_end_lines(t, outer), out);
        if (i == t->routines.count)
            break;
    }
    t->entry = NO_CODE;
    Tags tags = (start->throws ? TAG_THROWS : 0) | (t->detaches ? TAG_DETACHES : 0);
    if (!start_is_entry)
        t->entry = FORM(t, "entry", tags, code_word(start->name), code_printf(t, "%u", number));
}

/* Gives a type to what nothing flows into: the parameters of a function that is never called,
 * then the result of one that never returns. With `everything`, all become dynamic. */
static void settle_types(Translator *t, bool everything) {
    Type value = {.kind = KIND_VALUE};
    for (size_t i = 0; i < t->routines.count; i++) {
        Routine *routine = t->routines.items[i];
        for (size_t j = 0; j < routine->function->parameters.count; j++)
            if (everything || routine->variables[j].type.kind == KIND_UNKNOWN)
                type_widen_slot(t, &routine->variables[j], value);
        if (everything) {
            type_widen_result(t, routine, value);
            routine->throws = true;
        }
    }
    if (t->changed)
        return;
    for (size_t i = 0; i < t->routines.count; i++)
        if (t->routines.items[i]->result.kind == KIND_UNKNOWN)
            type_widen_result(t, t->routines.items[i], (Type){.kind = KIND_VOID});
}

/* Repeats the walk until it learns nothing new. Returns false if it had to give up on types. */
static bool run_passes(Translator *t, Routine *start, uint32_t number, Text *out) {
    size_t length = out->length;
    uint32_t passes = 0;
    do {
        text_truncate(out, length);
        run_pass(t, start, number, out);
        if (t->surveying && t->has_ends && code_has_form(t, "ends-close-by-hand", 0))
            t->needs_counted_ends = counting_matters(t->program, t->target_name);
        t->changed |= t->surveying;
        t->surveying = false;
        if (++passes == PATIENT_PASSES || !t->changed)
            settle_types(t, passes == PATIENT_PASSES);
    } while (t->changed);
    return passes < PATIENT_PASSES;
}

bool translate_program(Translator *t, uint32_t number, Text *out, Diagnostics *diagnostics) {
    create_routines(t);
    recursion_mark(t);
    Routine *start = lift_start(t, count_initialisers(t->program));
    start->is_start = true;
    size_t length = out->length;
    t->surveying = true;
    if (run_passes(t, start, number, out)) {
        /* While types were unknown, code seemed able to fail that cannot. */
        for (size_t i = 0; i < t->routines.count; i++)
            t->routines.items[i]->throws = false;
        text_truncate(out, length);
        run_passes(t, start, number, out);
    }
    for (size_t i = 0; i < t->refusals.list.count; i++) {
        const Diagnostic *refusal = &t->refusals.list.items[i];
        diagnostics_error(diagnostics, refusal->at, "%s has no translation for %s",
                          refusal->message, t->target_name);
    }
    if (t->refusals.error_count > 0)
        text_truncate(out, length);
    return t->refusals.error_count == 0;
}
