#include "lang/scopes.h"

#include <string.h>

#include "base/memory.h"

static Declaration **lengthen(Declaration **table, size_t count, size_t new_count) {
    table = memory_resize(table, new_count, sizeof(Declaration *));
    memset(table + count, 0, (new_count - count) * sizeof(Declaration *));
    return table;
}

void scopes_make_room(Scopes *scopes) {
    uint32_t count = scopes->program->names.count;
    if (scopes->local && count == scopes->name_count)
        return;
    scopes->local = lengthen(scopes->local, scopes->name_count, count);
    scopes->global = lengthen(scopes->global, scopes->name_count, count);
    scopes->name_count = count;
}

void scopes_init(Scopes *scopes, Program *program, Diagnostics *diagnostics) {
    *scopes = (Scopes){.program = program, .diagnostics = diagnostics};
    scopes_make_room(scopes);
}

void scopes_free(Scopes *scopes) {
    free(scopes->local);
    free(scopes->global);
    ARRAY_FREE(scopes->owned);
    pool_free(&scopes->pool);
}

static void bring_into_sight(Scopes *scopes, Declaration *declaration) {
    declaration->shadowed = scopes->local[declaration->name];
    scopes->local[declaration->name] = declaration;
}

static bool is_top_level_function(const Scopes *scopes, const Function *function) {
    return !function->parent && function != scopes->program->top_level;
}

void scopes_enter(Scopes *scopes, Function *function) {
    scopes->current = function;
    if (is_top_level_function(scopes, function))
        scopes->in_top_level_function = true;
    while (scopes->owned.count <= function->index)
        ARRAY_PUSH(scopes->owned, NULL);
    for (Declaration *own = scopes->owned.items[function->index]; own; own = own->sibling)
        bring_into_sight(scopes, own);
}

void scopes_leave(Scopes *scopes, Function *outer) {
    for (Declaration *own = scopes->owned.items[scopes->current->index]; own; own = own->sibling)
        scopes->local[own->name] = own->shadowed;
    if (is_top_level_function(scopes, scopes->current))
        scopes->in_top_level_function = false;
    scopes->current = outer;
}

Declaration *scopes_declare(Scopes *scopes, Function *owner, uint32_t name, Binding binding) {
    Declaration *declaration = pool_alloc(&scopes->pool, sizeof *declaration);
    *declaration = (Declaration){.name = name, .binding = binding, .owner = owner};
    if (owner) {
        declaration->sibling = scopes->owned.items[owner->index];
        scopes->owned.items[owner->index] = declaration;
        bring_into_sight(scopes, declaration);
    } else {
        scopes->global[name] = declaration;
    }
    return declaration;
}

Declaration *scopes_find(const Scopes *scopes, uint32_t name) {
    Declaration *local = scopes->local[name];
    Declaration *global = scopes->global[name];
    if (!local)
        return global;
    /* A top-level loop or catch variable hides a global only inside its own block. */
    if (local->owner == scopes->program->top_level &&
        (scopes->in_top_level_function || (global && local->open_blocks == 0)))
        return global;
    return local;
}
