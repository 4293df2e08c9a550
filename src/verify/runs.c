#include "verify/runs.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "os/process.h"
#include "verify/record.h"

/* Starting is what takes processor time, so few processes may do it at once. */
enum { MAX_ATTEMPTS = 10, MAX_STARTING = 2, SHOWN_ERROR_OUTPUT = 2000 };

/* A late run is repeated twice as slowly. So are all that follow, once a quarter are late. */
enum { MAX_SLOWDOWN = 8, STRAIN_OF_LATE_RUN = 3, MAX_STRAIN = 12 };

static const Time HEARTBEAT = TIME_SECOND / 100;
static const Time STARTUP_LIMIT = 120 * TIME_SECOND;
static const Time RUN_LIMIT = 30 * TIME_SECOND; /* beyond a few times the usual run's length */
static const Time QUIET_UNTIL_DEADLOCK = TIME_SECOND;

typedef struct {
    uint32_t trial, attempt, slowdown;
} Run;

/* A process, with the runs that it makes one after another. */
typedef struct {
    Process process;
    ARRAY(Run) runs;
    size_t current, bytes_read;
    Record record;
    Time began; /* the current run, or else the wait for it */
    Time stall; /* the longest time during it for which the machine kept us waiting too */
} Job;

typedef struct {
    Runtime *runtime;
    Trial *const *trials;
    ARRAY(Run) queue;
    size_t next; /* in `queue` */
    ARRAY(Job) jobs;
    uint32_t strain;
    Text *error;
} Runs;

static double scale_of(const Runs *runs, Run run) {
    return runs->trials[run.trial]->scale * run.slowdown;
}

static Run next_run(const Runs *runs) {
    Run run = runs->queue.items[runs->next];
    if (run.slowdown < runs->runtime->slowdown)
        run.slowdown = runs->runtime->slowdown;
    return run;
}

static bool start_process(const Runs *runs, Job *job) {
    Text numbers = {0};
    text_printf(&numbers, "%.9g%c", scale_of(runs, job->runs.items[0]), '\0');
    for (size_t i = 0; i < job->runs.count; i++)
        text_printf(&numbers, "%u%c", job->runs.items[i].trial, '\0');
    ARRAY(const char *) words = {0};
    for (const char *const *word = runs->runtime->target->toolchain->run; *word; word++)
        ARRAY_PUSH(words, *word);
    for (size_t at = 0; at < numbers.length; at += strlen(numbers.bytes + at) + 1)
        ARRAY_PUSH(words, numbers.bytes + at);
    ARRAY_PUSH(words, NULL);
    bool started = process_start(&job->process, words.items, runs->runtime->folder.bytes, false);
    if (!started)
        text_printf(runs->error, "cannot start %s: %s", words.items[0], strerror(errno));
    ARRAY_FREE(words);
    text_free(&numbers);
    return started;
}

/* A process takes several runs only when there are too many for each to have its own. */
static void start_job(Runs *runs) {
    size_t share =
        1 + (runs->queue.count - runs->next + runs->jobs.count - 1) / runs->runtime->jobs;
    size_t most = runs->runtime->target->toolchain->runs_per_process;
    double scale = scale_of(runs, next_run(runs));
    Job job = {.began = process_clock()};
    do {
        ARRAY_PUSH(job.runs, next_run(runs));
        runs->next++;
    } while (job.runs.count < share && job.runs.count < most && runs->next < runs->queue.count &&
             scale_of(runs, next_run(runs)) == scale);
    if (start_process(runs, &job))
        ARRAY_PUSH(runs->jobs, job);
    else
        ARRAY_FREE(job.runs);
}

static void start_jobs(Runs *runs) {
    size_t starting = 0;
    for (size_t i = 0; i < runs->jobs.count; i++)
        starting += runs->jobs.items[i].bytes_read == 0;
    for (; starting < MAX_STARTING && runs->jobs.count < runs->runtime->jobs &&
           runs->next < runs->queue.count && runs->error->length == 0;
         starting++)
        start_job(runs);
}

static uint32_t doubled(uint32_t slowdown) {
    return slowdown < MAX_SLOWDOWN ? 2 * slowdown : slowdown;
}

static void adapt_pace(Runs *runs, Run run, bool was_delayed) {
    if (run.slowdown != runs->runtime->slowdown)
        return;
    runs->strain =
        was_delayed ? runs->strain + STRAIN_OF_LATE_RUN : runs->strain - (runs->strain > 0);
    if (runs->strain > MAX_STRAIN) {
        runs->runtime->slowdown = doubled(runs->runtime->slowdown);
        runs->strain = 0;
    }
}

/* A stall much shorter than a tick shows in the records, if it held up the run at all. */
static bool was_delayed(const Job *job) {
    Time tolerance = record_tolerance(&job->record);
    return job->record.outcome.ending != ENDING_LIMIT &&
           (job->record.worst_delay >= tolerance || job->stall * 2 / 3 >= tolerance);
}

/* Counts the current run, or queues it again. `doubtful` asks for one repeat in any case. */
static void finish_run(Runs *runs, Job *job, bool doubtful) {
    Run run = job->runs.items[job->current++];
    Trial *trial = runs->trials[run.trial];
    bool is_delayed = was_delayed(job);
    bool is_late = is_delayed || (trial->ties_are_ordered && job->record.has_slow_tie &&
                                  run.attempt + 1 < MAX_ATTEMPTS);
    adapt_pace(runs, run, is_delayed);
    trial->late_runs += is_late;
    run.slowdown = is_delayed ? doubled(run.slowdown) : run.slowdown;
    if (!is_late && !(doubtful && run.attempt == 0))
        trial_add_runs(trial, &job->record.outcome, 1);
    else if (++run.attempt < MAX_ATTEMPTS)
        ARRAY_PUSH(runs->queue, run);
    else if (trial->trouble.length == 0)
        text_printf(&trial->trouble, "a run was late %d times in a row", MAX_ATTEMPTS);
    record_free(&job->record);
    job->began = process_clock();
    job->stall = 0;
}

static void read_records(Runs *runs, Job *job) {
    const Text *output = &job->process.output[0];
    while (job->current < job->runs.count) {
        bool had_begun = job->record.has_begun;
        job->bytes_read += record_read(&job->record, text_string(output) + job->bytes_read,
                                       output->length - job->bytes_read);
        if (job->record.has_begun && !had_begun) {
            job->began = process_clock();
            job->stall = 0;
        }
        if (job->record.outcome.ending == ENDING_NONE)
            return;
        finish_run(runs, job, false);
    }
}

/* How a run that has begun, and has not reported its end, is over; or ENDING_NONE. */
static Ending unreported_ending(const Runs *runs, const Job *job) {
    Run run = job->runs.items[job->current];
    Time age = process_clock() - job->began;
    double usual = runs->trials[run.trial]->duration * scale_of(runs, run) * TIME_SECOND;
    if (job->process.overflowed || (double)(age - RUN_LIMIT) > 4 * usual)
        return ENDING_LIMIT;
    if (process_is_done(&job->process))
        return ENDING_ERROR;
    Time quiet = age - record_horizon(&job->record);
    return quiet > QUIET_UNTIL_DEADLOCK * (run.attempt ? 3 : 1) ? ENDING_DEADLOCK : ENDING_NONE;
}

/* Returns whether the job is over. */
static bool advance(Runs *runs, Job *job) {
    read_records(runs, job);
    if (job->current == job->runs.count)
        return true;
    const char *said = text_string(&job->process.output[1]);
    if (!job->record.has_begun) {
        if (!process_is_done(&job->process) && process_clock() - job->began < STARTUP_LIMIT)
            return false;
        if (runs->error->length == 0)
            text_printf(runs->error, "the translated program did not start:\n%.*s",
                        SHOWN_ERROR_OUTPUT, said);
        return true;
    }
    Outcome *outcome = &job->record.outcome;
    Ending ending = outcome->ending = unreported_ending(runs, job);
    if (ending == ENDING_NONE)
        return false;
    said += strspn(said, "\n");
    if (ending == ENDING_ERROR)
        text_printf(&outcome->error, "the process died: %.*s", (int)strcspn(said, "\n"), said);
    finish_run(runs, job, ending == ENDING_DEADLOCK);
    for (size_t i = job->current; i < job->runs.count; i++)
        ARRAY_PUSH(runs->queue, job->runs.items[i]);
    return true;
}

static void end_job(Runs *runs, size_t index) {
    Job *job = &runs->jobs.items[index];
    process_end(&job->process);
    record_free(&job->record);
    ARRAY_FREE(job->runs);
    *job = runs->jobs.items[--runs->jobs.count];
}

/* A pause of the whole machine, as under a processor quota, may last a whole number of ticks and so
 * escape the records. It shows as a wait of ours that took too long. */
static void watch_jobs(Runs *runs, Time *last_beat) {
    Process *processes[RUNTIME_MAX_JOBS];
    for (size_t i = 0; i < runs->jobs.count; i++)
        processes[i] = &runs->jobs.items[i].process;
    process_collect(processes, runs->jobs.count, HEARTBEAT);
    Time now = process_clock(), stall = now - *last_beat - HEARTBEAT;
    *last_beat = now;
    for (size_t i = runs->jobs.count; i-- > 0;) {
        Job *job = &runs->jobs.items[i];
        job->stall = stall > job->stall ? stall : job->stall;
        if (advance(runs, job))
            end_job(runs, i);
    }
}

bool runs_perform(Runtime *runtime, Trial *const *trials, size_t count, Text *error) {
    Runs runs = {.runtime = runtime, .trials = trials, .error = error};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t run = trials[i]->runs; run < trials[i]->runs_wanted; run++)
            ARRAY_PUSH(runs.queue, (Run){.trial = i});
    Time last_beat = process_clock();
    while (error->length == 0 && (runs.next < runs.queue.count || runs.jobs.count > 0)) {
        start_jobs(&runs);
        watch_jobs(&runs, &last_beat);
        if (process_interrupted())
            text_add(error, "interrupted");
    }
    while (runs.jobs.count > 0)
        end_job(&runs, 0);
    if (runtime->slowdown > 1) /* the machine may be quieter for the next batch */
        runtime->slowdown /= 2;
    ARRAY_FREE(runs.queue);
    ARRAY_FREE(runs.jobs);
    return error->length == 0;
}
