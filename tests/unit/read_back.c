/* What `emit` writes for a generated program is read back, and must have the same outcomes. */
#include <inttypes.h>
#include <string.h>

#include "explore/explore.h"
#include "generate/generate.h"
#include "lang/lang.h"
#include "tests/unit/sample.h"
#include "tests/unit/subject.h"
#include "translate/translate.h"

enum { PROGRAMS = 40, SIZE = 8, MOST_STATES = 20000, MOST_OUTCOMES = 200 };

/* The support code for these needs threads, sockets or the collector, which a reader refuses. */
static const uint32_t UNREADABLE = GENERATE_THREADS | GENERATE_PIPES | GENERATE_LOST_TASKS;

static const struct {
    const char *profile, *file;
} ROUNDS[] = {{"asyncio", "main.py"}, {"trio", "main.py"}, {"node", "main.js"}};

/* Each as its lines and its ending, since a language words an error in its own way. False if the
 * list is not whole, or a run is refused. */
static bool list_outcomes(const Bytecode *bytecode, const Settings *settings, Names *set) {
    ExploreOptions options = {.limits = LIMITS_DEFAULT, .max_states = MOST_STATES, .jobs = 1};
    Exploration *exploration = explore(bytecode, settings, &options);
    Outcomes outcomes = {0};
    exploration_list(exploration, MOST_OUTCOMES, &outcomes);
    bool is_whole =
        exploration_summary(exploration).limit == LIMIT_NONE && outcomes.count < MOST_OUTCOMES;
    for (size_t i = 0; i < outcomes.count; i++) {
        Text *text = &outcomes.items[i].output;
        Ending ending = outcomes.items[i].ending;
        /* Node exits quietly when `main()` can never finish. */
        bool is_quiet = ending == ENDING_DEADLOCK && settings->propagation == PROPAGATION_FATAL;
        text_add(text, ending_name(is_quiet ? ENDING_OK : ending));
        names_intern(set, text->bytes, text->length);
        is_whole &= ending != ENDING_UNSUPPORTED;
    }
    outcomes_free(&outcomes);
    exploration_free(exploration);
    return is_whole;
}

/* An outcome of `a` that `b` lacks, or NULL. */
static const char *find_extra(const Names *a, const Names *b) {
    for (uint32_t id = 0; id < a->count; id++)
        if (names_find(b, names_text(a, id), names_length(a, id)) == NAMES_ABSENT)
            return names_text(a, id);
    return NULL;
}

/* Empty if the program has no translation, or the reader refuses that. */
static Sample read_back(const Program *program, const Target *target, const char *file) {
    Translation *translation = translation_create(target, TRANSLATE_PLAIN);
    Diagnostics diagnostics = {0};
    Sample sample = {0};
    if (translation_add(translation, program, &diagnostics)) {
        Text text = {0};
        Source source;
        translation_write(translation, &text);
        source_init(&source, file, text.bytes, text.length);
        sample.program = lang_parse(&source, NULL, &diagnostics);
        sample.bytecode = sample.program ? compile_program(sample.program, &diagnostics) : NULL;
        source_free(&source);
        text_free(&text);
    }
    diagnostics_free(&diagnostics);
    translation_destroy(translation);
    return sample;
}

/* Returns whether the two could be compared. */
static bool compare_seed(uint64_t seed, const Profile *profile, const char *file) {
    const Target *target = target_find(profile->name);
    uint32_t features = target_generator_features(target) & ~UNREADABLE;
    Text text = {0};
    generate_program(&(GenerateOptions){seed, SIZE, .features = features}, &text);
    Sample original = sample_compile(&text);
    Sample copy = read_back(original.program, target, file);
    Names before = {0};
    Names after = {0};
    bool is_compared = copy.bytecode &&
                       list_outcomes(original.bytecode, &profile->settings, &before) &&
                       list_outcomes(copy.bytecode, &profile->settings, &after);
    const char *lost = is_compared ? find_extra(&before, &after) : NULL;
    const char *gained = is_compared ? find_extra(&after, &before) : NULL;
    ck_assert_msg(!lost && !gained,
                  "under %s, seed %" PRIu64 " %s\n%.300s\nwhen read back:\n%.2500s", profile->name,
                  seed, lost ? "loses" : "gains", lost ? lost : gained, text.bytes);
    names_free(&before);
    names_free(&after);
    sample_free(&original);
    sample_free(&copy);
    text_free(&text);
    return is_compared;
}

TEST_EACH(an_emitted_program_keeps_its_outcomes, ROUNDS) {
    Profile profile = {0};
    ck_assert(profile_find(&profile, ROUNDS[_i].profile));
    uint64_t count = subject_count(PROGRAMS);
    uint64_t compared = 0;
    for (uint64_t seed = 1; seed <= count; seed++)
        compared += compare_seed(seed, &profile, ROUNDS[_i].file);
    ck_assert_msg(compared >= count / 2, "under %s, only %" PRIu64 " of %" PRIu64 " were compared",
                  profile.name, compared, count);
    profile_free(&profile);
}
