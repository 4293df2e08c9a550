/*
 * A behaviour depends only on the setting that names it, and only on code that runs.
 * AWAITLAB_SEEDS=N tries N programs.
 */
#include <string.h>

#include "base/random.h"
#include "explore/explore.h"
#include "models/spelling.h"
#include "tests/unit/mixed_sample.h"
#include "tests/unit/sample.h"
#include "tests/unit/subject.h"

enum { PROGRAMS = 300, MOST_STATES = 2000 };

static const Limits LIMITS = {.steps = 100000, .memory = 1 << 26, .output = 1 << 16, .depth = 1000};

/* All that a user can learn of a program under one design. */
typedef struct {
    Outcome usual;
    Exploration *all;
} Findings;

static Findings find(const Bytecode *bytecode, const Settings *settings) {
    ExploreOptions options = {.limits = LIMITS, .max_states = MOST_STATES};
    Findings findings = {.all = explore(bytecode, settings, &options)};
    Machine *machine = machine_create(bytecode, settings, LIMITS);
    outcome_of_run(&findings.usual, machine);
    machine_destroy(machine);
    return findings;
}

static bool is_whole(const Findings *findings) {
    return findings->usual.ending != ENDING_LIMIT &&
           exploration_summary(findings->all).limit == LIMIT_NONE;
}

static void findings_free(Findings *findings) {
    outcome_free(&findings->usual);
    exploration_free(findings->all);
}

/* Frees `other`. Returns false if a limit left nothing to compare. */
static bool assert_same(const Subject *subject, Findings *own, Findings other, const char *change) {
    bool is_known = is_whole(own) && is_whole(&other);
    if (is_known)
        ASSERT_OF(subject,
                  outcome_equal(&own->usual, &other.usual) &&
                      !exploration_exceeds(own->all, other.all, NULL) &&
                      !exploration_exceeds(other.all, own->all, NULL),
                  change);
    findings_free(&other);
    return is_known;
}

/* Returns how many comparisons it made. */
typedef size_t Property(const Subject *subject, const Text *source, Findings *own,
                        uint64_t *random);

static size_t check_programs(Property *property) {
    Profiles profiles = {0};
    profiles_add_builtins(&profiles);
    size_t comparisons = 0;
    for (uint64_t seed = 0; seed < subject_count(PROGRAMS); seed++) {
        Text source = {0};
        mixed_sample_generate(seed, &source);
        Sample sample = sample_compile(&source);
        uint64_t random = ~seed;
        Subject subject =
            subject_make(sample.bytecode, &source, &profiles.items[seed % profiles.count],
                         (Stray)(seed % STRAY_COUNT), &random);
        Findings own = find(subject.bytecode, &subject.settings);
        comparisons += is_whole(&own) ? property(&subject, &source, &own, &random) : 0;
        findings_free(&own);
        subject_free(&subject);
        sample_free(&sample);
        text_free(&source);
    }
    profiles_free(&profiles);
    return comparisons;
}

/* It uses each construct that the compiler takes note of. */
static const char DEAD_CODE[] = "async fn dead_items():\n"
                                "  yield 1\n"
                                "async fn dead_code():\n"
                                "  scope as dead_group: await dead_group.next()\n"
                                "  async for dead_item in dead_items(): dump()\n"
                                "  await race(never(), future(fn(w): ready(worker())))\n"
                                "  print(channel(1), pipe(), listen(0), now(), block(1))\n"
                                "  await spawn_blocking(fn(): block_on(actor()))\n";

static size_t ignores_dead_code(const Subject *subject, const Text *source, Findings *own,
                                uint64_t *random) {
    (void)random;
    Text longer = {0};
    text_printf(&longer, "%s%s", source->bytes, DEAD_CODE);
    Sample sample = sample_compile(&longer);
    bool has_compared = assert_same(subject, own, find(sample.bytecode, &subject->settings),
                                    "dead code changes an outcome");
    sample_free(&sample);
    text_free(&longer);
    return has_compared;
}

TEST(dead_code_changes_no_outcome) {
    ck_assert_uint_ge(check_programs(ignores_dead_code), subject_count(PROGRAMS) / 2);
}

/* A program that has none of the words does not use the construct that the setting is for. */
static const struct {
    Setting setting;
    const char *words[6];
} CONSTRUCTS[] = {
    {SETTING_SLEEP_ZERO, {"sleep(0", "timeout(0", "after(0"}},
    {SETTING_BLOCKING_THREADS, {"spawn_blocking("}},
    {SETTING_BLOCKING_CANCEL, {"spawn_blocking("}},
    {SETTING_WORKER_QUEUE, {"block(", "  with "}},
    {SETTING_CANCEL_WAKES, {"cancel "}},
    {SETTING_TIMEOUT, {"timeout(", "fail_after("}},
    {SETTING_JOIN, {"join(", "wait_all("}},
    {SETTING_RACE, {"race("}},
    {SETTING_SHIELD, {"shield("}},
    {SETTING_OPERAND_NOTICE, {"join(", "race(", "timeout(", "scope", "wait_all(", "fail_after("}},
    {SETTING_POLL_ORDER, {"join(", "race(", "timeout(", "wait_all("}},
    {SETTING_GROUP_EXIT, {"scope"}},
    {SETTING_GROUP_FAILURE, {"scope"}},
    {SETTING_CHANNEL_WAKE, {"channel("}},
    {SETTING_LOCK_WAKE, {"mutex(", "semaphore(", "condition(", "pipe("}},
    {SETTING_LOCK_OWNER, {"mutex(", "condition("}},
    {SETTING_BLOCKING_AWAIT, {"spawn_blocking("}},
    {SETTING_NESTED_BLOCK_ON, {"block_on("}},
    {SETTING_HELD_OPERAND, {"race(", "timeout(", "yield ", "fail_after("}},
    {SETTING_GROUP_CANCEL, {"g.cancel("}},
    {SETTING_CANCELLED_GROUP, {"catch "}},
    {SETTING_CLOSE_WAKES, {"channel("}},
    {SETTING_CONDITION_CANCEL, {"condition("}},
    {SETTING_CHANNEL_ROOM, {"channel("}},
    {SETTING_CLOSED_SEND, {"channel("}},
    {SETTING_RECEIVER_CLOSE, {"channel("}},
    {SETTING_CANCELLED_RECEIVE, {"channel("}},
    {SETTING_GENERATORS_AT_EXIT, {"yield "}},
    {SETTING_AFTER_START, {"after("}},
    {SETTING_PROMISE_CANCEL, {"promise("}},
    {SETTING_GENERATOR_EXIT, {"yield "}},
    {SETTING_FINALIZER_START, {"yield "}},
    {SETTING_FINALIZER_CANCEL, {"yield "}},
    {SETTING_LIST_DROP, {"[", "join(", "channel(", "scope", "wait_"}},
    {SETTING_THEN_START, {".then("}},
    {SETTING_IO, {".read"}},
    {SETTING_FIRST_WRITE, {".write("}},
};

static bool uses_construct(const Text *source, size_t row) {
    for (size_t i = 0; i < COUNT_OF(CONSTRUCTS[row].words) && CONSTRUCTS[row].words[i]; i++)
        if (strstr(source->bytes, CONSTRUCTS[row].words[i]))
            return true;
    return false;
}

static size_t ignores_unused_settings(const Subject *subject, const Text *source, Findings *own,
                                      uint64_t *random) {
    Settings settings = subject->settings;
    Text change = {0};
    text_add(&change, "an outcome depends on");
    for (size_t row = 0; row < COUNT_OF(CONSTRUCTS); row++) {
        if (uses_construct(source, row))
            continue;
        Setting setting = CONSTRUCTS[row].setting;
        const SettingInfo *info = setting_info(setting);
        settings_set(&settings, setting,
                     info->least + random_next(random) % (info->most - info->least + 1));
        text_printf(&change, " --set %s=", info->key);
        spelling_add_value(&change, &settings, setting);
    }
    bool has_compared = assert_same(subject, own, find(subject->bytecode, &settings), change.bytes);
    text_free(&change);
    return has_compared;
}

TEST(the_setting_of_an_unused_construct_changes_no_outcome) {
    ck_assert_uint_ge(check_programs(ignores_unused_settings), subject_count(PROGRAMS) / 2);
}

/* Appends the program, with `choice` as one more argument of each call of `name`. */
static void add_with_choice(Text *out, const char *source, const char *name, const char *choice) {
    uint64_t is_chosen = 0; /* a stack, with a bit for each open parenthesis */
    size_t length = strlen(name);
    for (const char *byte = source; *byte; byte++) {
        bool follows_name = byte - source > (ptrdiff_t)length &&
                            strncmp(byte - length, name, length) == 0 &&
                            !strchr("_.", *(byte - length - 1));
        if (*byte == '(')
            is_chosen = is_chosen << 1 | follows_name;
        else if (follows_name && strcmp(name, "scope") == 0)
            text_printf(out, "(%s)", choice);
        if (*byte == ')' && is_chosen & 1)
            text_printf(out, "%s%s", byte[-1] == '(' ? "" : ", ", choice);
        is_chosen >>= *byte == ')';
        text_append(out, byte, 1);
    }
}

static size_t equals_its_setting(const Subject *subject, const Text *source, Findings *own,
                                 uint64_t *random) {
    static const struct {
        const char *name, *key;
        Setting setting;
        const char *hidden_use; /* a function of the library, in which no variant can be chosen */
    } uses[] = {{"join", "join", SETTING_JOIN, "wait_all("},
                {"race", "race", SETTING_RACE, NULL},
                {"timeout", "timeout", SETTING_TIMEOUT, "fail_after("},
                {"shield", "shield", SETTING_SHIELD, NULL},
                {"scope", "group_exit", SETTING_GROUP_EXIT, NULL},
                {"scope", "group_failure", SETTING_GROUP_FAILURE, NULL},
                {"channel", "channel_wake", SETTING_CHANNEL_WAKE, NULL},
                {"mutex", "lock_wake", SETTING_LOCK_WAKE, "condition("}};
    size_t comparisons = 0;
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        const SettingInfo *info = setting_info(uses[i].setting);
        uint32_t value = settings_get(&subject->settings, uses[i].setting);
        Text choice = {0}, changed = {0};
        text_printf(&choice, "%s=\"%s\"", uses[i].key, info->values[value].spelling);
        add_with_choice(&changed, source->bytes, uses[i].name, choice.bytes);
        bool has_other_use =
            (uses[i].hidden_use && strstr(source->bytes, uses[i].hidden_use)) ||
            (uses[i].setting == SETTING_LOCK_WAKE && strstr(source->bytes, "semaphore("));
        if (changed.length > source->length && !has_other_use) {
            Settings others = subject->settings;
            settings_set(&others, uses[i].setting,
                         (value + 1 + random_next(random) % info->most) % (info->most + 1));
            Sample sample = sample_compile(&changed);
            comparisons += assert_same(subject, own, find(sample.bytecode, &others), choice.bytes);
            sample_free(&sample);
        }
        text_free(&choice);
        text_free(&changed);
    }
    return comparisons;
}

TEST(a_variant_chosen_at_every_use_is_the_setting_whatever_the_profile_says) {
    ck_assert_uint_ge(check_programs(equals_its_setting), subject_count(PROGRAMS) / 4);
}
