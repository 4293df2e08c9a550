/*
 * In the model, a short computation takes no time. So that a small program keeps the model's order
 * of timers however busy the computer is, the clock is held back while the program computes. Once
 * that would matter, the clock runs free for good.
 */
#include <math.h>
#include <time.h>

#include "os/epoll.h"

#define MOST_FREE_COMPUTATION (TIME_SECOND / 25)
#define MOST_HELD TIME_SECOND

/* Far enough to be never, and near enough not to overflow. */
#define FAR_FUTURE 4e18

static int64_t nanoseconds_of(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * TIME_SECOND + time.tv_nsec;
}

int64_t monotonic_now(void) {
    return nanoseconds_of(CLOCK_MONOTONIC);
}

WallClock wall_clock_start(double scale) {
    return (WallClock){.scale = scale,
                       .origin = monotonic_now(),
                       .first_cpu = nanoseconds_of(CLOCK_THREAD_CPUTIME_ID)};
}

bool wall_clock_runs_free(WallClock *clock) {
    clock->runs_free = clock->runs_free || nanoseconds_of(CLOCK_THREAD_CPUTIME_ID) >
                                               clock->first_cpu + MOST_FREE_COMPUTATION;
    return clock->runs_free;
}

Time wall_clock_read(const WallClock *clock) {
    return (Time)fmin((double)(monotonic_now() - clock->origin) / clock->scale, FAR_FUTURE);
}

int64_t wall_clock_when(const WallClock *clock, Time time) {
    return clock->origin + (int64_t)fmin(ceil((double)time * clock->scale), FAR_FUTURE);
}

Time wall_clock_stamp(WallClock *clock, Time now) {
    if (!wall_clock_runs_free(clock)) {
        int64_t lag = monotonic_now() - wall_clock_when(clock, now);
        clock->runs_free = clock->held + lag > MOST_HELD;
        if (!clock->runs_free) {
            clock->held += lag;
            clock->origin += lag;
            return now;
        }
    }
    return wall_clock_read(clock);
}
