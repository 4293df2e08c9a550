/* Makes, restarts and ends machines. */
#include <string.h>

#include "base/memory.h"
#include "machine/key.h"
#include "machine/machine.h"
#include "scheduler/scheduler.h"
#include "state/arena.h"
#include "state/frame.h"
#include "state/report.h"
#include "state/values.h"
#include "tasks/describe.h"
#include "tasks/scope.h"
#include "tasks/shutdown.h"
#include "tasks/strand.h"

const char *ending_name(Ending ending) {
    static const char *const names[] = {"running",  "ok",          "error",
                                        "deadlock", "unsupported", "limit"};
    return names[ending];
}

const char *limit_name(Limit limit) {
    static const char *const names[] = {"none",   "steps",     "memory", "depth",
                                        "output", "states",    "clock",  "samples",
                                        "subset", "interrupt", "sink"};
    return names[limit];
}

Machine *machine_create(const Bytecode *bytecode, const Settings *settings, Limits limits) {
    Machine *m = memory_alloc(sizeof *m);
    m->bytecode = bytecode;
    m->code = bytecode->code.items;
    m->routines = bytecode->routines.items;
    m->limits = limits;
    m->unchecked_depth = frame_unchecked_depth(m);
    m->key = machine_key;
    if (bytecode->variants.count > 0)
        m->variant_rules = memory_alloc(bytecode->variants.count * sizeof(Rules));
    arena_open(m);
    machine_restart(m, settings);
    return m;
}

void machine_destroy(Machine *machine) {
    if (!machine)
        return;
    arena_close(machine);
    key_walk_free(machine->key_walk);
    text_free(&machine->text);
    ARRAY_FREE(machine->streams);
    ARRAY_FREE(machine->pending);
    ARRAY_FREE(machine->visited);
    free(machine->variant_rules);
    free(machine);
}

static void start_entry(Machine *m) {
    const Function *top_level = m->bytecode->program->top_level;
    Value no_arguments = VALUE_NONE;
    Frame *frame = frame_new(m, &m->routines[top_level->index], &no_arguments);
    Strand *entry = strand_new(m, KIND_TASK, frame, NULL);
    entry->routine = m->bytecode->entry_routine;
    entry->object.flags |= TASK_RETRIEVED;
    m->state->entry = value_of(m, entry);
    queue_push(m, &entry->link);
}

static void init_state(Machine *m) {
    State *state = m->state;
    size_t size = sizeof *state + m->thread_count * sizeof(Worker);
    size += -size % HEAP_WORD;
    memset(state, 0, size);
    state->arena.top = ref_of(m, state) + (Ref)size;
    state->lineage = 1;
    busy_reset(&state->busy);
    ring_init(&m->heap, &state->ready);
    ring_init(&m->heap, &state->later);
    ring_init(&m->heap, &state->deferred);
    ring_init(&m->heap, &state->backlog);
    ring_init(&m->heap, &state->unhandled);
    ring_init(&m->heap, &state->generators);
    state->program = ref_of(m, scope_open(m, NULL, SCOPE_OF_PROGRAM, 0));
    start_entry(m);

    size_t count = m->bytecode->program->globals.count;
    Items *globals = items_new(&m->heap, KIND_ITEMS, count, count);
    state->globals = globals ? value_of(m, globals) : VALUE_NONE;
}

static Rules resolve_variant(Settings settings, const Variant *variant) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (variant->is_chosen[setting])
            settings_set(&settings, setting, variant->values[setting]);
    return rules_resolve(&settings);
}

/* dump() can see every step of a combinator, as a cancellation can. */
static Footprint footprint_of_combining(const Machine *m) {
    bool is_seen = m->bytecode->inspects_tasks && m->past_version == 0;
    return is_seen || m->variant_rules || rules_combining_cancels_tasks(&m->rules)
               ? FOOTPRINT_ANY
               : FOOTPRINT_SCHEDULE;
}

static bool needs_blocking_pool(const Machine *m) {
    return bytecode_uses(m->bytecode, BUILTIN_SPAWN_BLOCKING) ||
           (bytecode_uses(m->bytecode, BUILTIN_BLOCK_ON) && m->rules.toolkit.block_on_nests &&
            m->rules.eagerness.on_call == CALL_STARTS_TASK);
}

/* A timer may then fire in the middle of a task's turn, even where there is one worker. */
static bool has_timer_thread(const Machine *m) {
    const SchedulerRules *scheduler = &m->rules.scheduler;
    return !scheduler->workers_drive_timers && !scheduler->timers_wait && m->past_version == 0;
}

void machine_restart(Machine *machine, const Settings *settings) {
    machine->rules = rules_resolve(settings);
    for (size_t i = 0; i < machine->bytecode->variants.count; i++)
        machine->variant_rules[i] =
            resolve_variant(*settings, &machine->bytecode->variants.items[i]);
    machine->thread_count = machine->first_helper = machine->rules.scheduler.threads;
    if (needs_blocking_pool(machine))
        machine->thread_count += machine->rules.scheduler.blocking_threads;
    machine->has_annexes = machine->bytecode->program->language == LANGUAGE_PYTHON;
    machine->concurrent = machine->thread_count > 1 || has_timer_thread(machine);
    machine->combining_footprint = footprint_of_combining(machine);
    machine_set_steps(machine, machine->limits.steps);
    machine->printed = (Printed){0};
    machine->has_raised_error = machine->timing_matters = false;
    machine->timing = TIMING_USUAL;
    machine->streams.count = machine->outside_waits = 0;
    machine->heap.exhausted = false;
    machine->worker = &machine->state->outside;
    machine->containers_made = machine->sweep_patience = 0;
    init_state(machine);
}

void machine_set_asserts_fatal(Machine *machine, bool fatal) {
    machine->asserts_are_fatal = fatal;
}

void machine_set_keeps_ends(Machine *machine, bool keeps) {
    machine->keeps_ends = keeps;
}

bool machine_has_raised_error(const Machine *machine) {
    return machine->has_raised_error;
}

void machine_set_timing(Machine *machine, Timing timing) {
    machine->timing = timing;
}

bool machine_timing_matters(const Machine *machine) {
    return machine->timing_matters;
}

Limit machine_gap(const Machine *machine) {
    return machine->gap;
}

void machine_set_os(Machine *machine, Os *os) {
    machine->os = os;
}

void machine_set_sink(Machine *machine, Sink sink) {
    machine->sink = sink;
    machine->tracing = sink.kinds & ~(unsigned)(EVENTS_OUTPUT | EVENTS_WARNINGS);
}

Ending machine_ending(const Machine *machine) {
    return machine->state->ending;
}

Limit machine_limit(const Machine *machine) {
    return machine->state->limit;
}

uint64_t machine_steps(const Machine *machine) {
    return steps_taken(machine);
}

Printed machine_printed(const Machine *machine) {
    return machine->printed;
}

void machine_restart_in_past(Machine *machine, const Settings *settings, unsigned version) {
    Settings uncorrected = settings_uncorrected(*settings);
    machine->past_version = version;
    machine_restart(machine, &uncorrected);
}

Time machine_now(const Machine *machine) {
    return machine->state->now;
}

void machine_set_steps(Machine *machine, uint64_t limit) {
    machine->limits.steps = limit < INT64_MAX ? limit : INT64_MAX;
    machine->fuel = (int64_t)machine->limits.steps;
    machine->steps_at_tick = 0;
    plan_check_in(machine);
}

size_t machine_memory(const Machine *machine) {
    return state_size(machine);
}

Position machine_error(Machine *machine, Text *out) {
    const State *state = machine->state;
    Value error;
    uint32_t site;
    if (state->ending == ENDING_ERROR && shutdown_error(machine, &error, &site)) {
        value_add_text(machine, out, error);
        return site_at(machine, site)->at;
    }
    if (state->ending == ENDING_DEADLOCK) {
        collect_strands(machine, &machine->pending);
        const Strand *first =
            machine->pending.count ? at(machine, machine->pending.items[0]) : NULL;
        return first ? site_at(machine, strand_address(machine, first))->at : (Position){0};
    }
    if (state->ending == ENDING_UNSUPPORTED && state->has_reason)
        value_add_text(machine, out, program_scope(machine)->error);
    else if (state->ending == ENDING_UNSUPPORTED)
        text_add(out, "cancel");
    bool has_place = state->end_site && state->ending >= ENDING_UNSUPPORTED;
    return has_place ? site_at(machine, state->end_site - 1)->at : (Position){0};
}

const void *machine_snapshot(const Machine *machine, size_t *size) {
    *size = machine_memory(machine);
    return machine->state;
}

void machine_restore(Machine *machine, const void *snapshot, size_t size) {
    memcpy(machine->state, snapshot, size);
    machine->heap.exhausted = false;
    machine->printed = (Printed){0};
}
