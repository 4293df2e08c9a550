#include "base/pool.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { SMALLEST_CHUNK = 4096, LARGEST_CHUNK = 1 << 20 };

typedef struct PoolChunk {
    struct PoolChunk *older;
    size_t size;
    alignas(max_align_t) char bytes[];
} PoolChunk;

/* Chunks grow with the pool, so that a small pool stays small and a large one seldom allocates. */
static void add_chunk(Pool *pool, size_t needed) {
    size_t size = pool->reserved + SMALLEST_CHUNK;
    if (size > LARGEST_CHUNK)
        size = LARGEST_CHUNK;
    if (size < needed)
        size = needed;
    PoolChunk *chunk = memory_alloc(sizeof *chunk + size);
    chunk->older = pool->newest;
    chunk->size = size;
    *pool = (Pool){.newest = chunk, .reserved = pool->reserved + size};
}

char *pool_alloc_bytes(Pool *pool, size_t size) {
    if (!pool->newest || pool->used + size > pool->newest->size)
        add_chunk(pool, size);
    char *bytes = pool->newest->bytes + pool->used;
    pool->used += size;
    return bytes;
}

void *pool_alloc(Pool *pool, size_t size) {
    pool->used += -pool->used % alignof(max_align_t);
    return pool_alloc_bytes(pool, size);
}

void *pool_copy(Pool *pool, const void *bytes, size_t size) {
    void *copy = pool_alloc(pool, size);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

char *pool_copy_string(Pool *pool, const char *bytes, size_t length) {
    char *copy = pool_alloc_bytes(pool, length + 1);
    return length > 0 ? memcpy(copy, bytes, length) : copy;
}

void pool_free(Pool *pool) {
    while (pool->newest) {
        PoolChunk *chunk = pool->newest;
        pool->newest = chunk->older;
        free(chunk);
    }
    *pool = (Pool){0};
}
