/* Errors with a kind, and groups of errors. Any other value may be thrown too, and is then of the
 * kind `Error`. */
#ifndef AWAITLAB_STATE_ERRORS_H
#define AWAITLAB_STATE_ERRORS_H

#include "state/core.h"

typedef struct {
    Object object;
    uint32_t kind;         /* in the program's `error_kinds` */
    uint32_t missed_catch; /* of a group: a region whose `catch` would have taken a member, or 0 */
    Value content; /* its message; or, of a group, a list of errors of which none is a group */
} Error;

/* Takes over `content`. */
Value error_new(Heap *heap, uint32_t kind, Value content);

uint32_t error_kind_of(const Machine *m, Value thrown);

/* The exception object that a cancellation of a Python program carries, or none. */
Value error_carried(const Machine *m, Value thrown);

/* Whether it is of that kind, or of one that descends from it. */
bool error_is_a(const Machine *m, Value thrown, uint32_t kind);

/* The errors of a group, or else just `*thrown`. */
const Value *error_members(const Machine *m, const Value *thrown, uint32_t *count);

/* Whether it is a cancellation, or a group that has one. That is always the last member. */
bool error_ends_in_cancellation(const Machine *m, Value thrown);

/* Whether the error, or one of the group's, is of that kind. */
bool error_has_a(const Machine *m, Value thrown, uint32_t kind);

/* Adds the members of `thrown` to a group that nobody else holds. If `*group` is none, it makes
 * one. */
void error_group_add(Machine *m, Value *group, Value thrown);

/* Whether a catch region takes what is thrown. A plain `catch` gets a group's first error. */
bool catch_takes(Machine *m, const Region *region, Value *thrown);

#endif
