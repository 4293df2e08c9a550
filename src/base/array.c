#include "base/array.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 8 };

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t doubled = *capacity > 0 ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = doubled > wanted ? doubled : wanted;
    return memory_resize(items, *capacity, item_size);
}
