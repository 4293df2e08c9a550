#include "cli/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/graphviz.h"
#include "cli/guard.h"
#include "cli/out_folder.h"
#include "cli/program_paths.h"
#include "cli/progress.h"
#include "cli/real_time.h"
#include "results/output.h"

static FILE *stream_of(Destination destination) {
    return destination == TO_ANSWER ? stdout : stderr;
}

static void flush(void) {
    fflush(stdout);
}

static void write_stream(Destination destination, const char *bytes, size_t length) {
    if (destination == TO_MESSAGES)
        flush();     /* keeps the two streams in order where they share a file */
    if (length == 1) /* as after each line that a program prints; this is much faster */
        putc_unlocked(*bytes, stream_of(destination));
    else
        fwrite(bytes, 1, length, stream_of(destination));
}

static bool has_failed(void) {
    return ferror(stdout);
}

static bool has_colour(Destination destination) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(fileno(stream_of(destination)));
}

static FileKind kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_ABSENT;
    if (S_ISREG(status.st_mode))
        return FILE_REGULAR;
    return S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_STREAM;
}

static int read_file(Source *source, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    if (!file && errno == ENOMEM)
        memory_exhausted(); /* which is no fault of the file */
    if (!file)
        return errno;
    Text text = {0};
    char block[1 << 14];
    while (text.length <= SOURCE_MAX_BYTES && !feof(file) && !ferror(file))
        text_append(&text, block, fread(block, 1, sizeof block, file));
    int cause = ferror(file) ? errno : 0;
    if (cause == 0)
        source_init(source, is_stdin ? "<stdin>" : path, text_string(&text), text.length);
    if (!is_stdin)
        fclose(file);
    text_free(&text);
    return cause;
}

static FILE *open_recording(const char *path) {
    if (!guard_input(path))
        return NULL;
    FILE *file = fopen(path, "r");
    if (!file)
        fail("cannot read %s: %s", path, strerror(errno));
    return file;
}

const Client console_client = {
    .write = write_stream,
    .has_failed = has_failed,
    .has_colour = has_colour,
    .watch = progress_begin,
    .unwatch = progress_end,
    .kind_of = kind_of,
    .will_read = guard_operand,
    .read = read_file,
    .find_programs = program_paths_add,
    .open_recording = open_recording,
    .close_recording = fclose,
    .has_graphviz = graphviz_is_installed,
    .lay_out = graphviz_lay_out,
    .open_real_time = real_time_open,
    .flush = flush,
    .may_write = guard_allows_writing,
    .write_files = out_folder_write,
    .copy_files = out_folder_copy,
};

bool console_finish(const char *path) {
    const char *name = path ? path : "standard output";
    /* stdio forgets why an earlier write failed, so a write of one more byte finds out. */
    bool failed_earlier = has_failed();
    if (failed_earlier)
        putchar('\n');
    if (fflush(stdout) != 0)
        return fail("cannot write to %s: %s", name, strerror(errno));
    return !failed_earlier || fail("cannot write to %s", name);
}
