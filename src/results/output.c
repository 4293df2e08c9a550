#include "results/output.h"

#include <string.h>

bool fail(const char *format, ...) {
    Text cause = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&cause, format, arguments);
    va_end(arguments);
    if (client()->note_error)
        client()->note_error(NULL, (Position){0}, text_string(&cause));

    Text message = {0};
    text_add(&message, "awaitlab: ");
    text_append_printable(&message, cause.bytes, cause.length);
    text_add(&message, "\n");
    output_message(&message);
    text_free(&cause);
    return false;
}

bool output_has_colour(void) {
    return client()->has_colour(TO_ANSWER);
}

bool output_has_failed(void) {
    return client()->has_failed();
}

void output_bytes(const char *bytes, size_t length) {
    client()->write(TO_ANSWER, bytes, length);
}

void output_string(const char *string) {
    output_bytes(string, strlen(string));
}

void output_text(Text *text) {
    output_bytes(text_string(text), text->length);
    text_free(text);
}

void output_message(Text *text) {
    if (text->length > 0)
        client()->write(TO_MESSAGES, text->bytes, text->length);
    text_free(text);
}

static int write_to_answer(const char *bytes, size_t length, void *unused) {
    (void)unused;
    output_bytes(bytes, length);
    return 0;
}

void output_json(json_t *value, size_t flags) {
    json_dump_callback(value, write_to_answer, NULL, JSON_ENCODE_ANY | flags);
    json_decref(value);
}

static int append_to_text(const char *bytes, size_t length, void *text) {
    text_append(text, bytes, length);
    return 0;
}

void output_add_json(Text *out, json_t *value) {
    json_dump_callback(value, append_to_text, out, JSON_ENCODE_ANY);
    text_add(out, "\n");
    json_decref(value);
}
