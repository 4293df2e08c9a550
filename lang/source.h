/* A program's text, and places in it. */
#ifndef AWAITLAB_LANG_SOURCE_H
#define AWAITLAB_LANG_SOURCE_H

#include <stddef.h>
#include <stdint.h>

#include "base/array.h"

/* A reader need not go past SOURCE_MAX_BYTES + 1 bytes: that much is enough to be refused. */
enum { SOURCE_MAX_BYTES = 16 << 20 };

/* Both count from 1, and a column counts code points. Line 0 means the file as a whole; column 0
 * means the line as a whole. */
typedef struct Position {
    uint32_t line, column;
} Position;

typedef enum {
    LANGUAGE_AWAITLAB,
    LANGUAGE_PYTHON,
    LANGUAGE_JAVASCRIPT,
    LANGUAGE_JAVASCRIPT_MODULE,
    LANGUAGE_COUNT
} Language;

/* By language: "aw", "py", "js" and "mjs". */
extern const char *const LANGUAGE_EXTENSIONS[LANGUAGE_COUNT];

/* By the extension of a file's name. LANGUAGE_COUNT if it is none of those. */
Language language_of_path(const char *path);

typedef struct Source {
    Language language; /* at first, what its name suggests */
    char *name;        /* as messages show it */
    char *bytes; /* NUL-terminated, without a byte-order mark, and with "\n" for CRLF and CR */
    size_t length;
    size_t original_length;
    ARRAY(uint32_t) line_starts; /* offsets; `count` is the number of lines */
} Source;

/* Copies both the name and the bytes. Of an oversized text it keeps only `original_length`. */
void source_init(Source *source, const char *name, const char *bytes, size_t length);
void source_free(Source *source);

/* A line without its newline, in constant time. It is empty if there is no such line. */
const char *source_line(const Source *source, uint32_t line, size_t *length);

/* The place of a byte offset, which may be the length. */
Position source_position(const Source *source, size_t offset);

#endif
