/* Programs from the source tree, compiled for a test. */
#ifndef AWAITLAB_TESTS_UNIT_SAMPLE_H
#define AWAITLAB_TESTS_UNIT_SAMPLE_H

#include <glob.h>

#include "compile/compile.h"

/* The build gives the full path; without it, run from the top of the tree. */
#ifndef SOURCE_ROOT
#define SOURCE_ROOT "."
#endif

typedef struct {
    Program *program;
    Bytecode *bytecode;
} Sample;

/* The full paths that match a pattern under the source tree, for globfree. There must be some. */
glob_t sample_paths(const char *pattern);

/* The program must compile. */
Sample sample_compile(const Text *text);
Sample sample_load(const char *path);
void sample_free(Sample *sample);

#endif
