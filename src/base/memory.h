/* Allocation that never returns NULL: without memory, it abandons the work. See attempt.h. */
#ifndef AWAITLAB_BASE_MEMORY_H
#define AWAITLAB_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns `size` zeroed bytes, never NULL. Release with free(). */
void *memory_alloc(size_t size);

/* Resizes `block` (which may be NULL) to `count` items of `size` bytes. New bytes are not zeroed.
 */
void *memory_resize(void *block, size_t count, size_t size);

char *memory_copy_string(const char *string);

/* For a library that reports its own allocation failure. */
_Noreturn void memory_exhausted(void);

#endif
