/* Comes before each file of tree-sitter, so that it runs out of memory as the rest does. */
#ifndef AWAITLAB_LANG_READER_ALLOCATION_H
#define AWAITLAB_LANG_READER_ALLOCATION_H

#include <stdlib.h>

#include "base/memory.h"

#define malloc(size) memory_resize(NULL, size, 1)
#define calloc(count, size) memory_alloc((size_t)(count) * (size))
#define realloc(block, size) memory_resize(block, size, 1)

#endif
