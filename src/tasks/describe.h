/* Who waits for what, in words. */
#ifndef AWAITLAB_TASKS_DESCRIBE_H
#define AWAITLAB_TASKS_DESCRIBE_H

#include "state/core.h"

/* Puts every unfinished strand in `strands`, each before the members of its scopes. */
void collect_strands(const Machine *m, Refs *strands);
const char *wait_description(const Machine *m, const Strand *strand, Wait wait);
void describe_wait(const Machine *m, Text *out, const Strand *strand);

/* "main" or "fetch#2". */
void strand_add_name(const Machine *m, Text *out, const Strand *strand);
void describe_party(const Machine *m, Text *out, uint32_t routine, uint32_t id);
void describe_tasks(Machine *m, Text *out, size_t most);

#endif
