#include "results/distinguish_view.h"

#include "base/wrap.h"
#include "explore/notation.h"
#include "render/json.h"
#include "results/diff_view.h"

/* Far more than a sketch has in practice; a longer list is written as a claim about some. */
enum { MOST_OUTCOMES = 100, COMMENT_WIDTH = PAGE_WIDTH - 3 };

/* Why two profiles differ: `to` can give the witness, and `from` cannot. */
typedef struct {
    const Profile *from, *to;
    Why why;
    Outcome witness;
} Reason;

static Reason find_reason(const Exhibit *exhibit, const Profiles *profiles) {
    const Behaviour *sides = exhibit->behaviours;
    Reason reason = {.from = &profiles->items[0], .to = &profiles->items[1]};
    if (!contrast_explain(&reason.why, &reason.witness, &sides[0], &sides[1])) {
        reason = (Reason){.from = &profiles->items[1], .to = &profiles->items[0]};
        contrast_explain(&reason.why, &reason.witness, &sides[1], &sides[0]);
    }
    return reason;
}

static void reason_free(Reason *reason) {
    why_free(&reason->why);
    outcome_free(&reason->witness);
}

/* Frees the text. */
static void add_comment(Text *out, Text *comment) {
    for (const char *rest = text_string(comment); *rest;) {
        const char *line = rest;
        size_t length = wrap_next_line(&rest, COMMENT_WIDTH);
        text_add(out, "// ");
        text_append(out, line, length);
        text_add(out, "\n");
    }
    text_free(comment);
}

static void add_reason(Text *out, const Exhibit *exhibit, const Profiles *profiles) {
    Reason reason = find_reason(exhibit, profiles);
    Text comment = {0};
    text_add(&comment, "Why: ");
    why_add_settings(&comment, &reason.why);
    if (reason.why.sentence.length > 0) {
        text_printf(&comment, ". Under %s, %s", reason.to->name, reason.why.at.line ? "at " : "");
        why_add_place(&comment, &reason.why);
        text_printf(&comment, ", %s.", reason.why.sentence.bytes);
    } else {
        text_printf(&comment, ", with which %s can give ", reason.to->name);
        notation_add(&comment, &reason.witness);
        text_add(&comment, ".");
    }
    add_comment(out, &comment);
    reason_free(&reason);
}

static void add_outcomes(Text *out, Exploration *all) {
    Outcomes outcomes = {0};
    exploration_list(all, MOST_OUTCOMES + 1, &outcomes);
    text_add(out, outcomes.count > MOST_OUTCOMES ? " may: " : ": ");
    for (size_t i = 0; i < outcomes.count; i++) {
        text_add(out, i > 0 ? " | " : "");
        notation_add(out, &outcomes.items[i]);
    }
    outcomes_free(&outcomes);
}

static void add_shortfall(Text *out, const Distinction *found) {
    Text comment = {0};
    if (found->contrast.sharpness == CONTRAST_STUCK)
        text_printf(&comment,
                    "No program of up to %u lines was found that shows a difference "
                    "without a deadlock or an unsupported construct.",
                    found->searched_lines);
    else if (found->contrast.sharpness == CONTRAST_OVERLAPPING)
        text_printf(&comment,
                    "The outcomes overlap: no program of up to %u lines was found that "
                    "keeps them apart.",
                    found->searched_lines);
    add_comment(out, &comment);
}

void distinction_add_text(Text *out, const Distinction *found, const Profiles *profiles,
                          const Lineup *lineup) {
    Exhibit exhibit;
    exhibit_open(&exhibit, &found->program, lineup);
    exhibit_explore(&exhibit, lineup);
    text_add(out, found->program.bytes);
    for (size_t i = 0; i < profiles->count; i++) {
        text_printf(out, "// expect %s", profiles->items[i].name);
        add_outcomes(out, exhibit.behaviours[i].all);
        text_add(out, "\n");
    }
    if (profiles->count == 2) {
        add_reason(out, &exhibit, profiles);
    } else {
        Text comment = {0};
        text_add(&comment, "This tells ");
        distinction_add_pairs(&comment, found->contrast.pairs, profiles);
        text_add(&comment, ".");
        add_comment(out, &comment);
    }
    add_shortfall(out, found);
    exhibit_close(&exhibit);
}

json_t *json_of_distinction(const Distinction *found, const Profiles *profiles,
                            const Lineup *lineup) {
    Exhibit exhibit;
    exhibit_open(&exhibit, &found->program, lineup);
    exhibit_explore(&exhibit, lineup);
    json_t *results = json_object();
    for (size_t i = 0; i < profiles->count; i++)
        json_object_set_new(
            results, profiles->items[i].name,
            json_of_exploration(exhibit.behaviours[i].all, MOST_OUTCOMES, profiles->items[i].root));
    unsigned sharpness = found->contrast.sharpness;
    json_t *object = json_pack(
        "{so si sb sb so so sI si}", "program", json_of_text(&found->program), "lines",
        (int)found->lines, "disjoint", sharpness >= CONTRAST_DISJOINT, "stuck",
        sharpness == CONTRAST_STUCK, "pairs", json_of_pairs(found->contrast.pairs, profiles),
        "profiles", results, "tried", (json_int_t)found->sketches, "searched_lines",
        (int)(found->complete && found->lines > found->searched_lines ? found->lines
                                                                      : found->searched_lines));
    if (profiles->count == 2) {
        Reason reason = find_reason(&exhibit, profiles);
        json_object_set_new(object, "why", json_of_why(&reason.why, reason.from, reason.to));
        reason_free(&reason);
    }
    exhibit_close(&exhibit);
    return object;
}

void distinction_add_pairs(Text *out, Pairs pairs, const Profiles *profiles) {
    const char *separator = "";
    for (size_t first = 0; first < profiles->count; first++) {
        bool is_named = false;
        for (size_t second = first + 1; second < profiles->count; second++) {
            if (!(pairs & pair_of(first, second)))
                continue;
            if (is_named)
                text_add(out, ", ");
            else
                text_printf(out, "%s%s from ", separator, profiles->items[first].name);
            text_add(out, profiles->items[second].name);
            is_named = true;
            separator = "; ";
        }
    }
}

json_t *json_of_pairs(Pairs pairs, const Profiles *profiles) {
    json_t *list = json_array();
    for (size_t first = 0; first < profiles->count; first++)
        for (size_t second = first + 1; second < profiles->count; second++)
            if (pairs & pair_of(first, second))
                json_array_append_new(list,
                                      json_pack("[oo]", json_of_string(profiles->items[first].name),
                                                json_of_string(profiles->items[second].name)));
    return list;
}
