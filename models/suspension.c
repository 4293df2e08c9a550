/*
 * Suspension: whether an await is sure to give way.
 *
 * `await t`, where t has ended, lets other tasks run first under static suspension, as in
 * JavaScript. Under dynamic suspension it goes straight on.
 *
 * Where it acts:
 *   tasks/strand.c         an await of a finished task, or a send or lock that need not wait
 *   toolkit/task.c         the return from an awaited call
 *   tasks/combine.c        an operand that has ended before it is watched
 *   toolkit/callback.c     `then` on a settled promise
 *   toolkit/future.c       a future that is ready at its first poll
 *   toolkit/generator.c    a `yield`
 *   toolkit/stream.c       a read or write that need not wait
 *   interpreter/op_library.c   the callbacks of the built-in library
 *   machine/apply.c        tells the fast paths
 *   state/core.h           whether the loop is JavaScript's queue of promise jobs
 */
#include "models/rules.h"

void resolve_suspension(Rules *rules, const Settings *settings) {
    rules->suspension.on_finished =
        settings->suspension == SUSPENSION_STATIC ? FINISHED_GIVES_WAY : FINISHED_GOES_ON;
}
