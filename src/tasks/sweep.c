/*
 * Frees containers that only refer to each other, which counting alone never would. It is
 * trial deletion: what keeps a count when the references among these are taken away is in use.
 */
#include "state/value_type.h"

enum { IN_USE = 1 << 15, LEAST_MADE_BETWEEN_SWEEPS = 1 << 18, BYTES_PER_PATIENCE = 1024 };

static bool is_container(Kind kind) {
    return kind_type(kind)->may_form_cycle;
}

static void collect_containers(const Machine *m, Refs *containers) {
    for (Ref ref = m->state->program; ref < m->state->arena.top;) {
        const Object *object = at(m, ref);
        if (is_container(object->kind))
            ARRAY_PUSH(*containers, ref);
        ref += (Ref)heap_class_size(object->size_class);
    }
}

static void for_each_held(Machine *m, Ref container, void (*visit)(Machine *, Object *)) {
    size_t count;
    const Value *values = object_values(at(m, container), &count);
    for (size_t i = 0; i < count; i++)
        if (value_is_counted(values[i]) && is_container(value_kind(values[i])))
            visit(m, object_of(m, values[i]));
}

static void discount(Machine *m, Object *object) {
    (void)m;
    object->count--;
}

static void recount(Machine *m, Object *object) {
    (void)m;
    object->count++;
}

static void mark(Machine *m, Object *object) {
    if (!(object->flags & IN_USE))
        ARRAY_PUSH(m->pending, ref_of(m, object));
    object->flags |= IN_USE;
}

static void mark_in_use(Machine *m, const Refs *containers) {
    m->pending.count = 0;
    for (size_t i = 0; i < containers->count; i++)
        for_each_held(m, containers->items[i], discount);
    for (size_t i = 0; i < containers->count; i++)
        if (((Object *)at(m, containers->items[i]))->count > 0)
            mark(m, at(m, containers->items[i]));
    while (m->pending.count > 0)
        for_each_held(m, m->pending.items[--m->pending.count], mark);
    for (size_t i = 0; i < containers->count; i++)
        for_each_held(m, containers->items[i], recount);
}

/* Leaves only the garbage in the list, each with a count of the list's own. */
static void keep_garbage(const Machine *m, Refs *containers) {
    size_t kept = 0;
    for (size_t i = 0; i < containers->count; i++) {
        Object *object = at(m, containers->items[i]);
        if (!(object->flags & IN_USE)) {
            object->count++;
            containers->items[kept++] = containers->items[i];
        }
        object->flags &= ~IN_USE;
    }
    containers->count = kept;
}

static void free_garbage(Machine *m, const Refs *garbage) {
    for (size_t i = 0; i < garbage->count; i++) {
        size_t count;
        Value *values = object_values(at(m, garbage->items[i]), &count);
        for (size_t j = 0; j < count; j++)
            release(m, take(&values[j]));
    }
    for (size_t i = 0; i < garbage->count; i++)
        release(m, value_of(m, at(m, garbage->items[i])));
}

/* A search keeps every cycle, so a run that it has to cover may not close what one holds. */
static bool loss_could_show(const Machine *m) {
    const Bytecode *code = m->bytecode;
    return !m->os && (code->has_generators || bytecode_uses(code, BUILTIN_CHANNEL) ||
                      bytecode_uses(code, BUILTIN_PIPE) || bytecode_uses(code, BUILTIN_LISTEN));
}

/* Where a dropped handle ends its task, a cycle has to keep the handle, as one of Rust's Rc does.
 */
void sweep_if_due(Machine *m) {
    if (m->stepwise || ++m->containers_made < LEAST_MADE_BETWEEN_SWEEPS + m->sweep_patience ||
        m->rules.reference_strength.on_lost_handle == LOST_TASK_DESTROYED || loss_could_show(m))
        return;
    Refs containers = {0};
    collect_containers(m, &containers);
    size_t found = containers.count;
    mark_in_use(m, &containers);
    keep_garbage(m, &containers);
    free_garbage(m, &containers);

    /* A sweep costs in proportion to the heap, so the next waits in proportion to it too. */
    m->containers_made = 0;
    m->sweep_patience = found - containers.count + state_size(m) / BYTES_PER_PATIENCE;
    ARRAY_FREE(containers);
}
