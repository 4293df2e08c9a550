#include "state/far_time.h"

#include <math.h>
#include <string.h>

static const double FAR_SECONDS = (double)TIME_FAR / (double)TIME_SECOND;

/* Positive doubles are in the order of their bits. */
static int64_t bits_of(double real) {
    int64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

Time time_of_seconds(double seconds) {
    if (seconds >= FAR_SECONDS)
        return TIME_FAR + (bits_of(seconds) - bits_of(FAR_SECONDS));
    double nanoseconds = seconds * (double)TIME_SECOND;
    return nanoseconds > 1 ? llround(nanoseconds) : seconds > 0;
}

double time_in_seconds(Time time) {
    if (time < TIME_FAR)
        return (double)time / (double)TIME_SECOND;
    int64_t bits = bits_of(FAR_SECONDS) + (time - TIME_FAR);
    double seconds;
    memcpy(&seconds, &bits, sizeof seconds);
    return seconds;
}

int64_t time_in_nanoseconds(Time time) {
    if (time < TIME_FAR)
        return time;
    double nanoseconds = time_in_seconds(time) * (double)TIME_SECOND;
    return nanoseconds < (double)INT64_MAX ? (int64_t)nanoseconds : INT64_MAX;
}
