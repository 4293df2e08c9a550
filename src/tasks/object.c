/* What each kind of object holds, and what happens when its last reference goes. */
#include "tasks/resource.h"

const char *value_noun(Value value) {
    Kind kind = value_kind(value);
    return kind_is_resource(kind) ? resource_type(kind)->noun : kind_type(kind)->noun;
}

Value *object_values(const Object *object, size_t *count) {
    if (kind_is_resource(object->kind)) {
        const ResourceType *type = resource_type(object->kind);
        *count = type->value_count;
        return (Value *)((char *)object + type->first_value);
    }
    const ValueType *type = kind_type(object->kind);
    *count = 0;
    return type->held ? type->held(object, count) : NULL;
}

static void queue_drop(Machine *m, Object *lost) {
    Worker *worker = m->worker;
    lost->flags |= TASK_LOST;
    if (worker->strand && lost->kind == KIND_TASK)
        ((Strand *)lost)->site = strand_address(m, at(m, worker->strand));
    if (worker->first_drop)
        ((Object *)at(m, worker->last_drop))->count = ref_of(m, lost);
    else
        worker->first_drop = ref_of(m, lost);
    worker->last_drop = ref_of(m, lost);
}

static void lose_handle(Machine *m, Strand *task) {
    if (task->object.flags & (TASK_DETACHED | TASK_REVOKED))
        return;
    Decision decision = m->rules.reference_strength.on_lost_handle;
    if (m->tracing && m->rules.reference_strength.applies)
        decide(m, RULE_DROP_HANDLE, decision, task);
    if (decision == LOST_TASK_DESTROYED)
        queue_drop(m, &task->object);
}

static bool lose_resource(Machine *m, Object *resource) {
    bool has_last_step = resource_type(resource->kind)->lose && !(resource->flags & RESOURCE_SPENT);
    if (has_last_step)
        queue_drop(m, resource);
    return has_last_step;
}

static bool outlives_references(Machine *m, Object *object) {
    if (kind_is_resource(object->kind))
        return lose_resource(m, object);
    if (object->kind != KIND_TASK || ((Strand *)object)->status == STATUS_DONE)
        return false;
    lose_handle(m, (Strand *)object);
    return true;
}

static void release_values(Machine *m, const Object *object, Ref *dead) {
    size_t count;
    const Value *values = object_values(object, &count);
    bool last_first = object->kind == KIND_FRAME ||
                      (object->kind == KIND_ITEMS && m->rules.toolkit.list_drops_last_first);
    for (size_t i = 0; i < count; i++) {
        Value value = values[last_first ? count - 1 - i : i];
        if (!value_is_counted(value))
            continue;
        Object *held = object_of(m, value);
        if (--held->count == 0 && !outlives_references(m, held)) {
            held->count = *dead;
            *dead = value_payload(value);
        }
    }
}

/* Most of what dies holds nothing: a number, a string, a deadline, or a strand that gave a plain
 * result. */
static bool is_leaf(const Object *object) {
    const Strand *task = (const Strand *)object;
    return object->kind <= KIND_STRING || object->kind == KIND_DEADLINE ||
           ((object->kind == KIND_TASK || object->kind == KIND_ARM) &&
            task->status == STATUS_DONE && task->reason != REASON_THROW &&
            !value_is_counted(task->value) && !strand_has_annex(task));
}

/* A list of dead objects takes the place of recursion, so depth costs no C stack. */
static void release_all(Machine *m, Object *object) {
    Ref dead = ref_of(m, object);
    while (dead) {
        object = at(m, dead);
        dead = object->count;
        if (is_neglected(object))
            warn_of_neglect(m, object);
        release_values(m, object, &dead);
        heap_free(&m->heap, object);
    }
}

void release_dead(Machine *m, Object *object) {
    if (is_leaf(object))
        heap_free(&m->heap, object);
    else if (!outlives_references(m, object))
        release_all(m, object);
}
