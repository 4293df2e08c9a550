#include "lang/placement.h"

/* What surrounds a node. */
typedef struct {
    Diagnostics *diagnostics;
    Function *function;
    bool at_top_level, in_loop, in_defer, in_scope;
    bool is_foreign; /* then any function may wait */
    bool in_star;    /* a `catch*` clause, which other clauses may yet follow */
} Place;

static void check_node(Node *node, void *context);

static bool refuse_in_defer(const Place *place, const Node *node, const char *word) {
    if (place->in_defer)
        diagnostics_error(place->diagnostics, node->at, "a deferred statement cannot `%s`%s", word,
                          node->kind == NODE_AWAIT ? "; a `finally` block can" : "");
    return place->in_defer;
}

static void require_async(const Place *place, const Node *node, const char *word) {
    if (refuse_in_defer(place, node, word) || place->function->is_async || place->is_foreign)
        return;
    const char *name = place->function->name;
    if (place->at_top_level)
        diagnostics_error(place->diagnostics, node->at,
                          "`%s` is outside an async function; move it into `async fn main():`",
                          word);
    else
        diagnostics_error(place->diagnostics, node->at,
                          "`%s` is outside an async function; write `async fn%s%s(...)`", word,
                          name ? " " : "", name ? name : "");
}

static void require_loop(const Place *place, const Node *node, const char *word) {
    if (!refuse_in_defer(place, node, word) && !place->in_loop)
        diagnostics_error(
            place->diagnostics, node->at,
            place->in_star ? "`%s` cannot leave a `catch*`" : "`%s` is outside a loop", word);
}

static void check_node(Node *node, void *context) {
    Place place = *(const Place *)context;
    switch (node->kind) {
    case NODE_SPAWN: place.function->has_spawn |= !place.in_scope; break;
    case NODE_AWAIT: require_async(&place, node, "await"); break;
    case NODE_SCOPE:
        require_async(&place, node, "scope");
        place.in_scope = true;
        break;
    case NODE_BREAK: require_loop(&place, node, "break"); break;
    case NODE_CONTINUE: require_loop(&place, node, "continue"); break;
    case NODE_WHILE: place.in_loop = true; break;
    case NODE_YIELD:
        require_async(&place, node, "yield");
        if (place.in_scope)
            diagnostics_error(place.diagnostics, node->at,
                              "a generator cannot `yield` inside a `scope` block, whose tasks "
                              "would be left without an owner; use a channel");
        place.function->is_generator = true;
        break;
    case NODE_FOR:
        if (node->loop.is_async)
            require_async(&place, node, "async for");
        place.in_loop = true;
        break;
    case NODE_WITH:
        if (node->with.is_async)
            require_async(&place, node, "async with");
        break;
    case NODE_RETURN:
        if (!refuse_in_defer(&place, node, "return") && place.at_top_level)
            diagnostics_error(place.diagnostics, node->at, "`return` is outside a function");
        else if (place.in_star && !place.in_defer)
            diagnostics_error(place.diagnostics, node->at, "`return` cannot leave a `catch*`");
        break;
    case NODE_CATCH:
        place.in_star |= node->clause.filter.is_star;
        place.in_loop &= !node->clause.filter.is_star;
        break;
    case NODE_DEFER:
        refuse_in_defer(&place, node, "defer");
        place.in_defer = true;
        break;
    default: break;
    }
    node_visit_children(node, check_node, &place);
}

void placement_check(const Program *program, Diagnostics *diagnostics) {
    for (size_t i = 0; i < program->functions.count; i++) {
        Function *function = program->functions.items[i];
        Place place = {diagnostics, function, .at_top_level = function == program->top_level,
                       .is_foreign = program_is_foreign(program)};
        for (uint32_t j = 0; j < function->body.count; j++)
            check_node(function->body.items[j], &place);
        if (place.at_top_level && program->block_on)
            check_node(program->block_on, &place);
    }
}
