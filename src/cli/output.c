#include "cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool fail(const char *format, ...) {
    Text raw = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);

    Text message = {0};
    text_add(&message, "awaitlab: ");
    text_append_printable(&message, raw.bytes, raw.length);
    text_add(&message, "\n");
    output_message(&message);
    text_free(&raw);
    return false;
}

bool output_has_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(fileno(stream));
}

void output_text(Text *text) {
    fwrite(text_string(text), 1, text->length, stdout);
    text_free(text);
}

void output_message(Text *text) {
    if (text->length > 0) {
        fflush(stdout); /* keeps the two streams in order where they share a file */
        fwrite(text->bytes, 1, text->length, stderr);
    }
    text_free(text);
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

bool output_finish(const char *path) {
    const char *name = path ? path : "standard output";
    /* stdio forgets why an earlier write failed, so a write of one more byte finds out. */
    bool failed_earlier = ferror(stdout);
    if (failed_earlier)
        putchar('\n');
    if (fflush(stdout) != 0)
        return fail("cannot write to %s: %s", name, strerror(errno));
    return !failed_earlier || fail("cannot write to %s", name);
}
