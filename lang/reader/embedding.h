/* Comes before each file of tree-sitter, so that it runs out of memory as the rest does, and has no
 * way to print. Only its debugging graphs would. */
#ifndef AWAITLAB_LANG_READER_EMBEDDING_H
#define AWAITLAB_LANG_READER_EMBEDDING_H

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

#define malloc(size) memory_resize(NULL, size, 1)
#define calloc(count, size) memory_alloc((size_t)(count) * (size))
#define realloc(block, size) memory_resize(block, size, 1)

#define fprintf(...) ((void)0)
#define fputs(...) ((void)0)
#define fputc(...) ((void)0)

#endif
