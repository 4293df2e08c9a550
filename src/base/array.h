/* Growable arrays of any type. A zeroed array is empty. The macros evaluate `array` repeatedly. */
#ifndef AWAITLAB_BASE_ARRAY_H
#define AWAITLAB_BASE_ARRAY_H

#include <stddef.h>
#include <stdlib.h>

#define ARRAY(T) \
    struct { \
        T *items; \
        size_t count, capacity; \
    }

/* Makes room for `wanted` items in all. Growth is geometric, and moves the items. */
#define ARRAY_RESERVE(array, wanted) \
    ((void)((array).items = \
                array_reserve((array).items, &(array).capacity, (wanted), sizeof *(array).items)))

/* Appends one item. It is evaluated once, after any growth; it may read the array's count, but
 * must not change the array. */
#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__), \
     (void)(array).count++)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])

/* Releases the items and leaves the array empty. */
#define ARRAY_FREE(array) \
    (free((array).items), (array).items = NULL, (void)((array).count = (array).capacity = 0))

/* The two halves of ARRAY_RESERVE. */
void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

static inline void *array_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    return items && wanted <= *capacity ? items : array_grow(items, capacity, wanted, item_size);
}

#endif
