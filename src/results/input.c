#include "results/input.h"

#include <string.h>

#include "base/memory.h"
#include "base/wrap.h"
#include "lang/lang.h"
#include "models/spelling.h"
#include "results/output.h"

bool input_source(Source *source, const char *path) {
    if (!client()->will_read(path))
        return false;
    int cause = client()->read(source, path);
    return cause == 0 || fail("cannot read %s: %s", path, strerror(cause));
}

bool input_language(Language *language, const Arguments *arguments) {
    size_t chosen = *language;
    bool valid =
        option_choice(arguments, OPTION_LANGUAGE, LANGUAGE_EXTENSIONS, LANGUAGE_COUNT, &chosen);
    *language = (Language)chosen;
    return valid;
}

bool input_program(Source *source, const char *path, const Arguments *arguments) {
    return input_source(source, path) && input_language(&source->language, arguments);
}

/* Lists the settings if the message is about an unknown one, and returns whether it is. */
static bool offer_keys(const char *message) {
    if (strncmp(message, SPELLING_UNKNOWN_KEY, strlen(SPELLING_UNKNOWN_KEY)) != 0)
        return false;
    Text keys = {0};
    Text wrapped = {0};
    spelling_add_keys(&keys);
    wrap_add(&wrapped, keys.bytes, 0, 0);
    output_message(&wrapped);
    text_free(&keys);
    return true;
}

void input_report(const Diagnostics *diagnostics, const Source *source) {
    for (size_t i = 0; i < diagnostics->list.count && client()->note_error; i++) {
        const Diagnostic *each = &diagnostics->list.items[i];
        if (each->severity == SEVERITY_ERROR) {
            client()->note_error(source->name, each->at, each->message);
            break;
        }
    }
    Text text = {0};
    diagnostics_render(diagnostics, source, client()->has_colour(TO_MESSAGES), &text);
    output_message(&text);
    for (size_t i = 0; i < diagnostics->list.count; i++)
        if (offer_keys(diagnostics->list.items[i].message))
            break;
}

bool script_compile(Script *script, const char *entry) {
    script->program = lang_parse(&script->source, entry, &script->diagnostics);
    if (script->program)
        script->bytecode = compile_program(script->program, &script->diagnostics);
    return script->bytecode != NULL;
}

void script_free(Script *script) {
    bytecode_free(script->bytecode);
    program_free(script->program);
    diagnostics_free(&script->diagnostics);
    source_free(&script->source);
    *script = (Script){0};
}

bool input_script(Script *script, const char *path, const Arguments *arguments) {
    *script = (Script){0};
    if (!input_program(&script->source, path, arguments))
        return false;
    bool compiled = script_compile(script, option_text(arguments, OPTION_ENTRY));
    input_report(&script->diagnostics, &script->source);
    return compiled;
}

static bool override(Profile *profile, const char *option, const char *prefix, const char *value) {
    Text assignment = {0};
    Text error = {0};
    text_printf(&assignment, "%s%s", prefix, value);
    bool valid = profile_override(profile, text_string(&assignment), &error) ||
                 fail("%s: %s", option, error.bytes);
    offer_keys(text_string(&error));
    text_free(&assignment);
    text_free(&error);
    return valid;
}

bool input_overrides(Profile *profile, const Arguments *arguments) {
    const Words *assignments = &arguments->values[OPTION_SET];
    for (size_t i = 0; i < assignments->count; i++)
        if (!override(profile, "--set", "", assignments->items[i]))
            return false;
    const char *timers = option_text(arguments, OPTION_TIMERS);
    return !timers || override(profile, "--timers", "timers=", timers);
}

static bool has_profile(const Profiles *profiles, const char *name) {
    for (size_t i = 0; i < profiles->count; i++)
        if (strcmp(profiles->items[i].name, name) == 0)
            return true;
    return false;
}

/* A file goes by its name without folder and extension, unless another profile has that name. */
static void add_file_name(Text *name, const char *path, const Profiles *others) {
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    text_append_printable(name, base, dot && dot > base ? (size_t)(dot - base) : strlen(base));
    Profile builtin = {0};
    if (profile_find(&builtin, text_string(name)) || has_profile(others, text_string(name))) {
        text_clear(name);
        text_append_printable(name, path, strlen(path));
    }
    profile_free(&builtin);
}

static bool load_profile_file(Profile *profile, const char *path, const Profiles *others) {
    Source source;
    if (!input_source(&source, path))
        return false;
    Text name = {0};
    Diagnostics diagnostics = {0};
    add_file_name(&name, path, others);
    bool valid = profile_parse(profile, text_string(&name), &source, &diagnostics);
    input_report(&diagnostics, &source);
    diagnostics_free(&diagnostics);
    text_free(&name);
    source_free(&source);
    return valid;
}

static bool is_file(const char *path) {
    FileKind kind = client()->kind_of(path);
    return kind != FILE_ABSENT && kind != FILE_FOLDER;
}

static bool load_profile(Profile *profile, const char *word, const Profiles *others) {
    if (profile_find(profile, word))
        return true;
    if (strchr(word, '/') || strstr(word, ".ini") || is_file(word))
        return load_profile_file(profile, word, others);
    Text error = {0};
    profile_add_unknown(&error, word);
    fail("%s", error.bytes);
    text_free(&error);
    return false;
}

bool input_named_profile(Profiles *profiles, const char *word, const Arguments *arguments) {
    Profile profile = {0};
    if (!load_profile(&profile, word, profiles))
        return false;
    ARRAY_PUSH(*profiles, profile);
    return input_overrides(&ARRAY_LAST(*profiles), arguments);
}

bool input_profile_once(Profiles *profiles, const char *word, const Arguments *arguments) {
    if (!input_named_profile(profiles, word, arguments))
        return false;
    Profile added = profiles->items[--profiles->count];
    if (has_profile(profiles, added.name))
        profile_free(&added);
    else
        profiles->count++;
    return true;
}

/* Commas separate profiles, unless the whole is the name of a file. */
static bool add_list(Profiles *profiles, const char *list, const Arguments *arguments) {
    if (is_file(list) || !list[strspn(list, ", ")])
        return input_profile_once(profiles, list, arguments);
    char *words = memory_copy_string(list);
    char *rest;
    bool valid = true;
    for (char *word = strtok_r(words, ",", &rest); word && valid; word = strtok_r(NULL, ",", &rest))
        valid = input_profile_once(profiles, word + strspn(word, " "), arguments);
    free(words);
    return valid;
}

bool input_profiles(Profiles *profiles, const Arguments *arguments) {
    const Words *lists = &arguments->values[OPTION_PROFILE];
    for (size_t i = 0; i < lists->count; i++)
        if (!add_list(profiles, lists->items[i], arguments))
            return false;
    if (lists->count > 0)
        return true;
    profiles_add_defaults(profiles);
    for (size_t i = 0; i < profiles->count; i++)
        if (!input_overrides(&profiles->items[i], arguments))
            return false;
    return true;
}

static bool ask_for_profile(const char *command) {
    Profiles builtins = {0};
    Text names = {0};
    profiles_add_builtins(&builtins);
    for (size_t i = 0; i < builtins.count; i++)
        text_printf(&names, "%s, ", builtins.items[i].name);
    fail("%s needs a profile: give -p and one of %sor a profile file", command,
         text_string(&names));
    text_free(&names);
    profiles_free(&builtins);
    return false;
}

bool input_profile(Profile *profile, const Arguments *arguments) {
    if (!option_given(arguments, OPTION_PROFILE))
        return ask_for_profile(arguments->command);
    Profiles profiles = {0};
    bool valid =
        input_profiles(&profiles, arguments) &&
        (profiles.count == 1 ||
         fail("%s takes one profile; `awaitlab diff` compares several", arguments->command));
    if (valid)
        *profile = profile_copy(&profiles.items[0]);
    profiles_free(&profiles);
    return valid;
}

bool input_is_foreign(const Arguments *arguments) {
    const char *given = option_text(arguments, OPTION_LANGUAGE);
    Language language = language_of_path(arguments->operands.items[0]);
    return given ? strcmp(given, LANGUAGE_EXTENSIONS[LANGUAGE_AWAITLAB]) != 0
                 : language != LANGUAGE_AWAITLAB && language != LANGUAGE_COUNT;
}

bool input_script_and_profile(Script *script, Profile *profile, const Arguments *arguments) {
    const char *path = arguments->operands.items[0];
    if (option_given(arguments, OPTION_PROFILE) || !input_is_foreign(arguments))
        return input_profile(profile, arguments) && input_script(script, path, arguments);
    return input_script(script, path, arguments) &&
           profile_find(profile, script->program->runtime) && input_overrides(profile, arguments);
}

bool input_add_own(Profiles *profiles, const Program *program, const Arguments *arguments) {
    return !program->runtime || option_given(arguments, OPTION_PROFILE) ||
           input_profile_once(profiles, program->runtime, arguments);
}

bool input_limits(Limits *limits, const Arguments *arguments) {
    uint64_t depth = limits->depth;
    bool valid = option_number(arguments, OPTION_MAX_STEPS, 1, INT64_MAX, &limits->steps) &&
                 option_number(arguments, OPTION_MAX_MEMORY, 1, INT64_MAX, &limits->memory) &&
                 option_number(arguments, OPTION_MAX_OUTPUT, 1, INT64_MAX, &limits->output) &&
                 option_number(arguments, OPTION_MAX_DEPTH, 1, UINT32_MAX, &depth);
    limits->depth = (uint32_t)depth;
    return valid;
}

bool input_search_limits(ExploreOptions *options, const Arguments *arguments) {
    return input_limits(&options->limits, arguments) &&
           option_number(arguments, OPTION_MAX_STATES, 1, INT64_MAX, &options->max_states);
}

bool input_most_outcomes(uint64_t *most, const Arguments *arguments) {
    enum { DEFAULT_OUTCOMES = 100 };
    *most = DEFAULT_OUTCOMES;
    return option_number(arguments, OPTION_MAX_OUTCOMES, 0, UINT32_MAX, most);
}

bool input_table_format(TableFormat *format, bool *json, const Arguments *arguments) {
    enum { AS_JSON = TABLE_LATEX + 1 };
    static const char *const names[] = {[TABLE_TEXT] = "text",
                                        [TABLE_MARKDOWN] = "markdown",
                                        [TABLE_CSV] = "csv",
                                        [TABLE_LATEX] = "latex",
                                        [AS_JSON] = "json"};
    size_t chosen = option_given(arguments, OPTION_JSON) ? AS_JSON : TABLE_TEXT;
    bool valid = options_exclude(arguments, OPTION_JSON, OPTION_FORMAT) &&
                 option_choice(arguments, OPTION_FORMAT, names, COUNT_OF(names), &chosen);
    *json = chosen == AS_JSON;
    *format = *json ? TABLE_TEXT : (TableFormat)chosen;
    return valid;
}
