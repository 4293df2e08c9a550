/*
 * Eagerness: what a call of an async function does.
 *
 * After `f()`, a lazy design has run none of f, an eager one has run f to its first suspension,
 * and a semi-eager one has queued f as a task.
 *
 * Where it acts:
 *   toolkit/task.c         a call, an awaited call, `spawn` and `detach`
 *   toolkit/group.c        a spawn into a group
 *   tasks/combine.c        an operand that is given a task of its own
 *   tasks/strand.c         a task that starts inside a block_on
 *   machine/machine.c      gives such a task a pool to run on
 *   toolkit/callback.c     an async callback of `then`
 *   toolkit/runtime.c      the call in a nested block_on
 *   toolkit/generator.c    the start of a generator's clean-up
 *   interpreter/op_library.c  whether a sleep that is due counts as done
 *   interpreter/primitive_python.c  whether gather() is asyncio's own, or a join
 *   machine/apply.c        an async callback of `after`; it also tells the fast paths
 */
#include "models/rules.h"

static Decision on_spawn(const Settings *settings) {
    if (settings->eagerness == EAGERNESS_EAGER)
        return SPAWN_STARTS;
    return settings->spawn_start == SPAWN_AT_ONCE ? SPAWN_STARTS_EARLY : SPAWN_QUEUES;
}

void resolve_eagerness(Rules *rules, const Settings *settings) {
    static const Decision calls[] = {[EAGERNESS_LAZY] = CALL_MAKES_COROUTINE,
                                     [EAGERNESS_EAGER] = CALL_STARTS_TASK,
                                     [EAGERNESS_SEMI_EAGER] = CALL_QUEUES_TASK};
    rules->eagerness.on_call = calls[settings->eagerness];
    rules->eagerness.on_awaited_call =
        settings->eagerness == EAGERNESS_EAGER ? AWAITED_CALL_IS_TASK : AWAITED_CALL_INLINE;
    rules->eagerness.on_spawn = on_spawn(settings);
}
