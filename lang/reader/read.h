/* The way into the readers. A build without them has absent.c in place of read.c. */
#ifndef AWAITLAB_LANG_READER_READ_H
#define AWAITLAB_LANG_READER_READ_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

/* Fills a new program from a file of Python or JavaScript, or adds errors. */
void read_foreign(const Source *source, Program *program, Diagnostics *diagnostics);

/* For tests: as if the file used every definition of its language's library. */
void read_whole_library(Program *program, Diagnostics *diagnostics);

#endif
