/* `distinguish`: the shortest programs that tell profiles apart. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "designs/sketch.h"
#include "models/spelling.h"
#include "results/command.h"
#include "results/distinguish_view.h"
#include "results/input.h"
#include "results/output.h"

/* One program seldom parts many profiles, so their search cannot stop early, and gets less. */
enum { DEFAULT_LINES = 12, SKETCHES_FOR_TWO = 50000, SKETCHES_FOR_MORE = 10000 };

typedef struct {
    Profiles profiles;
    Lineup lineup; /* wants the pairs that no program has told apart yet */
    DistinguishBounds bounds;
    Pairs twins; /* that have the same settings */
    ARRAY(Distinction) found;
    Distinction failure; /* the last search, if it found nothing */
} Contest;

/* A changed profile is named as an expectation would name it: "swift persistence=transient". */
static bool change_profile(Profile *profile, const Arguments *arguments) {
    if (!input_overrides(profile, arguments))
        return false;
    Text name = {0};
    text_add(&name, profile->name);
    profile_add_changes(&name, profile, " ");
    free(profile->name);
    profile->name = text_take(&name);
    return true;
}

static bool load_profiles(Profiles *profiles, const Arguments *arguments) {
    const Words *words = &arguments->operands;
    if (words->count == 1)
        return fail("distinguish needs two profiles or more, or none for the default ones");
    if (words->count == 0)
        profiles_add_defaults(profiles);
    for (size_t i = 0; i < words->count; i++)
        if (!input_named_profile(profiles, words->items[i], &(Arguments){0}))
            return false;
    bool is_twice = words->count == 2 && strcmp(words->items[0], words->items[1]) == 0;
    for (size_t i = is_twice; i < profiles->count; i++)
        if (!change_profile(&profiles->items[i], arguments))
            return false;
    return true;
}

static bool read_bounds(Contest *contest, const Arguments *arguments) {
    uint64_t lines = DEFAULT_LINES;
    contest->bounds.sketches = contest->profiles.count == 2 ? SKETCHES_FOR_TWO : SKETCHES_FOR_MORE;
    bool valid =
        option_number(arguments, OPTION_MAX_LINES, SKETCH_MIN_LINES, SKETCH_MAX_LINES, &lines) &&
        option_number(arguments, OPTION_MAX_SKETCHES, 1, INT64_MAX, &contest->bounds.sketches);
    contest->bounds.lines = (unsigned)lines;
    return valid;
}

static bool allow_the_same(const Settings *a, const Settings *b) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting_info(setting)->group != GROUP_USUAL && settings_apply(a, setting) &&
            settings_get(a, setting) != settings_get(b, setting))
            return false;
    return true;
}

static void line_up(Contest *contest) {
    Lineup *lineup = &contest->lineup;
    for (size_t i = 0; i < contest->profiles.count; i++) {
        lineup->designs[lineup->count++] = contest->profiles.items[i].settings;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (allow_the_same(&lineup->designs[earlier], &lineup->designs[i]))
                contest->twins |= pair_of(earlier, i);
    }
    lineup->wanted = pairs_among(lineup->count) & ~contest->twins;
}

/* A greedy cover: each program parts as many of the remaining pairs as any. */
static void find_programs(Contest *contest) {
    contest->failure.complete = true;
    while (contest->lineup.wanted) {
        Distinction found;
        distinguish(&found, &contest->lineup, contest->bounds);
        if (found.contrast.sharpness == CONTRAST_NONE) {
            contest->failure = found;
            return;
        }
        contest->lineup.wanted &= ~found.contrast.pairs;
        ARRAY_PUSH(contest->found, found);
    }
}

static void report_untold(const Contest *contest) {
    Text pairs = {0};
    distinction_add_pairs(&pairs, contest->twins, &contest->profiles);
    if (contest->twins)
        fail("no program tells %s: they agree on every setting that decides what is possible",
             pairs.bytes);
    text_clear(&pairs);
    distinction_add_pairs(&pairs, contest->lineup.wanted, &contest->profiles);
    if (contest->lineup.wanted) {
        fail("no program of up to %u lines was found that tells %s; %s",
             contest->failure.searched_lines, pairs.bytes,
             contest->failure.complete ? "--max-lines allows longer ones"
                                       : "the search stopped at its limit (--max-sketches)");
        fail("the search uses no loops, channels, locks, groups or streams; for those, give a "
             "program of your own to `awaitlab diff`");
    }
    text_free(&pairs);
}

/* For two profiles, the one program's fields also stand at the top. */
static json_t *json_of_contest(const Contest *contest) {
    json_t *programs = json_array();
    for (size_t i = 0; i < contest->found.count; i++)
        json_array_append_new(programs, json_of_distinction(&contest->found.items[i],
                                                            &contest->profiles, &contest->lineup));
    json_t *object =
        json_pack("{so sb}", "untold",
                  json_of_pairs(contest->twins | contest->lineup.wanted, &contest->profiles),
                  "complete", contest->failure.complete);
    if (contest->profiles.count > 2)
        json_object_set(object, "programs", programs);
    else if (contest->found.count > 0)
        json_object_update(object, json_array_get(programs, 0));
    else
        json_object_set_new(object, "program", json_null());
    json_decref(programs);
    return object;
}

static bool writes_folder(const Arguments *arguments) {
    return option_has_out_path(arguments) && arguments->operands.count != 2 &&
           !option_given(arguments, OPTION_JSON);
}

static void add_program_name(Text *name, size_t index) {
    text_printf(name, "%zu.aw", index + 1);
}

/* Asks before the search, which finds at most a program for each pair of profiles. */
static bool spares_inputs(const char *folder, size_t profiles) {
    bool spares = true;
    for (size_t i = 0; spares && i < profiles * (profiles - 1) / 2; i++) {
        Text path = {0};
        text_printf(&path, "%s/", folder);
        add_program_name(&path, i);
        spares = client()->may_write(path.bytes);
        text_free(&path);
    }
    return spares;
}

static bool write_in_folder(const Contest *contest, const char *folder) {
    size_t count = contest->found.count;
    if (count == 0)
        return true;
    NamedFile *files = memory_alloc(count * sizeof *files);
    for (size_t i = 0; i < count; i++) {
        add_program_name(&files[i].name, i);
        distinction_add_text(&files[i].contents, &contest->found.items[i], &contest->profiles,
                             &contest->lineup);
    }
    bool written = client()->write_files(folder, files, count);
    for (size_t i = 0; i < count; i++)
        named_file_free(&files[i]);
    free(files);
    return written;
}

static void print_programs(const Contest *contest, bool json) {
    Text out = {0};
    if (json)
        output_add_json(&out, json_of_contest(contest));
    for (size_t i = 0; !json && i < contest->found.count; i++) {
        text_add(&out, i > 0 ? "\n" : "");
        distinction_add_text(&out, &contest->found.items[i], &contest->profiles, &contest->lineup);
    }
    output_text(&out);
}

static Status answer(const Contest *contest, const char *folder, bool json) {
    if (!folder)
        print_programs(contest, json);
    else if (!write_in_folder(contest, folder))
        return STATUS_BAD_INPUT;
    report_untold(contest);
    if (!contest->failure.complete)
        return STATUS_INCOMPLETE;
    return contest->twins || contest->lineup.wanted ? STATUS_FAILED : STATUS_DONE;
}

static Status distinguish_main(const Arguments *arguments) {
    const char *folder = writes_folder(arguments) ? option_out_path(arguments) : NULL;
    Contest contest = {0};
    Status status = STATUS_BAD_INPUT;
    if (load_profiles(&contest.profiles, arguments) && read_bounds(&contest, arguments) &&
        (!folder || spares_inputs(folder, contest.profiles.count))) {
        line_up(&contest);
        find_programs(&contest);
        status = answer(&contest, folder, option_given(arguments, OPTION_JSON));
    }
    for (size_t i = 0; i < contest.found.count; i++)
        text_free(&contest.found.items[i].program);
    ARRAY_FREE(contest.found);
    profiles_free(&contest.profiles);
    return status;
}

const Command distinguish_command = {
    .name = "distinguish",
    .usage = "[A B...]",
    .summary = "search for the shortest program that tells profiles apart",
    .details = "Prints the program ready to run, with its outcomes under each profile as "
               "expectations and the reason as a comment. It prefers a program whose sets of "
               "outcomes do not overlap, and then one that both profiles support. If A and B are "
               "the same word, --set changes only B.\n\n"
               "Given more profiles, or none for the default ones, it prints a few programs that "
               "together tell all of them apart; -o then names a folder.",
    .options = TAKES_SETTINGS | TAKES(JSON) | TAKES(OUT) | TAKES(MAX_LINES) | TAKES(MAX_SKETCHES),
    .operands = OPERANDS_PROFILES,
    .most_operands = CONTRAST_MAX_DESIGNS,
    .run = distinguish_main,
    .writes_folder = writes_folder,
};
