#include "compare/blame_step.h"

#include <inttypes.h>
#include <string.h>

SettingSet blame_consulted(const Event *event) {
    /* Awaited calls do not count: every one of them asks, and the answer seldom shows. */
    if (event->decision == NO_DECISION || event->decision == AWAITED_CALL_INLINE ||
        event->decision == AWAITED_CALL_IS_TASK)
        return 0;
    const char *question = decision_info(event->decision)->question;
    SettingSet consulted = 0;
    for (Decision answer = 0; answer < DECISION_COUNT; answer++)
        if (strcmp(decision_info(answer)->question, question) == 0)
            consulted |= SETTING_BIT(decision_info(answer)->setting);
    return consulted;
}

static bool consults(const History *history, size_t moment, Setting setting) {
    return moment < history->moments.count &&
           blame_consulted(&history->moments.items[moment].event) & SETTING_BIT(setting);
}

size_t blame_first_step(const History *history, Setting setting, size_t start, size_t end) {
    for (size_t i = start; i < end; i++)
        if (consults(history, i, setting))
            return i;
    return NO_MOMENT;
}

const Event *blame_step_between(const History *history, Setting setting, size_t from, size_t to) {
    /* These two are consulted some time before they show: at the spawn, and at the throw. */
    if (setting == SETTING_EXTENT || setting == SETTING_PERSISTENCE)
        for (size_t i = to < from + 2 ? to : from + 2; i-- > 0;)
            if (consults(history, i, setting))
                return &history->moments.items[i].event;
    size_t moment = blame_first_step(history, setting, from, to + 1);
    return moment == NO_MOMENT ? NULL : &history->moments.items[moment].event;
}

/*
 * The step behind a whole outcome. The first decision that differs is often harmless: a task that
 * cannot outlive its function matters only once the function ends. So both runs are followed to the
 * first line that they print differently, and the differing decision nearest before it is chosen.
 */

/* How good a choice a decision is. Compared field by field; more is better. */
typedef struct {
    bool blamed;     /* one of the copied settings decides it */
    size_t printed;  /* lines before it */
    Setting setting; /* a later setting concerns a later moment in a task's life */
} Rank;

typedef struct {
    Why *why;
    SettingSet copied;
    size_t common; /* the lines that both runs print alike */
    size_t printed;
    Names sites;             /* where the first run was asked a question, */
    ARRAY(Decision) answers; /* and its first answer at each */
    Text key;
    bool found;
    Decision chosen;
    Rank best;
    Position first_odd_line; /* of the last run that printed more than the common lines */
} StepSearch;

static bool outranks(Rank a, Rank b) {
    if (a.blamed != b.blamed)
        return a.blamed;
    return a.printed != b.printed ? a.printed > b.printed : a.setting > b.setting;
}

static void set_key(Text *key, const Event *event) {
    text_clear(key);
    text_printf(key, "%s %" PRIu32 " %" PRIu32 " %s", decision_info(event->decision)->question,
                event->at.line, event->at.column, event->subject.name ? event->subject.name : "");
}

/* Returns false, to stop the run, at the first line that is not common. */
static bool count_line(StepSearch *search, const Event *event) {
    if (event->rule != RULE_PRINT || search->printed++ < search->common)
        return true;
    search->first_odd_line = event->at;
    return false;
}

static bool on_first_run(void *context, const Event *event) {
    StepSearch *search = context;
    if (event->decision != NO_DECISION && search->printed <= search->common) {
        set_key(&search->key, event);
        if (names_intern(&search->sites, search->key.bytes, search->key.length) ==
            search->answers.count)
            ARRAY_PUSH(search->answers, event->decision);
    }
    return count_line(search, event);
}

static void consider(StepSearch *search, const Event *event) {
    Why *why = search->why;
    set_key(&search->key, event);
    uint32_t site = names_find(&search->sites, search->key.bytes, search->key.length);
    Decision other = site == NAMES_ABSENT ? NO_DECISION : search->answers.items[site];
    if (other == event->decision)
        return;
    Rank rank = {blame_consulted(event) & search->copied, search->printed,
                 decision_info(event->decision)->setting};
    if ((!rank.blamed && other == NO_DECISION) || (search->found && !outranks(rank, search->best)))
        return;

    /* The same decision, at a place that the first run never reached, is a mere consequence. */
    if (other == NO_DECISION && why->instead.length > 0 && event->decision == search->chosen)
        return;

    search->found = true;
    search->chosen = event->decision;
    search->best = rank;
    why->at = event->at;
    text_clear(&why->sentence);
    text_clear(&why->instead);
    event_add_sentence(&why->sentence, event, event->decision);
    if (other != NO_DECISION)
        event_add_sentence(&why->instead, event, other);
}

static bool on_mixed_run(void *context, const Event *event) {
    StepSearch *search = context;
    if (event->decision != NO_DECISION && search->printed <= search->common)
        consider(search, event);
    return count_line(search, event);
}

static void follow(StepSearch *search, Machine *machine, const Settings *settings,
                   bool (*receive)(void *, const Event *)) {
    search->printed = 0;
    machine_set_sink(machine, (Sink){EVENTS_OUTPUT | EVENTS_DECISIONS, receive, search});
    machine_restart(machine, settings);
    machine_run(machine);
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
    if (!prints_later(from, wanted, common))
        return "the output first differs here";
    return prints_later(wanted, from, common) ? "this line is printed ahead of another"
                                              : "a line that came before this one is never printed";
}

/* Some traits, such as the order of the ready queue, leave no decision to point at. */
static void tell_by_output(const StepSearch *search, const Outcome *from, const Outcome *wanted) {
    Why *why = search->why;
    why->at = search->first_odd_line;
    if (search->common < wanted->line_starts.count || search->common < from->line_starts.count) {
        text_add(&why->sentence, odd_line_sentence(search->common, from, wanted));
    } else {
        why->at = wanted->at.line > 0 ? wanted->at : from->at;
        text_printf(&why->sentence, "the run ends as `%s`", ending_name(wanted->ending));
    }
}

static bool lacks_cancel(const Outcome *unsupported) {
    return strcmp(text_string(&unsupported->error), "cancel") == 0;
}

void blame_step_of_outcome(Why *why, SettingSet copied, Machine *machine, const Behaviour *from,
                           const Outcome *wanted) {
    if (wanted->ending == ENDING_UNSUPPORTED) {
        why->at = wanted->at;
        text_printf(&why->sentence,
                    lacks_cancel(wanted) ? "this runtime has no way to %s a task"
                                         : "unsupported: %s",
                    text_string(&wanted->error));
        return;
    }
    StepSearch search = {
        .why = why, .copied = copied, .common = behaviour_common_lines(&from->usual, wanted)};
    if (from->usual.ending == ENDING_UNSUPPORTED &&
        search.common == from->usual.line_starts.count) {
        why->at = from->usual.at;
        text_printf(&why->sentence,
                    lacks_cancel(&from->usual) ? "the run is not stopped by the lack of %s"
                                               : "the run gets past this: %s",
                    text_string(&from->usual.error));
        return;
    }
    follow(&search, machine, &from->settings, on_first_run);
    follow(&search, machine, &why->mixed, on_mixed_run);
    if (!search.found)
        tell_by_output(&search, &from->usual, wanted);
    names_free(&search.sites);
    ARRAY_FREE(search.answers);
    text_free(&search.key);
}
