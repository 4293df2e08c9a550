#include "models/profile_file.h"

#include <ini.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "lang/plain_text.h"
#include "models/spelling.h"

/* inih would split a longer line in two. */
enum { LONGEST_LINE = INI_MAX_LINE - 3 };

/* inih is given one line at a time: it then joins no indented line to the one before, and each
 * error has its place. */
typedef struct {
    ProfileFile *file;
    const Source *source;
    Diagnostics *diagnostics;
    uint32_t number;
    size_t offset; /* of `line` in the source */
    Text line;     /* without its indent and comment */
} Reader;

static Position place_of(const Reader *reader, const char *byte) {
    return source_position(reader->source, reader->offset + (size_t)(byte - reader->line.bytes));
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool starts_comment(const char *text) {
    return *text == '#' || *text == ';' || (text[0] == '/' && text[1] == '/');
}

/* A comment after a value needs a space before it, since `c#` is a name. */
static size_t length_before_comment(const char *line, size_t length) {
    size_t end = 0;
    while (end < length && !(starts_comment(line + end) && (end == 0 || is_blank(line[end - 1]))))
        end++;
    while (end > 0 && is_blank(line[end - 1]))
        end--;
    return end;
}

static bool report_lookalike(const Reader *reader) {
    for (const char *byte = reader->line.bytes; *byte; byte++) {
        const char *lookalike = plain_text_stray(byte);
        if (lookalike) {
            diagnostics_error(reader->diagnostics, place_of(reader, byte), "%s", lookalike);
            return true;
        }
    }
    return false;
}

static void add_unquoted(Text *out, const char *value, size_t length) {
    bool quoted = length >= 2 && (*value == '"' || *value == '\'') && value[length - 1] == *value;
    text_append(out, value + quoted, quoted ? length - 2 : length);
}

static Position place_of_value(const Reader *reader) {
    const char *after_sign = reader->line.bytes + strcspn(reader->line.bytes, "=:") + 1;
    return place_of(reader, after_sign + strspn(after_sign, " \t"));
}

static bool is_first_mention(const Reader *reader, const char *key, uint32_t earlier_line) {
    if (earlier_line > 0)
        diagnostics_error(reader->diagnostics, place_of(reader, reader->line.bytes),
                          "%s is already set on line %" PRIu32, key, earlier_line);
    return earlier_line == 0;
}

static void read_field(const Reader *reader, ProfileField *field, const char *key,
                       const char *value) {
    if (!is_first_mention(reader, key, field->at.line))
        return;
    field->at = place_of_value(reader);
    add_unquoted(&field->value, value, strlen(value));
}

static void read_value(const Reader *reader, Setting setting, const char *value) {
    Text unquoted = {0};
    Text error = {0};
    size_t length = 0;
    while (value[length] && !starts_comment(value + length))
        length++;
    add_unquoted(&unquoted, value, length);
    char *word = text_take(&unquoted);
    spelling_normalise(word);
    uint32_t number;
    if (spelling_read_value(setting, word, &number, &error))
        settings_set(&reader->file->settings, setting, number);
    else
        diagnostics_error(reader->diagnostics, place_of_value(reader), "%s", error.bytes);
    reader->file->lines[setting] = reader->number;
    text_free(&error);
    free(word);
}

static void read_setting(const Reader *reader, const char *key, const char *value) {
    Text error = {0};
    Setting setting;
    if (!spelling_read_key(key, &setting, &error))
        diagnostics_error(reader->diagnostics, place_of(reader, reader->line.bytes), "%s",
                          error.bytes);
    else if (is_first_mention(reader, key, reader->file->lines[setting]))
        read_value(reader, setting, value);
    text_free(&error);
}

static void read_pair(const Reader *reader, const char *key, const char *value) {
    ProfileFile *file = reader->file;
    if (strcmp(key, "description") == 0)
        read_field(reader, &file->description, key, value);
    else if (report_lookalike(reader))
        return;
    else if (strcmp(key, "base") == 0)
        read_field(reader, &file->base, key, value);
    else if (strcmp(key, "aliases") == 0)
        read_field(reader, &file->aliases, key, value);
    else
        read_setting(reader, key, value);
}

static int on_pair(void *context, const char *section, const char *name, const char *value) {
    (void)section;
    char *key = memory_copy_string(name);
    spelling_normalise(key);
    read_pair(context, key, value);
    free(key);
    return 1;
}

/* What stands after "[section]", which inih would drop without a word; or NULL. */
static const char *text_after_section(const char *line) {
    const char *end = *line == '[' ? strchr(line, ']') : NULL;
    if (!end)
        return NULL;
    end += 1 + strspn(end + 1, " \t");
    return *end && !starts_comment(end) ? end : NULL;
}

static void read_line(Reader *reader) {
    size_t length;
    const char *start = source_line(reader->source, reader->number, &length);
    for (; length > 0 && is_blank(*start); length--)
        start++;
    length = length_before_comment(start, length);
    if (length == 0)
        return;

    reader->offset = (size_t)(start - reader->source->bytes);
    text_clear(&reader->line);
    text_append(&reader->line, start, length);
    const char *extra = text_after_section(reader->line.bytes);
    if (extra)
        diagnostics_error(reader->diagnostics, place_of(reader, extra),
                          "nothing may follow a section's name on its line");
    else if (length > LONGEST_LINE)
        diagnostics_error(reader->diagnostics, place_of(reader, reader->line.bytes),
                          "a line may hold at most %d bytes before its comment", LONGEST_LINE);
    else if (ini_parse_string(reader->line.bytes, on_pair, reader) != 0 &&
             !report_lookalike(reader))
        diagnostics_error(reader->diagnostics, place_of(reader, reader->line.bytes),
                          "expected `KEY = VALUE`");
}

void profile_file_read(ProfileFile *file, const Source *source, Diagnostics *diagnostics) {
    if (!plain_text_check(source, diagnostics))
        return;
    Reader reader = {.file = file, .source = source, .diagnostics = diagnostics};
    for (reader.number = 1;
         reader.number <= source->line_starts.count && !diagnostics_full(diagnostics);
         reader.number++)
        read_line(&reader);
    text_free(&reader.line);
}

void profile_file_free(ProfileFile *file) {
    text_free(&file->base.value);
    text_free(&file->description.value);
    text_free(&file->aliases.value);
}
