/* Who waits for what, in words. */
#include "tasks/describe.h"
#include "scheduler/scheduler.h"
#include "tasks/culprit.h"
#include "tasks/pinned.h"
#include "tasks/resource.h"

enum { MOST_TASKS_DESCRIBED = 40, MOST_NAMES_LISTED = 4 };

static const char *awaited_by(const Machine *m, const Strand *waiter) {
    Value resource = *operand_a(m, waiter);
    const ResourceType *type = resource_type_of(resource);
    return type->awaited ? type->awaited(m, object_of(m, resource), waiter) : type->noun;
}

const char *wait_description(const Machine *m, const Strand *strand, Wait wait) {
    switch (wait) {
    case WAIT_START: return value_is(strand->value, KIND_TIMER) ? "a timer" : "its first poll";
    case WAIT_TIMER: return "a timer";
    case WAIT_BUDGET:
    case WAIT_YIELD: return "its next turn";
    case WAIT_TASK: return "a task";
    case WAIT_OPERANDS: return "its operands";
    case WAIT_SCOPE: return "the tasks of its scope";
    case WAIT_RESOURCE: return awaited_by(m, strand);
    case WAIT_NEVER: break;
    }
    return "never(), which nothing can wake";
}

static void add_members(const Machine *m, Refs *strands, const Scope *scope) {
    RING_FOR_EACH(link, &m->heap, &scope->members)
    ARRAY_PUSH(*strands, ref_of(m, member_of(link)));
}

void collect_strands(const Machine *m, Refs *strands) {
    const Strand *entry = object_of(m, m->state->entry);
    strands->count = 0;
    if (entry->status != STATUS_DONE)
        ARRAY_PUSH(*strands, ref_of(m, entry));
    add_members(m, strands, program_scope(m));
    for (const Scope *parked = at_or_null(m, m->state->parked); parked;
         parked = at_or_null(m, parked->outer))
        add_members(m, strands, parked);
    for (size_t i = 0; i < strands->count; i++) {
        const Strand *strand = at(m, strands->items[i]);
        for (const Scope *scope = at_or_null(m, strand->scope); scope;
             scope = at_or_null(m, scope->outer))
            add_members(m, strands, scope);
    }
}

void describe_party(const Machine *m, Text *out, uint32_t routine, uint32_t id) {
    text_add(out, m->routines[routine].name);
    if (id > 0)
        text_printf(out, "#%u", id);
}

void strand_add_name(const Machine *m, Text *out, const Strand *strand) {
    describe_party(m, out, strand->routine, strand->id);
}

static void describe_resource(const Machine *m, Text *out, const Strand *strand) {
    Value resource = *operand_a(m, strand);
    const ResourceType *type = resource_type_of(resource);
    if (type->describe_wait)
        type->describe_wait(m, out, object_of(m, resource), strand);
    else
        text_add(out, awaited_by(m, strand));
}

/* Returns false when the list is full. */
static bool add_listed(const Machine *m, Text *out, const Strand *strand, unsigned *listed) {
    text_add(out, *listed ? ", " : ": ");
    if (++*listed > MOST_NAMES_LISTED) {
        text_add(out, "...");
        return false;
    }
    strand_add_name(m, out, strand);
    return true;
}

void describe_wait(const Machine *m, Text *out, const Strand *strand) {
    const Scope *scope = at_or_null(m, strand->scope);
    unsigned listed = 0;
    if (strand->wait == WAIT_TASK) {
        strand_add_name(m, out, object_of(m, *operand_a(m, strand)));
        return;
    }
    if (strand->wait == WAIT_RESOURCE) {
        describe_resource(m, out, strand);
        return;
    }
    text_add(out, wait_description(m, strand, strand->wait));
    if (strand->wait == WAIT_SCOPE) {
        RING_FOR_EACH(link, &m->heap, &scope->members)
        if (!add_listed(m, out, member_of(link), &listed))
            break;
    } else if (strand->wait == WAIT_OPERANDS) {
        for (uint32_t i = 0; i < scope->combining.count; i++)
            if (!strand_is_over(operand_at(m, scope, i)) &&
                !add_listed(m, out, operand_at(m, scope, i), &listed))
                break;
    }
}

/* Returns false unless the strand holds a thread. */
static bool describe_block(const Machine *m, Text *out, const Strand *strand, uint32_t line) {
    uint32_t index = 0;
    while (index < m->thread_count && m->state->workers[index].blocked != ref_of(m, strand))
        index++;
    if (index == m->thread_count)
        return false;
    text_printf(out, " blocks worker %u at line %u ", index, line);
    Time until = m->state->workers[index].until;
    if (until == TIME_NEVER) {
        text_add(out, "for ");
        describe_resource(m, out, strand);
    } else {
        text_add(out, "for another ");
        event_add_seconds(out, time_between(m->state->now, until));
        text_add(out, " s");
    }
    return true;
}

static const char *obstacle_of(const Machine *m, const Strand *strand) {
    bool is_ready = strand->status == STATUS_QUEUED;
    bool has_timer = strand->status == STATUS_WAITING && value_is(strand->value, KIND_TIMER);
    if (pinned_holds_up(m, strand))
        return is_ready
                   ? ", but nothing polls it: it was only lent to a race or timeout that has ended"
                   : ", and nothing polls it";
    if (is_ready && strand->object.flags & TASK_BLOCKING)
        return ", but the blocking pool is full";
    if (is_ready ? needs_entry_thread(m, &strand->object) : !has_timer || !threads_stall_timers(m))
        return "";
    if (threads_all_blocked(m))
        return ", but every worker is blocked";
    return has_timer ? ", but the worker that fires timers is blocked" : "";
}

/* The task through which the strand holds its thread in a block_on, or NULL. */
static const Strand *guest_of(const Machine *m, const Strand *strand) {
    if (strand->status != STATUS_RUNNING || strand->phase != PHASE_EXECUTE)
        return NULL;
    Value operand = *operand_a(m, strand);
    const Strand *task = value_is(operand, KIND_TASK) ? object_of(m, operand) : NULL;
    return task && task->holds_thread && task->status != STATUS_DONE ? task : NULL;
}

/* Whether it is such a task with no code of its own, so that its wait is told as its starter's. */
static bool only_relays_wait(const Machine *m, const Strand *strand) {
    return strand->holds_thread && strand->status == STATUS_WAITING &&
           m->routines[strand->routine].is_stand_in;
}

static void describe_waiter(const Machine *m, Text *out, const Strand *strand, uint32_t line) {
    const char *call = strand_library_call(m, strand);
    text_printf(out, " waits at line %u ", line);
    /* The events inside the library mean nothing to its user. */
    if (call && strand->wait == WAIT_RESOURCE && value_is(*operand_a(m, strand), KIND_EVENT)) {
        text_printf(out, "in %s()", call);
    } else {
        text_add(out, "for ");
        describe_wait(m, out, strand);
    }
}

static void describe_strand(const Machine *m, Text *out, const Strand *strand) {
    uint32_t line = site_at(m, strand_address(m, strand))->at.line;
    const Strand *guest = guest_of(m, strand);
    strand_add_name(m, out, strand);
    if (guest) {
        text_printf(out, " blocks its worker at line %u for ", line);
        if (only_relays_wait(m, guest))
            describe_wait(m, out, guest);
        else
            strand_add_name(m, out, guest);
    } else if (strand->status == STATUS_WAITING) {
        describe_waiter(m, out, strand, line);
    } else if (strand->status == STATUS_QUEUED) {
        text_printf(out, " is ready at line %u", line);
    } else if (!describe_block(m, out, strand, line)) {
        bool is_stuck = m->state->ending == ENDING_DEADLOCK;
        text_printf(out,
                    is_stuck ? " is held up at line %u by a task that runs inside it"
                             : " is running at line %u",
                    line);
    }
    text_printf(out, "%s\n", obstacle_of(m, strand));
}

void describe_tasks(Machine *m, Text *out, size_t most) {
    Refs *strands = &m->pending;
    collect_strands(m, strands);
    for (size_t i = 0; i < strands->count && i < most; i++)
        if (!only_relays_wait(m, at(m, strands->items[i])))
            describe_strand(m, out, at(m, strands->items[i]));
    if (strands->count > most)
        text_printf(out, "and %zu more\n", strands->count - most);
}

void machine_describe_tasks(Machine *machine, Text *out) {
    describe_tasks(machine, out, MOST_TASKS_DESCRIBED);
    if (machine->state->ending == ENDING_DEADLOCK)
        culprit_describe(machine, out, &machine->pending);
}
