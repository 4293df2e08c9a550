/* Reads a recording. Nothing in it is trusted: each answer must be one that its request allows. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

#include "base/array.h"
#include "base/memory.h"
#include "os/record.h"

enum { MOST_LINE = 4 * OS_MOST_READ, HEADER_LINES = 2 };

typedef struct {
    int64_t quiet, subject;
    OsVerb verb;
    OsAnswer answer; /* its bytes are in the replayer's */
} Entry;

typedef struct {
    Os os;
    Text *problem;
    ARRAY(Entry) entries;
    Text bytes;
    bool is_whole; /* it has its last line */
    size_t next, next_byte;
    int64_t quiet;
    ARRAY(bool) is_open; /* by handle */
    bool is_old;
} Replayer;

/* One line. Each `take` moves past a field and the space after it, or returns false. */

static bool end_field(const char **text, const char *end) {
    if (end == *text || (*end && *end != ' '))
        return false;
    *text = *end ? end + 1 : end;
    return true;
}

static bool take_word(const char **text, const char *word) {
    return strncmp(*text, word, strlen(word)) == 0 && end_field(text, *text + strlen(word));
}

static bool take_unsigned(const char **text, int base, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(*text, &end, base);
    return isxdigit((unsigned char)**text) && errno == 0 && end_field(text, end);
}

static bool take_number(const char **text, int64_t *number) {
    uint64_t digits;
    bool is_valid = take_unsigned(text, 10, &digits) && digits < INT64_MAX;
    *number = is_valid ? (int64_t)digits : 0;
    return is_valid;
}

/* The last field of its line. */
static bool take_quoted(const char *text, Text *out) {
    if (*text++ != '"')
        return false;
    for (; *text && *text != '"'; text++) {
        char byte = *text;
        if (byte == '%') {
            if (!isxdigit((unsigned char)text[1]) || !isxdigit((unsigned char)text[2]))
                return false;
            byte = (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        text_append(out, &byte, 1);
    }
    return strcmp(text, "\"") == 0;
}

static bool take_entry(Replayer *replayer, const char *text) {
    Entry entry = {0};
    OsAnswer *answer = &entry.answer;
    size_t start = replayer->bytes.length;
    if (!take_number(&text, &entry.quiet))
        return false;
    while (entry.verb < OS_VERB_COUNT && !take_word(&text, record_verb_name(entry.verb)))
        entry.verb++;
    if (entry.verb == OS_VERB_COUNT || !take_number(&text, &entry.subject))
        return false;
    while (answer->status < OS_BROKEN && !take_word(&text, record_status_name(answer->status)))
        answer->status++;
    if (answer->status == OS_BROKEN || !take_number(&text, &answer->first) ||
        !take_number(&text, &answer->second) || !take_quoted(text, &replayer->bytes))
        return false;
    answer->length = replayer->bytes.length - start;
    ARRAY_PUSH(replayer->entries, entry);
    return true;
}

/* The file. */

static int64_t read_version(const char *text, Text *problem) {
    int64_t version = 0;
    if (!take_word(&text, RECORD_MAGIC) || !take_number(&text, &version) || *text)
        text_add(problem, "this is not a recording made by `run --record`");
    else if (version < 1 || version > RECORD_VERSION)
        text_printf(problem,
                    "the recording has version %" PRId64 ", and this release reads 1 to %d",
                    version, RECORD_VERSION);
    return version;
}

static void check_label(const char *text, RecordLabel label, Text *problem) {
    uint64_t program;
    Text options = {0};
    if (!take_word(&text, "program") || !take_unsigned(&text, 16, &program) ||
        !take_quoted(text, &options))
        text_add(problem, "the recording is damaged at line 2");
    else if (program != label.program)
        text_add(problem, "the recording is of another program, or this one has been edited");
    else if (strcmp(text_string(&options), label.options) != 0)
        text_printf(problem, "the recording was made with `%s`, not `%s`", text_string(&options),
                    label.options);
    text_free(&options);
}

static void read_body_line(Replayer *replayer, const char *text, size_t number, uint64_t checksum) {
    uint64_t stated;
    if (!replayer->is_whole && take_word(&text, "end") && take_unsigned(&text, 16, &stated)) {
        replayer->is_whole = true;
        if (stated != checksum)
            text_add(replayer->problem, "the recording is damaged: its checksum is wrong");
    } else if (replayer->is_whole ? *text : !take_entry(replayer, text)) {
        text_printf(replayer->problem, "the recording is damaged at line %zu", number);
    }
}

/* A run that was killed may have written half of its last line, which is left out. */
static void read_lines(Replayer *replayer, FILE *file, RecordLabel label) {
    char *line = memory_alloc(MOST_LINE);
    uint64_t checksum = 0;
    size_t number = 0;
    while (replayer->problem->length == 0 && fgets(line, MOST_LINE, file)) {
        size_t length = strcspn(line, "\r\n");
        if (feof(file) && isdigit((unsigned char)*line) && number >= HEADER_LINES)
            break;
        line[length] = '\0';
        if (++number == 1)
            replayer->is_old = read_version(line, replayer->problem) == 1;
        else if (number == 2)
            check_label(line, label, replayer->problem);
        else
            read_body_line(replayer, line, number, checksum);
        checksum = record_checksum(checksum, line, length);
    }
    if (ferror(file))
        text_printf(replayer->problem, "cannot read the recording: %s", strerror(errno));
    else if (number < HEADER_LINES && replayer->problem->length == 0)
        text_add(replayer->problem, "the recording is empty");
    free(line);
}

/* Answering. */

static bool open_handle(Replayer *replayer, int64_t handle) {
    if (handle >= OS_MOST_HANDLES)
        return false;
    while (replayer->is_open.count <= (size_t)handle)
        ARRAY_PUSH(replayer->is_open, false);
    bool was_open = replayer->is_open.items[handle];
    replayer->is_open.items[handle] = true;
    return !was_open;
}

static bool is_possible(Replayer *replayer, OsRequest request, OsAnswer answer) {
    if (answer.status != OS_DONE)
        return answer.status == OS_FAILED ? request.verb >= OS_STDIN
                                          : request.verb == OS_READY || request.verb > OS_CONNECT;
    switch (request.verb) {
    case OS_PIPE:
        return open_handle(replayer, answer.first) && open_handle(replayer, answer.second);
    case OS_STDIN:
    case OS_LISTEN:
    case OS_CONNECT:
    case OS_ACCEPT: return open_handle(replayer, answer.first);
    case OS_READ: return answer.length <= (size_t)request.amount;
    case OS_WRITE: return answer.first <= request.amount;
    case OS_CLOSE: replayer->is_open.items[request.subject] = false; return true;
    default: return true;
    }
}

static OsAnswer give_up(Replayer *replayer) {
    if (replayer->problem->length > 0)
        return (OsAnswer){.status = OS_BROKEN};
    if (replayer->next == replayer->entries.count && !replayer->is_whole)
        text_add(replayer->problem, "the recording stops short: the run was killed, or the file "
                                    "has lost its end");
    else
        text_printf(replayer->problem, "the run parts from the recording at line %zu",
                    replayer->next + HEADER_LINES + 1);
    return (OsAnswer){.status = OS_BROKEN};
}

static OsAnswer ask(Os *os, OsRequest request) {
    Replayer *replayer = (Replayer *)os;
    bool is_over = replayer->next == replayer->entries.count;
    const Entry *entry = is_over ? NULL : &replayer->entries.items[replayer->next];
    if (replayer->problem->length > 0)
        return give_up(replayer);
    if (request.verb == OS_BUSY && (entry ? replayer->quiet < entry->quiet : replayer->is_whole)) {
        replayer->quiet++;
        return (OsAnswer){.status = OS_AGAIN};
    }
    if (!entry || entry->verb != request.verb || entry->subject != request.subject ||
        entry->quiet != replayer->quiet || !is_possible(replayer, request, entry->answer))
        return give_up(replayer);

    OsAnswer answer = entry->answer;
    answer.bytes = text_string(&replayer->bytes) + replayer->next_byte;
    replayer->next_byte += answer.length;
    replayer->next++;
    replayer->quiet = 0;
    return answer;
}

static void destroy(Os *os) {
    Replayer *replayer = (Replayer *)os;
    if (!replayer->is_whole) {
        replayer->next = replayer->entries.count;
        give_up(replayer);
    }
    ARRAY_FREE(replayer->entries);
    ARRAY_FREE(replayer->is_open);
    text_free(&replayer->bytes);
    free(replayer);
}

Os *os_replayer(FILE *file, RecordLabel label, Text *problem) {
    Replayer *replayer = memory_alloc(sizeof *replayer);
    *replayer = (Replayer){.os = {ask, destroy}, .problem = problem};
    read_lines(replayer, file, label);
    return &replayer->os;
}

bool os_replayer_is_old(const Os *replayer) {
    return ((const Replayer *)replayer)->is_old;
}
