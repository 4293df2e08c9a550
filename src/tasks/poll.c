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

/* Whether the pass of that number, from 0, may start at any arm, as in Tokio's select! and join!.
 */
static bool is_fair(const Machine *m, const Scope *combinator, uint32_t pass) {
    const Combining *combining = &combinator->combining;
    return rules_of(m, combinator->variant)->polls_fairly && !combinator->cancel &&
           !polls_in_wake_order(combining) && (combining->kind == COMBINE_RACE || pass > 0);
}

static Strand *arm_at(const Machine *m, const Scope *combinator, uint32_t position) {
    uint32_t count = combinator->combining.count;
    return operand_at(m, combinator, position < count ? position : position - count);
}

/*
 * Here a fair pass starts at a ready arm. The real one may have started some idle arms sooner, and
 * so be past an arm that has been woken since. That is open once the ready arms have had their
 * turn.
 */
static bool may_be_over(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    if (combining->cursor < combining->sure_length)
        return false;
    for (uint32_t i = combining->cursor; i < combining->count; i++)
        if (arm_at(m, combinator, combining->first + i)->status == STATUS_QUEUED)
            return true;
    return false;
}

uint32_t poll_options(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    if (combining->polling)
        return may_be_over(m, combinator) ? 2 : 1;
    bool has_choice = combining->woken_count > 1 && is_fair(m, combinator, combining->polls);
    return has_choice ? combining->woken_count : 1;
}

/* A fair join starts one arm further on each time. */
static uint32_t usual_start(const Combining *combining, uint32_t pass) {
    return combining->kind == COMBINE_JOIN ? pass % combining->count : 0;
}

/* An option skips that many ready arms. */
static uint32_t first_ready(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    uint32_t skips = combining->woken_count > 1 ? m->option : 0;
    for (uint32_t first = usual_start(combining, combining->polls);; first++)
        if (arm_at(m, combinator, first)->status == STATUS_QUEUED && skips-- == 0)
            return first % combining->count;
}

/* How far a pass from `first` must go to reach every arm that is ready. */
static uint32_t length_to_last_ready(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    uint32_t length = combining->count;
    while (arm_at(m, combinator, combining->first + length - 1)->status != STATUS_QUEUED)
        length--;
    return length;
}

static void begin_pass(const Machine *m, Scope *combinator) {
    Combining *combining = &combinator->combining;
    bool is_free = combining->count > 1 && combining->woken_count > 0 &&
                   is_fair(m, combinator, combining->polls);
    bool has_open_end = is_free && m->past_version == 0;
    combining->first =
        has_open_end || (is_free && combining->woken_count > 1) ? first_ready(m, combinator) : 0;
    combining->sure_length = has_open_end ? length_to_last_ready(m, combinator) : combining->count;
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

/* Whether the cursor has gone round to where the pass would usually have started. */
static bool is_usually_over(const Combining *combining) {
    uint32_t start = usual_start(combining, combining->polls - 1);
    uint32_t length = (start + combining->count - combining->first) % combining->count;
    return length > 0 && combining->cursor > length;
}

bool poll_next_arm(Machine *m, Scope *combinator) {
    Combining *combining = &combinator->combining;
    if (!combining->polling)
        begin_pass(m, combinator);
    bool is_open = may_be_over(m, combinator);
    Strand *arm = next_of_pass(m, combinator);
    if (!arm || (is_open && is_usually_over(combining) == (m->option == 0))) {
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
