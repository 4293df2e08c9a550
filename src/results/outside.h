/* Opens the world that --real-time, --record or --replay asks for. */
#ifndef AWAITLAB_RESULTS_OUTSIDE_H
#define AWAITLAB_RESULTS_OUTSIDE_H

#include "machine/machine.h"
#include "models/profile.h"
#include "results/client.h"

/* The default limits: a run in real time, or its replay, has none on steps or output. */
Limits outside_limits(const Arguments *arguments);

/* Both report their failures. Close it, whether or not it opened, after the machine's last step. */
bool outside_open(Outside *outside, const Arguments *arguments, const Source *source,
                  const Profile *profile);
bool outside_close(Outside *outside);

/* Puts the machine in that world, before its first step. */
void outside_attach(const Outside *outside, Machine *machine, const Profile *profile);

#endif
