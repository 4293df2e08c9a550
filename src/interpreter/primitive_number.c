/* The primitives on numbers. */
#include <stdlib.h>

#include "base/float_text.h"
#include "base/memory.h"
#include "interpreter/primitives.h"

static double real_argument(const Step *step, unsigned index) {
    return real_of(&step->m->heap, step->a[index]);
}

static bool step_result_real(const Step *step, double real) {
    return step_result(step, float_new(&step->m->heap, real));
}

bool primitive_float(const Step *step) {
    if (value_is_number(*step->a))
        return step_result_real(step, real_argument(step, 0));
    if (!primitive_takes(step, "s"))
        return false;
    Text *text = &step->m->text;
    text_clear(text);
    value_add_text(step->m, text, *step->a);
    charge_bytes(step->m, text->length);
    char *end;
    double real = strtod(text_string(text), &end);
    bool is_whole = text->length > 0 && end == text->bytes + text->length;
    return is_whole ? step_result_real(step, real) : step_result(step, VALUE_NONE);
}

bool primitive_digits(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "n"))
        return false;
    double real = real_argument(step, 0);
    if (!isfinite(real) || real <= 0)
        return STEP_FAIL(step, "_digits needs a finite number above 0");
    text_clear(&m->text);
    int point = text_add_shortest_digits(&m->text, real);
    Value parts[] = {string_new(&m->heap, m->text.bytes, m->text.length), value_small(point)};
    Value pair = list_of(&m->heap, parts, COUNT_OF(parts));
    release(m, parts[0]);
    return step_result(step, pair);
}

bool primitive_printf(const Step *step) {
    enum { MOST_DECIMALS = 1100 }; /* enough for every digit of any double */
    if (!primitive_takes(step, "nis"))
        return false;
    int64_t precision = integer_argument(step, 1);
    if (precision < 0 || precision > MOST_DECIMALS)
        return STEP_FAIL(step, "a precision is out of range");
    Text *text = &step->m->text;
    text_clear(text);
    text_printf(text, string_reads(string_argument(step, 2), "e") ? "%.*e" : "%.*f", (int)precision,
                real_argument(step, 0));
    return step_result_text(step, text->bytes, text->length);
}

bool primitive_math(const Step *step) {
#define UNARY(name) \
    { #name, name, NULL }
#define BINARY(name) \
    { #name, NULL, name }
    static const struct {
        const char *name;
        double (*of_one)(double);
        double (*of_two)(double, double);
    } functions[] = {UNARY(floor),  UNARY(ceil),   UNARY(trunc),     UNARY(round),     UNARY(rint),
                     UNARY(fabs),   UNARY(sqrt),   UNARY(cbrt),      UNARY(exp),       UNARY(log),
                     UNARY(log2),   UNARY(log10),  UNARY(sin),       UNARY(cos),       UNARY(tan),
                     UNARY(asin),   UNARY(acos),   UNARY(atan),      BINARY(pow),      BINARY(fmod),
                     BINARY(atan2), BINARY(hypot), BINARY(copysign), BINARY(nextafter)};
    if (!primitive_takes(step, "snn"))
        return false;
    bool has_two = step->instruction.b == 3;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!string_reads(string_argument(step, 0), functions[i].name) ||
            has_two != !!functions[i].of_two)
            continue;
        double x = real_argument(step, 1);
        return step_result_real(step, has_two ? functions[i].of_two(x, real_argument(step, 2))
                                              : functions[i].of_one(x));
    }
    return STEP_FAIL(step, "_math has no such function");
}

bool primitive_bits(const Step *step) {
    if (!primitive_takes(step, "sii"))
        return false;
    const String *op = string_argument(step, 0);
    int64_t a = integer_argument(step, 1);
    int64_t b = integer_argument(step, 2);
    int64_t bits = string_reads(op, "&") ? a & b : string_reads(op, "|") ? a | b : a ^ b;
    return step_result(step, integer_new(&step->m->heap, bits));
}
