#include "heap/heap.h"

#include "base/attempt.h"

unsigned heap_large_class(size_t size) {
    unsigned size_class = HEAP_EXACT_WORDS + 1;
    while (heap_class_size(size_class) < size)
        size_class++;
    return size_class;
}

bool heap_fits(Heap *heap, uint64_t size) {
    if (size > heap->limit) {
        heap->exhausted = true;
    } else {
        unsigned size_class = heap_class((size_t)size);
        bool reuses = heap->arena->free[size_class] != 0;
        if (!reuses && heap->arena->top + heap_class_size(size_class) > heap->limit)
            heap->exhausted = true;
    }
    return !heap->exhausted;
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
