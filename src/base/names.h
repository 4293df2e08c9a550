/* Interns byte strings: equal strings get one id, and ids count up from 0. A string may hold any
 * bytes, NUL included, and is shorter than 4 GiB. A zeroed table is empty. */
#ifndef AWAITLAB_BASE_NAMES_H
#define AWAITLAB_BASE_NAMES_H

#include <stddef.h>
#include <stdint.h>

#include "base/pool.h"

#define NAMES_ABSENT UINT32_MAX

typedef struct Names {
    uint32_t count;
    const char **texts; /* by id; each has its length in the four bytes before it */
    size_t text_capacity;
    struct NameSlot *slots; /* open addressing; slot_count is a power of two */
    size_t slot_count;
    Pool storage;
} Names;

/* The string's id. A new string is copied, and gets the id `count` had before the call. */
uint32_t names_intern(Names *names, const char *bytes, size_t length);

/* The string's id, or NAMES_ABSENT. */
uint32_t names_find(const Names *names, const char *bytes, size_t length);

/* NUL-terminated, not aligned, and valid until names_free. */
const char *names_text(const Names *names, uint32_t id);
size_t names_length(const Names *names, uint32_t id);

/* The bytes that the table has allocated. */
size_t names_memory(const Names *names);

/* Leaves the table empty and usable. */
void names_free(Names *names);

#endif
