#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/attempt.h"

void memory_exhausted(void) {
    attempt_abandon(SETBACK_NO_MEMORY);
}

void *memory_alloc(size_t size) {
    void *block = calloc(1, size > 0 ? size : 1);
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    if (size > 0 && count > SIZE_MAX / size)
        memory_exhausted();
    size_t bytes = count * size;
    void *resized = realloc(block, bytes > 0 ? bytes : 1);
    if (!resized)
        memory_exhausted();
    return resized;
}

char *memory_copy_string(const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(memory_alloc(size), string, size);
}
