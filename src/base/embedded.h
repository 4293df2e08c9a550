/* Files built into the program. build-aux/embed writes a table of them, and shows the make rule. */
#ifndef AWAITLAB_BASE_EMBEDDED_H
#define AWAITLAB_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *name;  /* the file's base name; NULL ends a table */
    const char *bytes; /* followed by a NUL that `length` does not count */
    size_t length;
    const char *path; /* from the root that the rule gives */
} EmbeddedFile;

/* The file of that name in a table, or NULL. */
const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *name);

#endif
