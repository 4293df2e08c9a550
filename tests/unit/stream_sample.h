/* Random programs in which a few tasks share the two ends of a pipe or a connection. */
#ifndef AWAITLAB_TESTS_UNIT_STREAM_SAMPLE_H
#define AWAITLAB_TESTS_UNIT_STREAM_SAMPLE_H

#include <stdint.h>

#include "base/text.h"

/* The program closes its streams in the end, so it never waits for the world outside. */
void stream_sample_generate(uint64_t seed, Text *out);

#endif
