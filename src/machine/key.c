/*
 * A state's key: the hash of a walk that numbers objects as it first meets them. It leaves out
 * addresses, ids, the clock and every order that the profile does not observe, so that states
 * which differ only in those are searched once.
 */
#include "machine/key.h"

#include <string.h>

#include "base/memory.h"
#include "machine/key_walk.h"
#include "machine/machine.h"
#include "scheduler/scheduler.h"

/* The key of a large state counts against the step limit, which thus bounds a search's time. */
enum { FREE_WORDS = 256 };

void key_walk_free(KeyWalk *walk) {
    if (!walk)
        return;
    ARRAY_FREE(walk->marks);
    ARRAY_FREE(walk->objects);
    ARRAY_FREE(walk->ranked);
    ARRAY_FREE(walk->strays);
    ARRAY_FREE(walk->instants);
    ARRAY_FREE(walk->words);
    free(walk);
}

static size_t words_put(const KeyWalk *walk) {
    return (size_t)(walk->next_word - walk->words.items);
}

static void make_room(KeyWalk *walk, size_t used) {
    ARRAY_RESERVE(walk->words, used + 1);
    walk->next_word = walk->words.items + used;
    walk->end_of_room = walk->words.items + walk->words.capacity;
}

void key_grow(KeyWalk *walk) {
    make_room(walk, words_put(walk));
}

const Machine *key_machine(const KeyWalk *walk) {
    return walk->m;
}

void key_put(KeyWalk *walk, uint32_t word) {
    put(walk, word);
}

void key_put_deadline(KeyWalk *walk, Time deadline) {
    Time now = time_is_infinite(deadline) ? 0 : walk->m->state->now;
    put(walk, (uint64_t)(deadline - now));
    if (deadline >= TIME_FAR)
        put(walk, (uint64_t)now);
}

void key_put_ref(KeyWalk *walk, Ref ref) {
    put_ref(walk, ref);
}

void key_put_ring(KeyWalk *walk, const Link *ring) {
    RING_FOR_EACH(link, &walk->m->heap, ring)
    put_ref(walk, ref_of(walk->m, job_of(link)));
    put(walk, 0);
}

static void begin_walk(KeyWalk *walk) {
    const Machine *m = walk->m;
    const State *state = m->state;
    walk->start = state->program;
    size_t words = (state->arena.top - walk->start) / HEAP_WORD;
    ARRAY_RESERVE(walk->marks, words);
    ARRAY_RESERVE(walk->objects, words);
    memset(walk->marks.items, 0, words * sizeof(Mark));
    walk->objects.count = walk->strays.count = 0;
    make_room(walk, 0);
    key_mark_places(walk);
}

/* The work itself stays out, or no loop would ever come back to its state. */
static void put_busy(KeyWalk *walk) {
    const State *state = walk->m->state;
    Time target = busy_lapse_target(walk->m);
    if (target == TIME_NEVER && state->busy.spin == SPIN_UNKNOWN)
        return;
    put(walk, target == TIME_NEVER ? 0 : (uint64_t)(target - state->now));
    put(walk, state->busy.spin << 1 | (state->busy.spin && state->busy.round_reads_clock));
}

static void put_roots(KeyWalk *walk) {
    const Machine *m = walk->m;
    const State *state = m->state;
    bool backwards = state->backwards && !ring_is_empty(&m->heap, &state->ready);
    put(walk, (uint64_t)state->slowness << 32 | state->turns_left << 16 |
                  (uint32_t)state->stage << 8 | state->has_finalized << 3 |
                  (state->instant == 0) << 2 | state->firing << 1 | backwards);
    if (bytecode_uses(m->bytecode, BUILTIN_NOW) || state->now >= TIME_FAR)
        put(walk, (uint64_t)state->now);
    key_put_timing(walk, state->lineage, state->instant, state->chain);
    put_busy(walk);
    if (m->pools_budget)
        put(walk, state->operations_begun);
    put_value(walk, state->entry);
    put_value(walk, state->globals);
    if (program_is_foreign(m->bytecode->program)) {
        put_value(walk, state->open_line);
        put_value(walk, state->host);
    }
    if (m->bytecode->races_tasks) {
        put_value(walk, state->standard_input);
        put_ref(walk, state->listeners);
    }
    put_ref(walk, state->program);
    key_put_ring(walk, &state->unhandled);
    if (m->thread_count > m->first_helper) {
        key_put_ring(walk, &state->backlog);
        put(walk,
            state->pool_deadline > state->now ? (uint64_t)(state->pool_deadline - state->now) : 0);
    }
    if (shows_tasks(m))
        put(walk, state->strands_made);
    if (m->rules.scheduler.in_batches)
        put(walk, batch_is_over(m) && is_between_turns(m) ? 0 : state->batch_left);
    if (m->rules.scheduler.in_turns || has_idle_waiter(m))
        key_put_ring(walk, &state->deferred);
}

StateKey machine_key(Machine *machine) {
    if (!machine->key_walk)
        machine->key_walk = memory_alloc(sizeof(KeyWalk));
    KeyWalk *walk = machine->key_walk;
    walk->m = machine;
    begin_walk(walk);
    put_roots(walk);
    for (size_t done = 0; done < walk->objects.count;) {
        key_put_objects(walk, done);
        done = walk->objects.count;
        key_number_strays(walk);
    }
    size_t words = words_put(walk);
    XXH128_hash_t hash = XXH3_128bits(walk->words.items, words * sizeof(uint64_t));
    if (words > FREE_WORDS)
        machine->fuel -= (int64_t)words;
    return (StateKey){hash.low64, hash.high64, words};
}

void machine_pool_budget(Machine *machine) {
    machine->pools_budget = machine->rules.scheduler.budget > 0 && machine->concurrent;
}

/* Besides operations on resources, one poll can spend a unit on each strand: on an arm's sleep, or
 * on a task's result. */
bool machine_keys_hold(const Machine *machine) {
    const State *state = machine->state;
    return !machine->pools_budget ||
           state->operations_begun + state->strands_made < machine->rules.scheduler.budget;
}
