/* Spreads independent jobs over the processor's cores. */
#ifndef AWAITLAB_OS_PARALLEL_H
#define AWAITLAB_OS_PARALLEL_H

#include <stddef.h>

enum { PARALLEL_MAX_THREADS = 64 };

/* From 1 to PARALLEL_MAX_THREADS. */
size_t parallel_threads(void);

/* `thread` is below parallel_threads(), and no two jobs that run at once have the same. */
typedef void (*ParallelJob)(void *context, size_t thread, size_t index);

/* Calls `job` once for each index below `count`, in no fixed order, and waits for all of them.
 * If a job is abandoned (see base/attempt.h), so is the caller, once the other threads have ended.
 */
void parallel_for(size_t count, ParallelJob job, void *context);

/* The same on at most `threads` threads, of which the caller is thread 0. */
void parallel_for_threads(size_t threads, size_t count, ParallelJob job, void *context);

#endif
