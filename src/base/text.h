/* A growable byte string. A zeroed Text is empty. */
#ifndef AWAITLAB_BASE_TEXT_H
#define AWAITLAB_BASE_TEXT_H

#include <stdarg.h>
#include <stddef.h>

#ifdef __GNUC__
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

typedef struct Text {
    char *bytes; /* NULL until the first append, then NUL-terminated */
    size_t length, capacity;
} Text;

/* What is appended must not lie inside the text itself. */
void text_append(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_repeat(Text *text, char byte, size_t count);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Appends bytes in a form that is safe on a terminal: each control character, change of writing
 * direction and byte of invalid UTF-8 becomes U+FFFD. Tabs stay. */
void text_append_printable(Text *text, const char *bytes, size_t length);

/* Both keep the allocation. Truncating to more than the length does nothing. */
void text_clear(Text *text);
void text_truncate(Text *text, size_t length);

/* Leaves the text empty and usable. */
void text_free(Text *text);

/* The contents, NUL-terminated and valid until the next change; "" when empty. */
const char *text_string(const Text *text);

/* Hands the contents to the caller, to free(), and leaves the text empty. Never NULL. */
char *text_take(Text *text);

/* The terminal columns that UTF-8 `bytes` fill. An invalid byte counts as one. */
size_t text_display_width(const char *bytes, size_t length);

/* The code points in UTF-8 `bytes`. */
size_t text_count_characters(const char *bytes, size_t length);

/* The bytes that the first `count` code points fill; `length` if there are fewer. */
size_t text_skip_characters(const char *bytes, size_t length, size_t count);

#endif
