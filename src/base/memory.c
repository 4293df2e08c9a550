#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_STATUS_LIMIT = 3 };

void memory_exhausted(void) {
    fputs("awaitlab: out of memory\n", stderr);
    exit(EXIT_STATUS_LIMIT);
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
