/* Files that are replaced whole or not at all. Each function reports its own failure. */
#ifndef AWAITLAB_CLI_OUT_FILE_H
#define AWAITLAB_CLI_OUT_FILE_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the file may be replaced or made: it is no input, and is not read-only. */
bool out_file_is_writable(const char *path);

/* Replaces a regular file or makes a new one. The mode and any symbolic link are kept. */
bool out_file_write(const char *path, const char *bytes, size_t length);

/* Where standard output goes. */
typedef struct {
    const char *path;
    bool is_draft; /* it goes to a nameless file, and reaches `path` only when it is committed */
} Redirection;

/* Sends standard output to `path`, for -o. Nothing must have been written to it yet. */
bool out_file_redirect(Redirection *redirection, const char *path);

/* Puts the draft, if there is one, in the file's place. Flush standard output first. An empty draft
 * is dropped unless `even_if_empty`. */
bool out_file_commit(const Redirection *redirection, bool even_if_empty);

#endif
