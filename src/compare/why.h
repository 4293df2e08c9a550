/* Why two designs usually give different outcomes: the fewest settings that make the difference. */
#ifndef AWAITLAB_COMPARE_WHY_H
#define AWAITLAB_COMPARE_WHY_H

#include "compare/behaviour.h"

typedef enum {
    WHY_SAME,     /* they do not */
    WHY_SCHEDULE, /* only by their usual schedules */
    WHY_SETTINGS, /* by design */
    WHY_UNKNOWN,  /* a limit stopped the runs before they could be told apart */
} WhyVerdict;

/* A zeroed Why is empty. */
typedef struct {
    WhyVerdict verdict;

    /* For WHY_SETTINGS. A run under `mixed` has given the wanted outcome. */
    bool copied[SETTING_COUNT];
    Settings mixed;
    bool smallest; /* no smaller set does it; otherwise only that none of these can be left out */
    Position at;   /* where the runs part; line 0 for the runtime's exit */
    Text sentence; /* what happens there under `mixed` */
    Text instead;  /* what happens there otherwise; may be empty */

    /* Whether the first design gives the wanted outcome on some schedule, and which. */
    bool possible;
    Schedule schedule;
} Why;

/*
 * Finds the settings to copy from `to` into `from` to get the usual outcome of `to`. Among sets of
 * one size, it prefers dimensions. Both behaviours are run and explored, though a search for only
 * the other's usual outcome is enough.
 */
void why_explain(Why *why, const Behaviour *from, const Behaviour *to, Limits limits);

/* Append "line 8" or "at exit"; and "extent = dynamic, destruction = awaited". */
void why_add_place(Text *out, const Why *why);
void why_add_settings(Text *out, const Why *why);

void why_free(Why *why);

#endif
