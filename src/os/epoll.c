/* The real back end. One edge-triggered epoll set has the streams, a timerfd and Ctrl-C. */
#include "os/epoll.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/memory.h"

enum { MOST_EVENTS = 1024 };

/* How long a machine that is never idle goes without looking for events. */
#define POLL_INTERVAL (TIME_SECOND / 1000)

void epoll_add_news(Epoll *e, int handle, unsigned readiness) {
    ARRAY_PUSH(e->news, (News){handle, (uint8_t)readiness});
}

static OsAnswer next_news(Epoll *e) {
    if (e->news_given == e->news.count) {
        e->news_given = e->news.count = 0;
        return (OsAnswer){.status = OS_AGAIN};
    }
    News news = e->news.items[e->news_given++];
    e->handles.items[news.handle].readiness |= news.readiness;
    e->handles.items[news.handle].streak = 0;
    return (OsAnswer){.first = news.handle, .second = news.readiness};
}

/* An error or a hang-up is found by trying, so it counts as readiness. */
static void note_event(Epoll *e, int handle, uint32_t events) {
    bool is_over = events & (EPOLLERR | EPOLLHUP);
    e->handles.items[handle].has_hung_up |= is_over || events & (EPOLLRDHUP | EPOLLPRI);
    epoll_add_news(e, handle,
                   (is_over || events & (EPOLLIN | EPOLLRDHUP) ? OS_READABLE : 0) |
                       (is_over || events & EPOLLOUT ? OS_WRITABLE : 0));
}

/* Returns whether Ctrl-C is among the events. EINTR is a wait with no events. */
static bool collect_events(Epoll *e, int timeout) {
    struct epoll_event events[MOST_EVENTS];
    bool is_interrupted = false;
    int count = epoll_wait(e->epoll, events, MOST_EVENTS, timeout);
    for (int i = 0; i < count; i++) {
        if (events[i].data.fd == e->timer)
            e->armed = 0;
        else if (events[i].data.fd == e->interrupt.heard)
            is_interrupted = true;
        else
            note_event(e, events[i].data.fd, events[i].events);
    }
    return is_interrupted;
}

/* Setting a timerfd also clears it, so it is never read. One that rings too soon does no harm. */
static void arm_timer(Epoll *e, int64_t when) {
    if (e->armed && e->armed <= when)
        return;
    struct itimerspec setting = {.it_value = {when / TIME_SECOND, when % TIME_SECOND}};
    timerfd_settime(e->timer, TFD_TIMER_ABSTIME, &setting, NULL);
    e->armed = when;
}

static bool block_until(Epoll *e, Time deadline) {
    if (deadline != TIME_NEVER)
        arm_timer(e, wall_clock_when(&e->clock, deadline));
    return collect_events(e, -1);
}

static OsAnswer wait_for_events(Epoll *e, Time now, Time deadline) {
    bool is_held = !wall_clock_runs_free(&e->clock);
    bool may_block = deadline > now && e->news.count == 0;
    OsAnswer answer = {.first = now};

    /* On a clock that is held, what the program has sent to itself arrives in no time. */
    if (is_held || !may_block)
        answer.second = collect_events(e, 0);
    bool blocks = may_block && !answer.second && e->news.count == 0;
    if (blocks)
        answer.second = block_until(e, deadline);
    if (blocks || !is_held)
        answer.first = wall_clock_read(&e->clock);
    if (is_held && answer.first > deadline)
        answer.first = deadline;
    e->next_poll = monotonic_now() + POLL_INTERVAL;
    return answer;
}

static bool poll_is_due(Epoll *e) {
    int64_t now = monotonic_now();
    if (now < e->next_poll)
        return false;
    e->next_poll = now + POLL_INTERVAL;
    return wall_clock_runs_free(&e->clock);
}

static OsAnswer ask(Os *os, OsRequest request) {
    Epoll *e = (Epoll *)os;
    switch (request.verb) {
    case OS_CLOCK: return (OsAnswer){.first = wall_clock_stamp(&e->clock, request.subject)};
    case OS_BUSY: return (OsAnswer){.status = poll_is_due(e) ? OS_DONE : OS_AGAIN};
    case OS_WAIT: return wait_for_events(e, request.subject, request.amount);
    case OS_READY: return next_news(e);
    default: return epoll_ask_stream(e, request);
    }
}

static void free_epoll(Epoll *e) {
    int cause = errno;
    close(e->timer);
    close(e->epoll);
    ARRAY_FREE(e->handles);
    ARRAY_FREE(e->starved);
    ARRAY_FREE(e->news);
    free(e);
    errno = cause;
}

static void destroy(Os *os) {
    Epoll *e = (Epoll *)os;
    for (size_t i = 0; i < e->handles.count; i++)
        if (e->handles.items[i].kind != HANDLE_FREE)
            epoll_ask_stream(e, (OsRequest){.verb = OS_CLOSE, .subject = (int64_t)i});
    interrupt_watch_stop(&e->interrupt);
    free_epoll(e);
}

/* The usual soft limit of 1,024 exists for the sake of select(). */
static void allow_many_descriptors(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max < OS_MOST_HANDLES ? limit.rlim_max : OS_MOST_HANDLES;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static bool watch_input(const Epoll *e, int descriptor) {
    struct epoll_event event = {.events = EPOLLIN | EPOLLET, .data.fd = descriptor};
    return epoll_ctl(e->epoll, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

static bool is_open_for_reading(int descriptor) {
    int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && (flags & O_ACCMODE) != O_WRONLY;
}

Os *os_epoll(double scale) {
    allow_many_descriptors();
    signal(SIGPIPE, SIG_IGN); /* a pipe has no MSG_NOSIGNAL */
    Epoll *e = memory_alloc(sizeof *e);
    e->os = (Os){.ask = ask, .destroy = destroy};
    e->has_stdin = is_open_for_reading(STDIN_FILENO);
    e->epoll = epoll_create1(EPOLL_CLOEXEC);
    e->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (e->epoll >= 0 && e->timer >= 0 && interrupt_watch_start(&e->interrupt)) {
        e->clock = wall_clock_start(scale);
        if (watch_input(e, e->timer) && watch_input(e, e->interrupt.heard))
            return &e->os;
        interrupt_watch_stop(&e->interrupt);
    }
    free_epoll(e);
    return NULL;
}
