/* Finds the functions that call themselves, which Rust cannot write as plain async functions. */
#include "translate/translator.h"

typedef enum { UNSEEN, ON_PATH, FINISHED } Progress;

typedef struct {
    Translator *t;
    Progress *progress;      /* by function */
    ARRAY(uint32_t) pending; /* a function stays here while what it names is searched */
} Search;

static void visit_body(const Function *function, Search *search);

static void visit_node(Node *node, void *context) {
    Search *search = context;
    if (node->kind == NODE_FUNCTION)
        visit_body(node->function, search);
    if (node->kind == NODE_NAME && node->name.binding.kind == BINDING_FUNCTION) {
        uint32_t named = node->name.binding.index;
        if (search->progress[named] == ON_PATH)
            search->t->routines.items[named]->closes_cycle = true;
        else if (search->progress[named] == UNSEEN)
            ARRAY_PUSH(search->pending, named);
    }
    node_visit_children(node, visit_node, context);
}

static void visit_body(const Function *function, Search *search) {
    for (uint32_t i = 0; i < function->body.count; i++)
        visit_node(function->body.items[i], search);
}

/* Depth first, with no recursion between functions, of which there may be any number. */
void recursion_mark(Translator *t) {
    size_t count = t->program->functions.count;
    Search search = {t, .progress = memory_alloc(count * sizeof(Progress))};
    for (uint32_t i = (uint32_t)count; i-- > 0;)
        if (!t->program->functions.items[i]->parent)
            ARRAY_PUSH(search.pending, i);
    while (search.pending.count > 0) {
        uint32_t index = ARRAY_LAST(search.pending);
        if (search.progress[index] == UNSEEN) {
            search.progress[index] = ON_PATH;
            visit_body(t->program->functions.items[index], &search);
        } else {
            search.progress[index] = FINISHED;
            search.pending.count--;
        }
    }
    ARRAY_FREE(search.pending);
    free(search.progress);
}
