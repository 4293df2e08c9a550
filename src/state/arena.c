#include "state/arena.h"

#include <string.h>

#include "base/memory.h"
#include "base/supervisor.h"
#include "state/errors.h"

/* A constant lies outside the state, so nothing counts the references to it. */
static Value uncounted(Value value) {
    return value_is_counted(value) ? value & ~(Value)VALUE_COUNTED_BIT : value;
}

static Value load_constant(Heap *heap, const Names *constants, uint32_t index) {
    const char *entry = names_text(constants, index);
    Constant constant;
    memcpy(&constant, entry, sizeof constant);
    switch ((ConstantKind)constant.kind) {
    case CONSTANT_NONE: break;
    case CONSTANT_BOOLEAN: return value_boolean(constant.integer);
    case CONSTANT_PENDING: return value_uncounted(KIND_PENDING, 0);
    case CONSTANT_FUNCTION: return value_uncounted(KIND_FUNCTION, (uint32_t)constant.integer);
    case CONSTANT_INTEGER: return integer_new(heap, constant.integer);
    case CONSTANT_FLOAT: return float_new(heap, constant.real);
    case CONSTANT_STRING:
        return string_new(heap, entry + sizeof constant,
                          names_length(constants, index) - sizeof constant);
    }
    return VALUE_NONE;
}

static Value load_cancelled(Heap *heap) {
    static const char text[] = "cancelled";
    Value message = uncounted(string_new(heap, text, sizeof text - 1));
    return uncounted(error_new(heap, ERROR_KIND_CANCELLED, message));
}

/* Returns where the state begins. */
static Ref load_constants(Machine *m) {
    const Names *constants = &m->bytecode->constants;
    Arena arena = {.top = HEAP_WORD};
    Heap heap = {.base = m->heap.base,
                 .arena = &arena,
                 .limit = HEAP_MAX_LIMIT,
                 .reserved = m->heap.reserved};
    m->constants = memory_alloc(constants->count * sizeof(Value));
    for (uint32_t i = 0; i < constants->count; i++)
        m->constants[i] = uncounted(load_constant(&heap, constants, i));
    m->cancellation = load_cancelled(&heap);
    m->cancelled = load_cancelled(&heap);
    return arena.top;
}

static size_t at_most(uint64_t size, size_t most) {
    return size < most ? (size_t)size : most;
}

static size_t room_for_state(uint64_t limit) {
    const Supervisor *supervisor = supervisor_get();
    return at_most(limit + HEAP_SLACK, supervisor ? supervisor->arena_size : SIZE_MAX);
}

void arena_open(Machine *m) {
    m->limits.memory = at_most(m->limits.memory, HEAP_MAX_LIMIT);

    /* Size classes at most double what the constants take. */
    size_t constant_room = 2 * names_memory(&m->bytecode->constants);
    m->heap.reserved = constant_room + room_for_state(m->limits.memory);
    m->heap.base = os_reserve(m->heap.reserved);
    if (!m->heap.base)
        memory_exhausted();
    Ref start = load_constants(m);
    m->state = at(m, start);
    m->heap.arena = &m->state->arena;
    m->heap.limit = at_most(start + m->limits.memory, HEAP_MAX_LIMIT);
}

void arena_close(Machine *m) {
    os_unreserve(m->heap.base, m->heap.reserved);
    free(m->constants);
}
