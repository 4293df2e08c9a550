/* What views call a run. A profile that overrides have changed never goes by its plain name. */
#ifndef AWAITLAB_RENDER_LABEL_H
#define AWAITLAB_RENDER_LABEL_H

#include <jansson.h>

#include "render/trace.h"

/* Appends "smol/2", or "smol/2 with timers=loose". Only the name is cut to `width` columns. */
void label_add(Text *out, const TracedRun *run, size_t width);

/* Appends "smol/2" or "smol/2*". A view that uses it must also have the key. */
void label_add_short(Text *out, const TracedRun *run, size_t width);

/* Appends "smol/2* is smol/2 with timers=loose", or nothing if the profile is unchanged. */
void label_add_key(Text *out, const TracedRun *run, size_t width);

/* Appends the label and the schedule: "smol with timers=loose, on seed 7". */
void label_add_title(Text *out, const TracedRun *run);

/* An object with the value of each setting that overrides have changed. */
json_t *json_of_changes(const Profile *profile);

#endif
