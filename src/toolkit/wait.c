/* The built-ins that suspend. */
#include <math.h>

#include "scheduler/scheduler.h"
#include "tasks/combine.h"
#include "tasks/deadline.h"
#include "tasks/pinned.h"
#include "toolkit/toolkit.h"

bool check_duration(const Step *step, Value seconds, const char *construct) {
    if (value_is_small(seconds) || value_is(seconds, KIND_DEADLINE) ||
        (value_is_number(seconds) && !isnan(real_of(&step->m->heap, seconds))))
        return true;
    return STEP_FAIL(step, "%s needs a number of seconds, not %s", construct,
                     value_is_number(seconds) ? "nan" : value_noun(seconds));
}

static uint32_t options_of_delay(const Step *step, Time delay) {
    const Decision *zero = step_rules(step)->toolkit.sleep_zero;
    return delay == 0 && zero[0] != zero[1] ? 2 : 1;
}

/* Such a sleep looks at the flag before it sets a timer, and throws without suspending. */
static bool sleep_throws_at_once(const Machine *m, const Strand *strand) {
    return strand->cancel == CANCEL_THROW && m->rules.cancel.before_wait == BEFORE_WAIT_THROWS;
}

bool builtin_sleep(const Step *step) {
    Machine *m = step->m;
    Strand *strand = step->strand;
    if (!check_duration(step, *step->a, "sleep"))
        return false;
    Time delay = deadline_time_left(m, *step->a);
    Footprint footprint = delay ? FOOTPRINT_SLEEP : FOOTPRINT_SCHEDULE;
    bool has_token = step->instruction.b > 1;
    if (must_choose(m, has_token ? FOOTPRINT_ANY : footprint, options_of_delay(step, delay)))
        return false;
    if (sleep_throws_at_once(m, strand))
        return cancel_raise_at_wait(m, strand);
    return has_token ? sleep_with_token(step) : sleep_for(step, delay);
}

bool sleep_for(const Step *step, Time delay) {
    Machine *m = step->m;
    Strand *strand = step->strand;
    Decision decision = delay ? NO_DECISION : step_rules(step)->toolkit.sleep_zero[m->option];
    if (m->tracing)
        report_sleep(m, decision_to_show(m, variant_at(m, step->frame), decision), delay);
    if (decision == ZERO_GOES_ON)
        return strand_await_done(m, strand);
    if (decision == ZERO_YIELDS)
        return strand_give_way(m, strand, WAIT_YIELD);
    if (delay == 0 && m->rules.scheduler.timer_floor == 0)
        busy_charge_zero_timer(m);
    strand->value = deadline_set_timer(m, *step->a, delay, strand);
    return strand_suspend(m, strand, WAIT_TIMER);
}

bool builtin_yield_now(const Step *step) {
    if (must_wait(step->m, FOOTPRINT_SCHEDULE))
        return false;
    report(step->m, RULE_YIELD, NULL);
    if (!step->m->rules.scheduler.in_batches)
        return strand_give_way(step->m, step->strand, WAIT_YIELD);
    queue_defer(step->m, step->strand);
    return strand_suspend(step->m, step->strand, WAIT_YIELD);
}

bool builtin_never(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_SCHEDULE) &&
           strand_suspend(step->m, step->strand, WAIT_NEVER);
}

bool builtin_is_cancelled(const Step *step) {
    if (must_wait(step->m, FOOTPRINT_READ))
        return false;
    bool flagged = step->strand->cancel == CANCEL_THROW && cancel_stays(step->m, CANCEL_THROW);
    return step_result(step, value_boolean(flagged));
}

static const char *construct_name(const Step *step) {
    return builtin_signature((Builtin)step->instruction.c)->spelling;
}

static bool is_plain(const Machine *m, Value value) {
    const Routine *routine = routine_of_value(m, value);
    return routine ? !routine->is_async
                   : !value_is(value, KIND_FRAME) && !value_is(value, KIND_TASK);
}

/* A parameter that is not read again does not count: a helper that adds a timeout passes it on. */
static bool is_held(const Step *step, Value operand) {
    const Routine *routine = routine_of(step->m, step->frame);
    uint64_t needed = site_at(step->m, step->frame->pc)->needed;
    uint32_t holders = ((const Object *)object_of(step->m, operand))->count - 1;
    for (uint32_t i = 0; i < routine->parameters && i < tracked_variables(routine); i++)
        holders -= step->frame->registers[i] == operand && !(needed >> i & 1);
    return holders > 0;
}

/* A race or timeout may only borrow a coroutine that a variable holds. */
static void borrow_if_held(const Step *step, Value operand) {
    Machine *m = step->m;
    Frame *frame = value_is(operand, KIND_FRAME) ? object_of(m, operand) : NULL;
    if (frame && !(frame->object.flags & FRAME_STARTED) && is_held(step, operand) &&
        decide_for(m, variant_at(m, step->frame), RULE_COMBINE, step_rules(step)->held_operand,
                   frame) == OPERAND_IS_BORROWED)
        pinned_take_over(m, frame);
}

static bool claim_operand(const Step *step, Combinator kind, Value *operand) {
    if (step->m->rules.toolkit.plain_value == VALUE_PASSES && is_plain(step->m, *operand))
        op_wrap(step->m, operand);
    if ((kind == COMBINE_RACE || kind == COMBINE_TIMEOUT) &&
        step_rules(step)->combinators[kind].placement != PLACE_TASKS)
        borrow_if_held(step, *operand);
    return op_claim(step, operand, construct_name(step));
}

ALWAYS_INLINE bool combine(const Step *step, Combinator kind, Value *operands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (task_catches_up(step->m, operands[i]))
            return false;
    for (uint32_t i = 0; i < count && !step->m->heap.exhausted; i++)
        if (!claim_operand(step, kind, &operands[i]))
            return false;
    return combine_begin(step->m, step->strand, kind, operands, count);
}

bool builtin_timeout(const Step *step) {
    Machine *m = step->m;
    return check_duration(step, *step->a, "timeout") &&
           !must_choose(m, m->combining_footprint,
                        options_of_delay(step, deadline_time_left(m, *step->a))) &&
           combine(step, COMBINE_TIMEOUT, step->a + 1, 1);
}

bool builtin_shield(const Step *step) {
    return !must_wait(step->m, step->m->combining_footprint) &&
           combine(step, COMBINE_SHIELD, step->a, 1);
}

/* The combinator takes its operands, so a list that the program still has is copied first. */
static bool make_list_private(Machine *m, Value *list) {
    if (((Object *)object_of(m, *list))->count == 1)
        return true;
    const Items *items = list_items(&m->heap, *list);
    Value copy = list_new(&m->heap, items->count);
    if (copy == VALUE_NONE)
        return false;
    for (uint32_t i = 0; i < items->count; i++)
        list_items(&m->heap, copy)->values[i] = retain(m, items->values[i]);
    store(m, list, copy);
    return true;
}

static bool combine_all(const Step *step, Combinator kind) {
    Machine *m = step->m;
    if (must_wait(m, m->combining_footprint))
        return false;
    if (step->instruction.b > 1 || !value_is(*step->a, KIND_LIST))
        return combine(step, kind, step->a, step->instruction.b);
    if (!make_list_private(m, step->a))
        return false;
    Items *items = list_items(&m->heap, *step->a);
    if (items->count == 0 && kind == COMBINE_RACE)
        return STEP_FAIL(step, "race needs at least one operand, but its list is empty");
    m->fuel -= items->count;
    return combine(step, kind, items->values, items->count);
}

bool builtin_join(const Step *step) {
    return combine_all(step, COMBINE_JOIN);
}

bool builtin_race(const Step *step) {
    return combine_all(step, COMBINE_RACE);
}
