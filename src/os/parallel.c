#include "os/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    ParallelJob job;
    void *context;
    size_t count;
    atomic_size_t next_index, next_thread;
} Work;

size_t parallel_threads(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (cores < 1)
        return 1;
    return cores < PARALLEL_MAX_THREADS ? (size_t)cores : PARALLEL_MAX_THREADS;
}

static void take_jobs(Work *work, size_t thread) {
    for (size_t index = work->next_index++; index < work->count; index = work->next_index++)
        work->job(work->context, thread, index);
}

static void *help(void *shared) {
    Work *work = shared;
    take_jobs(work, work->next_thread++);
    return NULL;
}

/* The caller works too, so a thread that cannot be started costs only time. */
void parallel_for_threads(size_t threads, size_t count, ParallelJob job, void *context) {
    Work work = {.job = job, .context = context, .count = count, .next_thread = 1};
    pthread_t others[PARALLEL_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < threads && started + 1 < count &&
           pthread_create(&others[started], NULL, help, &work) == 0)
        started++;
    take_jobs(&work, 0);
    while (started > 0)
        pthread_join(others[--started], NULL);
}

void parallel_for(size_t count, ParallelJob job, void *context) {
    parallel_for_threads(parallel_threads(), count, job, context);
}
