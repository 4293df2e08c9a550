/* The heap checker: recounts every reference from scratch, and compares. */
#include "base/memory.h"
#include "machine/describe.h"
#include "machine/resource.h"

/* What has been found for each word of the state at which an object may start. */
typedef struct {
    uint32_t references;
    bool starts_object, is_placed;
} Tally;

typedef struct {
    Machine *m;
    Tally *tallies;
    Text *report;
    bool is_sound;
} Census;

static Tally *tally_of(const Census *census, Ref ref) {
    return &census->tallies[(ref - ref_of(census->m, census->m->state)) / HEAP_WORD];
}

static void fault(Census *census, Ref ref, const char *problem) {
    const Object *object = at(census->m, ref);
    text_printf(census->report, "object %u of kind %u, with count %u and %u references: %s\n", ref,
                object->kind, object->count, tally_of(census, ref)->references, problem);
    census->is_sound = false;
}

static void for_each_object(Census *census, void (*visit)(Census *, Ref)) {
    const Machine *m = census->m;
    for (Ref ref = m->state->program; ref < m->state->arena.top;
         ref += heap_class_size(((const Object *)at(m, ref))->size_class))
        if (((const Object *)at(m, ref))->kind != KIND_FREE)
            visit(census, ref);
}

static void note_start(Census *census, Ref ref) {
    tally_of(census, ref)->starts_object = true;
}

static void count_ref(Census *census, Ref ref) {
    Tally *tally = tally_of(census, ref);
    tally->references++;
    if (!tally->starts_object)
        fault(census, ref, "it is referred to, but is not a live object");
}

static void count_value(Census *census, Value value) {
    if (!value_is_counted(value))
        return;
    count_ref(census, value_payload(value));
    if (((const Object *)object_of(census->m, value))->kind != value_kind(value))
        fault(census, value_payload(value), "a value has the wrong kind for it");
}

static void count_contents(Census *census, Ref ref) {
    size_t count;
    const Value *values = object_values(at(census->m, ref), &count);
    for (size_t i = 0; i < count; i++)
        count_value(census, values[i]);
}

static void count_stack(Census *census, const Strand *strand) {
    const Machine *m = census->m;
    tally_of(census, ref_of(m, strand))->is_placed = true;
    for (Ref frame = strand->frame; frame; frame = ((const Frame *)at(m, frame))->caller)
        count_ref(census, frame);
    for (Ref scope = strand->scope; scope; scope = ((const Scope *)at(m, scope))->outer)
        count_ref(census, scope);
}

static void count_roots(Census *census) {
    Machine *m = census->m;
    count_value(census, m->state->entry);
    count_value(census, m->state->globals);
    count_value(census, m->state->standard_input);
    count_ref(census, m->state->program);
    RING_FOR_EACH(link, &m->heap, &m->state->unhandled)
    count_ref(census, ref_of(m, job_of(link)));
    collect_strands(m, &m->pending);
    for (size_t i = 0; i < m->pending.count; i++)
        count_stack(census, at(m, m->pending.items[i]));
}

static void check_object(Census *census, Ref ref) {
    const Object *object = at(census->m, ref);
    const Tally *tally = tally_of(census, ref);
    bool is_strand = object->kind == KIND_TASK || object->kind == KIND_ARM;
    bool is_lost = (is_strand || kind_is_resource(object->kind)) && object->flags & TASK_LOST;
    bool is_unfinished = is_strand && ((const Strand *)object)->status != STATUS_DONE;
    if (tally->references != (is_lost ? 0 : object->count))
        fault(census, ref, "its count is wrong");
    else if (is_unfinished && !tally->is_placed)
        fault(census, ref, "it is unfinished, but in no scope");
    else if (!is_unfinished && !is_lost && tally->references == 0)
        fault(census, ref, "it has leaked");
}

bool machine_check_heap(Machine *machine, Text *report) {
    size_t words = machine_memory(machine) / HEAP_WORD;
    Census census = {machine, memory_alloc(words * sizeof(Tally)), report, true};
    for_each_object(&census, note_start);
    for_each_object(&census, count_contents);
    count_roots(&census);
    for_each_object(&census, check_object);
    free(census.tallies);
    return census.is_sound;
}
