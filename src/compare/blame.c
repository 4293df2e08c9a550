/*
 * The first decision that differs is often harmless: a task that cannot outlive its function
 * matters only once the function ends. So both runs are followed to the line at which their
 * outputs part, and the differing decision nearest before that line is the one to tell.
 */
#include "compare/blame.h"

#include <inttypes.h>
#include <string.h>

#include "base/names.h"

/* Compared field by field; more is better. */
typedef struct {
    bool blamed;     /* one of the copied settings decides it */
    size_t printed;  /* lines before it */
    Setting setting; /* a later setting concerns a later moment in a task's life */
} Rank;

typedef struct {
    Why *why;
    size_t common; /* the lines that both runs print alike */
    size_t printed;
    Names sites;             /* where the first run was asked a question, */
    ARRAY(Decision) answers; /* and its first answer at each */
    Text key;
    bool found;
    Decision told;
    Rank best;
    Position first_odd_line; /* of the last run that printed more than the common lines */
} Parting;

static bool outranks(Rank a, Rank b) {
    if (a.blamed != b.blamed)
        return a.blamed;
    return a.printed != b.printed ? a.printed > b.printed : a.setting > b.setting;
}

/* Whether a copied setting has a say in the question that this decision answers. */
static bool is_blamed(const Why *why, Decision decision) {
    /* Every awaited call asks this, and the answer seldom shows. */
    if (decision == AWAITED_CALL_INLINE || decision == AWAITED_CALL_IS_TASK)
        return false;
    for (Decision other = 0; other < DECISION_COUNT; other++)
        if (why->copied[decision_info(other)->setting] &&
            strcmp(decision_info(other)->question, decision_info(decision)->question) == 0)
            return true;
    return false;
}

static void set_key(Text *key, const Event *event) {
    text_clear(key);
    text_printf(key, "%s %" PRIu32 " %" PRIu32 " %s", decision_info(event->decision)->question,
                event->at.line, event->at.column, event->subject.name ? event->subject.name : "");
}

/* Returns false, to stop the run, at the first line that is not common. */
static bool count_line(Parting *parting, const Event *event) {
    if (event->rule != RULE_PRINT || parting->printed++ < parting->common)
        return true;
    parting->first_odd_line = event->at;
    return false;
}

static bool on_first_run(void *context, const Event *event) {
    Parting *parting = context;
    if (event->decision != NO_DECISION && parting->printed <= parting->common) {
        set_key(&parting->key, event);
        if (names_intern(&parting->sites, parting->key.bytes, parting->key.length) ==
            parting->answers.count)
            ARRAY_PUSH(parting->answers, event->decision);
    }
    return count_line(parting, event);
}

static void consider(Parting *parting, const Event *event) {
    Why *why = parting->why;
    set_key(&parting->key, event);
    uint32_t site = names_find(&parting->sites, parting->key.bytes, parting->key.length);
    Decision other = site == NAMES_ABSENT ? NO_DECISION : parting->answers.items[site];
    if (other == event->decision)
        return;
    Rank rank = {is_blamed(why, event->decision), parting->printed,
                 decision_info(event->decision)->setting};
    if ((!rank.blamed && other == NO_DECISION) ||
        (parting->found && !outranks(rank, parting->best)))
        return;

    /* The same decision, at a place that the first run never reached, is a mere consequence. */
    if (other == NO_DECISION && why->instead.length > 0 && event->decision == parting->told)
        return;

    parting->found = true;
    parting->told = event->decision;
    parting->best = rank;
    why->at = event->at;
    text_clear(&why->sentence);
    text_clear(&why->instead);
    event_add_sentence(&why->sentence, event, event->decision);
    if (other != NO_DECISION)
        event_add_sentence(&why->instead, event, other);
}

static bool on_mixed_run(void *context, const Event *event) {
    Parting *parting = context;
    if (event->decision != NO_DECISION && parting->printed <= parting->common)
        consider(parting, event);
    return count_line(parting, event);
}

static void follow(Parting *parting, Machine *machine, const Settings *settings,
                   bool (*receive)(void *, const Event *)) {
    parting->printed = 0;
    machine_set_sink(machine, (Sink){EVENTS_OUTPUT | EVENTS_DECISIONS, receive, parting});
    machine_restart(machine, settings);
    machine_run(machine);
}

static size_t common_lines(const Outcome *a, const Outcome *b) {
    size_t count = 0;
    for (; count < a->line_starts.count; count++) {
        size_t length;
        const char *line = outcome_line(a, count, &length);
        if (!behaviour_line_is(b, count, line, length))
            break;
    }
    return count;
}

static bool prints_later(const Outcome *from, const Outcome *wanted, size_t index) {
    size_t length;
    const char *line = outcome_line(wanted, index, &length);
    while (++index < from->line_starts.count)
        if (behaviour_line_is(from, index, line, length))
            return true;
    return false;
}

static bool has_ended(const Outcome *outcome) {
    return outcome->ending == ENDING_OK || outcome->ending == ENDING_ERROR;
}

/* The runs differ in what they print after the common lines. */
static const char *odd_line_sentence(size_t common, const Outcome *from, const Outcome *wanted) {
    if (common == wanted->line_starts.count)
        return has_ended(wanted) ? "the program ends before this line is printed"
                                 : "the run does not get as far as this line";
    if (common == from->line_starts.count)
        return has_ended(from) ? "this line is printed before the program ends"
                               : "the run gets as far as this line";
    return prints_later(from, wanted, common) ? "this line is printed ahead of another"
                                              : "the output first differs here";
}

/* Some traits, such as the order of the ready queue, leave no decision to point at. */
static void tell_by_output(const Parting *parting, const Outcome *from, const Outcome *wanted) {
    Why *why = parting->why;
    why->at = parting->first_odd_line;
    if (parting->common < wanted->line_starts.count || parting->common < from->line_starts.count) {
        text_add(&why->sentence, odd_line_sentence(parting->common, from, wanted));
    } else {
        why->at = wanted->at.line > 0 ? wanted->at : from->at;
        text_printf(&why->sentence, "the run ends as `%s`", ending_name(wanted->ending));
    }
}

void parting_find(Why *why, Machine *machine, const Behaviour *from, const Outcome *wanted) {
    if (wanted->ending == ENDING_UNSUPPORTED) {
        why->at = wanted->at;
        text_printf(&why->sentence, "unsupported: %s", text_string(&wanted->error));
        return;
    }
    Parting parting = {.why = why, .common = common_lines(&from->usual, wanted)};
    if (from->usual.ending == ENDING_UNSUPPORTED &&
        parting.common == from->usual.line_starts.count) {
        why->at = from->usual.at;
        text_printf(&why->sentence, "the run is not stopped by the lack of %s",
                    text_string(&from->usual.error));
        return;
    }
    follow(&parting, machine, &from->settings, on_first_run);
    follow(&parting, machine, &why->mixed, on_mixed_run);
    if (!parting.found)
        tell_by_output(&parting, &from->usual, wanted);
    names_free(&parting.sites);
    ARRAY_FREE(parting.answers);
    text_free(&parting.key);
}
