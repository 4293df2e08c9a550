/* What the machine needs of an operating system. */
#ifndef AWAITLAB_OS_OS_H
#define AWAITLAB_OS_OS_H

#include <stddef.h>
#include <stdint.h>

/* Nanoseconds since the start of the run. */
typedef int64_t Time;
#define TIME_SECOND INT64_C(1000000000)
#define TIME_NEVER INT64_MAX

/* The back end of the OS-IO step. */
typedef struct Os Os;
struct Os {
    /* Nothing can run: waits from `now` until `deadline` at the latest, and returns the time. */
    Time (*wait)(Os *os, Time now, Time deadline);
};

/* The back end whose clock jumps to each deadline. */
Os os_virtual(void);

/* Zeroed address space that costs memory only once it is touched. NULL if there is none. */
void *os_reserve(size_t size);
void os_unreserve(void *block, size_t size);

#endif
