#include "compare/blame.h"

/* Sets are tried in order of size until they have cost this many steps. */
enum { MOST_COST = 3000000 };

SettingSet blame_suspects(const Inquiry *inquiry) {
    SettingSet suspects = 0;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (settings_get(inquiry->from, setting) != settings_get(inquiry->to, setting) &&
            settings_apply(inquiry->to, setting))
            suspects |= SETTING_BIT(setting);
    return suspects;
}

Settings blame_mix(const Inquiry *inquiry, SettingSet copied) {
    Settings mixed = *inquiry->from;
    for (Setting setting = 0; copied >> setting; setting++)
        if (copied & SETTING_BIT(setting))
            settings_set(&mixed, setting, settings_get(inquiry->to, setting));
    return mixed;
}

bool blame_is_enough(Inquiry *inquiry, SettingSet copied) {
    Settings mixed = blame_mix(inquiry, copied);
    return inquiry->test(inquiry, &mixed);
}

/* Picks members of a set by their rank in it: ranks 0b101 pick its first and its third. */
static SettingSet pick(SettingSet set, Bits ranks) {
    SettingSet picked = 0;
    for (; ranks; ranks >>= 1, set &= set - 1)
        picked |= ranks & 1 ? set & -set : 0;
    return picked;
}

/* Tries each set that has so many dimensions and so many traits. */
static SettingSet try_sets(Inquiry *inquiry, unsigned dimension_count, unsigned trait_count) {
    SettingSet suspects = blame_suspects(inquiry);
    SettingSet dimensions = suspects & bits_below(DIMENSION_COUNT);
    SettingSet traits = suspects & ~dimensions;
    Bits last_of_dimensions = bits_below(bits_count(dimensions));
    Bits last_of_traits = bits_below(bits_count(traits));
    for (Bits t = bits_below(trait_count); t <= last_of_traits; t = bits_next_of_same_count(t))
        for (Bits d = bits_below(dimension_count); d <= last_of_dimensions;
             d = bits_next_of_same_count(d)) {
            if (inquiry->cost > MOST_COST)
                return 0;
            SettingSet set = pick(dimensions, d) | pick(traits, t);
            if (blame_is_enough(inquiry, set))
                return set;
        }
    return 0;
}

SettingSet blame_of_size(Inquiry *inquiry, unsigned size) {
    SettingSet found = 0;
    for (unsigned traits = 0; traits <= size && !found; traits++)
        found = try_sets(inquiry, size - traits, traits);
    return found;
}

/* Starts from all the suspects and drops what it can: in large blocks first, and traits before
 * dimensions. */
SettingSet blame_needed(Inquiry *inquiry) {
    SettingSet suspects = blame_suspects(inquiry);
    SettingSet set = suspects;
    for (unsigned block = bits_count(suspects) / 2 + 1; block > 0;) {
        SettingSet before = set;
        for (unsigned end = bits_count(suspects); end > 0;) {
            unsigned start = end > block ? end - block : 0;
            SettingSet rest = set & ~pick(suspects, bits_below(end) & ~bits_below(start));
            if (rest != set && blame_is_enough(inquiry, rest))
                set = rest;
            end = start;
        }
        if (block > 1 || set == before)
            block /= 2;
    }
    return set;
}

SettingSet blame_fewest(Inquiry *inquiry, bool *smallest) {
    SettingSet suspects = blame_suspects(inquiry);
    SettingSet set = 0;
    unsigned size = 0;
    do
        set = blame_of_size(inquiry, ++size);
    while (!set && inquiry->cost <= MOST_COST && size < bits_count(suspects));
    if (!set)
        set = blame_needed(inquiry);
    *smallest = bits_count(set) <= size;
    return set;
}
