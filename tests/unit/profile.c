#include <string.h>

#include "models/profile.h"
#include "tests/unit/unit.h"

/* Returns whether the file is valid, with its errors as users see them in `errors`. */
static bool parse(Profile *profile, const char *bytes, size_t length, Text *errors) {
    Source source;
    Diagnostics diagnostics = {0};
    source_init(&source, "my.ini", bytes, length);
    bool valid = profile_parse(profile, "my", &source, &diagnostics);
    diagnostics_render(&diagnostics, &source, false, errors);
    diagnostics_free(&diagnostics);
    source_free(&source);
    return valid;
}

#define TEN_TIMES(text) text text text text text text text text text text
#define LONG_TEXT TEN_TIMES(TEN_TIMES("long "))

static const char *const SAME_FILES[] = {
    "base = swift\ncancel-reach = inline\nworkers = 2\n",
    "workers=2\ncancel-reach=inline\nbase=swift",
    "\xEF\xBB\xBF"
    "base = swift\r\ncancel-reach = inline\r\nworkers = 2\r\n",
    "  base = swift\n\tcancel-reach = inline  \n\n      workers = 2\n",
    "BASE = Swift\nCancel_Reach = INLINE\nworkers: 2\n",
    "base = \"swift\"\ncancel-reach = 'inline'\nworkers = \"2\"\n",
    "[profile]\nbase = swift # a\ncancel-reach = inline; b\nworkers = 2 // c\n; d\n// e\n",
    "# " LONG_TEXT "\nbase = swift # " LONG_TEXT "\ncancel-reach = inline\nworkers = 2\n",
    "description = \u201Cmine\u201D\nbase = swift\ncancel-reach = inline\nworkers = 2\n",
};

TEST_EACH(a_file_means_the_same_however_it_is_saved, SAME_FILES) {
    Profile wanted;
    ck_assert(profile_find(&wanted, "swift"));
    wanted.settings.cancel_reach = REACH_INLINE;
    wanted.settings.workers = 2;

    Profile profile;
    Text errors = {0};
    ck_assert_msg(parse(&profile, SAME_FILES[_i], strlen(SAME_FILES[_i]), &errors), "%s",
                  errors.bytes);
    ck_assert_mem_eq(&profile.settings, &wanted.settings, sizeof(Settings));
    ck_assert_str_eq(profile.name, "my");
    ck_assert_str_eq(profile.root, "swift");
    profile_free(&profile);
    profile_free(&wanted);
    text_free(&errors);
}

/* What follows `description =`, and the text that it gives. */
static const char *const DESCRIPTIONS[][2] = {
    {" \"C # sharp\"", "C # sharp"},
    {"'a ; b // c # d' # comment", "a ; b // c # d"},
    {" \"a ; b\"; comment \"c\"", "a ; b"},
    {" \"# 1\"", "# 1"},
    {" C# tasks # comment", "C# tasks"},
    {" Python's asyncio # it's a comment", "Python's asyncio"},
    {" 'Python's asyncio # 2'", "Python's asyncio # 2"},
    {" like \"C # sharp\" (\"a ; b\") // comment", "like \"C # sharp\" (\"a ; b\")"},
    {" \"fast\" and \"fair\"", "\"fast\" and \"fair\""},
    {" \u201CC # sharp\u201D # comment", "\u201CC # sharp\u201D"},
    {"\u00A0'C # sharp'", "\u00A0'C # sharp'"},
    {" the '90s ; comment", "the '90s"},
    {" a: b = c, https://example.org/#top", "a: b = c, https://example.org/#top"},
    {" \"\"", ""},
};

TEST_EACH(a_description_keeps_its_text, DESCRIPTIONS) {
    Profile profile;
    Text file = {0};
    Text errors = {0};
    text_printf(&file, "description =%s\nbase = 'js' # it's \"quoted\"\n", DESCRIPTIONS[_i][0]);
    ck_assert_msg(parse(&profile, file.bytes, file.length, &errors), "%s", errors.bytes);
    ck_assert_str_eq(profile.description, DESCRIPTIONS[_i][1]);
    profile_free(&profile);
    text_free(&file);
    text_free(&errors);
}

static const struct {
    const char *file, *error;
} FAULTS[] = {
    {"base = js\n  extnet = dynamic", "my.ini:2:3: error: unknown setting `extnet`; did you mean "
                                      "`extent`?"},
    {"base = js\nextent =  dinamic", "my.ini:2:11: error: `dinamic` is not a value of extent; did "
                                     "you mean `dynamic`? The values are indefinite, dynamic"},
    {"base = js\ndescription = \"C # sharp", "my.ini:2:15: error: this value has no closing \""},
    {"base = js\njoin = 'drop\"", "my.ini:2:8: error: this value has no closing '"},
    {"base = js\njoin = \"drop;x\"", "my.ini:2:8: error: `drop;x` is not a value"},
    {"base = js\nextent =", "extent has no value"},
    {"base = js\nworkers = 0", "my.ini:2:11: error: workers is a whole number from 1 to"},
    {"base = js\nworkers = 4294967297", "workers is a whole number"},
    {"base = tokyo", "my.ini:1:8: error: unknown profile `tokyo`; did you mean `tokio`?"},
    {"extent = dynamic", "eagerness is not set; add a line `base = NAME`"},
    {"", "add a line `base = NAME`"},
    {"base = js\nextent dynamic", "my.ini:2:1: error: expected `KEY = VALUE`"},
    {"base = js\njoin = drop\njoin = cancel", "my.ini:3:1: error: join is already set on line 2"},
    {"base = \u201Cjs\u201D", "my.ini:1:8: error: this is a curly quote"},
    {"base = \uFF4A\uFF53", "my.ini:1:8: error: this is a full-width character"},
    {"base = js\ndescription = caf\xE9", "my.ini:2:18: error: byte 0xE9 is not valid UTF-8"},
    {"base = js\n[traits] workers = 2", "my.ini:2:10: error: nothing may follow a section's name"},
    {"base = js\njoin = drop/cancel", "my.ini:2:8: error: `drop/cancel` is not a value"},
    {"base\u00A0= js", "my.ini:1:5: error: this is a no-break space"},
    {"base = js\ndirection = top\u2013down", "my.ini:2:16: error: this is a dash"},
    {"base = js\ndescription = " LONG_TEXT, "my.ini:2:1: error: a line may hold at most 197 bytes"},
    {"base = js\nwrong\njoin = x\nrace = y", "my.ini:4:8: error: `y` is not a value of race"},
};

TEST_EACH(a_fault_is_named_with_its_place, FAULTS) {
    Profile profile;
    Text errors = {0};
    ck_assert(!parse(&profile, FAULTS[_i].file, strlen(FAULTS[_i].file), &errors));
    ASSERT_CONTAINS(errors.bytes, FAULTS[_i].error);
    text_free(&errors);
}

TEST(utf16_is_named) {
    static const char file[] = "\xFF\xFE"
                               "b\0a\0s\0e\0";
    Profile profile;
    Text errors = {0};
    ck_assert(!parse(&profile, file, sizeof file - 1, &errors));
    ASSERT_CONTAINS(errors.bytes, "UTF-16");
    text_free(&errors);
}

static const char *const NAMES[][2] = {
    {"Tokio", "tokio"}, {"RUST", "tokio"}, {"c#", "csharp"}, {"JavaScript", "js"}};

TEST_EACH(names_and_aliases_work_in_any_case, NAMES) {
    Profile profile;
    ck_assert(profile_find(&profile, NAMES[_i][0]));
    ck_assert_str_eq(profile.name, NAMES[_i][1]);
    ck_assert_str_eq(profile.root, NAMES[_i][1]);
    profile_free(&profile);
}

TEST(the_defaults_are_the_seven_in_order) {
    Profiles profiles = {0};
    Text names = {0};
    profiles_add_defaults(&profiles);
    for (size_t i = 0; i < profiles.count; i++)
        text_printf(&names, "%s ", profiles.items[i].name);
    ck_assert_str_eq(text_string(&names), "asyncio trio js csharp swift tokio smol ");
    text_free(&names);
    profiles_free(&profiles);
}

TEST(every_builtin_loads_and_is_described) {
    Profiles profiles = {0};
    profiles_add_builtins(&profiles);
    ck_assert_uint_ge(profiles.count, 7);
    for (size_t i = 0; i < profiles.count; i++)
        ck_assert_str_ne(profiles.items[i].description, "");
    profiles_free(&profiles);
}

TEST(every_alias_finds_its_builtin) {
    Profiles profiles = {0};
    profiles_add_builtins(&profiles);
    for (size_t i = 0; i < profiles.count; i++) {
        char *rest = NULL;
        for (char *alias = strtok_r(profiles.items[i].aliases, " ", &rest); alias;
             alias = strtok_r(NULL, " ", &rest)) {
            Profile found;
            ck_assert_msg(profile_find(&found, alias), "%s finds nothing", alias);
            ck_assert_str_eq(found.name, profiles.items[i].name);
            profile_free(&found);
        }
    }
    profiles_free(&profiles);
}

TEST(a_failed_override_changes_nothing) {
    Profile profile;
    Text error = {0};
    ck_assert(profile_find(&profile, "trio"));
    ck_assert(profile_override(&profile, " Ready_Order = ANY", &error));
    ck_assert(!profile_override(&profile, "ready-order=none", &error));
    ck_assert(!profile_override(&profile, "ready-order", &error));
    ck_assert_int_eq(profile.settings.task_order, TASKS_ANY);
    text_free(&error);
    profile_free(&profile);
}
