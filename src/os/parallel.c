#include "os/parallel.h"

#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/attempt.h"
#include "base/supervisor.h"

typedef struct {
    ParallelJob job;
    void *context;
    size_t count;
    atomic_size_t next_index, next_thread;
    _Atomic Setback setback;

    /* The caller's, which the other threads take on. */
    Supervisor *supervisor;
    locale_t locale;
} Work;

typedef struct {
    Work *work;
    size_t thread;
} Share;

size_t parallel_threads(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (cores < 1)
        return 1;
    return cores < PARALLEL_MAX_THREADS ? (size_t)cores : PARALLEL_MAX_THREADS;
}

static void take_jobs(void *context) {
    const Share *share = context;
    Work *work = share->work;
    for (size_t index = work->next_index++; index < work->count; index = work->next_index++)
        work->job(work->context, share->thread, index);
}

static void attempt_jobs(Work *work, size_t thread) {
    Setback setback = attempt(take_jobs, &(Share){work, thread});
    if (setback != SETBACK_NONE) {
        work->setback = setback;
        work->next_index = work->count;
    }
}

static void *help(void *shared) {
    Work *work = shared;
    supervisor_set(work->supervisor);
    uselocale(work->locale);
    attempt_jobs(work, work->next_thread++);
    return NULL;
}

/* The caller works too, so a thread that cannot be started costs only time. */
void parallel_for_threads(size_t threads, size_t count, ParallelJob job, void *context) {
    Work work = {.job = job,
                 .context = context,
                 .count = count,
                 .next_thread = 1,
                 .supervisor = supervisor_get(),
                 .locale = uselocale((locale_t)0)};
    if (work.supervisor && work.supervisor->threads < threads)
        threads = work.supervisor->threads;
    pthread_t others[PARALLEL_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < threads && started + 1 < count &&
           pthread_create(&others[started], NULL, help, &work) == 0)
        started++;
    attempt_jobs(&work, 0);
    while (started > 0)
        pthread_join(others[--started], NULL);
    if (work.setback != SETBACK_NONE)
        attempt_abandon(work.setback);
}

void parallel_for(size_t count, ParallelJob job, void *context) {
    parallel_for_threads(parallel_threads(), count, job, context);
}
