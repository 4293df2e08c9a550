/* Reads a request into the arguments that the command line would give. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "library/call.h"
#include "os/parallel.h"
#include "results/output.h"

/* These need files, a clock or a terminal. */
#define ONLY_ON_COMMAND_LINE (TAKES(REAL_TIME) | TAKES(TIME_SCALE) | TAKES(RECORD) | TAKES(OUT))

/* These may be given several times, and so take a list. */
#define REPEATABLE (TAKES(PROFILE) | TAKES(SET) | TAKES(SCHEDULE) | TAKES(VARY))

/* Each member is taken out of the request as it is read, so those that are left are unknown. */
typedef struct {
    Request *request;
    json_t *members;
    ARRAY(const char *) known; /* the names that were looked for */
} Reader;

/* Returns NULL for a member that is absent or null. */
static json_t *take(Reader *reader, const char *name) {
    json_t *value = json_incref(json_object_get(reader->members, name));
    json_object_del(reader->members, name);
    ARRAY_PUSH(reader->known, name);
    return json_is_null(value) ? NULL : value;
}

static bool must_be(const char *name, const char *what) {
    return fail("the member `%s` must be %s", name, what);
}

/* The string, or NULL if it is anything else or has a NUL in it. */
static const char *word_of(const json_t *value) {
    const char *word = json_string_value(value);
    return word && strlen(word) == json_string_length(value) ? word : NULL;
}

static bool add_word(Words *words, const char *name, const json_t *value) {
    if (!word_of(value))
        return must_be(name, "a string, with no NUL in it");
    ARRAY_PUSH(*words, word_of(value));
    return true;
}

static bool add_words(Words *words, const char *name, const json_t *value) {
    if (word_of(value))
        return add_word(words, name, value);
    size_t count = 0;
    for (; word_of(json_array_get(value, count)); count++)
        ARRAY_PUSH(*words, word_of(json_array_get(value, count)));
    return (json_is_array(value) && count == json_array_size(value)) ||
           must_be(name, "a string or a list of strings");
}

/* A string may have a suffix, as in "64M", or be too large for a JSON integer. */
static bool add_number(Words *words, const char *name, const json_t *value) {
    if (json_is_integer(value))
        value = json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return word_of(value) ? add_word(words, name, value) : must_be(name, "a whole number");
}

static bool add_flag(Words *words, const char *name, const json_t *value) {
    if (json_is_true(value))
        ARRAY_PUSH(*words, "");
    return json_is_boolean(value) || must_be(name, "true or false");
}

/* Makes the member's text a file, and adds the file's path. */
static bool add_file(Reader *reader, Words *words, const char *name, const char *path,
                     json_t *text) {
    if (!json_is_string(text))
        return must_be(name, "a string");
    if (json_object_get(reader->request->files, path))
        return fail("the member `files` has %s, which is the name of `%s`", path, name);
    json_object_set(reader->request->files, path, text);
    ARRAY_PUSH(*words, path);
    return true;
}

/* "max_steps" for --max-steps. A request has "profiles", since that takes a list. */
static const char *member_of(Option option) {
    char *name =
        memory_copy_string(option == OPTION_PROFILE ? "profiles" : option_info(option)->name);
    for (char *hyphen = strchr(name, '-'); hyphen; hyphen = strchr(hyphen, '-'))
        *hyphen = '_';
    return name;
}

static bool read_option(Reader *reader, Option option) {
    const char *name = member_of(option);
    const char *kind = option_info(option)->value_name;
    Words *words = &reader->request->arguments.values[option];
    json_t *value = take(reader, name);
    if (!value)
        return true;
    if (ONLY_ON_COMMAND_LINE >> option & 1)
        return fail("the member `%s` is not in the library; only the command line has it", name);
    if (REPEATABLE >> option & 1)
        return add_words(words, name, value);
    if (!kind)
        return add_flag(words, name, value);
    if (strcmp(kind, "N") == 0 || strcmp(kind, "SIZE") == 0)
        return add_number(words, name, value);
    if (strcmp(kind, "FILE") == 0)
        return add_file(reader, words, name, word_of(json_sprintf("<%s>", name)), value);
    return add_word(words, name, value);
}

/* Any call may have `jobs`, since without it a call starts no thread. */
static bool read_options(Reader *reader) {
    Request *request = reader->request;
    OptionSet allowed = request->command->options | TAKES(JOBS);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (allowed >> option & 1 && !read_option(reader, option))
            return false;
    uint64_t jobs = 1;
    bool valid = option_number(&request->arguments, OPTION_JOBS, 1, PARALLEL_MAX_THREADS, &jobs);
    request->jobs = (size_t)jobs;
    return valid;
}

static bool read_files(Reader *reader) {
    json_t *files = take(reader, "files");
    const char *path;
    json_t *text;
    bool valid = !files || json_is_object(files);
    json_object_foreach(files, path, text) {
        valid = valid && json_is_string(text);
    }
    reader->request->files = files ? files : json_object();
    return valid || must_be("files", "an object with a string for each file");
}

static bool read_program(Reader *reader) {
    Request *request = reader->request;
    json_t *source = take(reader, "source");
    json_t *file = take(reader, "file");
    if (!source)
        return fail("%s needs the member `source`, with the program", request->command->name);
    if (file && !word_of(file))
        return must_be("file", "a string, with no NUL in it");
    return add_file(reader, &request->arguments.operands, "source",
                    file ? word_of(file) : "<source>", source);
}

/* For a command that takes profiles as operands, and not by -p. */
static bool read_profiles(Reader *reader) {
    const Command *command = reader->request->command;
    Words *operands = &reader->request->arguments.operands;
    size_t before = operands->count;
    json_t *profiles = take(reader, "profiles");
    if (profiles && !add_words(operands, "profiles", profiles))
        return false;
    if (operands->count >= command->least_operands && operands->count <= command->most_operands)
        return true;
    return fail("the member `profiles` of %s must be an array of %s%zu profiles", command->name,
                command->least_operands < command->most_operands ? "at most " : "",
                command->most_operands - before);
}

static bool read_name(Reader *reader) {
    json_t *name = take(reader, "name");
    return !name || add_word(&reader->request->arguments.operands, "name", name);
}

static bool read_operands(Reader *reader) {
    OperandKinds kinds = reader->request->command->operands;
    return (!(kinds & OPERANDS_PROGRAM) || read_program(reader)) &&
           (!(kinds & OPERANDS_PROFILES) || read_profiles(reader)) &&
           (!(kinds & OPERANDS_NAME) || read_name(reader));
}

/* A reply is JSON, so any other format comes inside a transcript. */
static bool read_form_of_reply(Reader *reader) {
    Request *request = reader->request;
    const char *format = option_text(&request->arguments, OPTION_FORMAT);
    json_t *transcript = take(reader, "transcript");
    if (transcript && !json_is_boolean(transcript))
        return must_be("transcript", "true or false");
    request->wants_transcript =
        json_is_true(transcript) || (format && strcasecmp(format, "json") != 0);
    if (!request->wants_transcript && !format)
        ARRAY_PUSH(request->arguments.values[OPTION_JSON], "");
    return true;
}

static bool has_no_more(const Reader *reader) {
    const char *command = reader->request->command->name;
    Suggestion suggestion = {.word = json_object_iter_key(json_object_iter(reader->members))};
    if (!suggestion.word)
        return true;
    for (size_t i = 0; i < reader->known.count; i++)
        suggest_offer(&suggestion, reader->known.items[i]);
    if (suggestion.best)
        return fail("%s has no member `%s`; did you mean `%s`?", command, suggestion.word,
                    suggestion.best);
    return fail("%s has no member `%s`", command, suggestion.word);
}

static const Command *find_command(const char *name) {
#define OFFERED(name) {#name, &name##_command},
#define LEFT_OUT(name) {#name, NULL},
    static const struct {
        const char *name;
        const Command *command;
    } table[] = {COMMANDS(OFFERED, LEFT_OUT)};
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        suggest_offer(&suggestion, table[i].name);
        if (strcmp(name, table[i].name) != 0)
            continue;
        if (!table[i].command)
            fail("`%s` is not in the library, since it needs a terminal or other processes", name);
        return table[i].command;
    }
    if (suggestion.best)
        fail("unknown command `%s`; did you mean `%s`?", name, suggestion.best);
    else
        fail("unknown command `%s`", name);
    return NULL;
}

static bool read_command(Reader *reader) {
    Request *request = reader->request;
    const char *name = word_of(take(reader, "command"));
    if (!name)
        return must_be("command", "the name of a command, such as \"diff\"");
    request->arguments.command = name;
    request->command = find_command(name);
    return request->command != NULL;
}

bool request_read(Request *request, const char *text) {
    json_error_t error;
    size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    Reader reader = {.request = request, .members = json_loads(text, flags, &error)};
    if (!reader.members)
        return fail("the request is not JSON: line %d, column %d: %s", error.line, error.column,
                    error.text);
    if (!json_is_object(reader.members))
        return fail("the request must be a JSON object");
    return read_command(&reader) && read_files(&reader) && read_operands(&reader) &&
           read_options(&reader) && read_form_of_reply(&reader) && has_no_more(&reader);
}
