/* The built-in functions and methods. `print`, `cancel`, `spawn`, `detach`, `drop`,
 * `pending` and `stdin` are not here: each has its own place in the tree. */
#ifndef AWAITLAB_LANG_BUILTINS_H
#define AWAITLAB_LANG_BUILTINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "lang/primitives.h"

#define ARGUMENTS_UNLIMITED UINT32_MAX

/* Which arguments are `op`s: a call written there is started by the construct, not the caller. */
typedef enum { OPS_NONE, OPS_FIRST, OPS_SECOND, OPS_ALL } OpArguments;

/* X(enum name, spelling, fewest arguments, most arguments, awaitable, ops, help) */
/* clang-format off */
#define BUILTIN_TABLE(X) \
    X(LEN,            "len",            1, 1, false, OPS_NONE,   "the length of a list, map or string") \
    X(STR,            "str",            1, 1, false, OPS_NONE,   "a value as print writes it") \
    X(INT,            "int",            1, 1, false, OPS_NONE,   "a number or string as an integer") \
    X(RANGE,          "range",          1, 3, false, OPS_NONE,   "the integers from a start up to an end, by a step") \
    X(FORMAT,         "format",         2, 2, false, OPS_NONE,   "a value as text, in a format such as `>8` or `.2f`") \
    X(CHOOSE,         "choose",         1, ARGUMENTS_UNLIMITED, false, OPS_NONE, "any one of the values; a search tries each") \
    X(SLEEP,          "sleep",          1, 2, true,  OPS_NONE,   "waits for some seconds, or until a token is cancelled") \
    X(YIELD_NOW,      "yield_now",      0, 0, true,  OPS_NONE,   "makes one trip through the scheduler") \
    X(NEVER,          "never",          0, 0, true,  OPS_NONE,   "waits on something that nothing else refers to") \
    X(IS_CANCELLED,   "is_cancelled",   0, 0, false, OPS_NONE,   "whether the task is under a persistent cancellation") \
    X(TIMEOUT,        "timeout",        2, 3, true,  OPS_SECOND, "an operation's result, or a fallback if time runs out") \
    X(JOIN,           "join",           1, ARGUMENTS_UNLIMITED, true, OPS_ALL, "the results of all operations, as a list") \
    X(RACE,           "race",           1, ARGUMENTS_UNLIMITED, true, OPS_ALL, "the first result or error of several operations") \
    X(SHIELD,         "shield",         1, 1, true,  OPS_FIRST,  "an operation, protected from the caller's cancellation") \
    X(CHANNEL,        "channel",        1, 1, false, OPS_NONE,   "the sender and receiver of a bounded queue") \
    X(MUTEX,          "mutex",          0, 0, false, OPS_NONE,   "a lock for `async with`") \
    X(EVENT,          "event",          0, 0, false, OPS_NONE,   "a one-shot signal") \
    X(SYNC_MUTEX,     "sync_mutex",     0, 0, false, OPS_NONE,   "a lock for `with`, which blocks its worker") \
    X(TOKEN,          "token",          0, 0, false, OPS_NONE,   "a token for library cancellation") \
    X(BLOCK,          "block",          1, 1, false, OPS_NONE,   "holds the worker for some seconds") \
    X(SPAWN_BLOCKING, "spawn_blocking", 1, 1, false, OPS_NONE,   "runs a function on the blocking pool, and gives its handle") \
    X(WORKER,         "worker",         0, 0, false, OPS_NONE,   "which worker this is") \
    X(FUTURE,         "future",         1, 1, true,  OPS_NONE,   "a future made from a poll function") \
    X(READY,          "ready",          1, 1, false, OPS_NONE,   "what a poll function returns with its result") \
    X(AFTER,          "after",          2, 2, false, OPS_NONE,   "calls a function after some seconds") \
    X(PROMISE,        "promise",        0, 0, false, OPS_NONE,   "a resolve function and its promise") \
    X(PIPE,           "pipe",           0, 0, false, OPS_NONE,   "the two ends of a byte stream") \
    X(LISTEN,         "listen",         1, 2, false, OPS_NONE,   "a listener on a port") \
    X(CONNECT,        "connect",        2, 2, false, OPS_NONE,   "a byte stream to a host and port") \
    X(IS_DONE,        "_is_done",       1, 1, false, OPS_NONE,   "for the library: whether a task has ended") \
    X(IS_ABANDONED,   "_is_abandoned",  1, 1, false, OPS_NONE,   "for the library: whether a wait for an event was cancelled") \
    X(START,          "_start",         3, 3, false, OPS_FIRST,  "for the library: detaches a call, perhaps at once, perhaps as a continuation") \
    X(IS_PROMISE,     "_is_promise",    1, 1, false, OPS_NONE,   "for the library: whether a value is a promise") \
    X(IS_WATCHED,     "_is_watched",    1, 1, false, OPS_NONE,   "for the library: whether a join would only add a callback to it") \
    X(RELAY,          "_relay",         1, 1, false, OPS_FIRST,  "for the library: starts a call whose end costs its waiters no turn") \
    X(LOCK_OWNER,     "_lock_owner",    0, 0, false, OPS_NONE,   "for the library: a number for this task, if a mutex knows its owner") \
    X(WAIT_NOTIFIES,  "_wait_notifies", 0, 0, false, OPS_NONE,   "for the library: whether a cancelled wait on a condition notifies another") \
    X(REQUIRE,        "_require",       2, 2, false, OPS_NONE,   "for the library: throws unless an argument is of the sort named") \
    X(NOW,            "now",            0, 0, false, OPS_NONE,   "the machine's clock, in seconds") \
    X(DUMP,           "dump",           0, 0, false, OPS_NONE,   "prints every task's state and where it waits") \
    X(BLOCK_ON,       "block_on",       1, 1, false, OPS_FIRST,  "holds the thread until an operation has its result") \
    X(SEMAPHORE,      "semaphore",      1, 2, false, OPS_NONE,   "a lock with several permits, and perhaps a bound on them") \
    X(ACTOR,          "actor",          0, 0, false, OPS_NONE,   "an actor, whose functions run one at a time between their awaits")

/* The same columns. The receiver does not count as an argument. */
#define METHOD_TABLE(X) \
    X(APPEND,    "append",    1, 1, false, OPS_NONE,  "adds an item to the end of a list") \
    X(GET,       "get",       1, 2, false, OPS_NONE,  "a map's value for a key, or a fallback") \
    X(KEYS,      "keys",      0, 0, false, OPS_NONE,  "a list of a map's keys") \
    X(VALUES,    "values",    0, 0, false, OPS_NONE,  "a list of a map's values") \
    X(ITEMS,     "items",     0, 0, false, OPS_NONE,  "a list of a map's `[key, value]` pairs") \
    X(POP,       "pop",       0, 2, false, OPS_NONE,  "takes an item out of a list, or a key's value out of a map") \
    X(SPAWN,     "spawn",     1, 1, false, OPS_FIRST, "starts a task in a group") \
    X(NEXT,      "next",      0, 0, true,  OPS_NONE,  "the next result of a group") \
    X(SEND,      "send",      1, 2, true,  OPS_NONE,  "puts a value in a channel, once it has room") \
    X(RECV,      "recv",      0, 1, true,  OPS_NONE,  "takes the next value from a channel") \
    X(CLOSE,     "close",     0, 0, false, OPS_NONE,  "closes a channel's end, a byte stream or a listener") \
    X(SET,       "set",       0, 0, false, OPS_NONE,  "signals an event") \
    X(WAIT,      "wait",      0, 1, true,  OPS_NONE,  "waits until an event is set or a token is cancelled") \
    X(CHECK,     "check",     0, 0, false, OPS_NONE,  "throws if a token is cancelled") \
    X(WAKE,      "wake",      0, 0, false, OPS_NONE,  "has a waker's future polled again") \
    X(THEN,      "then",      1, 1, false, OPS_NONE,  "calls a function with a promise's result") \
    X(ACCEPT,    "accept",    0, 0, true,  OPS_NONE,  "a listener's next connection") \
    X(READ,      "read",      1, 1, true,  OPS_NONE,  "up to so many bytes of a stream, or none at its end") \
    X(READ_LINE, "read_line", 0, 0, true,  OPS_NONE,  "a stream's next line, or none at its end") \
    X(WRITE,     "write",     1, 1, true,  OPS_NONE,  "writes a string to a stream") \
    X(PORT,      "port",      0, 0, false, OPS_NONE,  "a listener's port") \
    X(ACQUIRE,   "acquire",   0, 1, true,  OPS_NONE,  "takes a mutex, or a permit of a semaphore") \
    X(RELEASE,   "release",   0, 0, false, OPS_NONE,  "gives back a mutex or a permit")
/* clang-format on */

#define REJECT_ADVICE \
    "`resolve, p = promise()` has no reject; resolve with the error, and throw it after the await"

/* What `check` foresees, a run says in the same words. */
#define BLOCK_ON_ERROR "block_on cannot be called inside a task; write `await` instead"
#define SYNC_LOCK_WARNING \
    "the sync_mutex locked at line %u is held across this wait, which can deadlock; release it " \
    "first, or use mutex()"

#define BUILTIN_ENUMERATOR(name, ...) BUILTIN_##name,
#define PRIMITIVE_ENUMERATOR(name, ...) PRIMITIVE_##name,
typedef enum {
    BUILTIN_TABLE(BUILTIN_ENUMERATOR) PRIMITIVE_TABLE(PRIMITIVE_ENUMERATOR) BUILTIN_COUNT
} Builtin;
#undef PRIMITIVE_ENUMERATOR
#undef BUILTIN_ENUMERATOR

#define FIRST_PRIMITIVE PRIMITIVE_IS

#define METHOD_ENUMERATOR(name, ...) METHOD_##name,
typedef enum { METHOD_TABLE(METHOD_ENUMERATOR) METHOD_COUNT } Method;
#undef METHOD_ENUMERATOR

typedef struct Signature {
    const char *spelling;
    uint32_t min_arguments, max_arguments;
    bool awaitable;
    OpArguments ops;
    const char *help;
    bool is_pure; /* of a primitive */
} Signature;

/* Whether only the library can use the built-in or the library function of that name. */
static inline bool name_is_private(const char *name) {
    return name[0] == '_';
}

const Signature *builtin_signature(Builtin builtin);
const Signature *method_signature(Method method);

/* The kinds of value that `_is` and `_kind` tell apart. K(constant, spelling) */
/* clang-format off */
#define SORTS(K) \
    K(OTHER, "other") K(NONE, "none") K(BOOL, "bool") K(INT, "int") K(FLOAT, "float") \
    K(STRING, "string") K(LIST, "list") K(MAP, "map") K(RECORD, "record") K(ERROR, "error") \
    K(FUNCTION, "function") K(COROUTINE, "coroutine") K(TASK, "task") K(PROMISE, "promise") \
    K(GENERATOR, "generator") K(PENDING, "pending")
/* clang-format on */

#define SORT_ENUMERATOR(name, spelling) SORT_##name,
typedef enum { SORTS(SORT_ENUMERATOR) SORT_COUNT } Sort;
#undef SORT_ENUMERATOR

const char *sort_spelling(Sort sort);

/* A bit for each sort in a list such as "int float"; or 0 if a word is unknown. */
uint16_t sorts_named(const char *words);

/* BUILTIN_COUNT and METHOD_COUNT mean that there is none of that spelling. */
Builtin builtin_find(const char *spelling);
Method method_find(const char *spelling);

/* Whether the argument at `index`, from 0, is an `op`. */
bool signature_takes_op(const Signature *signature, size_t index);

#endif
