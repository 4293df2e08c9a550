/* Tries the designs that are one or two changes away from a given one, the nearest first. */
#include "designs/neighbours.h"

#include "base/memory.h"

/* Appends each design that differs in one of the settings from `first` up to `end`. */
static void add_changes(Designs *changed, const Settings *design, Setting first, Setting end) {
    for (Setting setting = first; setting < end; setting++) {
        Axis axis = axis_of_setting(setting);
        if (setting_info(setting)->group == GROUP_USUAL || !settings_apply(design, setting))
            continue;
        for (uint32_t place = 0; place < axis.count; place++) {
            if (axis.values[place] == settings_get(design, setting))
                continue;
            ARRAY_PUSH(*changed, *design);
            settings_set(&ARRAY_LAST(*changed), setting, axis.values[place]);
        }
    }
}

static void add_double_changes(Designs *changed, const Settings *design) {
    for (Setting first = 0; (int)first < DIMENSION_COUNT; first++) {
        Designs singles = {0};
        add_changes(&singles, design, first, first + 1);
        for (size_t i = 0; i < singles.count; i++)
            add_changes(changed, &singles.items[i], first + 1, (Setting)DIMENSION_COUNT);
        ARRAY_FREE(singles);
    }
}

/* Empties `candidates`, and returns whether any matched. */
static bool keep_matches(Designs *found, Survey *survey, Designs *candidates) {
    size_t before = found->count;
    uint32_t *groups = memory_alloc(candidates->count * sizeof *groups);
    survey_group(survey, candidates->items, candidates->count, groups);
    for (size_t i = 0; i < candidates->count; i++) {
        const Finding *finding = &survey->groups.items[groups[i]];
        if (finding->limit == LIMIT_NONE && finding->match == MATCH_USUALLY)
            ARRAY_PUSH(*found, candidates->items[i]);
    }
    free(groups);
    ARRAY_FREE(*candidates);
    return found->count > before;
}

void neighbours_that_match(Designs *found, Survey *survey, const Settings *design) {
    Designs candidates = {0};
    add_changes(&candidates, design, 0, (Setting)DIMENSION_COUNT);
    if (keep_matches(found, survey, &candidates))
        return;
    add_changes(&candidates, design, (Setting)DIMENSION_COUNT, SETTING_COUNT);
    if (keep_matches(found, survey, &candidates))
        return;
    add_double_changes(&candidates, design);
    keep_matches(found, survey, &candidates);
}
