/* Strings. */
#include <string.h>

#include "interpreter/operations.h"

enum { BRIEF_CHARACTERS = 48 };

static void write_string(Writer *writer, Value value) {
    const String *string = object_of(writer->m, value);
    if (writer->depth > 0)
        text_add(writer->out, "\"");
    if (writer->is_brief) {
        size_t kept = text_skip_characters(string->bytes, string->length, BRIEF_CHARACTERS);
        text_append_printable(writer->out, string->bytes, kept);
        text_add(writer->out, kept < string->length ? "…" : "");
    } else {
        text_append(writer->out, string->bytes, string->length);
    }
    if (writer->depth > 0)
        text_add(writer->out, "\"");
}

static Order compare(Machine *m, Value left, Value right, unsigned depth) {
    (void)depth;
    const String *a = object_of(m, left);
    const String *b = object_of(m, right);
    size_t shared = a->length < b->length ? a->length : b->length;
    int sign = memcmp(a->bytes, b->bytes, shared);
    charge_bytes(m, shared);
    return sign ? ORDER_OF(sign, 0) : ORDER_OF(a->length, b->length);
}

static uint32_t length(const Machine *m, Value string) {
    return ((const String *)object_of(m, string))->characters;
}

static bool string_contains(Machine *m, const String *whole, const String *part) {
    for (size_t start = 0; start + part->length <= whole->length && m->fuel >= 0; start++) {
        if (part->length > 0 && whole->bytes[start] != part->bytes[0])
            continue;
        charge_bytes(m, part->length);
        if (memcmp(whole->bytes + start, part->bytes, part->length) == 0) {
            charge_bytes(m, start);
            return true;
        }
    }
    charge_bytes(m, whole->length);
    return false;
}

static bool contains(const Step *step, Value whole, Value part, bool *found) {
    part = value_plain(step->m, part);
    if (!value_is(part, KIND_STRING))
        return STEP_FAIL(step, "cannot look for %s in a string", value_noun(part));
    *found = string_contains(step->m, object_of(step->m, whole), object_of(step->m, part));
    return true;
}

static Value character_at(Machine *m, const String *string, size_t offset) {
    return string_new(&m->heap, string->bytes + offset,
                      string_next_offset(string, offset) - offset);
}

static bool get_item(const Step *step, Value whole, Value index, Value *item) {
    const String *string = object_of(step->m, whole);
    size_t position = 0;
    size_t scanned;
    if (!find_position(step, whole, index, &position))
        return false;
    *item = character_at(step->m, string, string_offset(string, position, &scanned));
    charge_bytes(step->m, scanned);
    return true;
}

/* The place is an offset in bytes. */
static bool next(Machine *m, Value loop[2], Value *item) {
    const String *string = object_of(m, loop[0]);
    size_t place = (size_t)value_as_small(loop[1]);
    if (place >= string->length)
        return false;
    loop[1] = value_small((int64_t)string_next_offset(string, place));
    *item = character_at(m, string, place);
    return true;
}

const ValueType string_type = {
    .noun = "a string",
    .is_ordered = true,
    .write = write_string,
    .compare = compare,
    .length = length,
    .contains = contains,
    .get_item = get_item,
    .get_field = error_field, /* a thrown string has a kind and a message too */
    .next = next,
};
