/* format(value, spec), which also serves format strings. */
#include <inttypes.h>
#include <string.h>

#include "base/float_text.h"
#include "interpreter/operations.h"
#include "lang/format_spec.h"

enum { USUAL_PRECISION = 6, DIGITS_IN_A_GROUP = 3, PERCENT = 100 };

static void add_binary(Text *out, uint64_t magnitude) {
    if (magnitude > 1)
        add_binary(out, magnitude / 2);
    text_add(out, magnitude % 2 ? "1" : "0");
}

static void add_magnitude(Text *out, int64_t integer, char type) {
    uint64_t magnitude = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    if (type == 'b')
        add_binary(out, magnitude);
    else
        text_printf(out, type == 'x' ? "%" PRIx64 : "%" PRIu64, magnitude);
}

static void add_real(Machine *m, Text *out, Value number, const FormatSpec *spec) {
    double real = fabs(real_of(&m->heap, number));
    int precision = spec->precision < 0 ? USUAL_PRECISION : spec->precision;
    if (spec->type == '%')
        text_printf(out, "%.*f%%", precision, real * PERCENT);
    else if (spec->type)
        text_printf(out, spec->type == 'e' ? "%.*e" : "%.*f", precision, real);
    else
        text_add_float(out, real);
}

static void add_grouped(Text *out, const char *digits) {
    for (size_t left = strspn(digits, "0123456789"); left > 0; left--) {
        text_append(out, digits++, 1);
        text_add(out, left > 1 && left % DIGITS_IN_A_GROUP == 1 ? "," : "");
    }
    text_add(out, digits);
}

/* Returns the length of the sign that it begins with. */
static size_t add_number(Machine *m, Text *out, Value number, const FormatSpec *spec) {
    double real = real_of(&m->heap, number);
    text_add(out, signbit(real) && !isnan(real) ? "-" : spec->shows_sign ? "+" : "");
    size_t sign = out->length;
    Text digits = {0};
    if (value_is_integer(number) && !format_spec_is_real(spec))
        add_magnitude(&digits, integer_of(&m->heap, number), spec->type);
    else
        add_real(m, &digits, number, spec);
    (spec->groups_digits ? add_grouped : text_add)(out, text_string(&digits));
    text_free(&digits);
    return sign;
}

/* Zeros go between a number's sign and its digits. */
static Value padded(Machine *m, const Text *body, size_t sign, const FormatSpec *spec, char align) {
    size_t characters = text_count_characters(text_string(body), body->length);
    size_t missing = spec->width > characters ? spec->width - characters : 0;
    size_t before = align == '<' ? 0 : align == '^' ? missing / 2 : missing;
    size_t lead = spec->pads_with_zeros && !spec->align ? sign : 0;
    Text text = {0};
    text_append(&text, text_string(body), lead);
    for (size_t i = 0; i <= missing; i++) {
        if (i == before)
            text_append(&text, text_string(body) + lead, body->length - lead);
        if (i < missing)
            text_add(&text, spec->fill);
    }
    charge_bytes(m, text.length);
    Value string = string_new(&m->heap, text_string(&text), text.length);
    text_free(&text);
    return string;
}

static bool check_fit(const Step *step, Value value, const FormatSpec *spec) {
    bool needs_integer = spec->type && !format_spec_is_real(spec);
    if (needs_integer && !value_is_integer(value))
        return STEP_FAIL(step, "this format needs an integer, not %s", value_noun(value));
    if ((spec->type || spec->shows_sign || spec->groups_digits) && !value_is_number(value))
        return STEP_FAIL(step, "this format needs a number, not %s", value_noun(value));
    return true;
}

bool builtin_format(const Step *step) {
    Machine *m = step->m;
    Value value = *step->a;
    FormatSpec spec;
    if (!value_is(step->a[1], KIND_STRING))
        return STEP_FAIL(step, "format needs a string after its value, not %s",
                         value_noun(step->a[1]));
    const String *text = object_of(m, step->a[1]);
    if (!format_spec_read(&spec, text->bytes, text->length))
        return STEP_FAIL(step, "%s", FORMAT_SPEC_ADVICE);
    if (!check_fit(step, value, &spec) || contents_must_wait(m, value, VALUE_NONE))
        return false;

    size_t sign = 0;
    text_clear(&m->text);
    if (value_is_number(value))
        sign = add_number(m, &m->text, value, &spec);
    else
        value_add_text(m, &m->text, value);
    char align = spec.align;
    if (!align)
        align = value_is_number(value) ? '>' : '<';
    return step_result(step, padded(m, &m->text, sign, &spec, align));
}
