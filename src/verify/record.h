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

/* A zeroed Record is of a run that has not begun. */
typedef struct {
    Outcome outcome; /* its ending is ENDING_NONE until the run is over */
    bool has_begun;
    ARRAY(Time) instants; /* ascending */
    Time latest;          /* the time of the last record */
    Time worst_delay;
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
