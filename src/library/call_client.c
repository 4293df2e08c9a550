/* The client of a call: its files are the texts in the request, and what it writes is kept. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "library/call.h"
#include "render/json.h"
#include "results/output.h"

static Pass *current_pass(void) {
    return &current_call()->pass;
}

static void keep(Destination destination, const char *bytes, size_t length) {
    Pass *pass = current_pass();
    text_append(destination == TO_ANSWER ? &pass->answer : &pass->messages, bytes, length);
}

static bool never(void) {
    return false;
}

static bool has_colour(Destination destination) {
    (void)destination;
    return false;
}

static void note_error(const char *file, Position at, const char *cause) {
    Text message = {0};
    if (file)
        text_printf(&message, "%s:%" PRIu32 ":%" PRIu32 ": ", file, at.line, at.column);
    text_add(&message, cause);
    json_t *error =
        json_pack("{so so}", "error", json_of_text(&message), "cause", json_of_string(cause));
    if (file)
        json_object_update_new(error,
                               json_pack("{so sI sI}", "file", json_of_string(file), "line",
                                         (json_int_t)at.line, "column", (json_int_t)at.column));
    current_pass()->error = error;
}

static bool report_progress(void *unit, uint64_t count) {
    return supervisor_allows(unit, count);
}

static void watch(ExploreOptions *options, const char *unit) {
    options->progress = report_progress;
    options->context = memory_copy_string(unit);
}

static void unwatch(void) {
}

static const json_t *text_of(const char *path) {
    return json_object_get(current_pass()->request.files, path);
}

static FileKind kind_of(const char *path) {
    return text_of(path) ? FILE_REGULAR : FILE_ABSENT;
}

static bool will_read(const char *path) {
    return text_of(path) || fail("`files` has no text for %s", path);
}

static int read_text(Source *source, const char *path) {
    const json_t *text = text_of(path);
    if (!text)
        return ENOENT;
    source_init(source, path, json_string_value(text), json_string_length(text));
    return 0;
}

static bool find_programs(Paths *paths, const Words *operands, Language language) {
    (void)language;
    for (size_t i = 0; i < operands->count; i++)
        ARRAY_PUSH(*paths, memory_copy_string(operands->items[i]));
    return true;
}

static FILE *open_recording(const char *path) {
    const json_t *text = text_of(path);
    Pass *pass = current_pass();
    pass->recording = fmemopen((char *)json_string_value(text), json_string_length(text), "r");
    if (!pass->recording)
        memory_exhausted();
    return pass->recording;
}

static int close_recording(FILE *file) {
    current_pass()->recording = NULL;
    return fclose(file);
}

const Client call_client = {
    .write = keep,
    .has_failed = never,
    .has_colour = has_colour,
    .note_error = note_error,
    .watch = watch,
    .unwatch = unwatch,
    .kind_of = kind_of,
    .will_read = will_read,
    .read = read_text,
    .find_programs = find_programs,
    .open_recording = open_recording,
    .close_recording = close_recording,
    .has_graphviz = never,
};
