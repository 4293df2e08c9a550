#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "base/array.h"
#include "base/memory.h"

enum { INVALID_CHARACTER = -1 };

/* Lengthens the text by `extra` bytes, and returns them for the caller to fill. */
static char *extend(Text *text, size_t extra) {
    text->bytes = array_reserve(text->bytes, &text->capacity, text->length + extra + 1, 1);
    char *start = text->bytes + text->length;
    text->length += extra;
    start[extra] = '\0';
    return start;
}

void text_append(Text *text, const char *bytes, size_t length) {
    if (length > 0)
        memcpy(extend(text, length), bytes, length);
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_repeat(Text *text, char byte, size_t count) {
    memset(extend(text, count), byte, count);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    char small[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(small, sizeof small, format, first_try);
    va_end(first_try);
    if (length < 0)
        memory_exhausted();
    if ((size_t)length < sizeof small)
        text_append(text, small, (size_t)length);
    else
        vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void text_clear(Text *text) {
    text_truncate(text, 0);
}

void text_truncate(Text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

char *text_take(Text *text) {
    char *bytes = text->bytes ? text->bytes : memory_copy_string("");
    *text = (Text){0};
    return bytes;
}

/* Reads one character and returns its size. An invalid byte is a character of its own. */
static size_t decode(const char *bytes, size_t length, utf8proc_int32_t *character) {
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length, character);
    if (size > 0)
        return (size_t)size;
    *character = INVALID_CHARACTER;
    return 1;
}

static bool is_printable(utf8proc_int32_t character) {
    if (character == INVALID_CHARACTER)
        return false;
    const utf8proc_property_t *property = utf8proc_get_property(character);
    switch (property->category) {
    case UTF8PROC_CATEGORY_CC: return character == '\t';
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return false;
    case UTF8PROC_CATEGORY_CF: return property->bidi_class == UTF8PROC_BIDI_CLASS_BN;
    default: return true;
    }
}

void text_append_printable(Text *text, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t character;
        size_t size = decode(bytes + at, length - at, &character);
        if (is_printable(character))
            text_append(text, bytes + at, size);
        else
            text_add(text, "\xEF\xBF\xBD");
        at += size;
    }
}

size_t text_display_width(const char *bytes, size_t length) {
    size_t width = 0;
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t character;
        at += decode(bytes + at, length - at, &character);
        width += character == INVALID_CHARACTER ? 1 : (size_t)utf8proc_charwidth(character);
    }
    return width;
}

static bool starts_character(char byte) {
    return ((unsigned char)byte & 0xC0) != 0x80;
}

size_t text_count_characters(const char *bytes, size_t length) {
    size_t count = 0;
    for (size_t at = 0; at < length; at++)
        count += starts_character(bytes[at]);
    return count;
}

size_t text_skip_characters(const char *bytes, size_t length, size_t count) {
    for (size_t at = 0; at < length; at++)
        if (starts_character(bytes[at]) && count-- == 0)
            return at;
    return length;
}
