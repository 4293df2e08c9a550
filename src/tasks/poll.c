/* The order in which a combinator polls the arms that run inside its task. */
#include "tasks/combine.h"
#include "tasks/resource.h"

/*
 * A pass visits the arms in a circle. With more arms than this it takes them as they were woken,
 * as the futures crate's join_all does, so that a pass costs no more than the work that it finds.
 */
bool polls_in_wake_order(const Combining *combining) {
    enum { MOST_ARMS_IN_A_CIRCLE = 30 };
    return combining->count > MOST_ARMS_IN_A_CIRCLE;
}

static bool is_fair(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    return rules_of(m, combinator->variant)->polls_fairly && !combinator->cancel &&
           !polls_in_wake_order(combining) &&
           (combining->kind == COMBINE_RACE || combining->polls > 0);
}

uint32_t poll_options(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    bool has_choice = !combining->polling && combining->woken_count > 1 && is_fair(m, combinator);
    return has_choice ? combining->woken_count : 1;
}

static Strand *arm_at(const Machine *m, const Scope *combinator, uint32_t position) {
    uint32_t count = combinator->combining.count;
    return operand_at(m, combinator, position < count ? position : position - count);
}

/* A fair join starts one arm further on each time. An option skips that many ready arms. */
static uint32_t first_of_pass(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    if (poll_options(m, combinator) == 1)
        return 0;
    uint32_t first = combining->kind == COMBINE_JOIN ? combining->polls % combining->count : 0;
    for (uint32_t skips = m->option;; first++)
        if (arm_at(m, combinator, first)->status == STATUS_QUEUED && skips-- == 0)
            return first % combining->count;
}

static void begin_pass(const Machine *m, Scope *combinator) {
    Combining *combining = &combinator->combining;
    combining->first = first_of_pass(m, combinator);
    combining->cursor =
        polls_in_wake_order(combining) ? combining->count - combining->woken_count : 0;
    combining->polling = true;
    combining->polls++;
}

static Strand *next_of_pass(const Machine *m, Scope *combinator) {
    Combining *combining = &combinator->combining;
    while (combining->cursor < combining->count) {
        uint32_t position = combining->first + combining->cursor++;
        Strand *arm = polls_in_wake_order(combining)
                          ? (Strand *)job_of(link_next(&m->heap, &combining->woken))
                          : arm_at(m, combinator, position);
        if (arm->status == STATUS_QUEUED)
            return arm;
    }
    return NULL;
}

bool poll_next_arm(Machine *m, Scope *combinator) {
    Combining *combining = &combinator->combining;
    if (!combining->polling)
        begin_pass(m, combinator);
    Strand *arm = next_of_pass(m, combinator);
    if (!arm) {
        combining->polling = false;
        return false;
    }
    link_remove(&m->heap, &arm->link);
    combining->woken_count--;
    arm->status = STATUS_RUNNING;
    m->worker->strand = ref_of(m, arm);
    return true;
}

static void wake_idle_arms(Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    if (combining->placement != PLACE_STRANDS || polls_in_wake_order(combining))
        return;
    RING_FOR_EACH(link, &m->heap, &combinator->members) {
        Strand *arm = member_of(link);
        if (arm->status != STATUS_DONE && arm->wait == WAIT_OPERANDS) {
            ARRAY_PUSH(m->pending, arm->scope);
        } else if (arm->status == STATUS_WAITING && arm->wait == WAIT_YIELD) {
            link_remove(&m->heap, &arm->link);
            strand_wake(m, arm);
        } else if (arm->status == STATUS_WAITING && arm->wait == WAIT_RESOURCE &&
                   value_is(*operand_a(m, arm), KIND_WAKER)) {
            resource_retry(m, arm);
        }
    }
}

/* A poll of a task polls all of its arms, woken or not. A yield or a future can tell. */
void combine_resume(Machine *m, Strand *strand) {
    strand->phase = PHASE_COMBINE;
    if (is_arm(strand) || (ring_is_empty(&m->heap, &m->state->deferred) &&
                           !bytecode_uses(m->bytecode, BUILTIN_FUTURE)))
        return;
    m->pending.count = 0;
    ARRAY_PUSH(m->pending, strand->scope);
    for (size_t i = 0; i < m->pending.count; i++)
        wake_idle_arms(m, at(m, m->pending.items[i]));
}
