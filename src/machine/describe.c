/* Who waits for what, in words. */
#include "machine/resource.h"

enum { MOST_TASKS_DESCRIBED = 40, MOST_NAMES_LISTED = 4 };

const char *wait_description(const Machine *m, const Strand *strand, Wait wait) {
    switch (wait) {
    case WAIT_START: return "its first poll";
    case WAIT_TIMER: return "a timer";
    case WAIT_BUDGET:
    case WAIT_YIELD: return "its next turn";
    case WAIT_TASK: return "a task";
    case WAIT_OPERANDS: return "its operands";
    case WAIT_SCOPE: return "the tasks of its scope";
    case WAIT_RESOURCE: return value_noun(*operand_a(m, strand));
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
    add_members(m, strands, at(m, m->state->program));
    for (size_t i = 0; i < strands->count; i++) {
        const Strand *strand = at(m, strands->items[i]);
        for (const Scope *scope = at_or_null(m, strand->scope); scope;
             scope = at_or_null(m, scope->outer))
            add_members(m, strands, scope);
    }
}

void strand_add_name(const Machine *m, Text *out, const Strand *strand) {
    text_add(out, party_of(m, strand).name);
    if (!is_entry(strand))
        text_printf(out, "#%u", strand->id);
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
        const Object *resource = object_of(m, *operand_a(m, strand));
        if (resource_type(resource->kind)->describe_wait) {
            resource_type(resource->kind)->describe_wait(m, out, resource, strand);
            return;
        }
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

static void describe_strand(const Machine *m, Text *out, const Strand *strand) {
    uint32_t line = site_at(m, strand_address(m, strand))->at.line;
    strand_add_name(m, out, strand);
    if (strand->status != STATUS_WAITING) {
        text_printf(out, " is %s at line %u\n",
                    strand->status == STATUS_QUEUED ? "ready" : "running", line);
        return;
    }
    text_printf(out, " waits at line %u for ", line);
    describe_wait(m, out, strand);
    text_add(out, "\n");
}

void machine_describe_tasks(Machine *machine, Text *out) {
    Refs *strands = &machine->pending;
    collect_strands(machine, strands);
    for (size_t i = 0; i < strands->count && i < MOST_TASKS_DESCRIBED; i++)
        describe_strand(machine, out, at(machine, strands->items[i]));
    if (strands->count > MOST_TASKS_DESCRIBED)
        text_printf(out, "and %zu more\n", strands->count - MOST_TASKS_DESCRIBED);
}
