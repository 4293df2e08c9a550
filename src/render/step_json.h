/* The parts of a trace as JSON, which the JSON view, Perfetto's and the page share. */
#ifndef AWAITLAB_RENDER_STEP_JSON_H
#define AWAITLAB_RENDER_STEP_JSON_H

#include "render/json.h"
#include "render/trace.h"

enum { TRACE_JSON_VERSION = 1 };

/* Each returns a new reference. */
json_t *json_of_step(const Event *event, uint64_t number, const Settings *settings);
json_t *json_of_decision(const Event *event, const Settings *settings);
json_t *json_of_party_label(Party party);

/* An object with "profile", "label", "changes" and "settings". */
json_t *json_of_run(const TracedRun *run);

/* An object with "ending", "error", "schedule", "seed" and what else describes the ending. */
json_t *json_of_run_ending(const TracedRun *run, const Outcome *outcome);

/* An object with "format", "version", "file", "source" and "level". */
json_t *json_of_trace(const Trace *trace);

/* Append a value, or an object's members without their braces, and release it. */
void json_add(Text *out, json_t *value);
void json_add_members(Text *out, json_t *object);

#endif
