/* Compiles a resolved tree to bytecode, which serves every profile. */
#ifndef AWAITLAB_COMPILE_COMPILE_H
#define AWAITLAB_COMPILE_COMPILE_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

typedef struct Bytecode Bytecode;

/* Returns NULL after reporting an error. The program must outlive the bytecode. */
Bytecode *compile_program(const Program *program, Diagnostics *diagnostics);

/* Accepts NULL. */
void bytecode_free(Bytecode *bytecode);

#endif
