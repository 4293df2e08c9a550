/* Real pipes, sockets and standard input. No call here blocks, so none meets EINTR. */
/* NOLINTNEXTLINE(*-identifier*, cert-dcl*): for accept4 and pipe2 */
#define _GNU_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "os/epoll.h"

/* A stream that is always ready has to wait after this many requests, to let other tasks run. */
enum { MOST_STREAK = 64 };

static const OsAnswer again = {.status = OS_AGAIN};

static OsAnswer failure_of(int cause) {
    switch (cause) {
    case ECONNREFUSED: return os_failure(OS_REFUSED);
    case ECONNRESET: return os_failure(OS_RESET);
    case EPIPE: return os_failure(OS_PEER_CLOSED);
    case EADDRINUSE: return os_failure(OS_PORT_IN_USE);
    case EMFILE:
    case ENFILE: return os_failure("too many open files");
    default: return os_failure(strerror(cause));
    }
}

/* Handles. */

static void close_pair(int input, int output) {
    close(input);
    if (output != input)
        close(output);
}

static OsAnswer fail_and_close(int input, int output) {
    int cause = errno;
    close_pair(input, output);
    return failure_of(cause);
}

static bool watch(const Epoll *e, int descriptor, int handle, uint32_t events) {
    struct epoll_event event = {.events = events | EPOLLET, .data.fd = handle};
    return epoll_ctl(e->epoll, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

/* Takes over the descriptors. epoll refuses a regular file with EPERM, as it is always ready. */
static OsAnswer open_handle(Epoll *e, HandleKind kind, int input, int output) {
    uint32_t events = EPOLLIN | EPOLLRDHUP | (kind == HANDLE_SOCKET ? EPOLLOUT | EPOLLPRI : 0);
    bool is_watched = watch(e, input, input, events) || (kind == HANDLE_STDIN && errno == EPERM);
    if (!is_watched || (output != input && !watch(e, output, input, EPOLLOUT)))
        return fail_and_close(input, output);
    while (e->handles.count <= (size_t)input)
        ARRAY_PUSH(e->handles, (Handle){0});
    e->handles.items[input] =
        (Handle){.output = output, .kind = kind, .readiness = OS_READABLE | OS_WRITABLE};
    return (OsAnswer){.first = input};
}

/* A descriptor has come free, so the listeners that had none try again. */
static OsAnswer close_handle(Epoll *e, int handle) {
    Handle *state = &e->handles.items[handle];
    if (state->kind == HANDLE_STDIN) /* closing a duplicate would leave it in the set */
        epoll_ctl(e->epoll, EPOLL_CTL_DEL, handle, NULL);
    close_pair(handle, state->output);
    *state = (Handle){0};
    for (size_t i = 0; i < e->starved.count; i++) {
        e->handles.items[e->starved.items[i]].is_starved = false;
        epoll_add_news(e, e->starved.items[i], OS_READABLE);
    }
    e->starved.count = 0;
    return (OsAnswer){0};
}

static bool is_ready_now(int descriptor, short events) {
    struct pollfd source = {.fd = descriptor, .events = events};
    return poll(&source, 1, 0) > 0;
}

static bool is_worth_trying(Epoll *e, int handle, OsReadiness readiness) {
    Handle *state = &e->handles.items[handle];
    if (!(state->readiness & readiness))
        return false;
    if (++state->streak < MOST_STREAK)
        return true;
    state->streak = 0;
    if (!wall_clock_runs_free(&e->clock))
        return true;
    epoll_add_news(e, handle, readiness);
    return false;
}

static OsAnswer not_ready(Handle *state, OsReadiness readiness) {
    state->readiness &= ~readiness;
    return again;
}

/* Opening. */

static OsAnswer open_stdin(Epoll *e) {
    int copy = e->has_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                            : open("/dev/null", O_RDONLY | O_CLOEXEC);
    return copy < 0 ? failure_of(errno) : open_handle(e, HANDLE_STDIN, copy, copy);
}

static OsAnswer open_pipe(Epoll *e) {
    int there[2];
    int back[2];
    if (pipe2(there, O_NONBLOCK | O_CLOEXEC) != 0)
        return failure_of(errno);
    if (pipe2(back, O_NONBLOCK | O_CLOEXEC) != 0)
        return fail_and_close(there[0], there[1]);
    OsAnswer first = open_handle(e, HANDLE_PIPE, there[0], back[1]);
    if (first.status != OS_DONE) {
        close_pair(back[0], there[1]);
        return first;
    }
    OsAnswer second = open_handle(e, HANDLE_PIPE, back[0], there[1]);
    if (second.status != OS_DONE)
        close_handle(e, there[0]);
    second.second = there[0];
    return second;
}

static void enable(int descriptor, int level, int option) {
    const int on = 1;
    setsockopt(descriptor, level, option, &on, sizeof on);
}

static OsAnswer listen_at(Epoll *e, int descriptor, const struct addrinfo *address) {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } bound = {.v6 = {0}};
    socklen_t size = sizeof bound;
    enable(descriptor, SOL_SOCKET, SO_REUSEADDR);
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(descriptor, INT32_MAX) != 0 || getsockname(descriptor, &bound.any, &size) != 0)
        return fail_and_close(descriptor, descriptor);
    OsAnswer answer = open_handle(e, HANDLE_SOCKET, descriptor, descriptor);
    answer.second = ntohs(address->ai_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
    return answer;
}

/* Leaves the cause of a failed connection in errno. */
static bool has_error(int descriptor) {
    int cause = 0;
    socklen_t size = sizeof cause;
    getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &size);
    errno = cause;
    return cause != 0;
}

/* On loopback a refusal is known at once, although connect() does not say so. */
static OsAnswer connect_to(Epoll *e, int descriptor, const struct addrinfo *address) {
    bool has_begun =
        connect(descriptor, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS;
    if (!has_begun || has_error(descriptor))
        return fail_and_close(descriptor, descriptor);
    return open_handle(e, HANDLE_SOCKET, descriptor, descriptor);
}

/* Both ends prefer IPv4, so that they agree on what a name stands for. */
static const struct addrinfo *preferred(const struct addrinfo *addresses) {
    for (const struct addrinfo *address = addresses; address; address = address->ai_next)
        if (address->ai_family == AF_INET)
            return address;
    return addresses;
}

static OsAnswer open_socket(Epoll *e, OsRequest request) {
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", (uint16_t)request.subject);
    /* RFC 6761 fixes this name, and a minimal system has no hosts file to find it in. */
    const char *host = strcmp(request.bytes, "localhost") == 0 ? "127.0.0.1" : request.bytes;
    int cause = getaddrinfo(host, port, &hints, &addresses);
    if (cause)
        return cause == EAI_SYSTEM ? failure_of(errno) : os_failure(gai_strerror(cause));

    const struct addrinfo *address = preferred(addresses);
    int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    OsAnswer answer;
    if (descriptor < 0) {
        answer = failure_of(errno);
    } else {
        enable(descriptor, IPPROTO_TCP, TCP_NODELAY); /* accepted sockets inherit it */
        answer = (request.verb == OS_LISTEN ? listen_at : connect_to)(e, descriptor, address);
    }
    freeaddrinfo(addresses);
    return answer;
}

static OsAnswer check_connected(int handle) {
    if (!is_ready_now(handle, POLLOUT))
        return again;
    return has_error(handle) ? failure_of(errno) : (OsAnswer){0};
}

/* The shortage is reported once. The connection stays in the backlog until a handle is closed. */
static OsAnswer starve(Epoll *e, int handle, int cause) {
    Handle *state = &e->handles.items[handle];
    if (state->is_starved || !is_ready_now(handle, POLLIN))
        return not_ready(state, OS_READABLE);
    state->is_starved = true;
    ARRAY_PUSH(e->starved, handle);
    return failure_of(cause);
}

static OsAnswer accept_next(Epoll *e, int handle) {
    while (is_worth_trying(e, handle, OS_READABLE)) {
        int descriptor = accept4(handle, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (descriptor >= 0)
            return open_handle(e, HANDLE_SOCKET, descriptor, descriptor);
        switch (errno) {
        case EAGAIN: return not_ready(&e->handles.items[handle], OS_READABLE);
        case EMFILE:
        case ENFILE:
        case ENOBUFS:
        case ENOMEM: return starve(e, handle, errno);
        /* accept(2): these belong to one connection, which is gone. */
        case ECONNABORTED:
        case ENETDOWN:
        case EPROTO:
        case ENOPROTOOPT:
        case EHOSTDOWN:
        case ENONET:
        case EHOSTUNREACH:
        case EOPNOTSUPP:
        case ENETUNREACH: break;
        default: return failure_of(errno);
        }
    }
    return again;
}

/* Reading and writing. */

static OsAnswer read_some(Epoll *e, int handle, size_t size) {
    Handle *state = &e->handles.items[handle];
    if (!is_worth_trying(e, handle, OS_READABLE))
        return again;
    /* Other processes share the flags of standard input, so it stays in blocking mode. */
    if (state->kind == HANDLE_STDIN && !is_ready_now(handle, POLLIN))
        return not_ready(state, OS_READABLE);
    bool is_socket = state->kind == HANDLE_SOCKET;
    ssize_t count = is_socket ? recv(handle, e->buffer, size, 0) : read(handle, e->buffer, size);
    if (count < 0)
        return errno == EAGAIN ? not_ready(state, OS_READABLE) : failure_of(errno);
    /* epoll(7): a short read has drained the socket, which saves the call that would say so. */
    if (is_socket && count > 0 && (size_t)count < size && !state->has_hung_up)
        state->readiness &= ~OS_READABLE;
    return (OsAnswer){.bytes = e->buffer, .length = (size_t)count};
}

static OsAnswer write_some(Epoll *e, int handle, const char *bytes, size_t size) {
    Handle *state = &e->handles.items[handle];
    if (!is_worth_trying(e, handle, OS_WRITABLE))
        return again;
    ssize_t count = state->kind == HANDLE_SOCKET ? send(handle, bytes, size, MSG_NOSIGNAL)
                                                 : write(state->output, bytes, size);
    if (count >= 0)
        return (OsAnswer){.first = count};
    return errno == EAGAIN ? not_ready(state, OS_WRITABLE)
                           : failure_of(errno == ECONNRESET ? EPIPE : errno);
}

OsAnswer epoll_ask_stream(Epoll *e, OsRequest request) {
    int handle = (int)request.subject;
    switch (request.verb) {
    case OS_STDIN: return open_stdin(e);
    case OS_PIPE: return open_pipe(e);
    case OS_LISTEN:
    case OS_CONNECT: return open_socket(e, request);
    case OS_CONNECTED: return check_connected(handle);
    case OS_ACCEPT: return accept_next(e, handle);
    case OS_READ: return read_some(e, handle, (size_t)request.amount);
    case OS_WRITE: return write_some(e, handle, request.bytes, (size_t)request.amount);
    default: return close_handle(e, handle);
    }
}
