/* Steps and decisions in words. Whatever came from the program is made safe for a terminal. */
#ifndef AWAITLAB_RENDER_WORDS_H
#define AWAITLAB_RENDER_WORDS_H

#include "render/trace.h"

/* Appends at most `width` columns, ending with "…" if cut. A newline or tab is spelt out. */
void words_add_brief(Text *out, const char *bytes, size_t length, size_t width);

/* Appends a line of source without its indentation, in at most `width` columns. */
void words_add_source(Text *out, const Source *source, uint32_t line, size_t width);

/* Appends the last of an outcome's first `count` lines, as they were printed, in about `width`
 * columns. A space separates them, or a bar if one of them has a space. */
void words_add_output(Text *out, const Outcome *outcome, size_t count, size_t width);

/* Whether each of the lines from `first` to before `end` is one word. */
bool words_are_single(const Outcome *outcome, size_t first, size_t end);

/* "main" for the entry, "worker#2" for any other strand, and "the runtime" for nobody. */
void words_add_party(Text *out, Party party);

/* The strand in whose column a step belongs: the actor, or else the subject. May be nobody. */
Party words_lead(const Event *event);

/* What the step does, in a few words: "spawn worker#2". A line of output is cut short. */
void words_add_phrase(Text *out, const Event *event);

/* "lazy", and "eagerness = lazy". */
void words_add_value(Text *out, Setting setting, uint32_t value);
void words_add_setting(Text *out, Setting setting, uint32_t value);

/* The next answer to the same question that these settings do not give, or NO_DECISION. Start
 * with NO_DECISION for `after`. */
Decision words_next_alternative(Decision decision, Decision after, const Settings *settings);

/* One sentence: the setting, what happened, and what another value would have done. */
void words_add_explanation(Text *out, const Event *event, const Settings *settings);

/* "ok", "error: boom", "stopped by the limit on steps (--max-steps)" and so on. */
void words_add_ending(Text *out, const Outcome *outcome);

#endif
