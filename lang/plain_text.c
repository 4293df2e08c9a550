#include "lang/plain_text.h"

#include <string.h>
#include <utf8proc.h>

/* By its byte-order mark, or by the zero byte of an ASCII first character. */
static bool looks_like_utf16(const Source *source) {
    const char *bytes = source->bytes;
    return source->length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 ||
                                   memcmp(bytes, "\xFE\xFF", 2) == 0 || !bytes[0] != !bytes[1]);
}

/* The offset of the first NUL or invalid byte, or else the length. */
static size_t valid_prefix(const Source *source) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)source->bytes;
    size_t at = 0;
    while (at < source->length) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size =
            utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(source->length - at), &character);
        if (size < 0 || character == 0)
            break;
        at += (size_t)size;
    }
    return at;
}

bool plain_text_check(const Source *source, Diagnostics *diagnostics) {
    if (source->original_length > SOURCE_MAX_BYTES) {
        diagnostics_error(diagnostics, (Position){0}, "the file is larger than the limit of %d MiB",
                          SOURCE_MAX_BYTES >> 20);
        return false;
    }
    if (looks_like_utf16(source)) {
        diagnostics_error(diagnostics, (Position){0}, "the file is in UTF-16; save it as UTF-8");
        return false;
    }
    size_t valid = valid_prefix(source);
    if (valid == source->length)
        return true;
    unsigned byte = (unsigned char)source->bytes[valid];
    Position at = source_position(source, valid);
    if (byte == 0)
        diagnostics_error(diagnostics, at, "the file has a NUL byte, so it is not a text file");
    else
        diagnostics_error(diagnostics, at, "byte 0x%02X is not valid UTF-8; save the file as UTF-8",
                          byte);
    return false;
}

/* Negative in the middle of a character. */
static utf8proc_int32_t first_character(const char *text) {
    enum { LONGEST_CHARACTER = 4 };
    utf8proc_int32_t character = -1;
    utf8proc_iterate((const utf8proc_uint8_t *)text,
                     (utf8proc_ssize_t)strnlen(text, LONGEST_CHARACTER), &character);
    return character;
}

static const char DASH[] = "this is a dash; type a plain `-`";

const char *plain_text_lookalike(const char *text) {
    utf8proc_int32_t character = first_character(text);
    if (character == 0xA0 || character == 0x202F)
        return "this is a no-break space; type a plain space";
    if (character == 0x200B)
        return "this is a zero-width space; delete it";
    if (character >= 0x2018 && character <= 0x201F)
        return "this is a curly quote; type a straight one";
    return character == 0x2011 || character == 0x2013 || character == 0x2014 ? DASH : NULL;
}

const char *plain_text_stray(const char *text) {
    utf8proc_int32_t character = first_character(text);
    const char *lookalike = plain_text_lookalike(text);
    if (lookalike || character <= 0 || character == '\t' || (character >= ' ' && character <= '~'))
        return lookalike;
    if (character >= 0xFF01 && character <= 0xFF5E)
        return "this is a full-width character; type its ASCII form";
    if (character == 0x2212)
        return "this is a typographic minus; type a plain `-`";
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_PD: return DASH;
    case UTF8PROC_CATEGORY_ZS: return "this is a special space; type a plain space";
    case UTF8PROC_CATEGORY_CC: return "this is a control character; delete it";
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
    case UTF8PROC_CATEGORY_CF: return "this is an invisible character; delete it";
    default: return NULL;
    }
}
