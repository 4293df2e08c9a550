/* Which real runtime a profile stands for. */
#ifndef AWAITLAB_RESULTS_REAL_TARGET_H
#define AWAITLAB_RESULTS_REAL_TARGET_H

#include "models/profile.h"
#include "results/options.h"
#include "translate/target.h"

/* The runtime that --against names, or else the one that has the profile's settings. Returns NULL
 * after saying why there is none. */
const Target *real_target(const Profile *profile, const Arguments *arguments);

#endif
