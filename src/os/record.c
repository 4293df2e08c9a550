/* Writes a recording. */
#include "os/record.h"

#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    Os os;
    Os *inner;
    FILE *file;
    Text *problem;
    Text line;
    uint64_t checksum;
    int64_t quiet; /* requests of OS_BUSY that were refused since the last line */
} Recorder;

static void check_written(const Recorder *recorder, bool is_written) {
    if (!is_written && recorder->problem->length == 0)
        text_printf(recorder->problem, "cannot write the recording: %s", strerror(errno));
}

static void end_line(Recorder *recorder) {
    Text *line = &recorder->line;
    recorder->checksum = record_checksum(recorder->checksum, line->bytes, line->length);
    text_add(line, "\n");
    check_written(recorder, fwrite(line->bytes, 1, line->length, recorder->file) == line->length);
    text_clear(line);
}

static void add_quoted(Text *line, const char *bytes, size_t length) {
    text_add(line, " \"");
    record_add_escaped(line, bytes, length);
    text_add(line, "\"");
}

static void write_answer(Recorder *recorder, OsRequest request, OsAnswer answer) {
    text_printf(&recorder->line, "%" PRId64 " %s %" PRId64 " %s %" PRId64 " %" PRId64,
                recorder->quiet, record_verb_name(request.verb), request.subject,
                record_status_name(answer.status), answer.first, answer.second);
    add_quoted(&recorder->line, answer.bytes, answer.length);
    end_line(recorder);
    recorder->quiet = 0;
}

static OsAnswer ask(Os *os, OsRequest request) {
    Recorder *recorder = (Recorder *)os;
    /* A server usually meets its end in a wait. */
    if (request.verb == OS_WAIT)
        check_written(recorder, fflush(recorder->file) == 0);
    if (recorder->problem->length > 0)
        return (OsAnswer){.status = OS_BROKEN};
    OsAnswer answer = recorder->inner->ask(recorder->inner, request);
    if (request.verb == OS_BUSY && answer.status == OS_AGAIN)
        recorder->quiet++;
    else
        write_answer(recorder, request, answer);
    return answer;
}

static void destroy(Os *os) {
    Recorder *recorder = (Recorder *)os;
    text_printf(&recorder->line, "end %016" PRIx64, recorder->checksum);
    end_line(recorder);
    check_written(recorder, fflush(recorder->file) == 0);
    recorder->inner->destroy(recorder->inner);
    text_free(&recorder->line);
    free(recorder);
}

Os *os_recorder(Os *inner, FILE *file, RecordLabel label, Text *problem) {
    Recorder *recorder = memory_alloc(sizeof *recorder);
    *recorder = (Recorder){
        .os = {.ask = ask, .destroy = destroy}, .inner = inner, .file = file, .problem = problem};
    text_printf(&recorder->line, RECORD_MAGIC " %d", RECORD_VERSION);
    end_line(recorder);
    text_printf(&recorder->line, "program %016" PRIx64, label.program);
    add_quoted(&recorder->line, label.options, strlen(label.options));
    end_line(recorder);
    check_written(recorder, fflush(file) == 0);
    return &recorder->os;
}
