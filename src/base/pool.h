/* A bump allocator: what it hands out never moves, and is all freed at once. A zeroed Pool is
 * empty. */
#ifndef AWAITLAB_BASE_POOL_H
#define AWAITLAB_BASE_POOL_H

#include <stddef.h>

typedef struct Pool {
    struct PoolChunk *newest;
    size_t used;     /* bytes taken from the newest chunk */
    size_t reserved; /* bytes in all chunks */
} Pool;

/* Zeroed memory, aligned for any type. */
void *pool_alloc(Pool *pool, size_t size);

/* Zeroed memory with no alignment, and so no padding. */
char *pool_alloc_bytes(Pool *pool, size_t size);

/* An aligned copy of `size` bytes. */
void *pool_copy(Pool *pool, const void *bytes, size_t size);

/* A copy of `length` bytes, with a NUL after them. */
char *pool_copy_string(Pool *pool, const char *bytes, size_t length);

void pool_free(Pool *pool);

#endif
