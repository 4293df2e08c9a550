/* Holds spaces, conditions, trees and surveys to their definitions, by brute force. */
#include "base/random.h"
#include "designs/condition.h"
#include "designs/decision_tree.h"
#include "designs/survey.h"
#include "generate/generate.h"
#include "models/profile.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

enum { DESIGN_COUNT = 1080, GROUPS = 4 };

static Space whole_space(const char *name) {
    Profile profile = {0};
    ck_assert(profile_find(&profile, name));
    Space space = {.base = profile.settings};
    for (int dimension = DIMENSION_COUNT; dimension-- > 0;)
        space_add_axis(&space, axis_of_setting((Setting)dimension));
    ck_assert(space_lay_out(&space));
    profile_free(&profile);
    return space;
}

TEST(the_dimensions_span_the_designs_of_the_table) {
    Space space = whole_space("asyncio");
    ck_assert_uint_eq(space.designs.count, DESIGN_COUNT);
    Settings design = space.base;
    settings_first_design(&design);
    for (uint32_t i = 0, found; i < DESIGN_COUNT; i++, settings_next_design(&design)) {
        ck_assert_mem_eq(&space.designs.items[i], &design, sizeof design);
        ck_assert(space_find(&space, &design, &found) && found == i);
    }
    space_free(&space);
}

TEST(every_setting_fits_an_axis) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingInfo *info = setting_info(setting);
        ck_assert(!info->values || info->most < AXIS_MAX_VALUES);
        Axis axis = axis_of_setting(setting);
        for (uint32_t i = 1; i < axis.count; i++)
            ck_assert(axis.values[i - 1] < axis.values[i] && axis.values[i] <= info->most);
    }
}

/* Groups that depend in a random way on a random few of the dimensions. */
static void group_at_random(const Space *space, uint64_t seed, uint32_t *groups) {
    uint64_t used = random_next(&seed);
    for (size_t i = 0; i < DESIGN_COUNT; i++) {
        uint64_t state = seed;
        for (Setting setting = 0; (int)setting < DIMENSION_COUNT; setting++)
            if (used >> setting & 1)
                state = state * 5 + settings_get(&space->designs.items[i], setting);
        groups[i] = random_next(&state) % GROUPS;
    }
}

static bool holds(const Term *term, const Space *space, uint32_t cell) {
    for (size_t i = 0; i < space->axis_count; i++)
        if (!(term->places[i] >> axis_place(&space->axes[i], cell) & 1))
            return false;
    return true;
}

static bool is_exact(const Condition *condition, Grouping grouping, uint32_t group) {
    for (uint32_t cell = 0; cell < grouping.space->cell_count; cell++) {
        bool any = false;
        for (size_t i = 0; i < condition->count && !any; i++)
            any = holds(&condition->items[i], grouping.space, cell);
        if (any != (grouping_of_cell(grouping, cell) == group))
            return false;
    }
    return true;
}

static void check_term_is_tight(Condition *condition, Term *term, Grouping grouping) {
    Term kept = *term;
    *term = (Term){0};
    ck_assert(!is_exact(condition, grouping, 0));
    for (size_t i = 0; i < grouping.space->axis_count; i++) {
        for (uint32_t place = 0; place < grouping.space->axes[i].count; place++) {
            *term = kept;
            term->places[i] |= 1U << place;
            ck_assert(term->places[i] == kept.places[i] || !is_exact(condition, grouping, 0));
        }
    }
    *term = kept;
}

TEST_REPEATED(a_condition_is_exact_and_has_nothing_to_spare, 12) {
    Space space = whole_space("asyncio");
    uint32_t groups[DESIGN_COUNT];
    group_at_random(&space, (uint64_t)_i, groups);
    Grouping grouping = {&space, groups};
    Condition condition = {0};
    condition_of_group(&condition, grouping, 0);
    ck_assert(is_exact(&condition, grouping, 0));
    for (size_t i = 0; i < condition.count && i < 8; i++)
        check_term_is_tight(&condition, &condition.items[i], grouping);
    ARRAY_FREE(condition);
    space_free(&space);
}

static uint32_t follow(const Branch *branch, const Space *space, uint32_t cell) {
    size_t designs = 0;
    const Branch *taken = NULL;
    for (size_t i = 0; i < branch->branches.count; i++) {
        const Branch *next = &branch->branches.items[i];
        designs += next->designs;
        if (next->places >> axis_place(next->axis, cell) & 1)
            taken = next;
    }
    if (!taken)
        return branch->group;
    const Settings *design = &space->designs.items[space->design_of_cell[cell]];
    bool is_sound = designs == branch->designs && settings_apply(design, taken->axis->setting);
    return is_sound ? follow(taken, space, cell) : UINT32_MAX;
}

static bool matters(Grouping grouping, const Axis *axis) {
    for (uint32_t cell = 0; cell < grouping.space->cell_count; cell++)
        if (axis_place(axis, cell) > 0 &&
            grouping_of_cell(grouping, cell) != grouping_of_cell(grouping, cell - axis->stride))
            return true;
    return false;
}

TEST_REPEATED(a_tree_finds_every_group_and_tests_only_what_matters, 24) {
    Space space = whole_space("asyncio");
    uint32_t groups[DESIGN_COUNT];
    group_at_random(&space, (uint64_t)_i, groups);
    Grouping grouping = {&space, groups};
    DecisionTree tree;
    decision_tree_build(&tree, grouping);
    ck_assert_uint_eq(tree.root.designs, DESIGN_COUNT);
    size_t wrong = 0;
    for (uint32_t cell = 0; cell < space.cell_count; cell++)
        wrong += follow(&tree.root, &space, cell) != grouping_of_cell(grouping, cell);
    ck_assert_uint_eq(wrong, 0);
    for (size_t i = 0; i < space.axis_count; i++)
        ck_assert(tree.matters[i] == matters(grouping, &space.axes[i]));
    decision_tree_free(&tree);
    space_free(&space);
}

static bool agrees(SurveyKind kind, const Behaviour *own, const Behaviour *of_group) {
    if (kind == SURVEY_USUAL)
        return outcome_equal(&own->usual, &of_group->usual);
    return !exploration_exceeds(own->all, of_group->all, NULL) &&
           !exploration_exceeds(of_group->all, own->all, NULL);
}

TEST_REPEATED(a_survey_groups_designs_as_separate_runs_do, 6) {
    Text text = {0};
    generate_program(&(GenerateOptions){(uint64_t)_i, 10, 3, GENERATE_CANCEL}, &text);
    Sample sample = sample_compile(&text);
    Space space = whole_space("trio");
    Survey survey = {.bytecode = sample.bytecode,
                     .kind = _i % 2 ? SURVEY_SETS : SURVEY_USUAL,
                     .budget = {.options = SURVEY_DEFAULT_OPTIONS}};
    uint32_t groups[DESIGN_COUNT];
    survey_group(&survey, space.designs.items, DESIGN_COUNT, groups);
    ck_assert_int_eq(survey_limit(&survey), LIMIT_NONE);
    for (size_t i = 0; i < DESIGN_COUNT; i += 7) {
        Behaviour own = {.bytecode = sample.bytecode, .settings = space.designs.items[i]};
        behaviour_find(&own, &(Budget){.options = BEHAVIOUR_DEFAULT_OPTIONS});
        for (uint32_t group = 0; group < survey.groups.count; group++)
            ck_assert(agrees(survey.kind, &own, &survey.groups.items[group].behaviour) ==
                      (group == groups[i]));
        behaviour_free(&own);
    }
    survey_free(&survey);
    space_free(&space);
    sample_free(&sample);
    text_free(&text);
}
