/* The heap checker: recounts every reference from scratch, and compares. */
#include "base/memory.h"
#include "machine/machine.h"
#include "tasks/describe.h"
#include "tasks/resource.h"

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
} Audit;

static Tally *tally_of(const Audit *audit, Ref ref) {
    return &audit->tallies[(ref - ref_of(audit->m, audit->m->state)) / HEAP_WORD];
}

static void fault(Audit *audit, Ref ref, const char *problem) {
    const Object *object = at(audit->m, ref);
    text_printf(audit->report, "object %u of kind %u, with count %u and %u references: %s\n", ref,
                object->kind, object->count, tally_of(audit, ref)->references, problem);
    audit->is_sound = false;
}

static void for_each_object(Audit *audit, void (*visit)(Audit *, Ref)) {
    const Machine *m = audit->m;
    for (Ref ref = m->state->program; ref < m->state->arena.top;
         ref += heap_class_size(((const Object *)at(m, ref))->size_class))
        if (((const Object *)at(m, ref))->kind != KIND_FREE)
            visit(audit, ref);
}

static void note_start(Audit *audit, Ref ref) {
    tally_of(audit, ref)->starts_object = true;
}

static void count_ref(Audit *audit, Ref ref) {
    Tally *tally = tally_of(audit, ref);
    tally->references++;
    if (!tally->starts_object)
        fault(audit, ref, "it is referred to, but is not a live object");
}

static void count_value(Audit *audit, Value value) {
    if (!value_is_counted(value))
        return;
    count_ref(audit, value_payload(value));
    if (((const Object *)object_of(audit->m, value))->kind != value_kind(value))
        fault(audit, value_payload(value), "a value has the wrong kind for it");
}

static void count_contents(Audit *audit, Ref ref) {
    size_t count;
    const Value *values = object_values(at(audit->m, ref), &count);
    for (size_t i = 0; i < count; i++)
        count_value(audit, values[i]);
}

static void count_stack(Audit *audit, const Strand *strand) {
    const Machine *m = audit->m;
    tally_of(audit, ref_of(m, strand))->is_placed = true;
    for (Ref frame = strand->frame; frame; frame = ((const Frame *)at(m, frame))->caller)
        count_ref(audit, frame);
    for (Ref scope = strand->scope; scope; scope = ((const Scope *)at(m, scope))->outer)
        count_ref(audit, scope);
}

static void count_roots(Audit *audit) {
    Machine *m = audit->m;
    count_value(audit, m->state->entry);
    count_value(audit, m->state->globals);
    count_value(audit, m->state->failures);
    count_value(audit, m->state->standard_input);
    count_value(audit, m->state->open_line);
    count_value(audit, m->state->host);
    if (m->state->host != VALUE_NONE)
        count_stack(audit, object_of(m, m->state->host));
    count_ref(audit, m->state->program);
    RING_FOR_EACH(link, &m->heap, &m->state->unhandled)
    count_ref(audit, ref_of(m, job_of(link)));
    collect_strands(m, &m->pending);
    for (size_t i = 0; i < m->pending.count; i++)
        count_stack(audit, at(m, m->pending.items[i]));
}

static void check_object(Audit *audit, Ref ref) {
    const Object *object = at(audit->m, ref);
    const Tally *tally = tally_of(audit, ref);
    bool is_strand = object->kind == KIND_TASK || object->kind == KIND_ARM;
    bool is_lost = (is_strand || kind_is_resource(object->kind)) && object->flags & TASK_LOST;
    bool is_unfinished = is_strand && ((const Strand *)object)->status != STATUS_DONE;
    if (tally->references != (is_lost ? 0 : object->count))
        fault(audit, ref, "its count is wrong");
    else if (is_unfinished && !tally->is_placed)
        fault(audit, ref, "it is unfinished, but in no scope");
    else if (!is_unfinished && !is_lost && tally->references == 0)
        fault(audit, ref, "it has leaked");
}

bool machine_check_heap(Machine *machine, Text *report) {
    size_t words = machine_memory(machine) / HEAP_WORD;
    Audit audit = {machine, memory_alloc(words * sizeof(Tally)), report, true};
    for_each_object(&audit, note_start);
    for_each_object(&audit, count_contents);
    count_roots(&audit);
    for_each_object(&audit, check_object);
    free(audit.tallies);
    return audit.is_sound;
}
