/*
 * Times too far off to count in nanoseconds. Up to TIME_FAR, about 146 years, a Time is exact. From
 * there on it steps through the doubles that are a number of seconds, so it keeps its order and as
 * many digits as the program's own floats have.
 */
#ifndef AWAITLAB_STATE_FAR_TIME_H
#define AWAITLAB_STATE_FAR_TIME_H

#include <float.h>
#include <stdbool.h>

#include "os/os.h"

#define TIME_FAR (INT64_C(1) << 62)

/* A positive number of seconds is at least one nanosecond. */
Time time_of_seconds(double seconds);
double time_in_seconds(Time time);

/* Whether it is the end of an infinite delay, which never comes. */
static inline bool time_is_infinite(Time time) {
    return time > TIME_FAR && time_in_seconds(time) > DBL_MAX;
}

/* A true count, which stops at the largest that fits. */
int64_t time_in_nanoseconds(Time time);

static inline Time time_after(Time time, Time delay) {
    if (delay < TIME_FAR - time)
        return time + delay;
    return time_of_seconds(time_in_seconds(time) + time_in_seconds(delay));
}

static inline Time time_between(Time earlier, Time later) {
    if (later < TIME_FAR)
        return later - earlier;
    return time_of_seconds(time_in_seconds(later) - time_in_seconds(earlier));
}

#endif
