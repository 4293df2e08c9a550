/* Functions, coroutines and tasks, and the objects that a program never sees. */
#include "interpreter/operations.h"
#include "toolkit/toolkit.h"

static void write_function(Writer *writer, Value function) {
    text_printf(writer->out, "<function %s>", routine_of_value(writer->m, function)->name);
}

static uint32_t routine_of_closure(const Object *closure) {
    return ((const Items *)closure)->routine;
}

static void write_coroutine(Writer *writer, Value frame) {
    text_printf(writer->out, "<coroutine %s>",
                party_of(writer->m, object_of(writer->m, frame)).name);
}

static Value *held_by_frame(const Object *frame, size_t *count) {
    *count = ((Frame *)frame)->register_count;
    return ((Frame *)frame)->registers;
}

static void write_task(Writer *writer, Value value) {
    const Strand *task = object_of(writer->m, value);
    text_printf(writer->out, "<task %s", party_of(writer->m, task).name);
    if (writer->is_brief)
        text_printf(writer->out, "#%u%s", task->id, task->status == STATUS_DONE ? ", ended" : "");
    text_add(writer->out, ">");
}

static Value *held_by_strand(const Object *strand, size_t *count) {
    *count = strand_has_annex((const Strand *)strand) ? 1 + ANNEX_SIZE : 1;
    return (Value *)((char *)strand + offsetof(Strand, value));
}

static Value *held_by_scope(const Object *scope, size_t *count) {
    *count = 2 + (size_t)((Scope *)scope)->combining.count;
    return (Value *)((char *)scope + offsetof(Scope, error));
}

static Value *held_by_clause(const Object *clause, size_t *count) {
    *count = 1;
    return &((Clause *)clause)->operand;
}

const ValueType function_type = {.noun = "a function", .write = write_function};

const ValueType closure_type = {
    .noun = "a function",
    .held = held_by_items,
    .key_word = routine_of_closure,
    .may_form_cycle = true,
    .write = write_function,
};

const ValueType frame_type = {
    .noun = "a coroutine", .held = held_by_frame, .write = write_coroutine};

const ValueType strand_type = {
    .noun = "a task",
    .held = held_by_strand,
    .write = write_task,
    .methods = {[METHOD_THEN] = method_then},
};

const ValueType items_type = {.held = held_by_items, .may_form_cycle = true};
const ValueType cell_type = {.held = held_by_box, .may_form_cycle = true};
const ValueType scope_type = {.held = held_by_scope};
const ValueType clause_type = {.held = held_by_clause};
const ValueType opaque_type = {0};
