/*
 * Work that can be abandoned from any depth, as with Lua's lua_pcall. This is how an allocation
 * that fails gets back to the top, so that no code in between needs an error path. Nothing is freed
 * on the way: the program is about to exit, and the library has a list of what a call allocated.
 */
#ifndef AWAITLAB_BASE_ATTEMPT_H
#define AWAITLAB_BASE_ATTEMPT_H

typedef enum {
    SETBACK_NONE,
    SETBACK_NO_MEMORY,
    SETBACK_ARENA_OUTGROWN, /* a machine needs more than Supervisor.arena_size */
    SETBACK_BUG,            /* an assertion failed */
} Setback;

/* Calls `work`, and returns why it was abandoned, if it was. Attempts may nest. */
Setback attempt(void (*work)(void *context), void *context);

/* Leaves the innermost attempt of this thread. Aborts if there is none. */
_Noreturn void attempt_abandon(Setback setback);

#endif
