/*
 * Time that passes while the program is busy.
 *
 * The clock normally moves only when nothing can run, so a loop such as
 * `while not done: await yield_now()` would keep a sleeping task asleep for ever. Two things
 * therefore let the clock move on to the next deadline while tasks are still running:
 *
 *  - Work. Each poll, turn of a loop and read of the clock has a cost. Once the work done since
 *    the newest timer was set could have lasted until a deadline, that deadline may come.
 *  - Spinning. A program that keeps coming back to one state will do so until a deadline comes,
 *    however far off that is.
 *
 * Work that ends before any deadline still delays what is timed from then on: see busy_catch_up.
 *
 * Who moves the clock depends on the machine's Timing.
 */
#ifndef AWAITLAB_SCHEDULER_BUSY_H
#define AWAITLAB_SCHEDULER_BUSY_H

#include "state/core.h"

/* Costs in nanoseconds, on a typical computer. That of a poll is the setting `poll-time`. */
enum { TURN_TIME = 25, CLOCK_READ_TIME = 4000, ZERO_TIMER_TIME = 100000 };

/* A loop that watches now() sees the clock move by this much at a time. */
#define CLOCK_STEP (TIME_SECOND / 1000)

/* A slow or loaded computer is taken to need this many times as long. */
enum { SLOW_FACTOR = 20 };

/* Less work than this never moves the clock, so a short program keeps its strict order. */
#define LEAST_WORK (CLOCK_STEP / SLOW_FACTOR)

static inline void busy_charge(const Machine *m, Time cost) {
    m->state->busy.until_look -= cost;
}

/* A poll with sleep(0) makes as many turns as the schedule happens to allow, and a search merges
 * those runs. So this cost brings deadlines nearer, but the clock does not catch up with it. */
static inline void busy_charge_zero_timer(const Machine *m) {
    busy_charge(m, ZERO_TIMER_TIME);
    m->state->busy.uncounted += ZERO_TIMER_TIME;
}

/* If so, the caller must call busy_look at the next poll or turn of a loop. */
static inline bool busy_needs_look(const Machine *m) {
    return m->state->busy.until_look < 0;
}

/* The work done since the clock last moved. */
static inline Time busy_work(const Busy *busy) {
    return busy->look_at - busy->until_look;
}

/* The clock has moved. */
static inline void busy_reset(Busy *busy) {
    *busy = (Busy){.until_look = LEAST_WORK, .look_at = LEAST_WORK};
}

/* A deadline has been set or met. The work so far says nothing about those that are left. */
static inline void busy_begin_stretch(Busy *busy) {
    Time work = busy_work(busy);
    busy->stretch_start = work;
    busy->clock_reads = 0;
    busy->uncounted += busy->time_of_reads;
    busy->time_of_reads = 0;
    if (busy->until_look > LEAST_WORK) {
        busy->until_look = LEAST_WORK;
        busy->look_at = work + LEAST_WORK;
    }
}

/* Under TIMING_USUAL, moves the clock if the time has come. Returns true if the running worker
 * should pause, so that the other threads get a turn. */
bool busy_look(Machine *m);

void busy_count_work(Machine *m, Time work);

/* Comes before the clock is read, or a deadline is set from it. If there has been a millisecond of
 * work or more since it last moved, it moves on by that. */
static inline void busy_catch_up(Machine *m) {
    const Busy *busy = &m->state->busy;
    Time work = busy_work(busy) - busy->time_of_reads - busy->uncounted;
    if (work >= CLOCK_STEP && !m->os)
        busy_count_work(m, work);
}

void busy_note_clock_read(Machine *m);

/* Under TIMING_CHOSEN: the time that ACTION_LAPSE would move the clock to, or else TIME_NEVER. */
Time busy_lapse_target(Machine *m);

/* ACTION_LAPSE, ACTION_SPIN and ACTION_SPEED. */
bool busy_offers_lapse(Machine *m);
void busy_lapse(Machine *m);
void busy_note_spin(Machine *m);
void busy_set_speed(Machine *m, uint32_t option);

#endif
