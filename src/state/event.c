#include "state/event.h"

#include <inttypes.h>
#include <string.h>

const RuleInfo *rule_info(Rule rule) {
#define RULE_ROW(constant, name, kind, meaning) {name, kind, meaning},
    static const RuleInfo table[] = {RULES(RULE_ROW)};
    return &table[rule];
}

static const char *name_for(const Event *event, const char *placeholder) {
    if (placeholder[1] == 'f')
        return event->function ? event->function : "the runtime";
    /* A combinator gives a task or a promise a strand that only awaits it, and is so named. */
    if (event->subject.name)
        return strcmp(event->subject.name, "await") == 0 ? "one operand" : event->subject.name;
    return event->actor.name ? event->actor.name : "the task";
}

void event_add_sentence(Text *out, const Event *event, Decision decision) {
    const char *rest = decision_info(decision)->sentence;
    for (const char *brace; (brace = strchr(rest, '{')); rest = strchr(brace, '}') + 1) {
        text_append(out, rest, (size_t)(brace - rest));
        text_add(out, name_for(event, brace));
    }
    text_add(out, rest);
}

void event_add_seconds(Text *out, Time time) {
    if (time >= TIME_FAR) {
        text_printf(out, "%.15g", time_in_seconds(time));
        return;
    }
    int digits = 9;
    Time fraction = time % TIME_SECOND;
    text_printf(out, "%" PRId64, time / TIME_SECOND);
    if (fraction == 0)
        return;
    for (; fraction % 10 == 0; fraction /= 10)
        digits--;
    text_printf(out, ".%0*" PRId64, digits, fraction);
}
