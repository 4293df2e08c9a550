#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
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

bool output_deliver(const char *path, Text *text) {
    if (!path || strcmp(path, "-") == 0) {
        output_text(text);
        return true;
    }
    bool written = output_write_file(path, text_string(text), text->length);
    text_free(text);
    return written;
}

/* Leaves the cause of a failure in errno. */
static bool write_and_close(int file, const char *bytes, size_t length, bool durable) {
    ssize_t written = 0;
    for (size_t done = 0; done < length && written >= 0; done += (size_t)written)
        written = write(file, bytes + done, length - done);
    if (written >= 0 && (!durable || fsync(file) == 0))
        return close(file) == 0;
    int cause = errno;
    close(file);
    errno = cause;
    return false;
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Returns 0, or the cause of a failure. */
static int replace_file(const char *path, mode_t mode, const char *bytes, size_t length) {
    const char *slash = strrchr(path, '/');
    Text temporary = {0};
    text_append(&temporary, path, slash ? (size_t)(slash + 1 - path) : 0);
    text_add(&temporary, ".awaitlab-XXXXXX");
    int cause = 0;
    int file = mkstemp(temporary.bytes);
    if (file < 0) {
        cause = errno;
    } else if (!write_and_close(file, bytes, length, true) || chmod(temporary.bytes, mode) != 0 ||
               rename(temporary.bytes, path) != 0) {
        cause = errno;
        unlink(temporary.bytes);
    }
    text_free(&temporary);
    return cause;
}

bool output_write_file(const char *path, const char *bytes, size_t length) {
    struct stat old;
    int cause = 0;
    if (stat(path, &old) != 0) {
        cause = replace_file(path, mode_of_new_file(), bytes, length);
    } else if (S_ISREG(old.st_mode)) {
        char *target = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
        cause = target ? replace_file(target, old.st_mode & 0777, bytes, length) : errno;
        free(target);
    } else { /* a device or a pipe must not be replaced */
        int file = open(path, O_WRONLY);
        cause = file >= 0 && write_and_close(file, bytes, length, false) ? 0 : errno;
    }
    return cause == 0 || fail("cannot write %s: %s", path, strerror(cause));
}

bool output_finish(void) {
    /* stdio forgets why an earlier write failed, so a write of one more byte finds out. */
    bool failed_earlier = ferror(stdout);
    if (failed_earlier)
        putchar('\n');
    if (fflush(stdout) != 0)
        return fail("cannot write to standard output: %s", strerror(errno));
    return !failed_earlier || fail("cannot write to standard output");
}
