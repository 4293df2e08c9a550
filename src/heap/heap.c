#include "heap/heap.h"

#include "base/attempt.h"

unsigned heap_large_class(size_t size) {
    unsigned size_class = HEAP_EXACT_WORDS + 1;
    while (heap_class_size(size_class) < size)
        size_class++;
    return size_class;
}

Object *heap_extend(Heap *heap, unsigned size_class) {
    Object *object = heap_at(heap, heap->arena->top);
    size_t top = heap->arena->top + heap_class_size(size_class);
    if (top > heap->reserved)
        attempt_abandon(SETBACK_ARENA_OUTGROWN);
    heap->arena->top = (Ref)top;
    if (top > heap->limit)
        heap->exhausted = true;
    return object;
}
