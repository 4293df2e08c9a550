/* The inside of the epoll back end. */
#ifndef AWAITLAB_OS_EPOLL_H
#define AWAITLAB_OS_EPOLL_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

#include "base/array.h"
#include "os/os.h"

/* epoll_clock.c: the program's clock, in terms of the monotonic one. */

typedef struct {
    double scale;
    int64_t origin;    /* the monotonic time at which the program's clock read 0 */
    int64_t first_cpu; /* the processor time used before the run */
    int64_t held;      /* for how long the clock has been held back */
    bool runs_free;    /* it will be held back no more */
} WallClock;

int64_t monotonic_now(void);
WallClock wall_clock_start(double scale);

/* Whether computation has begun to take time. */
bool wall_clock_runs_free(WallClock *clock);

/* The time from which a delay that starts at the machine's time `now` has to be counted. */
Time wall_clock_stamp(WallClock *clock, Time now);
Time wall_clock_read(const WallClock *clock);

/* The first monotonic time at which the clock reads at least `time`. */
int64_t wall_clock_when(const WallClock *clock, Time time);

/* epoll_interrupt.c: Ctrl-C. The first makes `heard` readable, and the second ends the process. */

typedef struct {
    int signals, heard, quit;
    pthread_t thread;
    sigset_t old_mask;
} InterruptWatch;

/* Returns false, with errno set and nothing left to stop, on a failure. */
bool interrupt_watch_start(InterruptWatch *watch);
void interrupt_watch_stop(InterruptWatch *watch);

/* epoll.c and epoll_streams.c */

typedef enum { HANDLE_FREE, HANDLE_SOCKET, HANDLE_PIPE, HANDLE_STDIN } HandleKind;

/* A handle is the number of the descriptor that it reads from. */
typedef struct {
    int output; /* the descriptor that it writes to */
    uint8_t kind;
    uint8_t readiness; /* what is worth trying; epoll reports only changes */
    uint8_t streak;    /* requests that it has been granted since its last news */
    bool has_hung_up;
    bool is_starved; /* a listener that found no descriptor for a connection */
} Handle;

typedef struct {
    int handle;
    uint8_t readiness;
} News;

typedef struct {
    Os os;
    int epoll, timer;
    int64_t armed;     /* when the timer rings, or 0 */
    int64_t next_poll; /* when a busy machine should look for events */
    WallClock clock;
    InterruptWatch interrupt;
    bool has_stdin;
    ARRAY(Handle) handles;
    ARRAY(int) starved;
    ARRAY(News) news;
    size_t news_given;
    char buffer[OS_MOST_READ];
} Epoll;

/* Has the next wait report the handle. */
void epoll_add_news(Epoll *e, int handle, unsigned readiness);

/* Answers every request from OS_STDIN on. */
OsAnswer epoll_ask_stream(Epoll *e, OsRequest request);

#endif
