#include "scheduler/busy.h"

#include "scheduler/pause.h"
#include "scheduler/ready.h"
#include "scheduler/timer.h"
#include "scheduler/timing.h"
#include "state/report.h"

/* Two reads may only time a piece of work. More than that watch the clock. */
enum { READS_THAT_WATCH = 3 };

/*
 * Looking for a spin costs state keys, so it is done seldom and only in small states: first after
 * the time of so many polls, then whenever the work has doubled, each time for a window of looks.
 */
enum { POLLS_BEFORE_WINDOW = 4096, LOOKS_IN_A_WINDOW = 64, MOST_BYTES_OF_A_SPIN = 32 << 10 };

/* Whoever is waiting for a turn gets this many chances to take it before time is made to pass. */
enum { CHANCES_FOR_OTHERS = 32 };

static Time sooner(Time a, Time b) {
    return a < b ? a : b;
}

/* Work. */

/* Where the clock can go next, and the work that takes it there on a typical and a slow computer.
 */
typedef struct {
    Time target, work, least_work;
} Stop;

static Time stretch_of(const Busy *busy) {
    return busy_work(busy) - busy->stretch_start;
}

/* No later timer can fire before this one has, so there is nothing to gain by moving the clock. */
static bool has_overdue_timer(const Machine *m) {
    const Timer *timer = at_or_null(m, m->state->timers);
    return timer && timer->deadline <= m->state->now && timer->born != m->state->instant;
}

/* To find the next deadline behind timers that are due, all timers must be looked at. That waits
 * for this much work, beside which it costs little. */
static Time work_before_scan(const Machine *m) {
    enum { WORK_PER_TIMER = 4000 };
    const Timer *timer = at_or_null(m, m->state->timers);
    bool needs_scan = timer && timer->deadline <= m->state->now;
    return needs_scan ? (Time)m->state->timer_count * WORK_PER_TIMER : 0;
}

static Stop next_stop(Machine *m) {
    static const Stop none = {TIME_NEVER, TIME_NEVER, TIME_NEVER};
    Time now = m->state->now;
    bool is_watched = m->state->busy.clock_reads >= READS_THAT_WATCH;
    if (!is_watched && has_overdue_timer(m))
        return none;
    if (stretch_of(&m->state->busy) < work_before_scan(m))
        return (Stop){TIME_NEVER, work_before_scan(m), work_before_scan(m)};
    Time deadline = threads_next_deadline(m);
    if (is_watched)
        return (Stop){sooner(deadline, time_after(now, CLOCK_STEP)), CLOCK_STEP, CLOCK_STEP};
    if (deadline == TIME_NEVER)
        return none;
    Time work = time_between(now, deadline) > CLOCK_STEP ? time_between(now, deadline) : CLOCK_STEP;
    return (Stop){deadline, work, work / SLOW_FACTOR};
}

static void move_clock(Machine *m, Time target) {
    timers_advance(m, target);
    report(m, RULE_OS_IO, NULL);
    threads_unblock_due(m);
}

/* Catching up. */

/* The work still counts towards the next look for a spin, or a loop that sets timers would never
 * get one. */
static void move_clock_behind_work(Machine *m, Time target) {
    Busy *busy = &m->state->busy;
    Time work = busy_work(busy), next_window = busy->next_window;
    move_clock(m, target);
    busy->look_at += work;
    busy->uncounted = busy->stretch_start = work;
    busy->next_window = next_window;
}

void busy_count_work(Machine *m, Time work) {
    State *state = m->state;
    bool can_tell =
        state->timers || state->blocked_threads > 0 || bytecode_uses(m->bytecode, BUILTIN_NOW);
    Time slowness = m->timing == TIMING_USUAL ? 1 : state->slowness;
    m->timing_matters |= can_tell;
    m->speed_matters |= can_tell;
    state->busy.uncounted += work;
    if (can_tell && slowness > 0)
        move_clock_behind_work(m, time_after(state->now, slowness * (work - work % CLOCK_STEP)));
}

void busy_set_speed(Machine *m, uint32_t option) {
    m->timing_matters = true;
    m->state->slowness = option == 0 ? 1 : SLOW_FACTOR;
}

bool machine_speed_matters(const Machine *machine) {
    return machine->speed_matters;
}

void machine_add_speeds(Machine *machine, Actions *actions) {
    const Strand *entry = object_of(machine, machine->state->entry);
    if (machine->timing != TIMING_CHOSEN || machine->state->slowness > 0 ||
        entry->wait != WAIT_START || entry->status != STATUS_QUEUED)
        return;
    for (uint32_t option = 0; option < 2; option++)
        ARRAY_PUSH(*actions, (Action){ACTION_SPEED, .option = option, .footprint = FOOTPRINT_ANY});
}

/* Spinning. */

/* Begins to watch one round of a loop: which timers stand through it, and if it reads the clock. */
static void begin_round(const Machine *m) {
    m->state->busy.first_new_timer = m->state->timers_set;
    m->state->busy.round_reads_clock = false;
}

static Time end_of_spin(Machine *m) {
    const Busy *busy = &m->state->busy;
    Time deadline = threads_next_release(m);
    if (!threads_stall_timers(m))
        deadline = sooner(deadline, timers_next_deadline_before(m, busy->first_new_timer));
    return busy->round_reads_clock ? sooner(deadline, time_after(m->state->now, CLOCK_STEP))
                                   : deadline;
}

/* A timer that the loop sets anew in each round, as for a timeout, has all of its time left. */
static void skip_spin(Machine *m, Time target) {
    timers_postpone_from(m, m->state->busy.first_new_timer, time_between(m->state->now, target));
    move_clock(m, target);
}

/* TIMING_USUAL. */

static void look_again_after(Busy *busy, Time work) {
    busy->look_at = busy_work(busy) + work;
    busy->until_look = work;
}

static Time window_start(const Machine *m) {
    Time first = (Time)POLLS_BEFORE_WINDOW * (m->rules.scheduler.poll_time + TURN_TIME);
    return m->state->busy.next_window > first ? m->state->busy.next_window : first;
}

static bool may_be_spinning(const Machine *m) {
    const State *state = m->state;
    bool has_deadline = state->timers || state->blocked_threads > 0;
    return (has_deadline || state->busy.clock_reads > 0) &&
           state->arena.top - state->program <= MOST_BYTES_OF_A_SPIN;
}

/* Brent's way to find a cycle: compare with a landmark, which moves on at doubling intervals. */
static bool has_come_round(Machine *m) {
    Busy *busy = &m->state->busy;
    uint64_t key = may_be_spinning(m) ? m->key(m).low : 0;
    if (key && key == busy->landmark && end_of_spin(m) != TIME_NEVER) {
        busy->looks = 0;
        return true;
    }
    bool closes_window = !key || ++busy->looks == LOOKS_IN_A_WINDOW;
    if (closes_window)
        busy->next_window = 2 * busy_work(busy);
    if (closes_window || !busy->landmark) {
        begin_round(m);
        busy->landmark = key;
        busy->looks = busy->chances = 0;
    }
    return false;
}

/* Has the default schedule see to due timers and the exit next, and to the other threads. Returns
 * whether the running worker must pause for that. */
static bool end_patience(const Machine *m, bool is_long_poll) {
    m->state->usual.polls += USUAL_PATIENCE;
    m->state->busy.polls_before += USUAL_PATIENCE;
    m->state->usual.overtakes = is_long_poll ? 0 : USUAL_PATIENCE;
    if (is_long_poll && m->concurrent)
        m->state->usual.streak = USUAL_QUANTUM;
    return is_long_poll && m->concurrent;
}

/* Sets the next look for when the stretch has grown to `work`, or the next window opens. */
static void look_again_at(const Machine *m, Time work) {
    Busy *busy = &m->state->busy;
    Time wait = sooner(work - stretch_of(busy), window_start(m) - busy_work(busy));
    look_again_after(busy, wait > 0 ? wait - 1 : 0);
    if (wait > 0)
        busy->polls_before = m->state->usual.polls;
}

static bool look_as_usual(Machine *m, Stop stop) {
    Busy *busy = &m->state->busy;
    bool has_worked = stretch_of(busy) >= stop.work;
    if (!has_worked && !(busy_work(busy) >= window_start(m) && has_come_round(m))) {
        look_again_at(m, stop.work);
        return false;
    }
    bool is_long_poll = m->state->usual.polls == busy->polls_before;
    bool others_may_run = m->concurrent || !is_long_poll;
    if (others_may_run && busy->chances++ < CHANCES_FOR_OTHERS)
        look_again_after(busy, 0);
    else if (has_worked)
        move_clock(m, stop.target);
    else
        skip_spin(m, end_of_spin(m));
    return end_patience(m, is_long_poll);
}

/* A loop may have no pause at which to offer ACTION_LAPSE. It gets one where a slow computer would
 * reach the deadline, and another where a typical one would. */
static bool look_without_moving(Machine *m, Stop stop) {
    Busy *busy = &m->state->busy;
    Time stretch = stretch_of(busy);
    bool may_lapse = stretch >= stop.least_work;
    m->timing_matters |= may_lapse;
    if (busy_work(busy) >= window_start(m)) {
        m->timing_matters |= may_be_spinning(m);
        busy->next_window = 2 * busy_work(busy);
    }
    look_again_at(m, !may_lapse ? stop.least_work : stretch < stop.work ? stop.work : TIME_NEVER);
    return may_lapse && m->timing == TIMING_CHOSEN;
}

bool busy_look(Machine *m) {
    if (m->os) {
        busy_reset(&m->state->busy);
        return false;
    }
    return (m->timing == TIMING_USUAL ? look_as_usual : look_without_moving)(m, next_stop(m));
}

/* A read costs far more than it really does, so that a loop which only watches the clock ends in
 * few steps. That is taken back if some task has had a turn without a read, as one at work would.
 */
void busy_note_clock_read(Machine *m) {
    Busy *busy = &m->state->busy;
    if (busy->clock_reads + 1 < READS_THAT_WATCH)
        busy_catch_up(m);
    if (m->state->usual.polls - busy->polls_at_read > 1) {
        busy_charge(m, -busy->time_of_reads);
        busy->time_of_reads = 0;
    }
    busy_charge(m, CLOCK_READ_TIME);
    busy->time_of_reads += CLOCK_READ_TIME;
    busy->polls_at_read = m->state->usual.polls;
    busy->round_reads_clock = true;
    if (busy->clock_reads < READS_THAT_WATCH && ++busy->clock_reads == READS_THAT_WATCH)
        look_again_at(m, CLOCK_STEP);
}

/* TIMING_CHOSEN. */

Time busy_lapse_target(Machine *m) {
    const Busy *busy = &m->state->busy;
    if (m->timing != TIMING_CHOSEN || m->os)
        return TIME_NEVER;
    if (busy->spin == SPIN_PROVED)
        return end_of_spin(m);
    if (stretch_of(busy) < LEAST_WORK)
        return TIME_NEVER;
    Stop stop = next_stop(m);
    return stretch_of(busy) >= stop.least_work ? stop.target : TIME_NEVER;
}

static bool ignores_clock(Footprint step) {
    return step == FOOTPRINT_READ || step == FOOTPRINT_WRITE || step == FOOTPRINT_PRINT ||
           step == FOOTPRINT_SCHEDULE;
}

/* Before a step that has nothing to do with the clock, time may as well pass after it. */
bool busy_offers_lapse(Machine *m) {
    if (busy_lapse_target(m) == TIME_NEVER)
        return false;
    for (uint32_t i = 0; i < m->thread_count; i++)
        if (m->state->workers[i].strand && !ignores_clock(m->state->workers[i].footprint))
            return true;
    return m->state->busy_workers == 0 || m->state->busy.spin == SPIN_PROVED;
}

void busy_lapse(Machine *m) {
    m->timing_matters = true;
    (m->state->busy.spin == SPIN_PROVED ? skip_spin : move_clock)(m, busy_lapse_target(m));
}

void busy_note_spin(Machine *m) {
    m->timing_matters = true;
    if (m->state->busy.spin == SPIN_UNKNOWN)
        begin_round(m);
    m->state->busy.spin++;
}

bool machine_has_been_busy(const Machine *machine) {
    return busy_work(&machine->state->busy) >= LEAST_WORK / 4;
}

bool machine_waits_for_time(Machine *machine) {
    const Busy *busy = &machine->state->busy;
    return busy_work(busy) >= window_start(machine) / 2 && next_stop(machine).target != TIME_NEVER;
}

bool machine_may_spin(Machine *machine) {
    const State *state = machine->state;
    return machine->timing == TIMING_CHOSEN && !state->ending && state->busy.spin != SPIN_PROVED &&
           (bytecode_uses(machine->bytecode, BUILTIN_NOW) ||
            threads_next_deadline(machine) != TIME_NEVER);
}

void machine_add_spin(Machine *machine, Actions *actions) {
    if (machine_may_spin(machine))
        ARRAY_PUSH(*actions, (Action){ACTION_SPIN, .footprint = FOOTPRINT_ANY});
}
