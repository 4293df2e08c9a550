#include "state/errors.h"

Value error_new(Heap *heap, uint32_t kind, Value content) {
    Error *error = heap_new(heap, KIND_ERROR, sizeof *error);
    error->kind = kind;
    error->missed_catch = 0;
    error->content = content;
    return heap_value(heap, error);
}

uint32_t error_kind_of(const Machine *m, Value thrown) {
    return value_is(thrown, KIND_ERROR) ? ((const Error *)object_of(m, thrown))->kind
                                        : ERROR_KIND_ERROR;
}

bool error_is_a(const Machine *m, Value thrown, uint32_t kind) {
    return error_kind_descends(m->bytecode->program, error_kind_of(m, thrown), kind);
}

const Value *error_members(const Machine *m, const Value *thrown, uint32_t *count) {
    *count = 1;
    if (error_kind_of(m, *thrown) != ERROR_KIND_GROUP)
        return thrown;
    const Items *members = list_items(&m->heap, ((const Error *)object_of(m, *thrown))->content);
    *count = members->count;
    return members->values;
}

Value error_carried(const Machine *m, Value thrown) {
    if (error_kind_of(m, thrown) != ERROR_KIND_CANCELLED)
        return VALUE_NONE;
    Value content = ((const Error *)object_of(m, thrown))->content;
    return value_is(content, KIND_RECORD) ? content : VALUE_NONE;
}

/* A group holds a cancellation after its other errors, so the first decides. */
bool error_is_cancellation(const Machine *m, Value error) {
    uint32_t count;
    Value first = error_members(m, &error, &count)[0];
    return first == m->cancellation || error_carried(m, first) != VALUE_NONE;
}

bool error_ends_in_cancellation(const Machine *m, Value thrown) {
    uint32_t count;
    const Value *members = error_members(m, &thrown, &count);
    return is_cancellation(m, members[count - 1]);
}

bool error_has_a(const Machine *m, Value thrown, uint32_t kind) {
    uint32_t count;
    const Value *members = error_members(m, &thrown, &count);
    for (uint32_t i = 0; i < count; i++)
        if (error_is_a(m, members[i], kind))
            return true;
    return false;
}

/* Keeps the first such `catch`, for the message if nothing takes the group. */
static void note_missed_catch(const Machine *m, Value thrown, uint32_t region) {
    Error *group = error_kind_of(m, thrown) == ERROR_KIND_GROUP ? object_of(m, thrown) : NULL;
    if (group && !group->missed_catch)
        group->missed_catch = region;
}

/* A group is never empty. If memory runs out, which ends the run, the bare error stands in. */
static Value group_of_one(Machine *m, Value thrown) {
    Value members = list_of(&m->heap, &thrown, 1);
    return members == VALUE_NONE ? retain(m, thrown)
                                 : error_new(&m->heap, ERROR_KIND_GROUP, members);
}

void error_group_add(Machine *m, Value *group, Value thrown) {
    uint32_t count;
    const Value *members = error_members(m, &thrown, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (*group == VALUE_NONE)
            *group = group_of_one(m, members[i]);
        else if (!m->heap.exhausted &&
                 list_append(&m->heap, ((const Error *)object_of(m, *group))->content, members[i]))
            retain(m, members[i]);
    }
    if (value_is(thrown, KIND_ERROR))
        note_missed_catch(m, *group, ((const Error *)object_of(m, thrown))->missed_catch);
    m->fuel -= count;
}

bool catch_takes(Machine *m, const Region *region, Value *thrown) {
    uint32_t count;
    const Value *members = error_members(m, thrown, &count);
    switch (region->filter) {
    case FILTER_PLAIN: store(m, thrown, retain(m, members[0])); return true;
    case FILTER_ALL: return true;
    case FILTER_MEMBER: return error_has_a(m, *thrown, region->error_kind);
    case FILTER_KIND: break;
    }
    if (region->error_kind == ERROR_KIND_ERROR && error_has_a(m, *thrown, ERROR_KIND_CANCELLED))
        return false;
    if (error_is_a(m, *thrown, region->error_kind))
        return true;
    if (error_has_a(m, *thrown, region->error_kind))
        note_missed_catch(m, *thrown, (uint32_t)(region - m->bytecode->regions.items));
    return false;
}
