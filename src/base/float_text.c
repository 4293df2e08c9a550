#include "base/float_text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Powers of ten that are written out in full. */
enum { SMALLEST_PLAIN_POWER = -4, LARGEST_PLAIN_POWER = 15 };

/* digits * 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

static Decimal round_to_digits(double value, int count) {
    char printed[40];
    snprintf(printed, sizeof printed, "%.*e", count - 1, value);
    Decimal decimal = {0};
    const char *at = printed;
    for (; *at != 'e'; at++)
        if (*at != '.')
            decimal.digits = decimal.digits * 10 + (uint64_t)(*at - '0');
    decimal.exponent = (int)strtol(at + 1, NULL, 10) - (count - 1);
    return decimal;
}

static double read_back(Decimal decimal) {
    char printed[40];
    snprintf(printed, sizeof printed, "%" PRIu64 "e%d", decimal.digits, decimal.exponent);
    return strtod(printed, NULL);
}

/* The result may end in zeros: a normal double keeps any DBL_DIG digits, so the search starts
 * there. */
static Decimal shortest_decimal(double value) {
    for (int count = isnormal(value) ? DBL_DIG : 1; count < DBL_DECIMAL_DIG; count++) {
        Decimal decimal = round_to_digits(value, count);
        if (read_back(decimal) == value)
            return decimal;
        /* Above a power of two the gap is twice as wide, so the farther neighbour may fit. */
        decimal.digits++;
        if (read_back(decimal) == value)
            return decimal;
    }
    return round_to_digits(value, DBL_DECIMAL_DIG);
}

static void add_decimal(Text *text, Decimal decimal) {
    for (; decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, decimal.digits);
    int power = decimal.exponent + count - 1;

    if (power < SMALLEST_PLAIN_POWER || power > LARGEST_PLAIN_POWER) {
        text_printf(text, "%c%s%se%+03d", digits[0], count > 1 ? "." : "", digits + 1, power);
    } else if (power < 0) {
        text_printf(text, "0.%.*s%s", -power - 1, "000", digits);
    } else if (decimal.exponent < 0) {
        text_printf(text, "%.*s.%s", power + 1, digits, digits + power + 1);
    } else {
        text_add(text, digits);
        text_repeat(text, '0', (size_t)decimal.exponent);
        text_add(text, ".0");
    }
}

int text_add_shortest_digits(Text *text, double value) {
    Decimal decimal = shortest_decimal(value);
    for (; decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    size_t before = text->length;
    text_printf(text, "%" PRIu64, decimal.digits);
    return decimal.exponent + (int)(text->length - before);
}

void text_add_float(Text *text, double value) {
    if (isnan(value)) {
        text_add(text, "nan");
        return;
    }
    if (signbit(value)) {
        text_add(text, "-");
        value = -value;
    }
    if (isinf(value))
        text_add(text, "inf");
    else if (value == 0)
        text_add(text, "0.0");
    else
        add_decimal(text, shortest_decimal(value));
}
