/* The orders that a state's key keeps, and an order for tasks that have none. */
#include <stdlib.h>

#include "base/memory.h"
#include "machine/key.h"
#include "machine/key_walk.h"
#include "scheduler/scheduler.h"

/* Tied jobs share a rank. The entry's place means nothing while it has a thread of its own. */
static void rank_jobs(KeyWalk *walk, const Link *ring, uint32_t rank, bool is_ordered) {
    RING_FOR_EACH(link, &walk->m->heap, ring) {
        const Object *job = job_of(link);
        if (!walk->m->rules.scheduler.in_turns && needs_entry_thread(walk->m, job))
            continue;
        if (is_ordered && !(job->flags & JOB_TIED))
            rank += 2;
        mark_of(walk, ref_of(walk->m, job))->place = rank;
    }
}

static int compare_ranked(const void *a, const void *b) {
    const Ranked *x = a;
    const Ranked *y = b;
    if (x->major != y->major)
        return x->major < y->major ? -1 : 1;
    return (x->minor > y->minor) - (x->minor < y->minor);
}

static void sort_ranked(KeyWalk *walk) {
    if (walk->ranked.count > 1)
        qsort(walk->ranked.items, walk->ranked.count, sizeof(Ranked), compare_ranked);
}

static void sort_timers(KeyWalk *walk, bool by_deadline) {
    const Machine *m = walk->m;
    walk->ranked.count = 0;
    for (size_t i = 0; i < m->pending.count; i++) {
        Ref ref = m->pending.items[i];
        const Timer *timer = at(m, ref);
        const Deadline *deadline = at(m, ref);
        Ranked ranked = timer->object.kind == KIND_TIMER
                            ? (Ranked){(uint64_t)timer->deadline, timer_serial(m, timer), ref}
                            : (Ranked){(uint64_t)deadline->at, deadline->serial, ref};
        ranked.major = by_deadline ? ranked.major : 0;
        ARRAY_PUSH(walk->ranked, ranked);
    }
    sort_ranked(walk);
}

static uint32_t instant_of(const KeyWalk *walk, const Ranked *ranked) {
    const Object *object = at(walk->m, ranked->object);
    return object->kind == KIND_TIMER ? ((const Timer *)object)->born
                                      : ((const Deadline *)object)->born;
}

/* Where ties have an order, a timer's rank is how many were set just like it, and before it. A
 * Deadline ranks as the timer that it will become. */
static void rank_timers(KeyWalk *walk) {
    Machine *m = walk->m;
    walk->instants.count = 0;
    if ((m->rules.scheduler.equal_deadlines == TIES_ANY && timers_drift(m) == 0) ||
        m->rules.scheduler.timers_are_loose)
        return;
    timers_collect(m, TIME_NEVER, SIZE_MAX);
    sort_timers(walk, false);
    for (size_t i = 0; i < walk->ranked.count; i++) {
        uint32_t born = instant_of(walk, &walk->ranked.items[i]);
        if (walk->instants.count == 0 || ARRAY_LAST(walk->instants) != born)
            ARRAY_PUSH(walk->instants, born);
    }
    deadlines_collect(m);
    sort_timers(walk, true);
    for (size_t i = 1; i < walk->ranked.count; i++) {
        const Ranked *timer = &walk->ranked.items[i], *before = timer - 1;
        if (before->major == timer->major && instant_of(walk, before) == instant_of(walk, timer))
            mark_of(walk, timer->object)->place =
                mark_of(walk, before->object)->place + (before->minor != timer->minor);
    }
}

void key_mark_places(KeyWalk *walk) {
    const Machine *m = walk->m;
    const State *state = m->state;
    bool is_ordered = !m->rules.scheduler.any_task_next;
    rank_jobs(walk, &state->ready, 2, is_ordered);
    rank_jobs(walk, &state->later, 1, is_ordered);
    rank_timers(walk);
    for (uint32_t i = 0; i < m->thread_count; i++)
        if (!worker_is_free(&state->workers[i]))
            mark_of(walk, state->workers[i].strand | state->workers[i].blocked)->place = i + 1;
}

#define MULTIPLIER UINT64_C(0x9E3779B97F4A7C15)

/* Other objects count by their numbers in the walk, if there is one. */
static uint64_t hash_frames(const Machine *m, const KeyWalk *walk, const Strand *strand,
                            uint64_t hash) {
    for (const Frame *frame = at_or_null(m, strand->frame); frame;
         frame = at_or_null(m, frame->caller)) {
        hash = hash * MULTIPLIER + frame->pc;
        uint64_t dead = dead_variables(m, frame);
        for (uint32_t i = 0, live = live_registers(m, frame); i < live; i++) {
            Value value = register_that_matters(frame, dead, i);
            uint64_t digest;
            if (!digest_plain(m, value, &digest))
                digest = walk ? mark_of(walk, value_payload(value))->number : 0;
            hash = hash * MULTIPLIER + digest;
        }
    }
    return hash;
}

uint64_t key_of_plain_data(const Machine *m, const Strand *strand) {
    return hash_frames(m, NULL, strand, strand->routine) * MULTIPLIER;
}

/* Any function of what the key holds would be sound. One that tells strands apart merges more. */
static uint64_t signature_of(const KeyWalk *walk, const Strand *strand) {
    const Machine *m = walk->m;
    uint32_t place = strand->status == STATUS_RUNNING ? 0 : mark_of(walk, ref_of(m, strand))->place;
    uint64_t signature = (uint64_t)place << 32 | (uint64_t)strand->status << 16 | strand->phase;
    return hash_frames(m, walk, strand,
                       signature * MULTIPLIER + mark_of(walk, strand->parent)->number);
}

/* They are numbered by what they are, not by their age. */
void key_number_strays(KeyWalk *walk) {
    walk->ranked.count = 0;
    for (size_t i = 0; i < walk->strays.count; i++) {
        Ref strand = walk->strays.items[i];
        if (!mark_of(walk, strand)->number)
            ARRAY_PUSH(walk->ranked, (Ranked){signature_of(walk, at(walk->m, strand)), 0, strand});
    }
    sort_ranked(walk);
    for (size_t i = 0; i < walk->ranked.count; i++)
        number_of(walk, walk->ranked.items[i].object);
    walk->strays.count = 0;
}
