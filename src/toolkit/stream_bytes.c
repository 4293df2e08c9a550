/* Queues of bytes. */
#define XXH_INLINE_ALL
#include <string.h>
#include <xxhash.h>

#include "toolkit/stream.h"

typedef struct {
    Object object;
    uint32_t start, end;
    char bytes[];
} Bytes;

const char *bytes_peek(const Machine *m, Value queue, size_t *length) {
    const Bytes *held = queue == VALUE_NONE ? NULL : object_of(m, queue);
    *length = held ? held->end - held->start : 0;
    return held ? held->bytes + held->start : "";
}

size_t bytes_length(const Machine *m, Value queue) {
    size_t length;
    bytes_peek(m, queue, &length);
    return length;
}

/* Leaves as much room as it copies, so that a push takes constant time on average. */
static Bytes *regrow(Machine *m, Value *queue, size_t wanted) {
    size_t length;
    const char *old = bytes_peek(m, *queue, &length);
    size_t size = sizeof(Bytes) + 2 * length + wanted;
    if (!heap_fits(&m->heap, size))
        return NULL;
    Bytes *held = heap_new(&m->heap, KIND_BYTES, size);
    held->start = 0;
    held->end = (uint32_t)length;
    memcpy(held->bytes, old, length);
    store(m, queue, value_of(m, held));
    return held;
}

void bytes_push(Machine *m, Value *queue, const char *bytes, size_t length) {
    if (length == 0)
        return;
    Bytes *held = *queue == VALUE_NONE ? NULL : object_of(m, *queue);
    if (!held || sizeof *held + held->end + length > heap_class_size(held->object.size_class))
        held = regrow(m, queue, length);
    if (!held)
        return;
    memcpy(held->bytes + held->end, bytes, length);
    held->end += (uint32_t)length;
}

void bytes_drop(Machine *m, Value *queue, size_t length) {
    if (length == bytes_length(m, *queue))
        store(m, queue, VALUE_NONE);
    else
        ((Bytes *)object_of(m, *queue))->start += (uint32_t)length;
}

static void put_key(KeyWalk *walk, const void *object) {
    const Bytes *held = object;
    uint64_t digest = XXH3_64bits(held->bytes + held->start, held->end - held->start);
    key_put(walk, (uint32_t)digest);
    key_put(walk, (uint32_t)(digest >> 32));
}

const ResourceType bytes_type = {.noun = "some bytes", .put_key = put_key};
