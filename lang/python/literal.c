/* Numbers, strings and f-strings. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "lang/python/python.h"

bool python_is_literal(const Phrase *expression) {
    if (phrase_is(expression, "unary_operator") && phrase_is(expression->first, "-"))
        return phrase_is(expression->first->next, "integer") ||
               phrase_is(expression->first->next, "float");
    if (phrase_is(expression, "string"))
        return !phrase_child(expression, "interpolation");
    return phrase_is(expression, "integer") || phrase_is(expression, "float") ||
           phrase_is(expression, "none") || phrase_is(expression, "true") ||
           phrase_is(expression, "false");
}

/* The number's text in lower case, without underscores. NULL if one is out of place. */
static const char *digits_of(Python *py, const Phrase *number) {
    char *digits = pool_alloc_bytes(&py->reader->pool, number->length + 1);
    char *end = digits;
    for (uint32_t i = 0; i < number->length; i++) {
        if (number->text[i] != '_')
            *end++ = (char)tolower((unsigned char)number->text[i]);
        else if (i + 1 == number->length || !isxdigit((unsigned char)number->text[i + 1]))
            return NULL;
    }
    return digits;
}

static Node *lower_integer(Python *py, const Phrase *at, const char *digits, bool is_negated) {
    int base = digits[0] != '0'   ? 10
               : digits[1] == 'x' ? 16
               : digits[1] == 'o' ? 8
               : digits[1] == 'b' ? 2
                                  : 10;
    char *end;
    errno = 0;
    unsigned long long magnitude = strtoull(digits + (base == 10 ? 0 : 2), &end, base);
    if (*end || (base == 10 && digits[0] == '0' && magnitude > 0))
        return reject(py->reader, at, "invalid integer");
    if (errno == ERANGE || magnitude > INT64_MAX)
        return refuse(py->reader, at, "an integer beyond 64 bits");
    return make_integer(py->reader, at, is_negated ? -(int64_t)magnitude : (int64_t)magnitude);
}

Node *python_number(Python *py, const Phrase *number, bool is_negated) {
    const char *digits = digits_of(py, number);
    if (!digits)
        return reject(py->reader, number, "invalid number");
    if (strchr(digits, 'j'))
        return refuse(py->reader, number, "a complex number");
    if (phrase_is(number, "integer"))
        return lower_integer(py, number, digits, is_negated);
    double real = strtod(digits, NULL);
    return make_float(py->reader, number, is_negated ? -real : real);
}

/* A string while it is being put together. */
typedef struct Pieces {
    Python *py;
    const Phrase *at;
    bool is_raw, is_formatted;
    NodeList nodes;
    Text text; /* what follows those */
} Pieces;

static void add_code_point(Text *text, uint32_t code) {
    static const unsigned char LEADS[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4];
    for (size_t i = trailing; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(LEADS[trailing] | code);
    text_append(text, bytes, trailing + 1);
}

/* Reads from `fewest` to `most` digits as a code point. Gives where they end. */
static const char *add_numeric_escape(Pieces *pieces, const char *at, const char *end, int base,
                                      size_t fewest, size_t most) {
    char digits[9] = {0};
    size_t count = 0;
    while (count < most && at < end &&
           (base == 8 ? *at >= '0' && *at <= '7' : isxdigit((unsigned char)*at)))
        digits[count++] = *at++;
    unsigned long code = strtoul(digits, NULL, base);
    if (count < fewest || code > 0x10FFFF)
        reject(pieces->py->reader, pieces->at, "invalid escape in a string");
    else if (code >= 0xD800 && code <= 0xDFFF)
        refuse(pieces->py->reader, pieces->at, "a surrogate in a string");
    else
        add_code_point(&pieces->text, (uint32_t)code);
    return at;
}

/* `at` is just after a backslash. Gives where the escape ends. */
static const char *add_escape(Pieces *pieces, const char *at, const char *end) {
    static const char LETTERS[] = "\\'\"abfnrtv", MEANINGS[] = "\\'\"\a\b\f\n\r\t\v";
    const char *letter = *at ? strchr(LETTERS, *at) : NULL;
    if (letter) {
        text_append(&pieces->text, &MEANINGS[letter - LETTERS], 1);
        return at + 1;
    }
    if (*at >= '0' && *at <= '7')
        return add_numeric_escape(pieces, at, end, 8, 1, 3);
    switch (*at) {
    case '\r': return at + 1 + (at + 1 < end && at[1] == '\n');
    case '\n': return at + 1;
    case 'x': return add_numeric_escape(pieces, at + 1, end, 16, 2, 2);
    case 'u': return add_numeric_escape(pieces, at + 1, end, 16, 4, 4);
    case 'U': return add_numeric_escape(pieces, at + 1, end, 16, 8, 8);
    case 'N': refuse(pieces->py->reader, pieces->at, "the escape `\\N`"); return end;
    default: text_add(&pieces->text, "\\"); return at;
    }
}

static void add_source_text(Pieces *pieces, const char *at, const char *end) {
    while (at < end) {
        char byte = *at++;
        if (byte == '\\' && !pieces->is_raw && at < end) {
            at = add_escape(pieces, at, end);
            continue;
        }
        if (byte == '\r') {
            byte = '\n';
            at += at < end && *at == '\n';
        } else if (pieces->is_formatted && (byte == '{' || byte == '}')) {
            if (at < end && *at == byte)
                at++;
            else
                reject(pieces->py->reader, pieces->at, "a single `%c` in an f-string", byte);
        }
        text_append(&pieces->text, &byte, 1);
    }
}

/* `%` formatting is linked only into programs that have a `%` in some string. */
static void flush_text(Pieces *pieces) {
    Reader *reader = pieces->py->reader;
    if (memchr(text_string(&pieces->text), '%', pieces->text.length))
        mention_member(reader, "percent_format");
    list_add(reader, &pieces->nodes, make_text(reader, pieces->at, &pieces->text));
    text_clear(&pieces->text);
}

static Node *finish(Pieces *pieces) {
    Reader *reader = pieces->py->reader;
    if (pieces->text.length > 0 || pieces->nodes.count == 0)
        flush_text(pieces);
    text_free(&pieces->text);
    if (pieces->nodes.count == 1)
        return pieces->nodes.items[0];
    return CALL(reader, pieces->at, "_concat", make_list(reader, pieces->at, pieces->nodes),
                make_string(reader, pieces->at, ""));
}

static void add_field(Pieces *pieces, Phrase *field);

/* The text of `phrase` from `at` to `end`, with its replacement fields. */
static void add_span(Pieces *pieces, const Phrase *phrase, const char *at, const char *end) {
    FOR_EACH_PART(part, phrase) {
        if (!phrase_is(part, "interpolation") && !phrase_is(part, "format_expression"))
            continue;
        add_source_text(pieces, at, part->text);
        add_field(pieces, part);
        at = part->text + part->length;
    }
    add_source_text(pieces, at, end);
}

/* It runs up to the field's closing brace. */
static Node *lower_specification(const Pieces *outer, const Phrase *field, const Phrase *spec) {
    Pieces pieces = {.py = outer->py, .at = spec, .is_raw = outer->is_raw};
    add_span(&pieces, spec, spec->text + 1, field->text + field->length - 1);
    return finish(&pieces);
}

static Node *convert(Python *py, const Phrase *conversion, Node *value) {
    switch (conversion->text[1]) {
    case 'r': return LIBRARY(py, conversion, "py_repr", value);
    case 's': return LIBRARY(py, conversion, "py_str", value);
    case 'a': return LIBRARY(py, conversion, "builtins__ascii", value);
    default: return reject(py->reader, conversion, "the conversion must be `!s`, `!r` or `!a`");
    }
}

static void add_field(Pieces *pieces, Phrase *field) {
    Python *py = pieces->py;
    const Phrase *equals = phrase_child(field, "=");
    const Phrase *conversion = phrase_field(field, "type_conversion");
    const Phrase *spec = phrase_field(field, "format_specifier");
    if (equals && equals->next)
        text_append(&pieces->text, field->text + 1, (size_t)(equals->next->text - field->text - 1));
    if (pieces->text.length > 0)
        flush_text(pieces);

    Node *value = python_expression(py, phrase_field(field, "expression"));
    if (conversion)
        value = convert(py, conversion, value);
    if (spec)
        value = LIBRARY(py, field, "py_format", value, lower_specification(pieces, field, spec));
    else if (!conversion)
        value = LIBRARY(py, field, equals ? "py_repr" : "py_text", value);
    list_add(py->reader, &pieces->nodes, value);
}

static bool has_prefix(const Phrase *start, char letter) {
    return memchr(start->text, letter, start->length) ||
           memchr(start->text, toupper(letter), start->length);
}

static void add_string(Pieces *pieces, const Phrase *string) {
    Reader *reader = pieces->py->reader;
    const Phrase *start = string->first;
    size_t prefix = 0;
    while (prefix < start->length && isalpha((unsigned char)start->text[prefix]))
        prefix++;
    size_t quotes = start->length - prefix;
    pieces->is_raw = has_prefix(start, 'r');
    pieces->is_formatted = has_prefix(start, 'f');

    if (has_prefix(start, 'b'))
        refuse(reader, string, "a bytes literal");
    else if (has_prefix(start, 't'))
        refuse(reader, string, "a template string");
    else if (has_prefix(start, '`') ||
             prefix > (pieces->is_raw && pieces->is_formatted ? 2U : 1U) ||
             string->length < start->length + quotes)
        reject(reader, string, "invalid string");
    else
        add_span(pieces, string, start->text + start->length,
                 string->text + string->length - quotes);
}

Node *python_string(Python *py, Phrase *string) {
    Pieces pieces = {.py = py, .at = string};
    if (phrase_is(string, "string")) {
        add_string(&pieces, string);
    } else {
        FOR_EACH_PART(part, string)
            add_string(&pieces, part);
    }
    return finish(&pieces);
}
