/* Seeded programs that mix every construct of the language, at random. */
#ifndef AWAITLAB_TESTS_UNIT_MIXED_SAMPLE_H
#define AWAITLAB_TESTS_UNIT_MIXED_SAMPLE_H

#include <stdint.h>

#include "base/text.h"

/* Appends a program that compiles. It may fail, deadlock or misuse what it has. */
void mixed_sample_generate(uint64_t seed, Text *out);

#endif
