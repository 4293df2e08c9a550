/* The oldest releases on which a translation runs and behaves as its profile says. */
#ifndef AWAITLAB_TRANSLATE_NEEDS_H
#define AWAITLAB_TRANSLATE_NEEDS_H

#include "translate/translate.h"

/*
 * Whether a runtime is new enough for `verify` to run the program or, given NULL, any program at
 * all. `version` is what the target's version command says, such as "Trio 0.33.0, Python 3.14.8";
 * one that cannot be read passes. On failure, it appends a reason such as "it needs Python 3.13 or
 * later for a channel, but found 3.12.1".
 */
bool needs_met(const Target *target, const Program *program, const char *version, Text *reason);

#endif
