#include "models/profile_file.h"

#include <ctype.h>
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

static bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

/* The partner of the quote that starts `text`, or NULL. The one in "it's" is an apostrophe. */
static const char *closing_quote(const char *text) {
    if (!is_quote(*text))
        return NULL;
    for (const char *byte = text + 1; *byte; byte++)
        if (*byte == *text && byte[-1] != '\\' && !isalnum((unsigned char)byte[1]))
            return byte;
    return NULL;
}

/* The end of the quotation that starts `text`, or NULL. An editor may have made its quotes curly.
 */
static const char *skip_quotation(const char *text) {
    static const char OPENER[] = "\u201C";
    static const char CLOSER[] = "\u201D";
    bool is_curly = strncmp(text, OPENER, strlen(OPENER)) == 0;
    const char *closer = is_curly ? strstr(text, CLOSER) : closing_quote(text);
    return closer ? closer + (is_curly ? strlen(CLOSER) : 1) : NULL;
}

/* A comment starts outside quotes. After a word it needs a space, since `c#` is a name. */
static size_t length_before_comment(const char *line) {
    const char *end = line;
    bool is_apart = true;
    /* Quotes past LONGEST_LINE are not paired, since that line will be refused anyway. */
    while (*end && !(is_apart && starts_comment(end))) {
        bool may_open =
            end - line <= LONGEST_LINE && (is_apart || !isalnum((unsigned char)end[-1]));
        const char *after_quotation = may_open ? skip_quotation(end) : NULL;
        is_apart = after_quotation || is_blank(*end);
        end = after_quotation ? after_quotation : end + 1;
    }
    while (end > line && is_blank(end[-1]))
        end--;
    return (size_t)(end - line);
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

/* inih's own copy of a value stops at a ` ;`, even inside quotes. */
static const char *value_of(const Reader *reader) {
    const char *after_sign = reader->line.bytes + strcspn(reader->line.bytes, "=:") + 1;
    return after_sign + strspn(after_sign, " \t");
}

static Position place_of_value(const Reader *reader) {
    return place_of(reader, value_of(reader));
}

/* Quotes around the whole value are no part of it. */
static void add_unquoted(Text *out, const char *value) {
    const char *closer = closing_quote(value);
    if (closer && !closer[1])
        text_append(out, value + 1, (size_t)(closer - value) - 1);
    else
        text_add(out, value);
}

static bool report_open_quote(const Reader *reader) {
    const char *value = value_of(reader);
    bool is_open = is_quote(*value) && !closing_quote(value);
    if (is_open && !report_lookalike(reader))
        diagnostics_error(reader->diagnostics, place_of_value(reader),
                          "this value has no closing %c on its line", *value);
    return is_open;
}

static bool is_first_mention(const Reader *reader, const char *key, uint32_t earlier_line) {
    if (earlier_line > 0)
        diagnostics_error(reader->diagnostics, place_of(reader, reader->line.bytes),
                          "%s is already set on line %" PRIu32, key, earlier_line);
    return earlier_line == 0;
}

static void read_field(const Reader *reader, ProfileField *field, const char *key) {
    if (!is_first_mention(reader, key, field->at.line))
        return;
    field->at = place_of_value(reader);
    add_unquoted(&field->value, value_of(reader));
}

/* The value in the tables' form. The caller frees it. */
static char *word_of(const Reader *reader) {
    Text unquoted = {0};
    const char *value = value_of(reader);
    add_unquoted(&unquoted, value);
    /* No setting's value holds a comment's marker, so there the marker needs no space before it. */
    for (size_t i = 0; !is_quote(*value) && i < unquoted.length; i++)
        if (starts_comment(value + i))
            text_truncate(&unquoted, i);
    char *word = text_take(&unquoted);
    spelling_normalise(word);
    return word;
}

static void read_version(const Reader *reader) {
    ProfileField *version = &reader->file->version;
    read_field(reader, version, "version");
    const char *number = text_string(&version->value);
    if (strcmp(number, "1") != 0 && strcmp(number, "2") != 0)
        diagnostics_error(reader->diagnostics, place_of_value(reader),
                          "this release reads versions 1 and 2 of profile files, not `%s`", number);
}

static void read_bundle(const Reader *reader, const Bundle *bundle) {
    size_t index = (size_t)(bundle - bundles);
    if (!is_first_mention(reader, bundle->key, reader->file->bundles[index].line))
        return;
    Text error = {0};
    char *word = word_of(reader);
    reader->file->bundles[index].line = reader->number;
    reader->file->bundles[index].value = bundle_read_value(bundle, word, &error);
    if (error.length > 0)
        diagnostics_error(reader->diagnostics, place_of_value(reader), "%s", error.bytes);
    text_free(&error);
    free(word);
}

static void read_value(const Reader *reader, Setting setting) {
    Text error = {0};
    char *word = word_of(reader);
    uint32_t number;
    if (spelling_read_value(setting, word, &number, &error))
        settings_set(&reader->file->settings, setting, number);
    else
        diagnostics_error(reader->diagnostics, place_of_value(reader), "%s", error.bytes);
    reader->file->lines[setting] = reader->number;
    text_free(&error);
    free(word);
}

static void read_setting(const Reader *reader, const char *key) {
    Text error = {0};
    Setting setting;
    if (!spelling_read_key(key, &setting, &error))
        diagnostics_error(reader->diagnostics, place_of(reader, reader->line.bytes), "%s",
                          error.bytes);
    else if (is_first_mention(reader, key, reader->file->lines[setting]))
        read_value(reader, setting);
    text_free(&error);
}

static void read_pair(const Reader *reader, const char *key) {
    ProfileFile *file = reader->file;
    if (report_open_quote(reader))
        return;
    if (strcmp(key, "description") == 0)
        read_field(reader, &file->description, key);
    else if (report_lookalike(reader))
        return;
    else if (strcmp(key, "base") == 0)
        read_field(reader, &file->base, key);
    else if (strcmp(key, "aliases") == 0)
        read_field(reader, &file->aliases, key);
    else if (strcmp(key, "version") == 0)
        read_version(reader);
    else if (bundle_find(key))
        read_bundle(reader, bundle_find(key));
    else
        read_setting(reader, key);
}

static int on_pair(void *context, const char *section, const char *name, const char *value) {
    (void)section, (void)value;
    char *key = memory_copy_string(name);
    spelling_normalise(key);
    read_pair(context, key);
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
    reader->offset = (size_t)(start - reader->source->bytes);
    text_clear(&reader->line);
    text_append(&reader->line, start, length);
    length = length_before_comment(text_string(&reader->line));
    text_truncate(&reader->line, length);
    if (length == 0)
        return;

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

static bool is_version_1(const ProfileFile *file) {
    return strcmp(text_string(&file->version.value), "2") != 0;
}

static void apply_lines(const ProfileFile *file, Settings *settings) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (file->lines[setting] > 0)
            settings_set(settings, setting, settings_get(&file->settings, setting));
}

/* Bundles and riders depend on the other lines, and give way to a line for what they set. */
void profile_file_apply(const ProfileFile *file, Settings *settings) {
    apply_lines(file, settings);
    for (size_t i = 0; i < BUNDLE_COUNT; i++)
        if (file->bundles[i].value)
            bundle_apply(&bundles[i], file->bundles[i].value, settings);
    for (Setting setting = 0; setting < SETTING_COUNT && is_version_1(file); setting++)
        if (file->lines[setting] > 0)
            bundle_set_rider_of(setting, settings);
    apply_lines(file, settings);
}

const char *profile_file_missing_key(const ProfileFile *file) {
    bool is_old = is_version_1(file) && file->lines[SETTING_TASK_ORDER] == 0;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (file->lines[setting] == 0 && settings_is_original(setting) &&
            !(is_old && bundle_is_split_off(setting)))
            return setting_info(setting)->key;
    for (size_t i = 0; is_old && i < BUNDLE_COUNT; i++)
        if (!file->bundles[i].value)
            return bundles[i].key;
    return NULL;
}

void profile_file_free(ProfileFile *file) {
    text_free(&file->version.value);
    text_free(&file->base.value);
    text_free(&file->description.value);
    text_free(&file->aliases.value);
}
