/* The operations behind lang/primitives.h. A wrong argument is an error that the machine raises, so
 * it ends the run as unsupported. */
#ifndef AWAITLAB_INTERPRETER_PRIMITIVES_H
#define AWAITLAB_INTERPRETER_PRIMITIVES_H

#include <string.h>

#include "interpreter/operations.h"

#define PRIMITIVE_DECLARATION(constant, name, ...) Operation primitive_##name;
PRIMITIVE_TABLE(PRIMITIVE_DECLARATION)

ALWAYS_INLINE Sort sort_of(Value value) {
    static const uint8_t sorts[KIND_COUNT] = {
        /* clang-format off */
        [KIND_NONE] = SORT_NONE,         [KIND_BOOLEAN] = SORT_BOOL,
        [KIND_INTEGER] = SORT_INT,       [KIND_BIG_INTEGER] = SORT_INT,
        [KIND_FLOAT] = SORT_FLOAT,       [KIND_STRING] = SORT_STRING,
        [KIND_LIST] = SORT_LIST,         [KIND_MAP] = SORT_MAP,
        [KIND_RECORD] = SORT_RECORD,     [KIND_ERROR] = SORT_ERROR,
        [KIND_FUNCTION] = SORT_FUNCTION, [KIND_CLOSURE] = SORT_FUNCTION,
        [KIND_FRAME] = SORT_COROUTINE,   [KIND_TASK] = SORT_TASK,
        [KIND_PROMISE] = SORT_PROMISE,   [KIND_GENERATOR] = SORT_GENERATOR,
        [KIND_PENDING] = SORT_PENDING,
        /* clang-format on */
    };
    return sorts[value_kind(value)];
}

/* Throws unless the arguments fit the letters, one for each: `s` a string, `i` an integer, `n` a
 * number, `l` a list, `t` a task or a promise, and `.` anything. */
bool primitive_takes(const Step *step, const char *letters);

static inline const String *string_argument(const Step *step, unsigned index) {
    return object_of(step->m, step->a[index]);
}

static inline int64_t integer_argument(const Step *step, unsigned index) {
    return integer_of(&step->m->heap, step->a[index]);
}

static inline bool string_reads(const String *string, const char *text) {
    return string->length == strlen(text) && memcmp(string->bytes, text, string->length) == 0;
}

/* Ends the primitive with a new string. */
bool step_result_text(const Step *step, const char *bytes, size_t length);

#endif
