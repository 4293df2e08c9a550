/* Random programs in which a few tasks share one or two of the toolkit's resources. */
#ifndef AWAITLAB_TESTS_UNIT_TOOLKIT_SAMPLE_H
#define AWAITLAB_TESTS_UNIT_TOOLKIT_SAMPLE_H

#include <stdint.h>

#include "base/text.h"

void toolkit_sample_generate(uint64_t seed, Text *out);

#endif
