/* The one unwinder. Its reason says which regions matter: return, jump, throw, drop or kill. */
#include "state/errors.h"
#include "state/frame.h"
#include "state/report.h"
#include "tasks/collect.h"
#include "tasks/resource.h"
#include "tasks/scope.h"
#include "tasks/strand.h"

/* A saved unwinding is a small integer: the reason, and above it where the error arose. */
enum { SAVED_REASON_BITS = 8 };

Reason unwind_saved_reason(Value saved) {
    return saved == VALUE_NONE ? REASON_RETURN : (Reason)(uint8_t)value_as_small(saved);
}

bool unwind_resume(Machine *m, Strand *strand, Value *saved) {
    strand->reason = unwind_saved_reason(saved[0]);
    strand->site = (uint32_t)(value_as_small(take(&saved[0])) >> SAVED_REASON_BITS);
    strand->phase = PHASE_UNWIND;
    store(m, &strand->value, take(&saved[1]));
    return false;
}

static void continue_at(Strand *strand, Frame *frame, uint32_t address) {
    frame->pc = address;
    strand->reason = REASON_RETURN;
    strand->phase = PHASE_EXECUTE;
}

static void enter_catch(Machine *m, Strand *strand, Frame *frame, const Region *region) {
    frame_clear(m, frame, region->slot);
    frame->registers[region->slot] = take(&strand->value);
    continue_at(strand, frame, region->handler);
    report_value(m, RULE_CATCH_EXN, frame->registers[region->slot]);
}

static void enter_cleanup(Machine *m, Strand *strand, Frame *frame, const Region *region) {
    int64_t site = strand->reason == REASON_THROW ? strand->site : 0;
    frame_clear(m, frame, region->slot);
    frame->registers[region->slot] = value_small(site << SAVED_REASON_BITS | strand->reason);
    frame->registers[region->slot + 1] = take(&strand->value);
    continue_at(strand, frame,
                strand->reason >= REASON_DROP ? region->drop_handler : region->handler);
    report(m, RULE_CLEANUP, NULL);
}

/* A new exit replaces the one that the clean-up interrupted, but nothing revives a dropped task. */
static void abandon_cleanup(Machine *m, Strand *strand, Frame *frame, const Region *region) {
    if (unwind_saved_reason(frame->registers[region->slot]) == REASON_DROP &&
        strand->reason == REASON_THROW) {
        strand->reason = REASON_DROP;
        store(m, &strand->value, VALUE_NONE);
    }
    frame_clear(m, frame, region->slot);
}

/* Returns true if the region has taken control. */
static bool cross_region(Machine *m, Strand *strand, Frame *frame, const Region *region) {
    Reason reason = strand->reason;
    if (region->kind == REGION_CATCH && reason == REASON_THROW &&
        !(is_being_finalised(strand) && is_cancellation(m, strand->value)) &&
        catch_takes(m, region, &strand->value)) {
        enter_catch(m, strand, frame, region);
        return true;
    }
    if ((region->kind == REGION_FINALLY && reason < REASON_DROP) ||
        (region->kind == REGION_DEFER && reason < REASON_KILL) || region->kind == REGION_GROUP) {
        enter_cleanup(m, strand, frame, region);
        return true;
    }
    if (region->kind == REGION_CLEANUP)
        abandon_cleanup(m, strand, frame, region);
    return false;
}

/* A Python exception keeps the variables of the frames that it leaves for as long as it lives,
 * which the machine does not follow. So a generator that goes with such a variable is marked. */
static void clear_for_traceback(Machine *m, Frame *frame) {
    const Function *source = routine_of(m, frame)->source;
    for (uint32_t i = frame->register_count; source && !source->is_library && i-- > 0;) {
        Ref before = m->worker->first_drop ? m->worker->last_drop : 0;
        release(m, take(&frame->registers[i]));
        Object *lost = m->worker->first_drop ? at(m, m->worker->last_drop) : NULL;
        if (lost && ref_of(m, lost) != before && lost->kind == KIND_GENERATOR &&
            i < source->variables.count && source->variables.items[i].name[0])
            lost->flags |= GENERATOR_IN_TRACEBACK;
    }
}

void unwind_step(Machine *m, Strand *strand) {
    Frame *frame = top_frame(m, strand);
    bool jumps = strand->reason == REASON_JUMP;
    uint32_t jump = jumps ? (uint32_t)value_as_small(strand->value) : 0;
    uint32_t last = jumps ? (uint32_t)m->code[jump].c : 0;
    for (uint32_t index = site_at(m, frame->pc)->region; index != last;) {
        const Region *region = &m->bytecode->regions.items[index];
        if (cross_region(m, strand, frame, region))
            return;
        index = region->outer;
    }
    if (jumps) {
        strand->value = VALUE_NONE;
        continue_at(strand, frame, jump + 1);
        return;
    }
    if (m->has_annexes && strand->reason == REASON_THROW)
        clear_for_traceback(m, frame);
    frame_clear(m, frame, 0);
    strand->phase = PHASE_LEAVE_FRAME;
}

/* A function that contains a spawn has a scope to leave, whether or not it spawned anything. */
static bool begin_closing(Machine *m, Strand *strand, Frame *frame) {
    bool has_scope = m->rules.extent.on_spawn == OWNER_IS_SCOPE && routine_of(m, frame)->is_async;
    if (has_scope) {
        scope_for_spawn(m, strand);
        strand->phase = PHASE_CLOSE_SCOPE;
    }
    frame->object.flags &= ~FRAME_SPAWNS;
    return has_scope;
}

/* Returns true if a frame that awaits the result has taken the place of the one that gave it. */
static bool adopt_result(Machine *m, Strand *strand, Frame *frame) {
    const Routine *routine = routine_of(m, frame);
    if (strand->reason != REASON_RETURN || !routine->is_async || routine->is_stand_in ||
        decide(m, RULE_AWAIT, m->rules.toolkit.returned_task, NULL) != RESULT_IS_ADOPTED)
        return false;
    Frame *adopter = frame_new(m, helper_routine(m, HELPER_ADOPT), &strand->value);
    adopter->object.flags = frame->object.flags;
    adopter->caller = frame->caller;
    adopter->depth = frame->depth;
    strand->site = strand_address(m, strand);
    strand->frame = ref_of(m, adopter);
    strand->phase = PHASE_EXECUTE;
    frame->caller = frame->register_count = 0;
    release(m, value_of(m, frame));
    return true;
}

/* The frame's defers have run and its variables have gone. */
void leave_frame_step(Machine *m, Strand *strand) {
    Frame *frame = top_frame(m, strand);
    if (frame->object.flags & FRAME_SPAWNS && begin_closing(m, strand, frame))
        return;

    if (is_adoptable(strand->value) && adopt_result(m, strand, frame))
        return;
    report(m, RULE_RETURN, NULL);
    bool gives_way = frame->object.flags & FRAME_GIVES_WAY && strand->reason < REASON_DROP;
    const Function *source = m->bytecode->has_generators ? routine_of(m, frame)->source : NULL;
    bool is_generator = source && source->is_generator;
    if (strand->reason != REASON_THROW)
        strand->site = frame->pc;
    strand->frame = frame->caller;
    frame->caller = 0;
    frame->register_count = 0;
    release(m, value_of(m, frame));

    if (strand->frame && is_generator)
        generator_type.on_pause(m, strand);
    if (!strand->frame)
        strand->phase = PHASE_FINISH;
    else if (gives_way)
        strand_await_done(m, strand);
    else
        strand_deliver(m, strand);
}
