/* Once blame.h has named the settings: the step of a run at which they make the difference. */
#ifndef AWAITLAB_COMPARE_BLAME_STEP_H
#define AWAITLAB_COMPARE_BLAME_STEP_H

#include "compare/blame.h"
#include "compare/history.h"
#include "compare/why.h"

/* The settings that have a say in the question that the step answers; none if it is no decision. */
SettingSet blame_consulted(const Event *event);

/* The first of the moments from `start` up to `end` that consults the setting, or NO_MOMENT. */
size_t blame_first_step(const History *history, Setting setting, size_t start, size_t end);

/* The step that shows the setting at work on the way from one moment to another, or NULL. */
const Event *blame_step_between(const History *history, Setting setting, size_t from, size_t to);

/* Fills in the place and sentences of a Why whose settings give `wanted`. Replaces the sink. */
void blame_step_of_outcome(Why *why, SettingSet copied, Machine *machine, const Behaviour *from,
                           const Outcome *wanted);

#endif
