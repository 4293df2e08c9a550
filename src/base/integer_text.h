#ifndef AWAITLAB_BASE_INTEGER_TEXT_H
#define AWAITLAB_BASE_INTEGER_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* An integer in decimal, at the end of `room`. Several times as fast as snprintf. */
typedef struct {
    char room[sizeof "-9223372036854775808" - 1];
    size_t length;
} IntegerText;

/* Returns the first of `text->length` bytes. */
static inline const char *integer_text(IntegerText *text, int64_t integer) {
    char *end = text->room + sizeof text->room;
    char *first = end;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (integer < 0)
        *--first = '-';
    text->length = (size_t)(end - first);
    return first;
}

#endif
