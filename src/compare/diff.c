#include "compare/diff.h"

#include <string.h>

#include "compile/bytecode.h"

static void add_entry(Diff *diff, const Bytecode *bytecode, const Profile *profile,
                      Budget *budget) {
    DiffEntry entry = {.profile = profile,
                       .behaviour = {.bytecode = bytecode, .settings = profile->settings}};
    behaviour_find(&entry.behaviour, budget);
    const char *count = exploration_count(entry.behaviour.all);
    bool is_certain =
        behaviour_limit(&entry.behaviour) == LIMIT_NONE && count && strcmp(count, "1") == 0;
    if (!is_certain && entry.behaviour.usual.ending != ENDING_LIMIT)
        entry.chance = chance_of_outcome(bytecode, &profile->settings, budget->options.limits,
                                         &entry.behaviour.usual);
    const DiffEntry *earlier = diff->entries.items;
    while (entry.group < diff->entries.count &&
           !(earlier[entry.group].group == entry.group &&
             behaviour_same_usual(&earlier[entry.group].behaviour, &entry.behaviour)))
        entry.group++;
    diff->group_count += entry.group == diff->entries.count;
    diff->complete = diff->complete && behaviour_limit(&entry.behaviour) == LIMIT_NONE;
    for (size_t i = 0; i < diff->entries.count && !diff->differs; i++)
        diff->differs = behaviour_differs(&earlier[i].behaviour, &entry.behaviour);
    ARRAY_PUSH(diff->entries, entry);
}

static size_t dimensions_apart(const Settings *from, const Settings *to) {
    size_t count = 0;
    for (Setting setting = 0; (int)setting < DIMENSION_COUNT; setting++)
        count +=
            settings_apply(to, setting) && settings_get(from, setting) != settings_get(to, setting);
    return count;
}

typedef struct {
    size_t allies;   /* in its group; none if its run could not finish */
    size_t distance; /* from the profiles of the other groups */
} Fitness;

static Fitness fitness_as_reference(const Diff *diff, const DiffEntry *entry) {
    Fitness fitness = {0};
    for (size_t i = 0; i < diff->entries.count; i++) {
        const DiffEntry *other = &diff->entries.items[i];
        if (other->group == entry->group)
            fitness.allies++;
        else
            fitness.distance +=
                dimensions_apart(&entry->profile->settings, &other->profile->settings);
    }
    Ending ending = entry->behaviour.usual.ending;
    if (ending == ENDING_UNSUPPORTED || ending == ENDING_LIMIT)
        fitness.allies = 0;
    return fitness;
}

/* The nearer the reference is to the others, the shorter the explanations. Of two profiles, the
 * user's first is the natural one. */
static size_t choose_reference(const Diff *diff) {
    size_t chosen = 0;
    Fitness best = fitness_as_reference(diff, &diff->entries.items[0]);
    for (size_t i = 1; i < diff->entries.count; i++) {
        Fitness fitness = fitness_as_reference(diff, &diff->entries.items[i]);
        bool nearer = fitness.distance < best.distance && diff->entries.count > 2;
        if (fitness.allies > best.allies || (fitness.allies == best.allies && nearer)) {
            chosen = i;
            best = fitness;
        }
    }
    return chosen;
}

void diff_compare(Diff *diff, const Bytecode *bytecode, const Profiles *profiles,
                  const ExploreOptions *options) {
    *diff = (Diff){.complete = true};
    Budget budget = {.options = *options};
    for (size_t i = 0; i < profiles->count; i++)
        add_entry(diff, bytecode, &profiles->items[i], &budget);
    if (diff->entries.count == 0)
        return;

    diff->reference = choose_reference(diff);
    for (size_t i = 0; i < profiles->count && bytecode->program->runtime; i++)
        if (strcmp(profiles->items[i].name, bytecode->program->runtime) == 0)
            diff->reference = i; /* the others are ports of the file */
    const DiffEntry *reference = &diff->entries.items[diff->reference];
    for (size_t i = 0; i < diff->entries.count; i++) {
        DiffEntry *entry = &diff->entries.items[i];
        if (entry->group != reference->group)
            why_explain(&entry->why, &reference->behaviour, &entry->behaviour, options->limits);
    }
}

void diff_free(Diff *diff) {
    for (size_t i = 0; i < diff->entries.count; i++) {
        behaviour_free(&diff->entries.items[i].behaviour);
        why_free(&diff->entries.items[i].why);
    }
    ARRAY_FREE(diff->entries);
}
