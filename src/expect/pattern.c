/* Matches a pattern one printed line at a time, as a regular expression is matched: a state is the
 * set of the pattern's items that could come next. */
#include "expect/pattern.h"

#include <string.h>

#include "base/names.h"

typedef struct {
    const Pattern *pattern;
    bool inverted;
    Names states;         /* each is its ascending item numbers, as bytes */
    ARRAY(uint32_t) next; /* the state being built */
} Matcher;

/* Items arrive in ascending order. `...` may match no line, so it brings in the item after it. */
static void reach(Matcher *matcher, uint32_t item) {
    do {
        if (matcher->next.count == 0 || ARRAY_LAST(matcher->next) < item)
            ARRAY_PUSH(matcher->next, item);
    } while (matcher->pattern->items.items[item++].kind == ITEM_ANY_LINES);
}

static uint32_t finish_state(Matcher *matcher) {
    ARRAY_RESERVE(matcher->next, 1);
    uint32_t state = names_intern(&matcher->states, (const char *)matcher->next.items,
                                  matcher->next.count * sizeof(uint32_t));
    matcher->next.count = 0;
    return state;
}

static size_t state_size(const Matcher *matcher, uint32_t state) {
    return names_length(&matcher->states, state) / sizeof(uint32_t);
}

static uint32_t state_item(const Matcher *matcher, uint32_t state, size_t index) {
    uint32_t item;
    memcpy(&item, names_text(&matcher->states, state) + index * sizeof item, sizeof item);
    return item;
}

static void matcher_init(Matcher *matcher, const Pattern *pattern, size_t wanted, bool inverted) {
    *matcher = (Matcher){.pattern = pattern, .inverted = inverted};
    size_t alternative = 0;
    for (uint32_t item = 0; item < pattern->items.count; item++) {
        if (item > 0 && pattern->items.items[item - 1].kind != ITEM_END)
            continue;
        if (wanted == alternative++ || wanted == PATTERN_ANY_ALTERNATIVE)
            reach(matcher, item);
    }
    finish_state(matcher);
}

static void matcher_free(Matcher *matcher) {
    names_free(&matcher->states);
    ARRAY_FREE(matcher->next);
}

static uint32_t on_line(void *context, uint32_t state, const char *line, size_t length) {
    Matcher *matcher = context;
    for (size_t i = 0; i < state_size(matcher, state); i++) {
        uint32_t number = state_item(matcher, state, i);
        const PatternItem *item = &matcher->pattern->items.items[number];
        if (item->kind == ITEM_ANY_LINES)
            reach(matcher, number);
        else if (item->kind == ITEM_LINE && item->text.length == length &&
                 memcmp(text_string(&item->text), line, length) == 0)
            reach(matcher, number + 1);
    }
    return matcher->next.count == 0 && !matcher->inverted ? QUERY_REJECT : finish_state(matcher);
}

static bool ends_so(const PatternItem *item, Ending ending, const char *error) {
    if (item->kind != ITEM_END || (item->ending != ENDING_NONE && item->ending != ending))
        return false;
    return !item->has_error ||
           strncmp(error, text_string(&item->text), item->text.length + !item->is_prefix) == 0;
}

bool pattern_has_ending(const Pattern *pattern, Ending ending, const char *error) {
    for (size_t i = 0; i < pattern->items.count; i++)
        if (ends_so(&pattern->items.items[i], ending, error ? error : ""))
            return true;
    return false;
}

static bool accepts(void *context, uint32_t state, Ending ending, const char *error) {
    const Matcher *matcher = context;
    for (size_t i = 0; i < state_size(matcher, state); i++)
        if (ends_so(&matcher->pattern->items.items[state_item(matcher, state, i)], ending,
                    error ? error : ""))
            return !matcher->inverted;
    return matcher->inverted;
}

static bool ask(const Pattern *pattern, size_t alternative, bool inverted, Exploration *all,
                Outcome *witness) {
    Matcher matcher;
    matcher_init(&matcher, pattern, alternative, inverted);
    bool found = exploration_query(all, (Query){on_line, accepts, &matcher}, witness);
    matcher_free(&matcher);
    return found;
}

bool pattern_occurs(const Pattern *pattern, size_t alternative, Exploration *all,
                    Outcome *witness) {
    return ask(pattern, alternative, false, all, witness);
}

bool pattern_has_exception(const Pattern *pattern, Exploration *all, Outcome *witness) {
    return ask(pattern, PATTERN_ANY_ALTERNATIVE, true, all, witness);
}

bool pattern_matches(const Pattern *pattern, const Outcome *outcome) {
    Matcher matcher;
    matcher_init(&matcher, pattern, PATTERN_ANY_ALTERNATIVE, false);
    uint32_t state = 0;
    for (size_t i = 0; i < outcome->line_starts.count && state != QUERY_REJECT; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        state = on_line(&matcher, state, line, length);
    }
    bool matches = state != QUERY_REJECT &&
                   accepts(&matcher, state, outcome->ending, text_string(&outcome->error));
    matcher_free(&matcher);
    return matches;
}
