/* join, race, timeout and shield. */
#ifndef AWAITLAB_TASKS_COMBINE_H
#define AWAITLAB_TASKS_COMBINE_H

#include "state/core.h"

/* The operands are ops, and the combinator takes them over. */
bool combine_begin(Machine *m, Strand *strand, Combinator kind, Value *operands, uint32_t count);
void combine_set_operand(Machine *m, Scope *combinator, uint32_t index, Value operand);
void combine_step(Machine *m, Strand *strand);
void combine_close(Machine *m, Strand *strand);
void combine_operand_over(Machine *m, Clause *clause);
void combine_notify(Machine *m, Clause *clause);
void clause_unlink(Machine *m, Clause *clause);
void combine_expire(Machine *m, Scope *combinator);
void combine_resume(Machine *m, Strand *strand);

/* poll.c: the arms that run inside a task. */
bool polls_in_wake_order(const Combining *combining);
uint32_t poll_options(const Machine *m, const Scope *combinator);
bool poll_next_arm(Machine *m, Scope *combinator);

/* Whether it is a join whose operands have all ended, although callbacks may have yet to say so. */
bool combine_only_awaits_callbacks(const Machine *m, const Scope *combinator);

#endif
