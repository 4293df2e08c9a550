/* The kinds of value, apart from the toolkit's resources. state/value_type.h says what each has to
 * provide. */
#ifndef AWAITLAB_HEAP_VALUE_KINDS_H
#define AWAITLAB_HEAP_VALUE_KINDS_H

/* V(constant, the name of its ValueType). Those up to STRING hold no other value. */
/* clang-format off */
#define VALUE_KINDS(V) \
    /* These need no object. */ \
    V(NONE, none_type) \
    V(BOOLEAN, boolean_type) \
    V(INTEGER, integer_type) \
    V(FUNCTION, function_type) /* the payload is a routine that captures nothing */ \
    \
    V(BIG_INTEGER, integer_type) /* one that needs all 64 bits */ \
    V(FLOAT, float_type) \
    V(STRING, string_type) \
    V(LIST, list_type) \
    V(MAP, map_type) \
    V(RECORD, record_type) \
    V(QUEUE, queue_type) /* this and the next are records that the library makes */ \
    V(CONDITION, condition_type) \
    V(ERROR, error_type) \
    V(CLOSURE, closure_type) \
    V(FRAME, frame_type) /* to a program, a coroutine */ \
    V(TASK, strand_type) \
    \
    /* A program never sees these. */ \
    V(ITEMS, items_type) \
    V(CELL, cell_type) \
    V(ARM, strand_type) \
    V(SCOPE, scope_type) \
    V(CLAUSE, clause_type) \
    V(TIMER, opaque_type) \
    V(FREE, opaque_type)
/* clang-format on */

#endif
