#include "lang/arguments.h"

#include "base/suggest.h"
#include "lang/build.h"

typedef struct {
    Diagnostics *diagnostics;
    const Node *callee;
    const Function *function;
    Node **placed;   /* by parameter */
    uint32_t *order; /* the parameters, as the call gives them; then those that it leaves out */
    uint32_t count;  /* of those that are placed */
} Placing;

static void place(Placing *placing, uint32_t index, Node *argument) {
    placing->placed[index] = argument;
    placing->order[placing->count++] = index;
}

static void report_unknown(const Placing *placing, const Node *name) {
    NodeList parameters = placing->function->parameters;
    Suggestion suggestion = {.word = name->name.text};
    Text known = {0};
    for (uint32_t i = 0; i < parameters.count; i++) {
        suggest_offer(&suggestion, parameters.items[i]->name.text);
        text_printf(&known, "%s`%s`", i == 0 ? "; it has " : ", ", parameters.items[i]->name.text);
    }
    if (suggestion.best)
        diagnostics_error(placing->diagnostics, name->at,
                          "`%s` has no parameter `%s`; did you mean `%s`?",
                          placing->callee->name.text, name->name.text, suggestion.best);
    else
        diagnostics_error(placing->diagnostics, name->at, "`%s` has no parameter `%s`%s",
                          placing->callee->name.text, name->name.text, text_string(&known));
    text_free(&known);
}

static bool place_named(Placing *placing, const Node *named) {
    NodeList parameters = placing->function->parameters;
    const Node *name = named->assign.target;
    uint32_t index = 0;
    while (index < parameters.count && parameters.items[index]->name.id != name->name.id)
        index++;
    bool fits = index < parameters.count && !placing->placed[index];
    if (fits)
        place(placing, index, named->assign.value);
    else if (index == parameters.count)
        report_unknown(placing, name);
    else
        diagnostics_error(placing->diagnostics, name->at, "`%s` is given twice", name->name.text);
    return fits;
}

static bool place_defaults(Placing *placing) {
    const Function *function = placing->function;
    uint32_t required = function->parameters.count - function->defaults.count;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (placing->placed[i])
            continue;
        if (i < required) {
            diagnostics_error(placing->diagnostics, placing->callee->at,
                              "`%s` is not given its `%s`", placing->callee->name.text,
                              function->parameters.items[i]->name.text);
            return false;
        }
        place(placing, i, function->defaults.items[i - required]);
    }
    return true;
}

/* When a literal is evaluated cannot matter, and nor can the order of reads of mere names. */
static bool order_matters(const Placing *placing) {
    uint32_t latest = 0;
    bool has_moved = false;
    bool are_all_names = true;
    for (uint32_t i = 0; i < placing->count; i++) {
        uint32_t index = placing->order[i];
        if (node_is_literal(placing->placed[index]))
            continue;
        has_moved |= index < latest;
        are_all_names &= placing->placed[index]->kind == NODE_NAME;
        latest = index;
    }
    return has_moved && !are_all_names;
}

void arguments_place(Program *program, Diagnostics *diagnostics, Node *call,
                     const Function *function) {
    const Node *callee = call->call.callee;
    NodeList given = call->call.arguments;
    NodeList named = call->call.choices;
    uint32_t count = function->parameters.count;
    call->call.choices = (NodeList){0};
    if (given.count == count && named.count == 0)
        return;
    if ((named.count == 0 || given.count > count) &&
        !build_check_arguments(diagnostics, callee->at, callee->name.text, given.count,
                               count - function->defaults.count, count))
        return;

    Placing placing = {.diagnostics = diagnostics,
                       .callee = callee,
                       .function = function,
                       .placed = pool_alloc(&program->pool, (count + 1) * sizeof(Node *)),
                       .order = pool_alloc(&program->pool, (count + 1) * sizeof(uint32_t))};
    for (uint32_t i = 0; i < given.count; i++)
        place(&placing, i, given.items[i]);
    for (uint32_t i = 0; i < named.count; i++)
        if (!place_named(&placing, named.items[i]))
            return;
    if (!place_defaults(&placing))
        return;
    call->call.arguments = (NodeList){placing.placed, count};
    if (order_matters(&placing)) {
        call->call.order = placing.order;
        program_note_use(program, FEATURE_ARGUMENT_ORDER, named.items[0]->at, NULL);
    }
}
