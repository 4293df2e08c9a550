/*
 * What the machine needs of an operating system. Everything that differs between two real runs is
 * the answer to a request, so a list of the answers replays a run.
 */
#ifndef AWAITLAB_OS_OS_H
#define AWAITLAB_OS_OS_H

#include <stddef.h>
#include <stdint.h>

/* Nanoseconds since the start of the run. */
typedef int64_t Time;
#define TIME_SECOND INT64_C(1000000000)
#define TIME_NEVER INT64_MAX

/* V(constant, its name in a recording). Each comment has the request, then the answer. */
/* clang-format off */
#define OS_VERBS(V) \
    V(CLOCK, "clock")         /* the machine's time; the time now */ \
    V(BUSY, "busy")           /* asked between tasks; done if it is time to look for events */ \
    V(WAIT, "wait")           /* the machine's time and a deadline; the time, and 1 for Ctrl-C */ \
    V(READY, "ready")         /* after a wait; the next handle with news, and its OsReadiness */ \
    V(STDIN, "stdin")         /* nothing; a handle */ \
    V(PIPE, "pipe")           /* nothing; two handles, each of which reads what the other writes */ \
    V(LISTEN, "listen")       /* a port and a host; a handle and its port */ \
    V(CONNECT, "connect")     /* a port and a host; a handle */ \
    V(CONNECTED, "connected") /* a handle; done once its connection is made */ \
    V(ACCEPT, "accept")       /* a listener's handle; a handle */ \
    V(READ, "read")           /* a handle and a size; up to so many bytes, or none at the end */ \
    V(WRITE, "write")         /* a handle, a size and bytes; how many were taken */ \
    V(CLOSE, "close")         /* a handle; nothing */
/* clang-format on */

#define OS_VERB_CONSTANT(constant, name) OS_##constant,
typedef enum { OS_VERBS(OS_VERB_CONSTANT) OS_VERB_COUNT } OsVerb;

typedef enum { OS_READABLE = 1, OS_WRITABLE = 2 } OsReadiness;

enum { OS_MOST_READ = 1 << 15, OS_MOST_HANDLES = 1 << 24 };

typedef struct {
    OsVerb verb;
    int64_t subject, amount;
    const char *bytes; /* a host ends with a NUL */
} OsRequest;

typedef enum {
    OS_DONE,
    OS_AGAIN,  /* not yet: a later wait will name the handle */
    OS_FAILED, /* the bytes say why */
    OS_BROKEN, /* the run cannot go on, and whoever made the Os knows why */
} OsStatus;

typedef struct {
    OsStatus status;
    int64_t first, second;
    const char *bytes; /* valid until the next request */
    size_t length;
} OsAnswer;

/* The failures that every back end words alike. */
#define OS_REFUSED "the connection was refused"
#define OS_RESET "the connection was reset"
#define OS_PEER_CLOSED "the other end is closed"
#define OS_PORT_IN_USE "the port is in use"

OsAnswer os_failure(const char *cause);

/* No request but a wait blocks, except to look up a host's name. */
typedef struct Os Os;
struct Os {
    OsAnswer (*ask)(Os *os, OsRequest request);
    void (*destroy)(Os *os);
};

/* The real system, where a second of the program lasts `scale` seconds. It takes over SIGINT
 * and SIGPIPE. Returns NULL, with errno set, on a failure. Only in a build with HAVE_EPOLL. */
Os *os_epoll(double scale);

/* Zeroed address space that costs memory only once it is touched. NULL if there is none. */
void *os_reserve(size_t size);
void os_unreserve(void *block, size_t size);

#endif
