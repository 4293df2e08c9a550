/* What each kind of object adds to a state's key. */
#include "base/memory.h"
#include "machine/key_walk.h"
#include "scheduler/scheduler.h"
#include "tasks/combine.h"

static void put_frame(KeyWalk *walk, const Frame *frame) {
    uint32_t live = live_registers(walk->m, frame);
    uint64_t dead = dead_variables(walk->m, frame);
    put_with_ref(walk, frame->pc << 1 | (live > 0), frame->caller);
    for (uint32_t i = 0; i < live; i++)
        put_value(walk, register_that_matters(frame, dead, i));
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
        key_put_ring(walk, &worker->captives);
    if (worker->blocked && worker->until != TIME_NEVER)
        key_put_deadline(walk, worker->until);
    for (Ref drop = worker->first_drop; drop; drop = ((const Object *)at(m, drop))->count)
        put_ref(walk, drop);
    put(walk, 0);
}

static void put_strand(KeyWalk *walk, const Strand *strand) {
    const Machine *m = walk->m;
    put(walk, (uint64_t)(strand->settles_in_job << 3 | strand->is_continuation << 2 |
                         strand->is_of_pool << 1 | strand->is_callback)
                      << 32 |
                  (uint32_t)strand->reason << 24 | (uint32_t)strand->status << 16 |
                  strand->routine % 65536);
    if (shows_tasks(m))
        put(walk, (uint64_t)strand->site << 32 | strand->id);
    if (strand->status == STATUS_DONE)
        return;

    uint32_t place = mark_of(walk, ref_of(m, strand))->place;
    bool is_running = strand->status == STATUS_RUNNING || strand->holds_thread;
    uint32_t wait = strand->phase == PHASE_RESUME || strand->starter ? strand->wait : 0;
    uint32_t progress = wait << 24 | (uint32_t)strand->phase << 16 | (uint32_t)strand->cancel << 8 |
                        strand->latched << 2 | strand->is_transparent << 1 | strand->holds_thread;
    put(walk, (uint64_t)(is_running ? place > 0 : place) << 32 | progress);
    if (is_running && place)
        put_worker(walk, place - 1);
    put_with_ref(walk, number_of(walk, strand->frame), strand->scope);
    put_with_ref(walk, number_of(walk, strand->parent), strand->starter);
    if (!m->rules.scheduler.any_task_next && ring_has_several(&strand->waiters))
        key_put_ring(walk, &strand->waiters);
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
        put(walk, (uint64_t)(c->polling ? c->sure_length : 0) << 32 | c->first);
        put(walk, c->cursor);
    }
    if (polls_in_wake_order(c))
        key_put_ring(walk, &c->woken);
}

static void put_scope(KeyWalk *walk, const Scope *scope) {
    put_with_ref(walk, (uint32_t)scope->variant << 16 | (uint32_t)scope->kind << 8 | scope->cancel,
                 scope->owner);
    put_with_ref(walk, number_of(walk, scope->outer), scope->frame);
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
void key_put_timing(KeyWalk *walk, uint32_t lineage, uint32_t instant, uint32_t chain) {
    const Rules *rules = &walk->m->rules;
    put_lineage(walk, lineage, instant);
    if (rules->scheduler.equal_deadlines == TIES_AS_CREATED && !rules->scheduler.timers_are_loose)
        put(walk, chain);
}

static void put_timer(KeyWalk *walk, const Timer *timer) {
    Time now = walk->m->state->now;
    bool is_overdue = walk->m->rules.scheduler.timers_are_loose && timer->deadline < now;
    key_put_deadline(walk, is_overdue ? now : timer->deadline);
    put(walk, mark_of(walk, ref_of(walk->m, timer))->place);
    key_put_timing(walk, timer->lineage, timer->born, timer_chain(timer));
    if (walk->m->rules.scheduler.timers_in_lists || timers_drift(walk->m) > 0)
        put(walk, (uint64_t)timer->delay << 1 | (timer->born == 0));
    if (has_job_queue(walk->m) && bytecode_uses(walk->m->bytecode, FIRST_PRIMITIVE))
        put(walk, timer->deadline <= walk->m->state->turn_began);
    const Busy *busy = &walk->m->state->busy;
    if (busy->spin != SPIN_UNKNOWN)
        put(walk, timer_serial(walk->m, timer) < busy->first_new_timer);
}

static void put_object(KeyWalk *walk, Ref ref) {
    const Object *object = at(walk->m, ref);
    bool is_job = object->kind == KIND_TASK || object->kind == KIND_CLAUSE;
    uint32_t head = (uint32_t)object->kind << 16 | (object->flags & ~(is_job ? JOB_TIED : 0));
    if (object->kind == KIND_FRAME) {
        put(walk, head);
        put_frame(walk, (const Frame *)object);
        return;
    }
    size_t count;
    const Value *values = object_values(object, &count);
    if (is_frozen(object)) { /* its first entry tells it from all others */
        values = object_values(object_of(walk->m, values[0]), &count);
        count = count < 2 ? count : 2;
    }
    put(walk, (uint64_t)count << 32 | head);
    switch ((Kind)object->kind) {
    case KIND_TASK:
    case KIND_ARM: put_strand(walk, (const Strand *)object); break;
    case KIND_SCOPE: put_scope(walk, (const Scope *)object); break;
    case KIND_TIMER: put_timer(walk, (const Timer *)object); break;
    case KIND_CLAUSE: put(walk, mark_of(walk, ref)->place); break;
    default:
        if (object->kind == KIND_DEADLINE)
            put(walk, mark_of(walk, ref)->place);
        if (kind_type(object->kind)->key_word)
            put(walk, kind_type(object->kind)->key_word(object));
        if (kind_is_resource(object->kind) && resource_type(object->kind)->put_key)
            resource_type(object->kind)->put_key(walk, object);
        break;
    }
    for (size_t i = 0; i < count; i++)
        put_value(walk, values[i]);
}

void key_put_objects(KeyWalk *walk, size_t first) {
    for (size_t next = first; next < walk->objects.count; next++)
        put_object(walk, walk->objects.items[next]);
}
