/* The primitives on strings, and printing. */
#include <utf8proc.h>

#include "interpreter/primitives.h"
#include "tasks/collect.h"

bool primitive_find(const Step *step) {
    if (!primitive_takes(step, "ssi"))
        return false;
    const String *whole = string_argument(step, 0);
    const String *part = string_argument(step, 1);
    int64_t index = integer_argument(step, 2);
    if (index < 0 || index > whole->characters)
        return step_result(step, value_small(-1));
    for (size_t at = string_byte_at(whole, (size_t)index);
         at + part->length <= whole->length && step->m->fuel >= 0;
         at = string_next_offset(whole, at), index++) {
        if (part->length > 0 && whole->bytes[at] != part->bytes[0])
            continue;
        charge_bytes(step->m, part->length);
        if (memcmp(whole->bytes + at, part->bytes, part->length) == 0)
            return step_result(step, value_small(index));
    }
    charge_bytes(step->m, whole->length);
    return step_result(step, value_small(-1));
}

bool primitive_concat(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "ls") || shared_must_wait(m, *step->a, FOOTPRINT_READ))
        return false;
    const Items *items = list_items(&m->heap, *step->a);
    const String *separator = string_argument(step, 1);
    text_clear(&m->text);
    for (uint32_t i = 0; i < items->count && m->text.length <= m->heap.limit; i++) {
        if (!value_is(items->values[i], KIND_STRING))
            return STEP_FAIL(step, "_concat cannot take %s", value_noun(items->values[i]));
        const String *string = object_of(m, items->values[i]);
        text_append(&m->text, separator->bytes, i > 0 ? separator->length : 0);
        text_append(&m->text, string->bytes, string->length);
    }
    return step_result_text(step, text_string(&m->text), m->text.length);
}

static utf8proc_int32_t code_at(const String *string, size_t offset) {
    utf8proc_int32_t code = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)string->bytes + offset,
                     (utf8proc_ssize_t)(string->length - offset), &code);
    return code;
}

static bool takes_character(const Step *step) {
    return primitive_takes(step, "s") &&
           (string_argument(step, 0)->length > 0 || STEP_FAIL(step, "the string is empty"));
}

bool primitive_code(const Step *step) {
    return takes_character(step) &&
           step_result(step, value_small(code_at(string_argument(step, 0), 0)));
}

static void add_character(Text *text, utf8proc_int32_t code) {
    utf8proc_uint8_t bytes[4];
    text_append(text, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
}

bool primitive_character(const Step *step) {
    if (!primitive_takes(step, "i"))
        return false;
    int64_t code = integer_argument(step, 0);
    if (code < 0 || code > INT32_MAX || !utf8proc_codepoint_valid((utf8proc_int32_t)code))
        return STEP_FAIL(step, "a string cannot hold the code point %lld", (long long)code);
    Text *text = &step->m->text;
    text_clear(text);
    add_character(text, (utf8proc_int32_t)code);
    return step_result_text(step, text->bytes, text->length);
}

bool primitive_category(const Step *step) {
    return takes_character(step) &&
           step_result_text(step, utf8proc_category_string(code_at(string_argument(step, 0), 0)),
                            2);
}

bool primitive_case(const Step *step) {
    if (!primitive_takes(step, "ss"))
        return false;
    const String *string = string_argument(step, 0);
    const String *which = string_argument(step, 1);
    utf8proc_int32_t (*change)(utf8proc_int32_t) = string_reads(which, "upper") ? utf8proc_toupper
                                                   : string_reads(which, "lower")
                                                       ? utf8proc_tolower
                                                       : utf8proc_totitle;
    Text *text = &step->m->text;
    text_clear(text);
    for (size_t at = 0; at < string->length; at = string_next_offset(string, at))
        add_character(text, change(code_at(string, at)));
    return step_result_text(step, text_string(text), text->length);
}

bool primitive_bytes(const Step *step) {
    return primitive_takes(step, "s") &&
           step_result(step, value_small(string_argument(step, 0)->length));
}

/* Output is in lines, so the start of one waits in the state for its end. */
bool primitive_write(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "s") || collect_before_print(step))
        return false;
    Value *open_line = &m->state->open_line;
    Text *text = &m->text;
    text_clear(text);
    if (*open_line != VALUE_NONE)
        value_add_text(m, text, *open_line);
    value_add_text(m, text, *step->a);
    store(m, open_line, VALUE_NONE);
    charge_bytes(m, text->length);

    const char *line = text_string(text);
    const char *end = line + text->length;
    for (const char *newline; (newline = memchr(line, '\n', (size_t)(end - line)));
         line = newline + 1)
        if (!print_line(m, line, (size_t)(newline - line)))
            return false;
    if ((uint64_t)(end - line) > m->limits.output)
        return machine_stop_at(m, LIMIT_OUTPUT);
    if (line < end)
        *open_line = string_new(&m->heap, line, (size_t)(end - line));
    return step_result(step, VALUE_NONE);
}
