/*
 * The built-ins that only the libraries of the readers can call. `NAME` is the function
 * primitive_NAME, in src/interpreter/primitive_*.c. A *pure* one reads and changes nothing but its
 * arguments, and starts and wakes no task.
 *
 * P(enum name, name, fewest arguments, most arguments, is pure, awaitable, ops, help)
 */
#ifndef AWAITLAB_LANG_PRIMITIVES_H
#define AWAITLAB_LANG_PRIMITIVES_H

/* clang-format off */
#define VALUE_PRIMITIVES(P) \
    P(IS,         is,         2, 2, true,  false, OPS_NONE, "whether a value is of one of the kinds in a literal such as \"int float\"") \
    P(KIND,       kind,       1, 1, true,  false, OPS_NONE, "none, bool, int, float, string, list, map, record, error, function, coroutine, task, promise, generator, pending or other") \
    P(SAME,       same,       2, 2, true,  false, OPS_NONE, "whether two values are one object") \
    P(MEMBERS,    members,    1, 1, true,  false, OPS_NONE, "a map of the library's members of the owner that a literal names") \
    P(APPLY,      apply,      1, 1, true,  false, OPS_NONE, "a call of a list's first item, with the rest as its arguments; it is an op, as any call") \
    P(SIGNATURE,  signature,  1, 1, true,  false, OPS_NONE, "of a function or coroutine: [name, [parameter], [default], is async, is a generator]") \
    P(RESUME,     resume,     1, 1, true,  false, OPS_NONE, "the next item of a plain generator, or pending") \
    P(SLICE,      slice,      3, 3, true,  false, OPS_NONE, "a new list or string, from a start up to an end that are both in range") \
    P(SPLICE,     splice,     4, 4, true,  false, OPS_NONE, "replaces a list's items from a start up to an end with those of another list") \
    P(FIND,       find,       3, 3, true,  false, OPS_NONE, "where a string first has another, from a start on; or -1") \
    P(CONCAT,     concat,     2, 2, true,  false, OPS_NONE, "a list of strings as one, with a separator between them") \
    P(CODE,       code,       1, 1, true,  false, OPS_NONE, "the code point of a string's first character") \
    P(CHARACTER,  character,  1, 1, true,  false, OPS_NONE, "the string of one code point") \
    P(CATEGORY,   category,   1, 1, true,  false, OPS_NONE, "the Unicode category of a string's first character, such as Lu") \
    P(CASE,       case,       2, 2, true,  false, OPS_NONE, "a string in \"upper\", \"lower\" or \"title\" case, character by character") \
    P(BYTES,      bytes,      1, 1, true,  false, OPS_NONE, "the length of a string in UTF-8") \
    P(FLOAT,      float,      1, 1, true,  false, OPS_NONE, "a number, or a string that strtod reads whole, as a float; or none") \
    P(DIGITS,     digits,     1, 1, true,  false, OPS_NONE, "of a finite float above 0: [its shortest digits, n], where it is 0.digits times 10 to the n") \
    P(PRINTF,     printf,     3, 3, true,  false, OPS_NONE, "a float as C writes it with a precision and \"e\" or \"f\"") \
    P(MATH,       math,       2, 3, true,  false, OPS_NONE, "the function of math.h with that name, of one or two numbers") \
    P(BITS,       bits,       3, 3, true,  false, OPS_NONE, "\"&\", \"|\" or \"^\" of two integers") \
    P(WRITE,      write,      1, 1, true,  false, OPS_NONE, "prints a string, with no newline of its own") \
    P(REFUSE,     refuse,     1, 1, true,  false, OPS_NONE, "ends the run as unsupported: \"TEXT is not supported\"") \
    P(SAMPLE,     sample,     1, 1, true,  false, OPS_NONE, "as choose, from a list that only samples the values that are possible")

#define TASK_PRIMITIVES(P) \
    P(RUN,        run,        1, 1, true,  false, OPS_FIRST, "runs a call as the entry, and the exit after it; gives its result or throws its error") \
    P(EXIT,       exit,       0, 0, true,  false, OPS_NONE, "ends the run at once, and well") \
    P(STATE,      state,      1, 1, false, false, OPS_NONE, "of a task or promise: \"pending\", \"returned\", \"failed\" or \"cancelled\"") \
    P(RESULT,     result,     1, 1, false, false, OPS_NONE, "the result or error of a task or promise that has ended, which counts as retrieved") \
    P(REJECT,     reject,     2, 2, false, false, OPS_NONE, "has a promise that is pending throw an error in all its waiters") \
    P(CURRENT,    current,    0, 0, false, false, OPS_NONE, "a handle of the running task") \
    P(CANCELLATION, cancellation, 0, 0, true, false, OPS_NONE, "the error that a cancellation throws")

#include "lang/javascript/primitives.h"
#include "lang/python/primitives.h"

#define PRIMITIVE_TABLE(P) \
    VALUE_PRIMITIVES(P) TASK_PRIMITIVES(P) PYTHON_PRIMITIVES(P) JAVASCRIPT_PRIMITIVES(P)
/* clang-format on */

#endif
