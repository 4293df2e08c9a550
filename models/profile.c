#include "models/profile.h"

#include <string.h>
#include <strings.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "models/profile_file.h"
#include "models/spelling.h"

/* The files of models/profiles/: NAME.ini for each built-in, and the list of the defaults. */
extern const EmbeddedFile profile_files[];
static const char SUFFIX[] = ".ini";
static const char SEPARATORS[] = " ,\t\r\n";

/* The length of the name of the built-in in this file, or 0 if it holds none. */
static size_t name_length(const EmbeddedFile *file) {
    const char *suffix = strrchr(file->name, '.');
    return suffix && strcmp(suffix, SUFFIX) == 0 ? (size_t)(suffix - file->name) : 0;
}

static bool is_word(const char *word, const char *bytes, size_t length) {
    return length > 0 && strlen(word) == length && strncasecmp(word, bytes, length) == 0;
}

/* Moves `list` to its next word, and returns the word's length: 0 at the end. */
static size_t next_word(const char **list) {
    *list += strspn(*list, SEPARATORS);
    return strcspn(*list, SEPARATORS);
}

static void load_builtin(Profile *profile, const EmbeddedFile *file) {
    Source source;
    Diagnostics diagnostics = {0};
    Text name = {0};
    source_init(&source, file->name, file->bytes, file->length);
    text_append(&name, file->name, name_length(file));
    if (!profile_parse(profile, name.bytes, &source, &diagnostics))
        abort(); /* the files are built in, and the tests load them all */
    free(profile->root);
    profile->root = text_take(&name);
    diagnostics_free(&diagnostics);
    source_free(&source);
}

/* Reads that one line of the file, since every name that is not found asks this of every file. */
static Text aliases_of(const EmbeddedFile *file) {
    const char *line = strstr(file->bytes, "\naliases");
    Source source;
    Diagnostics ignored = {0};
    ProfileFile contents = {0};
    source_init(&source, file->name, line, line ? 1 + strcspn(line + 1, "\n") : 0);
    profile_file_read(&contents, &source, &ignored);
    diagnostics_free(&ignored);
    source_free(&source);
    return contents.aliases.value;
}

static bool has_alias(const EmbeddedFile *file, const char *name) {
    Text aliases = aliases_of(file);
    bool found = false;
    const char *list = text_string(&aliases);
    for (size_t length; !found && (length = next_word(&list)) > 0; list += length)
        found = is_word(name, list, length);
    text_free(&aliases);
    return found;
}

static const EmbeddedFile *find_file(const char *name) {
    for (const EmbeddedFile *file = profile_files; file->name; file++)
        if (is_word(name, file->name, name_length(file)))
            return file;
    for (const EmbeddedFile *file = profile_files; file->name; file++)
        if (name_length(file) > 0 && has_alias(file, name))
            return file;
    return NULL;
}

bool profile_find(Profile *profile, const char *name) {
    char *normal = memory_copy_string(name);
    spelling_normalise(normal);
    const EmbeddedFile *file = find_file(normal);
    free(normal);
    if (file)
        load_builtin(profile, file);
    return file != NULL;
}

void profiles_add_builtins(Profiles *profiles) {
    for (const EmbeddedFile *file = profile_files; file->name; file++) {
        if (name_length(file) > 0) {
            ARRAY_PUSH(*profiles, (Profile){0});
            load_builtin(&ARRAY_LAST(*profiles), file);
        }
    }
}

void profiles_add_defaults(Profiles *profiles) {
    const char *list = embedded_find(profile_files, "defaults.list")->bytes;
    Text name = {0};
    for (size_t length; (length = next_word(&list)) > 0; list += length) {
        text_clear(&name);
        text_append(&name, list, length);
        Profile profile;
        if (profile_find(&profile, name.bytes))
            ARRAY_PUSH(*profiles, profile);
    }
    text_free(&name);
}

void profile_add_unknown(Text *out, const char *name) {
    Text names = {0};
    Text words = {0};
    for (const EmbeddedFile *file = profile_files; file->name; file++) {
        int length = (int)name_length(file);
        if (length == 0)
            continue;
        Text aliases = aliases_of(file);
        text_printf(&names, "%s%.*s", names.length > 0 ? ", " : "", length, file->name);
        text_printf(&words, "%.*s %s ", length, file->name, text_string(&aliases));
        text_free(&aliases);
    }
    Suggestion suggestion = {.word = name};
    char *rest = NULL;
    for (char *word = strtok_r(words.bytes, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest))
        suggest_offer(&suggestion, word);
    text_printf(out, "unknown profile `%s`", name);
    if (suggestion.best)
        text_printf(out, "; did you mean `%s`?", suggestion.best);
    else
        text_add(out, ".");
    text_printf(out, " The profiles are %s", text_string(&names));
    text_free(&names);
    text_free(&words);
}

bool profile_has_change(const Profile *profile, Setting setting) {
    return settings_get(&profile->settings, setting) != settings_get(&profile->original, setting);
}

bool profile_is_changed(const Profile *profile) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (profile_has_change(profile, setting))
            return true;
    return false;
}

void profile_add_changes(Text *out, const Profile *profile, const char *prefix) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (!profile_has_change(profile, setting))
            continue;
        text_printf(out, "%s%s=", prefix, setting_info(setting)->key);
        spelling_add_value(out, &profile->settings, setting);
    }
}

void profile_add_label_suffix(Text *out, const Profile *profile) {
    text_add(out, profile_is_changed(profile) ? " with" : "");
    profile_add_changes(out, profile, " ");
}

const char *profile_mark(const Profile *profile) {
    return profile_is_changed(profile) ? "*" : "";
}

static void make_labels(Profile *profile) {
    Text label = {0};
    text_add(&label, profile->name);
    profile_add_label_suffix(&label, profile);
    free(profile->label);
    profile->label = text_take(&label);

    text_printf(&label, "%s%s", profile->name, profile_mark(profile));
    free(profile->short_label);
    profile->short_label = text_take(&label);
}

static void require_every_setting(const ProfileFile *file, Diagnostics *diagnostics) {
    const char *key = profile_file_missing_key(file);
    if (key)
        diagnostics_error(diagnostics, (Position){1, 1},
                          "%s is not set; add a line `base = NAME` to take every setting "
                          "that this file leaves out from a built-in profile",
                          key);
}

static void load_base(Profile *base, const ProfileField *field, Diagnostics *diagnostics) {
    const char *name = text_string(&field->value);
    if (profile_find(base, name))
        return;
    Text error = {0};
    profile_add_unknown(&error, name);
    diagnostics_error(diagnostics, field->at, "%s", error.bytes);
    text_free(&error);
}

bool profile_parse(Profile *profile, const char *name, const Source *source,
                   Diagnostics *diagnostics) {
    ProfileFile file = {0};
    Profile base = {0};
    size_t earlier_errors = diagnostics->error_count;
    profile_file_read(&file, source, diagnostics);
    if (file.base.at.line > 0)
        load_base(&base, &file.base, diagnostics);
    else if (diagnostics->error_count == earlier_errors)
        require_every_setting(&file, diagnostics);

    bool valid = diagnostics->error_count == earlier_errors;
    *profile = (Profile){0};
    if (valid) {
        *profile = (Profile){.name = memory_copy_string(name),
                             .root = memory_copy_string(base.root ? base.root : PROFILE_NO_ROOT),
                             .description = text_take(&file.description.value),
                             .aliases = text_take(&file.aliases.value),
                             .settings = base.settings};
        profile_file_apply(&file, &profile->settings);
        profile->original = profile->settings;
        make_labels(profile);
    }
    profile_free(&base);
    profile_file_free(&file);
    return valid;
}

/* A copy in the tables' form, without the blanks and quotes around it. */
static char *typed_word(const char *start, const char *end) {
    static const char PADDING[] = " \t\"'";
    while (start < end && strchr(PADDING, *start))
        start++;
    while (start < end && strchr(PADDING, end[-1]))
        end--;
    Text text = {0};
    text_append(&text, start, (size_t)(end - start));
    char *word = text_take(&text);
    spelling_normalise(word);
    return word;
}

static bool assign(Settings *settings, const char *key, const char *word, Text *error) {
    const Bundle *bundle = bundle_find(key);
    if (bundle) {
        const BundleValue *parts = bundle_read_value(bundle, word, error);
        if (parts)
            bundle_apply(bundle, parts, settings);
        return parts != NULL;
    }
    Setting setting;
    uint32_t value;
    if (!spelling_read_key(key, &setting, error) ||
        !spelling_read_value(setting, word, &value, error))
        return false;
    settings_set(settings, setting, value);
    return true;
}

bool profile_override(Profile *profile, const char *assignment, Text *error) {
    const char *sign = strchr(assignment, '=');
    if (!sign) {
        text_printf(error, "expected KEY=VALUE, not `%s`", assignment);
        return false;
    }
    char *key = typed_word(assignment, sign);
    char *word = typed_word(sign + 1, sign + strlen(sign));
    bool valid = assign(&profile->settings, key, word, error);
    if (valid && profile->name)
        make_labels(profile);
    free(key);
    free(word);
    return valid;
}

Profile profile_copy(const Profile *profile) {
    return (Profile){.name = memory_copy_string(profile->name),
                     .label = memory_copy_string(profile->label),
                     .short_label = memory_copy_string(profile->short_label),
                     .root = memory_copy_string(profile->root),
                     .description = memory_copy_string(profile->description),
                     .aliases = memory_copy_string(profile->aliases),
                     .settings = profile->settings,
                     .original = profile->original};
}

void profile_free(Profile *profile) {
    free(profile->name);
    free(profile->label);
    free(profile->short_label);
    free(profile->root);
    free(profile->description);
    free(profile->aliases);
    *profile = (Profile){0};
}

void profiles_free(Profiles *profiles) {
    for (size_t i = 0; i < profiles->count; i++)
        profile_free(&profiles->items[i]);
    ARRAY_FREE(*profiles);
}
