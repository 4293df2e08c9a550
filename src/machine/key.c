/*
 * A state's key: the hash of a walk that numbers objects as it first meets them. It leaves out
 * addresses, ids, the clock and every order that the profile does not observe, so that states
 * which differ only in those are searched once.
 */
#define XXH_INLINE_ALL
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "machine/key.h"
#include "machine/machine.h"
#include "scheduler/scheduler.h"
#include "tasks/combine.h"
#include "tasks/resource.h"

/* The key of a large state counts against the step limit, which thus bounds a search's time. */
enum { FREE_WORDS = 256 };

/* What the walk knows of the object that starts at one word of the state. */
typedef struct {
    uint32_t number; /* from 1 */
    uint32_t place;  /* its rank in a queue or among equal timers, or its worker's index + 1 */
} Mark;

/* An object, with what it is sorted by. */
typedef struct {
    uint64_t major, minor;
    Ref object;
} Ranked;

typedef struct KeyWalk {
    Machine *m;
    Ref start; /* of the state's objects */
    ARRAY(Mark) marks;
    Refs objects; /* by number */
    ARRAY(Ranked) ranked;
    Refs strays;              /* members of the scopes met so far; not all have a handle */
    ARRAY(uint32_t) instants; /* at which the pending timers were set */
    ARRAY(uint64_t) words;
} KeyWalk;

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

ALWAYS_INLINE Mark *mark_of(const KeyWalk *walk, Ref ref) {
    return &walk->marks.items[(ref - walk->start) / HEAP_WORD];
}

ALWAYS_INLINE void put(KeyWalk *walk, uint64_t word) {
    if (walk->words.count == walk->words.capacity)
        ARRAY_RESERVE(walk->words, walk->words.count + 1);
    walk->words.items[walk->words.count++] = word;
}

/* There is room in `objects` for every word of the state. */
ALWAYS_INLINE uint32_t number_of(KeyWalk *walk, Ref ref) {
    if (!ref)
        return 0;
    Mark *mark = mark_of(walk, ref);
    if (!mark->number) {
        walk->objects.items[walk->objects.count++] = ref;
        mark->number = (uint32_t)walk->objects.count;
    }
    return mark->number;
}

static void put_ref(KeyWalk *walk, Ref ref) {
    put(walk, number_of(walk, ref));
}

ALWAYS_INLINE void put_with_ref(KeyWalk *walk, uint32_t word, Ref ref) {
    put(walk, (uint64_t)number_of(walk, ref) << 32 | word);
}

/* Strings and numbers have no identity, so their content stands for them. */
static bool digest_plain(const Machine *m, Value value, uint64_t *digest) {
    *digest = value;
    if (!value_is_counted(value))
        return true;
    if (value_is(value, KIND_STRING)) {
        const String *string = object_of(m, value);
        *digest = XXH3_64bits(string->bytes, string->length);
    } else if (value_is_number(value)) {
        *digest = (uint64_t)((const Number *)object_of(m, value))->integer;
    } else {
        return false;
    }
    return true;
}

ALWAYS_INLINE void put_value(KeyWalk *walk, Value value) {
    uint64_t digest;
    if (!value_is_counted(value)) {
        put(walk, value);
    } else if (value_kind(value) <= KIND_STRING && digest_plain(walk->m, value, &digest)) {
        put(walk, (uint32_t)value);
        put(walk, digest);
    } else {
        put_with_ref(walk, (uint32_t)value, value_payload(value));
    }
}

static void put_ring(KeyWalk *walk, const Link *ring) {
    RING_FOR_EACH(link, &walk->m->heap, ring)
    put_ref(walk, ref_of(walk->m, job_of(link)));
    put(walk, 0);
}

const Machine *key_machine(const KeyWalk *walk) {
    return walk->m;
}

void key_put(KeyWalk *walk, uint32_t word) {
    put(walk, word);
}

void key_put_deadline(KeyWalk *walk, Time deadline) {
    Time now = walk->m->state->now;
    put(walk, (uint64_t)(deadline - now));
    if (deadline >= TIME_FAR)
        put(walk, (uint64_t)now);
}

void key_put_ref(KeyWalk *walk, Ref ref) {
    put_ref(walk, ref);
}

void key_put_ring(KeyWalk *walk, const Link *ring) {
    put_ring(walk, ring);
}

static uint32_t live_registers(const Machine *m, const Frame *frame) {
    uint32_t live = site_at(m, frame->pc)->live;
    return live < frame->register_count ? live : frame->register_count;
}

/* Plain data that will not be read again counts as none. Anything else still has to be dropped. */
ALWAYS_INLINE Value register_that_matters(const Frame *frame, uint64_t dead, uint32_t index) {
    Value value = frame->registers[index];
    bool is_plain = !value_is_counted(value) || value_kind(value) <= KIND_STRING;
    return index < 64 && dead >> index & 1 && is_plain ? VALUE_NONE : value;
}

static uint64_t dead_variables(const Machine *m, const Frame *frame) {
    uint32_t tracked = tracked_variables(routine_of(m, frame));
    return ~site_at(m, frame->pc)->needed &
           (tracked < 64 ? (UINT64_C(1) << tracked) - 1 : UINT64_MAX);
}

static void put_frame(KeyWalk *walk, const Frame *frame) {
    uint32_t live = live_registers(walk->m, frame);
    uint64_t dead = dead_variables(walk->m, frame);
    put_with_ref(walk, frame->pc << 1 | (live > 0), frame->caller);
    for (uint32_t i = 0; i < live; i++)
        put_value(walk, register_that_matters(frame, dead, i));
}

/* dump() prints what no other construct can tell: ids, lines, threads and the order of members. */
static bool shows_tasks(const Machine *m) {
    return bytecode_uses(m->bytecode, BUILTIN_DUMP);
}

static void put_worker(KeyWalk *walk, uint32_t index) {
    const Machine *m = walk->m;
    const Worker *worker = &m->state->workers[index];
    bool is_named = bytecode_uses(m->bytecode, BUILTIN_WORKER) || shows_tasks(m);
    uint32_t pool = (index >= first_pool_worker(m)) + (index >= m->first_helper);
    put(walk, (is_named ? index : pool) << 20 | (uint32_t)worker->options << 4 | worker->footprint);
    put(walk, (m->pools_budget ? 0 : worker->spent) << 2 | worker->holds_timers << 1 |
                  (worker->blocked > 0));
    if (worker->blocked)
        put_ring(walk, &worker->captives);
    if (worker->blocked && worker->until != TIME_NEVER)
        key_put_deadline(walk, worker->until);
    for (Ref drop = worker->first_drop; drop; drop = ((const Object *)at(m, drop))->count)
        put_ref(walk, drop);
    put(walk, 0);
}

static void put_strand(KeyWalk *walk, const Strand *strand) {
    const Machine *m = walk->m;
    put(walk, (uint64_t)(strand->is_of_pool << 1 | strand->is_callback) << 32 |
                  (uint32_t)strand->reason << 24 | (uint32_t)strand->status << 16 |
                  strand->routine % 65536);
    if (shows_tasks(m))
        put(walk, (uint64_t)strand->site << 32 | strand->id);
    if (strand->status == STATUS_DONE)
        return;

    uint32_t place = mark_of(walk, ref_of(m, strand))->place;
    bool is_running = strand->status == STATUS_RUNNING || strand->holds_thread;
    uint32_t wait = strand->phase == PHASE_RESUME || strand->starter ? strand->wait : 0;
    put(walk, (uint64_t)(strand->is_transparent << 1 | strand->holds_thread) << 32 | wait << 24 |
                  (uint32_t)strand->phase << 16 | (uint32_t)strand->cancel << 8 | strand->latched);
    put(walk, is_running ? place > 0 : place);
    if (is_running && place)
        put_worker(walk, place - 1);
    put_with_ref(walk, number_of(walk, strand->frame), strand->scope);
    put_with_ref(walk, number_of(walk, strand->parent), strand->starter);
    if (!m->rules.scheduler.any_task_next && ring_has_several(&strand->waiters))
        put_ring(walk, &strand->waiters);
}

static void put_combining(KeyWalk *walk, const Combining *c) {
    const bool bits[] = {c->watching,  c->settled, c->expired,  c->instant,
                         c->suspended, c->polling, c->polls > 0};
    uint32_t word = (uint32_t)c->kind << 4 | c->placement;
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        word = word << 1 | bits[i];
    put(walk, word);
    put(walk, (uint64_t)c->first_error << 32 | c->decider);
    if (c->polling || !c->watching) {
        put(walk, c->first);
        put(walk, c->cursor);
    }
    if (polls_in_wake_order(c))
        put_ring(walk, &c->woken);
}

static void put_scope(KeyWalk *walk, const Scope *scope) {
    put(walk, (uint32_t)scope->variant << 16 | (uint32_t)scope->kind << 8 | scope->cancel);
    put_ref(walk, scope->owner);
    put_ref(walk, scope->outer);
    put_ref(walk, scope->frame);
    if (scope->kind == SCOPE_OF_COMBINATOR) {
        put_combining(walk, &scope->combining);
        return;
    }
    RING_FOR_EACH(link, &walk->m->heap, &scope->members) {
        Ref member = ref_of(walk->m, member_of(link));
        if (shows_tasks(walk->m))
            put_ref(walk, member);
        else
            ARRAY_PUSH(walk->strays, member);
    }
}

/* Of an instant, only its place among those of the pending timers matters; and so for a lineage. */
static void put_lineage(KeyWalk *walk, uint32_t lineage, uint32_t instant) {
    const uint32_t *instants = walk->instants.items;
    size_t earlier = 0;
    for (size_t end = walk->instants.count; earlier < end;) {
        size_t middle = earlier + (end - earlier) / 2;
        if (instants[middle] < instant)
            earlier = middle + 1;
        else
            end = middle;
    }
    uint64_t drifts = 0;
    if (walk->m->rules.scheduler.equal_deadlines == TIES_AS_CREATED)
        for (size_t i = 0; i < earlier && i < LINEAGE_BITS; i++)
            drifts |= (uint64_t)!lineage_covers(lineage, instant, instants[earlier - 1 - i]) << i;
    put(walk, drifts << 32 | earlier);
}

/* Where the older of two timers fires first, a longer chain of sleeps behind it can undo that. */
static void put_chain(KeyWalk *walk, uint32_t chain) {
    const Rules *rules = &walk->m->rules;
    if (rules->scheduler.equal_deadlines == TIES_AS_CREATED && !rules->scheduler.timers_are_loose)
        put(walk, chain);
}

static void put_timer(KeyWalk *walk, const Timer *timer) {
    Time now = walk->m->state->now;
    bool is_overdue = walk->m->rules.scheduler.timers_are_loose && timer->deadline < now;
    key_put_deadline(walk, is_overdue ? now : timer->deadline);
    put(walk, mark_of(walk, ref_of(walk->m, timer))->place);
    put_lineage(walk, timer->lineage, timer->born);
    put_chain(walk, timer_chain(timer));
    if (walk->m->rules.scheduler.timers_in_lists || timers_drift(walk->m) > 0)
        put(walk, (uint64_t)timer->delay << 1 | (timer->born == 0));
    const Busy *busy = &walk->m->state->busy;
    if (busy->spin != SPIN_UNKNOWN)
        put(walk, timer_serial(walk->m, timer) < busy->first_new_timer);
}

static void put_object(KeyWalk *walk, Ref ref) {
    const Object *object = at(walk->m, ref);
    bool is_job = object->kind == KIND_TASK || object->kind == KIND_CLAUSE;
    put(walk, (uint32_t)object->kind << 16 | (is_job ? object->flags & ~JOB_TIED : object->flags));
    switch ((Kind)object->kind) {
    case KIND_FRAME: put_frame(walk, (const Frame *)object); return;
    case KIND_TASK:
    case KIND_ARM: put_strand(walk, (const Strand *)object); break;
    case KIND_SCOPE: put_scope(walk, (const Scope *)object); break;
    case KIND_TIMER: put_timer(walk, (const Timer *)object); break;
    case KIND_CLAUSE: put(walk, mark_of(walk, ref)->place); break;
    default:
        if (kind_type(object->kind)->key_word)
            put(walk, kind_type(object->kind)->key_word(object));
        if (kind_is_resource(object->kind) && resource_type(object->kind)->put_key)
            resource_type(object->kind)->put_key(walk, object);
        break;
    }
    size_t count;
    const Value *values = object_values(object, &count);
    put(walk, (uint32_t)count);
    for (size_t i = 0; i < count; i++)
        put_value(walk, values[i]);
}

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
        const Timer *timer = at(m, m->pending.items[i]);
        uint64_t serial = timer_serial(m, timer);
        ARRAY_PUSH(walk->ranked, (Ranked){by_deadline ? (uint64_t)timer->deadline : 0, serial,
                                          m->pending.items[i]});
    }
    sort_ranked(walk);
}

/* Where ties have an order, a timer's rank is how many were set just like it, and before it. */
static void rank_timers(KeyWalk *walk) {
    Machine *m = walk->m;
    walk->instants.count = 0;
    if ((m->rules.scheduler.equal_deadlines == TIES_ANY && timers_drift(m) == 0) ||
        m->rules.scheduler.timers_are_loose)
        return;
    timers_collect(m, TIME_NEVER, SIZE_MAX);
    sort_timers(walk, false);
    for (size_t i = 0; i < walk->ranked.count; i++) {
        uint32_t born = ((const Timer *)at(m, walk->ranked.items[i].object))->born;
        if (walk->instants.count == 0 || ARRAY_LAST(walk->instants) != born)
            ARRAY_PUSH(walk->instants, born);
    }
    sort_timers(walk, true);
    for (size_t i = 1; i < walk->ranked.count; i++) {
        const Timer *before = at(m, walk->ranked.items[i - 1].object);
        const Timer *timer = at(m, walk->ranked.items[i].object);
        if (before->deadline == timer->deadline && before->born == timer->born)
            mark_of(walk, ref_of(m, timer))->place = mark_of(walk, ref_of(m, before))->place + 1;
    }
}

static void begin_walk(KeyWalk *walk) {
    const Machine *m = walk->m;
    const State *state = m->state;
    walk->start = state->program;
    size_t words = (state->arena.top - walk->start) / HEAP_WORD;
    ARRAY_RESERVE(walk->marks, words);
    ARRAY_RESERVE(walk->objects, words);
    memset(walk->marks.items, 0, words * sizeof(Mark));
    walk->objects.count = walk->strays.count = walk->words.count = 0;

    bool is_ordered = !m->rules.scheduler.any_task_next;
    rank_jobs(walk, &state->ready, 2, is_ordered);
    rank_jobs(walk, &state->later, 1, is_ordered);
    rank_timers(walk);
    for (uint32_t i = 0; i < m->thread_count; i++)
        if (!worker_is_free(&state->workers[i]))
            mark_of(walk, state->workers[i].strand | state->workers[i].blocked)->place = i + 1;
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
    put_lineage(walk, state->lineage, state->instant);
    put_chain(walk, state->chain);
    put_busy(walk);
    if (m->pools_budget)
        put(walk, state->operations_begun);
    put_value(walk, state->entry);
    put_value(walk, state->globals);
    if (m->bytecode->races_tasks) {
        put_value(walk, state->standard_input);
        put_ref(walk, state->listeners);
    }
    put_ref(walk, state->program);
    put_ring(walk, &state->unhandled);
    if (m->thread_count > m->first_helper) {
        put_ring(walk, &state->backlog);
        put(walk,
            state->pool_deadline > state->now ? (uint64_t)(state->pool_deadline - state->now) : 0);
    }
    if (shows_tasks(m))
        put(walk, state->strands_made);
    if (m->rules.scheduler.in_batches)
        put(walk, batch_is_over(m) && is_between_turns(m) ? 0 : state->batch_left);
    if (m->rules.scheduler.in_turns)
        put_ring(walk, &state->deferred);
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

/* Tasks that nothing met so far refers to are numbered by what they are, not by their age. */
static void number_strays(KeyWalk *walk) {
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

StateKey machine_key(Machine *machine) {
    if (!machine->key_walk)
        machine->key_walk = memory_alloc(sizeof(KeyWalk));
    KeyWalk *walk = machine->key_walk;
    walk->m = machine;
    begin_walk(walk);
    put_roots(walk);
    for (size_t next = 0; next < walk->objects.count;) {
        put_object(walk, walk->objects.items[next++]);
        if (next == walk->objects.count)
            number_strays(walk);
    }
    XXH128_hash_t hash = XXH3_128bits(walk->words.items, walk->words.count * sizeof(uint64_t));
    if (walk->words.count > FREE_WORDS)
        machine->fuel -= (int64_t)walk->words.count;
    return (StateKey){hash.low64, hash.high64, walk->words.count};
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
