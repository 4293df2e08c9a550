/* JavaScript's numbers. Each is a double, but is held as an integer if it is one exactly. */
#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "interpreter/primitives.h"

#define LARGEST_EXACT_INTEGER 9007199254740992.0
#define TWO_TO_THE_32 4294967296.0

static bool step_result_number(const Step *step, double real) {
    bool is_integer =
        fabs(real) <= LARGEST_EXACT_INTEGER && real == trunc(real) && (real != 0 || !signbit(real));
    return step_result(step,
                       is_integer ? value_small((int64_t)real) : float_new(&step->m->heap, real));
}

static uint32_t low_bits(double real) {
    return isfinite(real) ? (uint32_t)(int64_t)fmod(real, TWO_TO_THE_32) : 0;
}

static double as_signed(uint32_t bits) {
    return bits > INT32_MAX ? bits - TWO_TO_THE_32 : bits;
}

static double operate(const String *operator, double a, double b) {
    uint32_t shift = operator->bytes[0] == '<' || operator->bytes[0] == '>' ? low_bits(b) % 32 : 0;
    switch (operator->bytes[0]) {
    case '+': return a + b;
    case '-': return a - b;
    case '/': return a / b;
    case '%': return fmod(a, b);
    case '&': return as_signed(low_bits(a) & low_bits(b));
    case '|': return as_signed(low_bits(a) | low_bits(b));
    case '^': return as_signed(low_bits(a) ^ low_bits(b));
    case '<': return as_signed(low_bits(a) << shift);
    case '>':
        return operator->length == 3 ? low_bits(a) >> shift
                                     : floor(ldexp(as_signed(low_bits(a)), -(int)shift));
    default:
        return operator->length == 1                    ? a * b
               : isnan(b) || (fabs(a) == 1 && isinf(b)) ? NAN
                                                        : pow(a, b);
    }
}

bool primitive_operate(const Step *step) {
    const Heap *heap = &step->m->heap;
    if (!value_is_number(step->a[0]) || !value_is_number(step->a[2]))
        return step_result(step, VALUE_NONE);
    if (!value_is(step->a[1], KIND_STRING) || string_argument(step, 1)->length == 0)
        return STEP_FAIL(step, "_operate needs an operator");
    return step_result_number(step, operate(string_argument(step, 1), real_of(heap, step->a[0]),
                                            real_of(heap, step->a[2])));
}

/* The length of the white space that the text begins with. */
static size_t space_length(const char *text) {
    static const char *const wide[] = {"\u00a0", "\u1680", "\u2028", "\u2029",
                                       "\u202f", "\u205f", "\u3000", "\ufeff"};
    if (*text && strchr(" \t\n\v\f\r", *text))
        return 1;
    if (strncmp(text, "\u2000", 3) >= 0 && strncmp(text, "\u200a", 3) <= 0)
        return 3;
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (strncmp(text, wide[i], strlen(wide[i])) == 0)
            return strlen(wide[i]);
    return 0;
}

static char *skip_space(char *text) {
    while (space_length(text) > 0)
        text += space_length(text);
    return text;
}

/* As strtod, without its hexadecimal and its other words. */
static double read_decimal(char *text, char **end) {
    char *digits = text + (*text == '+' || *text == '-');
    if (strncmp(digits, "Infinity", strlen("Infinity")) == 0) {
        *end = digits + strlen("Infinity");
        return *text == '-' ? -INFINITY : INFINITY;
    }
    if (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') {
        *end = digits + 1;
        return *text == '-' ? -0.0 : 0.0;
    }
    *end = text;
    double real = isdigit((unsigned char)*digits) || *digits == '.' ? strtod(text, end) : 0;
    return *end == text ? NAN : real;
}

static double read_whole(char *text, char **end) {
    int letter = text[0] == '0' ? tolower((unsigned char)text[1]) : 0;
    int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
    if (!radix)
        return read_decimal(text, end);
    long double sum = 0;
    for (*end = text + 2; isxdigit((unsigned char)**end); ++*end) {
        int digit =
            isdigit((unsigned char)**end) ? **end - '0' : tolower((unsigned char)**end) - 'a' + 10;
        sum = digit < radix ? sum * radix + digit : NAN;
    }
    return *end == text + 2 ? NAN : (double)sum;
}

bool primitive_number(const Step *step) {
    if (!primitive_takes(step, "s."))
        return false;
    const String *string = string_argument(step, 0);
    Text *text = &step->m->text;
    text_clear(text);
    text_append(text, string->bytes, string->length);
    text_add(text, "!"); /* which no number has, so it marks the end even after a NUL */
    charge_bytes(step->m, text->length);
    const char *last = text->bytes + string->length;
    char *start = skip_space(text->bytes), *end;
    if (step->a[1] == value_boolean(true))
        return step_result_number(step, read_decimal(start, &end));
    if (start == last)
        return step_result_number(step, 0);
    double real = read_whole(start, &end);
    return step_result_number(step, skip_space(end) == last ? real : NAN);
}
