/*
 * What a probe reports of one run. Each record is "KIND MICROSECONDS LENGTH TEXT\n", of a kind:
 *
 *     B  the run begins              O  it ended well
 *     P  it printed TEXT             E  it ended with the error TEXT
 *     T  it set a timer, of TEXT s   D  it ended with its entry still waiting
 *
 * The model's computation takes no time, so whatever happens belongs to an instant: the start, or
 * the deadline of a timer set at an earlier instant. A run is late if something happened so long
 * after its instant that the order of two instants is in doubt.
 */
#ifndef AWAITLAB_VERIFY_RECORD_H
#define AWAITLAB_VERIFY_RECORD_H

#include "explore/outcome.h"

typedef struct {
    Time time;
    Time first_record; /* or 0 until there is one */

    /* Of the timers that are due at it: their latest real deadline, and the least that this would
     * be had each been set at the first record of its own instant. */
    Time real_deadline, prompt_deadline;
} Instant;

/* A zeroed Record is of a run that has not begun. */
typedef struct {
    Outcome outcome; /* its ending is ENDING_NONE until the run is over */
    bool has_begun;
    ARRAY(Instant) instants; /* ascending */
    Time latest;             /* the time of the last record */
    Time worst_delay;

    /* Two timers with one deadline may have swapped, only because setting the older was slow. */
    bool has_slow_tie;
} Record;

/* Reads whole records, up to the end of the run, and returns how many bytes they took. A line that
 * is no record is skipped. */
size_t record_read(Record *record, const char *bytes, size_t length);

/* The delay up to which the order of the run's instants is sure. */
Time record_tolerance(const Record *record);

/* After this time of the run, nothing is due to happen. */
Time record_horizon(const Record *record);

void record_free(Record *record);

#endif
